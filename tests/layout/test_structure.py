"""Sections and words in SQL, and documents exported and drawn."""

import io
import json

import numpy as np
import pypdfium2 as pdfium
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from PIL import Image

from docdb.errors import InputError, UsageError
from docdb.layout.exchange import searchable_pdf
from docdb.layout.exchange.markdown import as_paragraph, escaped
from docdb.layout.storing import load_words
from docdb.reading.words import Words
from docdb.sample.letters import make_invoice
from docdb.sample.reports import make_report
from tests.layout.pages import PROSE, pdf_of, pixels_of, png_of, write

REPORT, INVOICE = make_report(0, "report"), make_invoice(1)
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
CODE = ["def dues(ship):", "    return ship.tons * 2"]


def notes(canvas):
    write(canvas)
    write(canvas, ["1. Timber", "2. Fish"], y=610)
    write(canvas, ["\u2022 Cod", "\u2022 Herring"], x=96, y=582)
    canvas.setFont("Courier", 10)
    write(canvas, CODE, y=530, leading=12)
    canvas.setFont("Times-Roman", 12)
    write(canvas, PROSE[:3], y=480)
    canvas.showPage()
    canvas.setFont("Times-Roman", 12)
    write(canvas, PROSE[3:])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shelf")
    REPORT.save(folder)
    INVOICE.save(folder)
    (folder / "notes.pdf").write_bytes(pdf_of(notes))
    (folder / "turned.png").write_bytes(png_of(np.rot90(pixels_of(pdf_of(write)))))
    return folder


@pytest.fixture(scope="module")
def shelf(make_database, folder):
    db = make_database()
    db.ingest(folder, workers=1)
    return db


@pytest.fixture
def db(make_database, shelf):
    with make_database(like=shelf) as db:
        yield db


def outline(db):
    return [
        tuple(row.values()) for row in db.sql("SELECT level, title FROM sections ORDER BY position")
    ]


def test_sections_nest_and_hold_the_blocks_under_their_headings(db):
    assert outline(db) == list(REPORT.headings)
    nested = (
        "SELECT s.level - coalesce(p.level, 0) AS step FROM sections AS s LEFT JOIN sections AS p"
    )
    assert {row["step"] for row in db.sql(f"{nested} ON p.section_id = s.parent_id")} == {1}
    heading = None
    for block in db.structure(REPORT.name)["blocks"]:
        heading = block["block_id"] if block["label"].endswith("section_title") else heading
        in_margin = block["label"] in ("running_head", "page_number")
        assert block["section_id"] == (None if in_margin else heading)


def test_a_corrected_label_changes_the_sections(db):
    (last,) = db.sql("SELECT section_id FROM sections ORDER BY position DESC LIMIT 1")
    db.correct_label(last["section_id"], "paragraph")
    assert outline(db) == list(REPORT.headings[:-1])
    db.correct_label(last["section_id"], None)
    assert outline(db) == list(REPORT.headings)


def test_a_hierarchy_without_the_kinds_of_paragraph_keeps_paragraphs_and_sections(db):
    sql = "SELECT block_id FROM blocks WHERE label = ANY (%s) ORDER BY 1"
    before = db.sql(sql, [["paragraph", "list_item", "code", "toc_entry"]])
    db.define_labels({"all": ["title", "paragraph"]})
    assert db.sql(sql, [["paragraph"]]) == before
    assert outline(db) == list(REPORT.headings)


def test_the_view_of_words_unpacks_what_python_does_and_finds_their_blocks(db):
    for page in db.sql("SELECT * FROM pages"):
        words = load_words(db.connection, page["page_id"])
        rows = db.sql("SELECT * FROM words WHERE page_id = %s ORDER BY position", [page["page_id"]])
        assert [row["text"] for row in rows] == list(filter(None, words.texts))
        boxes = [[row[edge] for edge in ("x0", "y0", "x1", "y1")] for row in rows]
        shown = words.boxes[[bool(text) for text in words.texts]]
        assert boxes == pytest.approx(shown / ([page["width"], page["height"]] * 2), abs=1e-6)
    assert not db.sql(
        "SELECT FROM words AS w JOIN blocks AS b USING (block_id) WHERE strpos(b.text, w.text) = 0"
    )


def test_markdown_has_nested_lists_code_in_rows_and_whole_paragraphs(db):
    prose, code = " ".join(PROSE), "\n".join(CODE)
    lists = "1. Timber\n2. Fish\n    - Cod\n    - Herring"
    assert db.markdown("notes.pdf") == f"{prose}\n\n{lists}\n\n```\n{code}\n```\n\n{prose}\n"


def test_markdown_has_the_outline_and_no_running_heads(cli):
    rows = cli("export", REPORT.name, "--as", "markdown").stdout.splitlines()
    headings = [f"{'#' * (level + 1)} {text}" for level, text in REPORT.headings]
    assert [row for row in rows if row.startswith("#")] == [
        f"# {REPORT.text_of('title')}",
        *headings,
    ]
    margins = {b.text for b in REPORT.blocks if b.label in ("running_head", "page_number")}
    assert margins.isdisjoint(row.replace("\\", "") for row in rows)


def test_tables_are_exported_with_their_cells(db, cli):
    assert "| Description | Quantity | Price | Amount |\n| --- |" in db.markdown(INVOICE.name)
    document = json.loads(cli("export", INVOICE.name, "--as", "json").stdout)
    assert document == db.structure(INVOICE.name)
    (table,) = (block for block in document["blocks"] if block["label"] == "table")
    assert [cell["text"] for cell in table["cells"] if cell["is_header"]][-1] == "Amount"


