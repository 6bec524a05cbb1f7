"""Learning and line items as pure code, over the words of generated pages."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docdb.errors import InputError
from docdb.fields.field import Reason, Zone
from docdb.fields.learning import Example, learn
from docdb.fields.learning.deciding import read_field
from docdb.fields.learning.known_values import kind_of, values_of
from docdb.fields.learning.model import Model, Search
from docdb.fields.learning.training import is_same
from docdb.fields.rows.columns import ITEMS, columns_of
from docdb.fields.rows.items import read_items
from docdb.fields.spans.beside import best_spot
from tests.fields.bills import bill, pages_of, written

TOTAL, DATE = Model("total", "amount", "total"), Model("date", "date", "issued")
SELLER = Model("seller", "name", "seller")


def blind(*_):
    return []


def page(*lines, confidence=1.0):
    """Lines of `left|right`. Below 1, as if OCR had read them."""
    [found] = pages_of(
        written(*(zip((60, 300, 380, 460), e.split("|"), strict=False) for e in lines))
    )
    return [
        replace(
            found, words=replace(found.words, confidences=np.full(len(found.words), confidence))
        )
    ]


def test_a_field_is_learnt_for_a_sender_that_no_example_has():
    examples = [
        Example(e.pages, str(e.total - e.tax), blind)
        for e in map(bill, [0, 0, 1, 1, 2, 2], range(6))
    ]
    model, score = learn(Model("goods", "number", "labelled"), examples, keeps_role=False)
    other = bill(3, 0)
    assert (score.right, score.wrong) == (6, 0)
    assert read_field(model, other.pages, blind)[1].value == str(other.total - other.tax)


def test_values_that_follow_no_rule_are_held_and_not_guessed():
    bills = [bill(seed % 3, seed, count=6) for seed in range(12)]
    examples = [Example(e.pages, str(e.items[at % 6][2]), blind) for at, e in enumerate(bills)]
    model, score = learn(Model("x", "number", "labelled"), examples, keeps_role=False)
    assert (
        score.wrong <= 1 and read_field(model, bill(0, 50, count=6).pages, blind)[1].value is None
    )


def test_two_totals_with_equal_claims_are_both_offered():
    entry = read_field(TOTAL, page("Total|40.00", "Total|25.00"), blind)[1]
    assert (entry.value, entry.reason, set(entry.guesses)) == (
        None,
        Reason.RIVALS,
        {"40.00", "25.00"},
    )


def test_arithmetic_on_the_page_settles_a_doubtful_digit():
    pages = page("Subtotal|5.00", "Total|5.06", "Cash|10.00", "Change|5.00", confidence=0.7)
    assert read_field(TOTAL, pages, lambda *_: [("5.00", 0.8)])[1].value == "5.00"


def test_an_amount_that_ocr_garbled_is_read_again_or_held():
    pages = page("Toner|17.50", "Total|l7.5O", confidence=0.6)
    assert read_field(TOTAL, pages, lambda *_: [("17.50", 0.9)] * 3)[1].value == "17.50"
    assert read_field(TOTAL, pages, blind)[1].status == "unreadable"


@pytest.mark.parametrize(
    ("lines", "wrong"),
    [
        (("Total|80.9?", "Cash|100.00", "Wn cnt|19.10"), "100.00"),
        (("Total charges|1700.00", "Previous balance|2250.00", "Total due|3950.00"), "3950.00"),
        (("Tea|15.00", "Grand total|16.00", "Total|15.00", "Cash|16.00"), "16.00"),
        (("Due|7.90", "Pay|20.00", "Change|12.56"), "20.00"),
        (("Total at 0%|35.14", "Total at 6%|38.41", "Total|35.14", "Total due|7?,S"), "35.14"),
        (("Rounding|-0.01", "Total|101.76", "Cash|101.75", "Change|0.00"), "101.76"),
    ],
)
def test_a_total_that_the_rest_of_the_receipt_belies_is_not_given(lines, wrong):
    assert read_field(TOTAL, page(*lines, confidence=0.95), blind)[1].value != wrong


@pytest.mark.parametrize(
    ("lines", "total"),
    [
        (("Subtotal|49.06", "VAT|2.94", "Total|5?", "Card|52.00"), "52.00"),
        (("Total|60.31", "Rounding|-0.01", "|60.30", "CASHEUR|70.30", "CHANGEEUR|10.00"), "60.30"),
        (("Toner|30.00", "Credit note CN-4|-8.00", "Total|22.00", "Card|22.00"), "22.00"),
        (("Tota1|41 50", "Card|41.50"), "41.50"),
        (("Total incl. VAT|28.50", "Card|28.50", "Total includes VAT|1.61"), "28.50"),
        (("Total|20.00", "Service charge|2.00", "Amount to be paid|22.00", "Card|22.00"), "22.00"),
    ],
)
def test_what_was_paid_says_which_amount_is_the_total(lines, total):
    assert read_field(TOTAL, page(*lines, confidence=0.95), blind)[1].value == total


@pytest.mark.parametrize("read", ["1770472018", "17/04/2818", "17/@4/2018"])
def test_a_date_that_ocr_garbled_in_its_usual_ways_is_mended(read):
    pages = page(f"Date|{read}", confidence=0.8)
    assert read_field(DATE, pages, lambda *_: [(read, 0.8)] * 3)[1].value == "2018-04-17"


def test_a_time_says_nothing_of_the_order_of_a_date():
    pages = page("Date|10/01/2018", "Time|09.20.00", confidence=0.99)
    assert read_field(replace(DATE, notation="dmy"), pages, blind)[1].value == "2018-01-10"


def test_a_credit_note_has_its_own_number_and_waits_until_its_sign_is_known():
    def note(total):
        cited = "zu Rechnung Nr. 26/1187 vom 09.11.2026"
        return page("Gutschrift Nr. 26/1250|19. Dezember 2026", cited, f"Gesamtbetrag|{total} €")

    models = Model("number", "code", "number"), DATE, TOTAL
    number, day, total = (read_field(each, note("142,80"), blind)[1] for each in models)
    assert (number.value, day.value) == ("26/1250", "2026-12-19")
    assert (total.reason, total.guesses) == (Reason.CREDIT, ("-142.80", "142.80"))
    for sign in "-", "":
        model, _ = learn(TOTAL, [Example(note("10,00"), f"{sign}10.00", blind)], keeps_role=True)
        assert read_field(model, note("142,80"), blind)[1].value == f"{sign}142.80"


def test_an_amount_and_a_nought_do_not_prove_that_amount():
    pages = page("Scone|7.00", "Bag|0.00", "Total|7.00")
    assert not Search(TOTAL, pages).describer.sums.hold_for(Decimal(7))


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        (("Customer|Friends of", "|Elm Park"), "Friends of Elm Park"),
        (("Customer|Society to Protect", "|the Coast"), "Society to Protect the Coast"),
        (("Customer", "Ada Lund 05/04/20"), "Ada Lund"),
    ],
)
def test_a_name_is_given_whole_and_alone(lines, name):
    assert read_field(Model("customer", "name", "buyer"), page(*lines), blind)[1].value == name


def test_a_seller_s_name_has_no_word_of_its_caption():
    entry = read_field(SELLER, page("REMIT TO Quill Inc"), blind)[1]
    assert entry.value == "Quill Inc"


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        (
            ("Elektro Brandt - Hauptstr. 12 - 80331 Ulm", "Lindner GmbH", "20457 Hamburg"),
            "Elektro Brandt",
        ),
        (("Bill to|From", "Lindner Ltd|Bluebell", "22 Dock Road|4 Mill Lane"), "Bluebell"),
        (("RELAIS OULMES", "AUTOROUTE DU NORD", "15000 KHEMISSET"), "RELAIS OULMES"),
        (("ELM CASH & CARRY", "4 Mill Lane"), "ELM CASH & CARRY"),
        (("ELM PARK BOOK", "CO. (UK) LTD", "4 Mill Lane"), "ELM PARK BOOK CO. (UK) LTD"),
        (("C W Lund Ltd (0765432-X)", "4 Mill Lane"), "C W Lund Ltd"),
        (("Order 4|Draft", "Agency:|Quill", "|711 Third Avenue"), None),
        (("Corner Cafe", "4 Mill Lane", "Owned by Lund Foods Ltd"), None),
    ],
)
def test_the_seller_is_told_from_its_buyer_its_address_and_its_owner(lines, name):
    assert read_field(SELLER, page(*lines), blind)[1].value == name


def test_the_readings_of_a_name_mend_each_other():
    looks = [
        ("Harrow Finch Tooks Ltd", 0.7),
        ("Harrow Flnch Tools Ltd", 0.7),
        ("Harrow Finch Tools Lld", 0.7),
    ]
    pages = page("Harrou Finch Tools Ltd", "4 Mill Lane", confidence=0.7)
    assert read_field(SELLER, pages, lambda *_: looks)[1].value == "Harrow Finch Tools Ltd"


def test_a_name_is_the_same_with_its_customer_number_but_not_with_another_branch():
    assert is_same("Ada Lund", "Ada Lund (4913)", "text")
    assert not is_same("Ada Lund (Cork)", "Ada Lund (Leeds)", "text")


def test_a_legible_name_is_not_respelt_as_a_known_one():
    examples = [Example(page("Customer|Anna Lindqvist"), "Anna Lindqvist", blind)] * 3
    model, _ = learn(Model("customer", "name", "labelled"), examples, keeps_role=False)
    sure, faint = (page("Customer|Anne Lindqvist", confidence=each) for each in (0.96, 0.6))
    assert read_field(model, sure, blind)[1].value == "Anne Lindqvist"
    assert read_field(model, faint, blind)[1].value == "Anna Lindqvist"


def test_a_caption_that_is_the_field_s_name_goes_before_another_number_s():
    pages = page("Invoice|261285", "Contract|100867")
    assert read_field(Model("contract_no", "code", "number"), pages, blind)[1].value == "100867"


@pytest.mark.parametrize(
    ("usual", "lines", "value"),
    [
        ("mdy", ("Total|€ 5.00",), None),
        ("dmy", ("Tulsa, OK 74103", "Total|$5.00"), None),
        (None, ("Total|€ 5.00",), "2024-04-03"),
        (None, ("Lund Ltd", "Tulsa, OK 74103", "Total|$5.00"), None),
        ("dmy", ("Total|$5.00",), "2024-04-03"),
        ("mdy", ("Tulsa, OK 74103", "Total|$5.00"), "2024-03-04"),
    ],
)
def test_the_usual_order_of_dates_does_not_hold_for_a_bill_from_abroad(usual, lines, value):
    pages = page("Invoice date|03/04/2024", *lines)
    assert read_field(replace(DATE, notation=usual), pages, blind)[1].value == value


@pytest.mark.parametrize(
    ("due", "value"),
    [("28/04/2024", "2024-04-03"), ("04/28/2024", "2024-03-04"), ("03/05/2024", None)],
)
def test_a_document_s_other_dates_say_which_order_it_has(due, value):
    assert (
        read_field(DATE, page("Invoice date|03/04/2024", f"Due date|{due}"), blind)[1].value
        == value
    )


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("contract_num", ["300525", "1551639"], "text"),
        ("contract_num", ["300525.0", "1551639.0"], "text"),
        ("total", [Decimal(8900), Decimal(3060)], "number"),
        ("x", ["$1,490.00", "12.5", "3", "n/a"], "number"),
        ("x", ["0042", "17"], "text"),
        ("x", [date(2024, 1, 2), "5 March 2024"], "date"),
    ],
)
def test_a_column_s_kind_comes_from_its_cells_and_its_name(name, cells, kind):
    assert kind_of(name, cells) == kind


def test_an_ambiguous_column_is_read_as_its_documents_have_it_or_refused():
    assert values_of("day", "date", [("03/04/2024", lambda: page("3 April 2024"))], None) == [
        "2024-04-03"
    ]
    with pytest.raises(InputError, match="--notation day=dmy"):
        values_of("day", "date", [("03/04/2024", lambda: page("03/04/2024"))], None)


def cells(items):
    return [tuple(cell.value for cell in item.cells.values()) for item in items]


@settings(max_examples=15)
@given(st.integers(0, 3), st.integers(0, 99), st.integers(1, 20), st.integers(2, 12))
def test_any_bill_s_items_are_its_lines_however_its_pages_break(sender, seed, count, a_page):
    made = bill(sender, seed, count, a_page)
    entry, items = read_items(made.pages, ITEMS, None, blind)
    assert (entry.value, cells(items)) == (
        str(count),
        [
            (text, str(many), f"{price:.2f}", f"{amount:.2f}")
            for text, many, price, amount in made.items
        ],
    )


def test_subtotals_are_left_out_and_a_description_runs_on():
    pages = page(
        *("Work|Weight|Charge", "Haulage|20|100.00", "Crane|5|50.00", "Subtotal transport||150.00"),
        *("Packing|2|7.00", "in two crates", "Total||157.00"),
    )
    _, items = read_items(pages, columns_of("what=Work, weight, cost:number=Charge"), None, blind)
    assert cells(items) == [
        ("Haulage", "20", "100.00"),
        ("Crane", "5", "50.00"),
        ("Packing in two crates", "2", "7.00"),
    ]


@pytest.mark.parametrize(
    "head",
    [
        "Leistung|Menge|E-Preis|G-Preis",
        "Activity|Qty|Tariff|Amount",
        "Libellé|Qté|P.U. HT|Montant HT",
    ],
)
def test_a_head_of_unknown_words_is_known_by_its_place(head):
    _, items = read_items(page(head, "Toner|2|10.00|20.00"), ITEMS, None, blind)
    assert cells(items) == [("Toner", "2", "10.00", "20.00")]


def test_a_figure_under_its_neighbour_s_head_is_known_by_multiplying_out():
    lines = (
        [(60, "Item"), (200, "Qty"), (240, "Price"), (290, "VAT"), (380, "Amount")],
        [(60, "Toner"), (200, "3"), (272, "18.00"), (380, "54.00")],
    )
    assert cells(read_items(pages_of(written(*lines)), ITEMS, None, blind)[1]) == [
        ("Toner", "3", "18.00", "54.00")
    ]


def test_descriptions_above_their_figures_stay_with_them():
    pages = page(
        "Item|Price|Amount", "Rice", "2BAG|5.00|10.00", "Oil", "3TIN|2.00|6.00", "VAT at 20%||3.20"
    )
    assert [row[0] for row in cells(read_items(pages, ITEMS, None, blind)[1])] == [
        "Rice 2BAG",
        "Oil 3TIN",
    ]


def test_a_value_under_a_cell_s_caption_is_not_taken_for_an_empty_one():
    zone = Zone("text", labels=("Registration No.",), side="right")
    spot = best_spot(zone, page("1. Name|2. Registration No.", "Ada Lund|2544"), [True])
    assert [each.text for each in spot.rivals] == ["2544"]


def test_lines_that_do_not_add_up_wait_for_review():
    entry, items = read_items(
        page("Item|Amount", "Toner|10.00", "Wire|5.00", "Total|16.00"), ITEMS, None, blind
    )
    assert (entry.value, entry.reason, len(items)) == (None, Reason.UNBALANCED, 2)
