"""Cells in the database: over pages, after labels change, and exported."""

import csv
import io
import json
from random import Random

import openpyxl
import pytest

import docdb
from docdb.box import Box
from docdb.db.rows import write_sheets
from docdb.errors import DocdbError, InputError, UsageError
from docdb.layout.table import Cell, Table
from docdb.layout.tables.continuation import Neighbour, continued_pair
from docdb.layout.tables.exporting import as_grid
from docdb.sample.tables.contents import listing
from docdb.sample.tables.drawing import Style
from docdb.sample.tables.reports import make_long_table
from tests.layout.pages import pdf_of, write
from tests.layout.tables.sheets import XS, put, tables_in

PORTS = ["Port|Ships|Tonnes|Share", "Oslo|12|1,200|-4.5", "=1+1||340|1.2", "Bod\u00f8|3|25|0.1"]
GRID = [row.split("|") for row in PORTS]


def ports(canvas, title="Table 1. Traffic by port"):
    write(canvas, [title], y=720)
    put(canvas, PORTS)
    canvas.grid(list(XS), [710, 696, 682, 668, 654])


def ingested(db, folder, pdf, name="ports.pdf"):
    (folder / name).write_bytes(pdf)
    db.ingest(folder / name, workers=1)
    return db.tables(name)


def cells_of(db):
    return db.sql("SELECT * FROM table_cells ORDER BY page_number, row_number, column_number")


@pytest.fixture
def table(db, tmp_path):
    (listed,) = ingested(db, tmp_path, pdf_of(ports))
    return listed


def test_cells_follow_labels_reprocess_and_delete(db, table):
    cells = cells_of(db)
    assert [cell["text"] for cell in cells] == [text for row in GRID for text in row]
    assert [cell["is_header"] for cell in cells] == [True] * 4 + [False] * 12
    corner = [cells[5][edge] for edge in ("x0", "y0", "x1", "y1")]
    assert corner == pytest.approx([220 / 612, 96 / 792, 300 / 612, 110 / 792], abs=0.003)
    assert (table["rows"], table["columns"], table["caption"]) == (3, 4, "Table 1. Traffic by port")

    db.correct_label(table["table_id"], "figure")
    assert not cells_of(db) and not db.tables()
    db.correct_label(table["table_id"], None)
    assert cells_of(db) == cells
    db.reprocess(workers=1)
    assert cells_of(db) == cells
    db.delete("ports.pdf")
    assert not db.sql("SELECT block_id FROM docdb_store.tables")


def test_a_box_that_a_person_draws_gets_cells_and_keeps_them(db, tmp_path):
    rows = ["Master|Ada Lund", "Pilot|Omar Berg"]
    assert not ingested(db, tmp_path, pdf_of(lambda canvas: put(canvas, rows)))
    coco = {
        "images": [{"id": 1, "file_name": "ports.pdf", "width": 612, "height": 792}],
        "categories": [{"id": 1, "name": "table"}],
        "annotations": [{"id": 1, "image_id": 1, "category_id": 1, "bbox": [70, 80, 240, 32]}],
    }
    (tmp_path / "boxes.json").write_text(json.dumps(coco))
    db.import_labels(tmp_path / "boxes.json", keep_boxes=True)
    drawn = db.table_grids()
    assert list(drawn.values()) == [[row.split("|") for row in rows]]
    db.reprocess(workers=1)
    assert db.table_grids() == drawn


def test_a_table_over_pages_is_one_and_has_its_header_once(db, tmp_path):
    contents = listing(Random(3), columns=4, rows=110)
    true = [[cell.text for cell in contents.cells if cell.row == row] for row in range(111)]
    for ruling, repeats in (("grid", True), ("grid", False), ("stripes", False), ("none", True)):
        pdf = make_long_table(contents, Style(ruling), repeats).pdf
        (listed,) = ingested(db, tmp_path, pdf, f"{ruling}-{repeats}.pdf")
        assert (listed["first_page"], listed["last_page"], listed["rows"]) == (1, 3, 110)
        assert db.table_grids(table_ids=[listed["table_id"]]) == {listed["table_id"]: true}


