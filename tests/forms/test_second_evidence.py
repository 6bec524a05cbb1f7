"""Words, headings, edition names and masks: what decides where a share of the print does not."""

import numpy as np
import pytest

from docdb.forms.identify.identification import Doubt, Identification, Region
from docdb.forms.identify.identifier import knowledge_of
from docdb.forms.identify.second_evidence import confirm
from docdb.forms.matching.sheet import Sheet
from docdb.forms.templates.catalogue import Catalogue
from docdb.forms.tuning import AUTO
from docdb.reading.words import Words
from docdb.sample.forms_invoices import letter
from docdb.sample.forms_wording import PROSE
from tests.forms.scenes import (
    BAKERY,
    CLAIM,
    GARAGE,
    answer,
    filled,
    printed,
    receipt,
    saved,
    scans,
    teach,
)


@pytest.mark.parametrize("examples", [1, 2])
def test_a_sender_with_the_same_till_is_not_taken_for_another(conn, examples):
    teach(conn, "bakery", *([receipt(BAKERY, number)] for number in range(1, examples + 1)))
    assert answer(conn, receipt(BAKERY, 5))[0] == "accepted"
    assert answer(conn, receipt(GARAGE, 5))[:2] == ("unknown", "bakery")


def test_words_know_a_receipt_in_other_spacing(db, tmp_path):
    teach(db.connection, "bakery", [receipt(BAKERY, 1)], [receipt(BAKERY, 2)])
    pitches = (31, 66, 33, 58, 30, 70, 36, 55, 31, 62, *[44] * 6)
    for name, heading in ("own", BAKERY), ("other", GARAGE):
        saved([receipt(heading, 5, pitches)], tmp_path / f"{name}.png")
    db.ingest(tmp_path, workers=1)
    stored = db.sql(
        "SELECT c.template FROM classifications c JOIN documents USING (document_id) ORDER BY name"
    )
    assert [row["template"] for row in stored] == [None, "bakery"]
    assert answer(db.connection, receipt(BAKERY, 5, pitches))[:2] == ("accepted", "bakery")
    assert db.connection.execute("SELECT FROM docdb_store.reference_words").rowcount


def test_a_sender_is_known_by_its_tax_number_and_not_by_the_till_s_title(conn):
    def headed(*lines):
        return receipt(["SIMPLIFIED TAX INVOICE", *lines], 1, (44,) * 17)

    def verdict(page):
        known = knowledge_of(Catalogue(conn))
        doubt = Doubt(
            Identification("accepted", next(iter(known.catalogue.names))), AUTO.till_words
        )
        found = Identification("unknown", doubts=(doubt,))
        return confirm(known, found, Sheet(page), Words.of()).status

    teach(conn, "bakery", [headed(BAKERY[0], "14 Harbour Road, Corwin", "VAT id 447190288163")])
    assert (
        verdict(headed("ALDER EXPRESS", "Mill Lane, Glenrock", "VAT id 447190288163")) == "accepted"
    )
    assert (
        verdict(headed("ALDER EXPRESS", "Mill Lane, Glenrock", "VAT id 530617745920")) == "unknown"
    )
    assert verdict(headed(*GARAGE)) == "unknown"


def prose(seed, count):
    random = np.random.default_rng(seed)
    return [" ".join(random.choice(PROSE, 11)) for _ in range(count)]


def test_a_lone_example_knows_another_edition_by_the_print_that_names_it(conn):
    def form(edition, entry):
        return printed([f"Form 12 expires {edition}", *prose(1, 16), entry], 1300, [60] * 18, 0.8)

    teach(conn, "form", [form("February 28, 2014", "Greta Alder")])
    assert answer(conn, form("February 28, 2014", "Boris Dunne"))[0] == "accepted"
    status, name, _, found = answer(conn, form("May 31, 2020", "Greta Alder"))
    assert (status, name) == ("unknown", "form")
    assert found.regions[Region.CHANGED][:, 3].max() < 0.15


def test_a_page_that_holds_a_whole_template_below_much_else_is_not_that(conn):
    page = filled(CLAIM, 1)[0]
    half = len(page) // 2
    teach(conn, "second page", [page[half:]], [filled(CLAIM, 6)[0][half:]])
    assert answer(conn, filled(CLAIM, 11)[0][half:])[0] == "accepted"
    assert (
        answer(conn, np.vstack([scans(letter(1))[0][:, : page.shape[1]], page[half:]]))[0]
        == "unknown"
    )


def statement(kept, seed):
    """Six lines of print, and of the example's 34 lines of entries the first so many."""
    entries = prose(2, 34)[:kept] + prose(seed, 34 - kept)
    return printed(prose(1, 6) + entries, 1300, [40] * 40, 0.8)


@pytest.mark.parametrize("is_doubtful_first", [True, False])
def test_sure_pages_teach_what_is_print_in_any_order_until_they_go(db, tmp_path, is_doubtful_first):
    def status():
        [row] = db.sql(
            "SELECT c.status FROM classifications c JOIN documents USING (document_id)"
            " WHERE name = 'new.png'"
        )
        return row["status"]

    example = statement(34, 0)
    teach(db.connection, "statement", [example])
    image = db.template_image("statement")
    for seed, lost in enumerate([slice(6, 18), slice(18, 29), slice(29, 40)]):
        page = example.copy()
        page[60 + 40 * lost.start : 60 + 40 * lost.stop] = 255
        saved([page], tmp_path / "sure" / f"{seed}.png")
    batches = [saved([statement(0, 9)], tmp_path / "new.png"), tmp_path / "sure"]
    for batch in batches if is_doubtful_first else batches[::-1]:
        db.ingest(batch, ocr=False, workers=1)
    assert status() == "accepted"
    assert db.template_image("statement") == image
    db.delete("0.png")
    assert status() == "unknown"
