import numpy as np
import pytest

from docdb.errors import UsageError
from docdb.forms.matching.geometry import UNIT_SQUARE, transform
from docdb.forms.templates.catalogue import decode_image
from docdb.sample.scanning import Scanner
from tests.forms.scenes import CLAIM, PERMIT, answer, filled, saved

FIRST, SECOND = 1, 2


@pytest.fixture(scope="module")
def learnt(make_database, tmp_path_factory):
    """A template from a file that is also stored, and from a shifted stored page."""
    folder, db = tmp_path_factory.mktemp("in"), make_database()
    first = saved([*filled(CLAIM, 1), filled(PERMIT, 1)[0]], folder / "1.tif")
    saved(Scanner(shift=(0.04, 0.02)).scan(CLAIM.fill(2).pdf), folder / "2.png")
    db.add_template("claim", first)
    db.ingest(folder, ocr=False, workers=1)
    [page] = db.sql(f"SELECT page_id FROM pages WHERE document_id = {SECOND}")
    db.add_template_from_pages("claim", [page["page_id"]])
    return db


@pytest.fixture
def db(learnt, make_database):
    with make_database(like=learnt) as db:
        yield db


def corners(db):
    found = answer(db.connection, filled(CLAIM, 3)[0])[3]
    assert found.status == "accepted"
    return transform(found.alignments[found.candidate], UNIT_SQUARE)


def test_a_template_loses_the_example_and_its_own_page_but_keeps_its_frame(db):
    image, before = decode_image(db.template_image("claim")), corners(db)
    db.delete(FIRST)
    assert [(row["page_count"], row["example_count"]) for row in db.templates()] == [(1, 1)]
    assert not np.array_equal(decode_image(db.template_image("claim")), image)
    assert corners(db) == pytest.approx(before, abs=0.004)
    points = db.connection.execute("SELECT count(*) FROM docdb_store.reference_points")
    assert points.fetchone() == (240,)


def test_the_last_example_is_kept_and_its_template_named(db):
    with pytest.raises(UsageError, match="'claim' would lose its last example"):
        db.delete([FIRST, SECOND])
    assert db.templates()[0]["example_count"] == 2


def test_a_page_with_fields_is_not_lost(db):
    db.add_field("claim", "heading", box=(0.1, 0.1, 0.5, 0.2), page=2)
    with pytest.raises(UsageError, match="Page 2 of the template 'claim'"):
        db.delete(FIRST)