@pytest.mark.parametrize(
    ("title", "tables"),
    [("Table 1 (continued)", 1), ("Table 2. Traffic by port", 2), ("Winter", 2)],
)
def test_a_caption_or_heading_says_whether_a_table_goes_on(db, tmp_path, title, tables):
    def draw(canvas):
        ports(canvas)
        canvas.showPage()
        canvas.translate(0, -30)
        ports(canvas, title)

    assert len(ingested(db, tmp_path, pdf_of(draw))) == tables


@pytest.mark.parametrize(
    ("corner", "remark", "goes_on"),
    [("", "", True), ("Port (cont'd)", "", True), ("Quay", "", False), ("Quay", "Continued", True)],
)
def test_a_table_goes_on_under_another_first_header_only_if_that_says_nothing_new(
    corner, remark, goes_on
):
    def page(rows, remark=""):
        (table,) = tables_in(pdf_of(lambda canvas: put(canvas, rows)))
        blocks = [Neighbour(1, "paragraph", remark, 0.06, 0.08, None)] * bool(remark)
        return [*blocks, Neighbour(2, "table", " ".join(rows), 0.1, 0.9, table)]

    later = [f"{corner}|Ships|Tonnes|Share", "Moss|2|90|0.4", "Alta|5|75|0.3", "Hamar|1|8|0.1"]
    assert bool(continued_pair(page(PORTS), page(later, remark))) == goes_on


def test_a_workbook_merges_the_places_of_a_cell_that_spans(tmp_path):
    places = [(0, 0, 2, 1, True, "Port"), (0, 1, 1, 2, True, "Traffic"), (1, 1, 1, 1, True, "In")]
    places += [(1, 2, 1, 1, True, "Out"), (2, 0, 1, 3, False, "Closed")]
    table = Table(tuple(Cell(*place, Box(0, 0, 1, 1)) for place in places))
    write_sheets(tmp_path / "ports.xlsx", {"ports": as_grid([table, table])})
    (sheet,) = openpyxl.load_workbook(tmp_path / "ports.xlsx")
    merged = {each.coord: each.start_cell.value for each in sheet.merged_cells.ranges}
    assert merged == {"A1:A2": "Port", "B1:C1": "Traffic", "A3:C3": "Closed", "A4:C4": "Closed"}


def test_exporting_makes_no_database(tmp_path):
    with docdb.connect(home=tmp_path / "mistyped") as db, pytest.raises(DocdbError):
        db.table_grids()
    assert not list(tmp_path.glob("mistyped/*"))


def test_tables_are_exported_as_text_that_cannot_run(db, cli, table, tmp_path):
    safe = [["'=1+1" if text == "=1+1" else text for text in row] for row in GRID]
    assert list(csv.reader(io.StringIO(cli("table", "export", "ports.pdf").stdout))) == safe
    (written,) = db.export_tables(tmp_path / "folder")
    assert written["file"].endswith(f"ports-{table['table_id']}.csv")
    with open(written["file"], encoding="utf-8-sig", newline="") as file:  # noqa: PTH123
        assert list(csv.reader(file)) == safe
    assert cli("table", "export", "--output", tmp_path / "all.xlsx").exit_code == 0
    (sheet,) = openpyxl.load_workbook(tmp_path / "all.xlsx")
    assert [[cell.value or "" for cell in row] for row in sheet] == GRID
    assert sheet["A3"].data_type == "s"
    frame = db.table(table["table_id"]).as_frame()
    assert [list(frame.columns), *frame.to_numpy().tolist()] == GRID

    with pytest.raises(InputError, match="no table 987"):
        db.table(987)
    with pytest.raises(InputError, match="no collection"):
        db.tables(collection="elsewhere")
    with pytest.raises(UsageError, match=r"not the name of a \.xlsx"):
        db.export_tables(tmp_path / "all.csv", file_type="xlsx")