@given(
    st.lists(
        st.sampled_from([*"\\`*_~|<>&[]()#+=-!:.; a1", "amp", "http://a.b", "<b>"]), min_size=1
    )
)
def test_any_text_stays_text_in_markdown(pieces):
    text = " ".join("".join(pieces).split()) or "a"
    paragraph, inner = as_paragraph(text), escaped(text)
    for written, before in (
        (paragraph, 1),
        (f"- {paragraph}", 3),
        (f"## {inner}", 1),
        (f"| {inner} |\n| --- |", 4),
    ):
        inline = MARKDOWN.parse(written)[before]
        assert [(token.type, token.content) for token in inline.children] == [("text", text)]


def test_a_scan_becomes_an_upright_pdf_whose_words_lie_on_their_ink(db):
    page = pdfium.PdfDocument(db.export_document("turned.png", "pdf"))[0]
    text = page.get_textpage()
    assert text.get_text_range().split() == " ".join(PROSE).split()
    assert page.get_size()[0] < page.get_size()[1]
    drawn = db.sql("SELECT * FROM words WHERE text = 'harbour' AND confidence < 1")[0]
    left, bottom, right, top = text.get_charbox(text.get_text_range().index("harbour"))
    converter = pdfium.PdfPosConv(page, (0, 0, 1000, 1000, 0))
    x, y = converter.to_bitmap((left + right) / 2, (bottom + top) / 2)
    assert drawn["x0"] < x / 1000 < drawn["x1"] and drawn["y0"] < y / 1000 < drawn["y1"]


def test_a_born_digital_pdf_keeps_its_text_once_and_gains_bookmarks(db):
    exported, original = map(
        pdfium.PdfDocument, (db.export_document(REPORT.name, "pdf"), REPORT.pdf)
    )
    assert (
        exported[0].get_textpage().get_text_range() == original[0].get_textpage().get_text_range()
    )
    assert [(b.level + 1, b.get_title()) for b in exported.get_toc()] == list(REPORT.headings)


def test_documents_of_one_name_get_a_file_each(db, tmp_path):
    (tmp_path / "Notes.pdf").write_bytes(pdf_of(write))
    db.ingest(tmp_path / "Notes.pdf", workers=1)
    rows = db.export(None, tmp_path / "out", collection="default", file_type="json")
    assert len({path.name.lower() for path in (tmp_path / "out").iterdir()}) == len(rows) == 5


@pytest.mark.parametrize(
    ("documents", "output", "file_type", "cause"),
    [
        (["notes.pdf"], "", "pdf", "was ingested"),
        (["notes.pdf", "turned.png"], "both.md", None, "give a folder"),
        (["notes.pdf"], "notes.md", "pdf", "not the name of a pdf"),
        (["notes.pdf"], "out", "docx", "markdown, json, pdf"),
        (["notes.pdf"], "notes.docx", None, "not exported as .docx"),
        (["lost.pdf"], "out", None, "No document"),
    ],
)
def test_an_export_that_makes_no_sense_writes_nothing(
    db, folder, documents, output, file_type, cause
):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises((UsageError, InputError), match=cause):
        db.export(documents, folder / output, file_type=file_type)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_page_is_drawn_and_a_block_is_cropped_for_a_notebook(db):
    (block,) = (each for each in db.structure("turned.png")["blocks"] if each["text"])
    page, crop = db.draw_page("turned.png", dpi=72), db.crop(block["block_id"], dpi=72)
    assert page.size == (612, 792)
    assert np.ptp(page.getpixel((int(block["x1"] * 612) - 2, int(block["y1"] * 792)))) > 0  # tinted
    assert crop.width == pytest.approx((block["x1"] - block["x0"]) * 612 + 4, abs=1)
    assert np.array(Image.open(io.BytesIO(crop._repr_png_()))).min() < 100
    with pytest.raises(InputError, match="no finished page 2"):
        db.draw_page("turned.png", 2)


def test_a_searchable_pdf_has_its_words_in_reading_order_however_they_are_stored(db, monkeypatch):
    def first_word_last(conn, page_id):
        words = load_words(conn, page_id)
        order = [*range(1, len(words)), 0]
        return Words.of([words.texts[at] for at in order], words.numbers[order])

    monkeypatch.setattr(searchable_pdf, "load_words", first_word_last)
    pdf = searchable_pdf.as_searchable_pdf(db.connection, db.structure("turned.png"))
    text = pdfium.PdfDocument(pdf)[0].get_textpage().get_text_range().split()
    assert (text[0], text[-1]) == (PROSE[0].split()[0], PROSE[-1].split()[-1])


def test_contents_that_stand_flush_nest_by_their_numbers(db, tmp_path):
    names = ["1. Ports", "1.1. Oslo", "1.1.1. Quays", "2. Dues"]
    entries = [f"{name} {'.' * 30}{page}" for page, name in enumerate(names, 3)]
    (tmp_path / "toc.pdf").write_bytes(pdf_of(lambda canvas: write(canvas, ["Contents", *entries])))
    db.ingest(tmp_path / "toc.pdf", workers=1)
    items = [row for row in db.markdown("toc.pdf").splitlines() if "- " in row]
    assert [row.index("-") for row in items] == [0, 4, 8, 0]
