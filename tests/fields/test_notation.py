from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docdb.fields.field import Reason
from docdb.fields.notation.parsing import Unreadable, canonical, typed_in

amounts = st.decimals(-(10**9), 10**9, places=2)
days = st.dates(date(1900, 1, 1), date(2099, 12, 31))


def reason_for(text, kind, notation=None, language="eng"):
    with pytest.raises(Unreadable) as raised:
        canonical(text, kind, notation, language)
    return raised.value.reason


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("$1,234.50", "1234.50"),
        ("1.234,50 €", "1234.50"),
        ("CHF 1'234.50", "1234.50"),
        ("1\u202f234,5", "1234.5"),
        ("12,34,567.00", "1234567.00"),
        ("16,500", "16500"),
        ("1,234,567", "1234567"),
        ("0.125", "0.125"),
        ("(45.00)", "-45.00"),
        ("$(45.00)", "-45.00"),
        ("\u221245", "-45"),
        ("45.00-", "-45.00"),
        ("-$45", "-45"),
        ("120,-", "120"),
        ("RM 9.90", "9.90"),
        (".5", "0.5"),
        ("-0-", "0"),
        ("7.5%", "7.5"),
    ],
)
def test_numbers_are_read_as_people_write_them(text, value):
    assert canonical(text, "number", None, "eng") == value


@pytest.mark.parametrize(
    "text", ["", "n/a", "12 34", "1,23,4", "1.2.3", "(5", "5-3", "1e5", "12,34.5"]
)
def test_what_is_no_number_is_refused(text):
    assert reason_for(text, "number") is Reason.NO_NUMBER


def test_three_digits_after_the_usual_decimal_mark_need_a_notation():
    assert reason_for("1.234", "number") is Reason.DECIMAL_MARK
    assert reason_for("1,234", "number", language="deu") is Reason.DECIMAL_MARK
    assert canonical("1.234", "number", None, "deu") == "1234"
    assert canonical("1.234", "number", "point", "deu") == "1.234"
    assert canonical("1.234", "number", "comma", "eng") == "1234"


@given(amounts, st.sampled_from(["", ",", ".", " ", "'"]))
def test_any_amount_survives_any_grouping(amount, separator):
    marks = {ord(","): separator, ord("."): "," if separator == "." else "."}
    assert Decimal(canonical(f"{amount:,}".translate(marks), "number", None, "eng")) == amount


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-29",
        "03/29/2024",
        "29/3/24",
        "29.03.2024",
        "29 March 2024",
        "Friday, March 29th, 2024",
        "29-MAR-24",
        "29. März 2024",
        "29 de marzo de 2024",
        "20240329",
        "2024-03-29T14:05:00",
        "03/29/2024 2:05 PM",
    ],
)
def test_dates_are_read_as_people_write_them(text):
    assert canonical(text, "date", None, "eng") == "2024-03-29"


def test_day_and_month_are_not_guessed():
    assert reason_for("01/02/2024", "date") is Reason.DATE_ORDER
    assert canonical("01/02/2024", "date", "dmy", "eng") == "2024-02-01"
    assert canonical("01/02/2024", "date", "mdy", "eng") == "2024-01-02"
    assert reason_for("29/03/2024", "date", "mdy") is Reason.NO_DATE


def test_a_notation_does_not_forbid_a_date_that_spells_its_order_out():
    assert canonical("2024-02-01", "date", "mdy", "eng") == "2024-02-01"
    assert canonical("1 Feb 2024", "date", "mdy", "eng") == "2024-02-01"


@pytest.mark.parametrize("text", ["", "soon", "31/02/2024", "2024-13-01", "12/2024", "1 Ju 2024"])
def test_what_is_no_date_is_refused(text):
    assert reason_for(text, "date") is Reason.NO_DATE


@given(
    days,
    st.sampled_from(
        [("%d/%m/%Y", "dmy"), ("%m-%d-%Y", "mdy"), ("%d.%m.%Y", None), ("%b %d, %Y", None)]
    ),
)
def test_any_day_survives_any_format(day, form):
    assert canonical(day.strftime(form[0]), "date", form[1], "eng") == day.isoformat()


@given(st.text("0123456789.,-/ ()$'²٣Marchz\n", max_size=14), st.sampled_from(["number", "date"]))
def test_any_text_gives_a_reason_or_a_value_that_casts(text, kind):
    try:
        value = canonical(text, kind, None, "eng")
    except Unreadable:
        return
    assert value.isascii()
    assert {"number": Decimal, "date": date.fromisoformat}[kind](value) is not None


@given(amounts, st.sampled_from([None, "point", "comma"]))
def test_a_person_may_write_a_number_as_docdb_does(amount, notation):
    assert Decimal(typed_in(str(amount), "number", notation, "deu")) == amount


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("July 31, 2017", "date", "2017-07-31"),
        ("June 06, 2012", "date", "2012-06-06"),
        ("Sept 5, 2017", "date", "2017-09-05"),
        ("Feb15/20", "date", "2020-02-15"),
        ("28-05-18 17:00 SH01", "date", "2018-05-28"),
        ("108.43 CR", "number", "-108.43"),
        ("108.43 Dr", "number", "108.43"),
        ("$ 1,250.00\u00b9", "number", "1250.00"),
        ("**415.20", "number", "415.20"),
    ],
)
def test_what_tills_and_bills_print_around_a_value_does_not_change_it(text, kind, value):
    assert canonical(text, kind, None, "eng") == value


@given(
    days,
    st.sampled_from(["%B %d, %Y", "%d %B %Y", "%Y %B %d"]),
    st.sampled_from([None, "dmy", "mdy", "ymd"]),
)
def test_a_month_s_name_settles_the_order(day, form, notation):
    assert canonical(day.strftime(form), "date", notation, "eng") == day.isoformat()
