import pytest

from docdb.layout.segment.relations import Relation
from docdb.layout.storing import load_words
from docdb.sample.papers import make_paper
from docdb.sample.papers_style import JOURNAL
from tests.layout.pages import PROSE, pdf_of, pixels_of, png_of, write


@pytest.fixture
def paper(db, tmp_path):
    paper = make_paper(1, JOURNAL, sections=2)
    db.ingest(paper.save(tmp_path), workers=1)
    return paper


def test_a_paper_comes_out_as_labelled_blocks_with_relations_and_terms(db, paper):
    (title,) = db.sql("SELECT * FROM blocks WHERE label = 'title'")
    assert (title["text"], title["label_source"]) == (paper.text_of("title"), "model")
    assert (title["font_size"], title["relative_font_size"]) == (20, 2)
    below = db.sql(
        "SELECT relation, label FROM relations JOIN blocks AS b ON b.block_id = other_block_id "
        "WHERE relations.block_id = %s ORDER BY 1",
        [title["block_id"]],
    )
    assert [tuple(row.values()) for row in below] == [
        ("aligned_centre", "author"),
        ("on_top", "author"),
    ]
    assert db.sql(
        "SELECT 1 FROM terms NATURAL JOIN blocks WHERE (label, term) = ('index_term', 'index')"
    )


def test_terms_are_stems_without_stop_words_numbers_and_short_tokens(db, tmp_path):
    line = "The 12 ships and a ship of A4 in 1990 were sailing, ox by ox."
    (path := tmp_path / "a.pdf").write_bytes(pdf_of(lambda canvas: write(canvas, [line])))
    db.ingest(path, workers=1)
    assert {row["term"]: row["frequency"] for row in db.sql("SELECT * FROM terms")} == {
        "ship": 2,
        "sail": 1,
    }


def test_reading_again_keeps_ids_corrections_and_relations(db, paper):
    (author,) = db.sql("SELECT block_id FROM blocks WHERE label = 'author'")
    db.correct_label(author["block_id"], "footnote")
    views = [f"SELECT * FROM {view} ORDER BY 1, 2, 3" for view in ("blocks", "relations", "terms")]
    before = list(map(db.sql, views))
    db.reprocess(paper.name, workers=1)
    assert list(map(db.sql, views)) == before


def test_a_correction_made_before_ocr_outlives_it_and_gains_the_words(db, tmp_path):
    (path := tmp_path / "scan.png").write_bytes(png_of(pixels_of(pdf_of(write))))
    db.ingest(path, workers=1, ocr=False)
    (block,) = db.sql("SELECT block_id FROM blocks WHERE (block_type, text) = ('text', '')")
    db.correct_label(block["block_id"], "abstract")
    db.reprocess(path.name, workers=1, ocr=True)
    after = db.sql("SELECT block_id, label, text FROM blocks")
    assert after == [block | {"label": "abstract", "text": " ".join(PROSE)}]


def test_the_words_of_a_page_can_be_loaded_with_their_places(db, paper):
    (title,) = db.sql("SELECT * FROM blocks WHERE label = 'title'")
    words = load_words(db.connection, title["page_id"])
    first = words.boxes[words.texts.index(title["text"].split()[0])]
    assert first[1] / 792 == pytest.approx(title["y0"], abs=0.002)


def test_deleting_a_document_leaves_nothing_of_its_layout(db, paper):
    db.delete(paper.name)
    for table in ("blocks", "block_contents", "block_pairs", "page_words", "sections"):
        assert db.connection.execute(f"SELECT count(*) FROM docdb_store.{table}").fetchone() == (0,)


def test_python_and_sql_agree_on_the_bits_of_relations(conn):
    stored = conn.execute("SELECT upper(relation), bit FROM docdb_store.relation_bits")
    assert dict(stored.fetchall()) == {relation.name: relation.value for relation in Relation}
