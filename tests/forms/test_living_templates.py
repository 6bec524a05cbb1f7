import numpy as np
import pytest

from docdb.errors import InputError, UsageError
from docdb.forms.identify.identifier import Identifier
from docdb.forms.identify.stale_pages import pages_to_revisit
from docdb.forms.identify.storing import store_identifications
from docdb.forms.learning.removal import remove
from docdb.forms.matching.geometry import UNIT_SQUARE, transform
from docdb.originals import open_document
from docdb.sample.scanning import Scanner
from tests.forms.scenes import CLAIM, NEXT_PERMIT, PERMIT, STRANGER, filled, saved, scans, teach

TURNED_CLAIM, FIRST_PAGE, SECOND_PAGE, UNKNOWN, ALSO_UNKNOWN = range(1, 6)


@pytest.fixture(scope="module")
def ingested(office, make_database, tmp_path_factory):
    """One batch, whose file is gone."""
    pages = [
        *Scanner(turn=90, skew=2).scan(CLAIM.fill(1).pdf),
        *filled(NEXT_PERMIT, 7),
        *filled(STRANGER, 1),
        np.rot90(filled(STRANGER, 2)[0], 2),
    ]
    db, file = make_database(like=office), saved(pages, tmp_path_factory.mktemp("in") / "batch.tif")
    db.ingest(file, ocr=False, workers=1)
    file.unlink()
    return db


@pytest.fixture
def batch(ingested, make_database):
    with make_database(like=ingested) as db:
        yield db


def answers(db):
    rows = db.connection.execute(
        "SELECT page_id, status, template, source FROM docdb.classifications"
    )
    return {page_id: tuple(facts) for page_id, *facts in rows}


def test_ingest_stores_the_answers(ingested):
    assert answers(ingested) == {
        TURNED_CLAIM: ("accepted", "claim", "auto"),
        FIRST_PAGE: ("accepted", "next permit", "auto"),
        SECOND_PAGE: ("accepted", "next permit", "neighbours"),
        UNKNOWN: ("unknown", None, "auto"),
        ALSO_UNKNOWN: ("unknown", None, "auto"),
    }


def test_evidence_lies_on_the_upright_page(ingested):
    evidence = ingested.evidence(TURNED_CLAIM)
    assert (evidence["template"], evidence["template_page"]) == ("claim", 1)
    # The reference was scanned 1.2 degrees askew, and never straightened.
    assert transform(np.array(evidence["alignment"]), UNIT_SQUARE) == pytest.approx(
        UNIT_SQUARE, abs=0.02
    )
    assert (
        min(box[1] for box in evidence["found"])
        < 0.08
        < 0.9
        < max(box[3] for box in evidence["found"])
    )
    assert ingested.evidence(SECOND_PAGE)["alignment"] is not None


def test_only_pages_that_a_change_can_concern_are_looked_at_again(batch):
    conn = batch.connection
    teach(conn, "stranger", filled(STRANGER, 3))
    assert set(pages_to_revisit(conn)) - {SECOND_PAGE} == {UNKNOWN, ALSO_UNKNOWN}
    assert pages_to_revisit(conn) == []
    teach(conn, "next claim", scans(CLAIM.twin(2031).blank()))
    assert set(pages_to_revisit(conn)) & {TURNED_CLAIM, FIRST_PAGE} == {TURNED_CLAIM}


def test_a_template_made_of_a_stored_page_finds_its_like_but_leaves_decisions(batch):
    batch.decide([UNKNOWN], None)
    batch.add_template_from_pages("stranger", [UNKNOWN])
    assert answers(batch)[ALSO_UNKNOWN] == ("accepted", "stranger", "auto")
    assert answers(batch)[UNKNOWN] == ("unknown", None, "person")


def test_a_template_that_makes_pages_ambiguous_says_so(batch, tmp_path, caplog):
    batch.decide([FIRST_PAGE], None)  # which no longer decides the page that editions share
    third = saved(filled(PERMIT.twin(2026), 5), tmp_path / "third.tif")
    batch.remove_template("permit")
    assert answers(batch)[SECOND_PAGE][0] == "accepted"
    [row] = batch.add_template("third permit", third)
    assert row["pages_ambiguous"] == 1
    assert "fit both 'third permit' and another template" in caplog.text


def test_renaming_and_removing_show_in_stored_pages(batch):
    batch.rename_template("claim", "refund")
    batch.remove_template("next permit")
    assert answers(batch)[TURNED_CLAIM] == ("accepted", "refund", "auto")
    assert answers(batch)[SECOND_PAGE] == ("accepted", "permit", "auto")


def test_a_template_removed_during_a_job_fails_nothing_and_is_not_shown(batch):
    conn = batch.connection
    with open_document(conn, 1) as pages:
        found = Identifier(conn).identify(pages[0])
    remove(conn, "claim")
    assert pages_to_revisit(conn) == [TURNED_CLAIM]
    store_identifications(conn, 1, {TURNED_CLAIM: found})
    assert answers(batch)[TURNED_CLAIM] == ("unknown", None, "auto")
    assert pages_to_revisit(conn) == [TURNED_CLAIM]


def test_a_decision_carries_to_the_neighbour_and_can_be_undone_in_any_order(batch):
    before = answers(batch)
    first = batch.decide([FIRST_PAGE], "permit")
    assert answers(batch)[SECOND_PAGE] == ("accepted", "permit", "neighbours")
    assert batch.evidence(FIRST_PAGE)["alignment"] is not None
    second, third = batch.decide([FIRST_PAGE], None), batch.decide([FIRST_PAGE], None)
    batch.undo_decision(second)
    assert answers(batch)[SECOND_PAGE][0] == "ambiguous"
    batch.undo_decision(third)
    assert answers(batch)[FIRST_PAGE] == ("accepted", "permit", "person")
    batch.undo_decision(first)
    assert answers(batch) == before


def test_decisions_about_what_is_not_there_are_refused(ingested):
    with pytest.raises(InputError, match="no page 99"):
        ingested.decide([UNKNOWN, 99], None)
    with pytest.raises(UsageError, match="has no page 2"):
        ingested.decide([UNKNOWN], "claim", 2)
    with pytest.raises(UsageError, match="no decision"):
        ingested.undo_decision(99)
