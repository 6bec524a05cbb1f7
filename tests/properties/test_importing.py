"""Properties from spreadsheets as people save them."""

from datetime import datetime

import openpyxl
import pytest

from docdb.errors import InputError
from tests.mining.rows import add_document, page

CLEAN = {
    ("a.pdf", "fee", "1234.50", "number"),
    ("a.pdf", "paid", "2024-03-02", "date"),
    ("a.pdf", "town", "Köln", "text"),
    ("b.pdf", "fee", "7", "number"),
    ("b.pdf", "paid", "2024-12-25", "date"),
}


@pytest.fixture
def load(db, tmp_path):
    for path in "/in/2023/a.pdf", "/in/2023/b.pdf", "/in/2023/c.pdf", "/in/2024/c.pdf":
        document = add_document(db.connection, [page()], name=path[-5:])
        db.connection.execute(
            "INSERT INTO docdb_store.document_files VALUES (%s, %s, now(), '')", [document, path]
        )

    def load(content):
        if content is not None:
            (tmp_path / "facts").write_bytes(
                content if isinstance(content, bytes) else content.encode()
            )
        db.import_properties(tmp_path / "facts")
        return set(
            db.connection.execute(
                "SELECT name, property, value, kind FROM document_properties "
                "JOIN documents USING (document_id) WHERE source = 'imported'"
            )
        )

    return load


def test_a_table_is_the_same_however_it_is_saved(db, load):
    clean = "file,fee,paid,town\na.pdf,1234.50,2024-03-02,Köln\nb.pdf,7,2024-12-25,\n"
    german = (
        "Fees;;;\r\n\r\nfile;fee;paid;town\r\nA.PDF ;1.234,50 €;02.03.2024;Köln\r\n"
        "b;7;25.12.2024;\r\n;;;"
    )
    american = (
        'sep=,\n,fee,paid,town\nC:\\in\\2023\\a.pdf,"$1,234.50",3/2/2024,Köln\n'
        "2023/b.pdf,7,12/25/2024"
    )
    for content in (
        clean,
        german.encode("cp1252"),
        american.encode("utf-8-sig"),
        clean.replace(",", "\t").encode("utf-16"),
    ):
        assert load(content) == CLEAN
        db.remove_properties(["fee", "PAID", "town"])


def test_a_workbook_gives_its_numbers_and_dates(load, tmp_path):
    book = openpyxl.Workbook()
    for row in ["Fees"], [], ["file", "fee", "paid"], ["b.pdf", 7.0, datetime(2024, 12, 25)]:
        book.active.append([None, *row])
    book.save(tmp_path / "facts")
    assert load(None) == {each for each in CLEAN if each[0] == "b.pdf"}


def test_rows_and_values_that_are_unclear_are_reported(load, caplog):
    rows = "a.pdf,01/02/2024,01067,x\nc.pdf,,,\n2024/c.pdf,,10115,\n2022/b.pdf,,1,"
    assert load(f"file,day,zip,folder\n{rows}") == {
        ("a.pdf", "day", "01/02/2024", "text"),
        ("a.pdf", "zip", "01067", "text"),
        ("c.pdf", "zip", "10115", "text"),
        ("a.pdf", "folder_imported", "x", "text"),
    }
    assert "name no stored document: '2022/b.pdf' (row 5)" in caplog.text
    assert "'c.pdf' (row 3)" in caplog.text
    assert "in two ways" in caplog.text


def test_gaps_units_and_totals_leave_a_column_its_kind(load, caplog):
    assert load("file,fee\n,$\na.pdf,1.5E+03\nb.pdf,n/a\nTotal,about 2\n") == {
        ("a.pdf", "fee", "1500", "number")
    }
    load("file,fee\na.pdf,1\nb.pdf,2\n2023/c.pdf,about 3\n")
    assert "'about 3' is no number like the others" in caplog.text


def test_a_mark_for_no_value_is_none_in_text_too(load):
    rows = "a.pdf,N/A,+\nb.pdf,None,-\n2023/c.pdf,-,#N/A\n2024/c.pdf,#12,\n"
    assert load(f"file,note,test\n{rows}") == {
        ("b.pdf", "note", "None", "text"),
        ("c.pdf", "note", "#12", "text"),
        ("a.pdf", "test", "+", "text"),
        ("b.pdf", "test", "-", "text"),
    }


def test_values_that_differ_only_in_case_or_spacing_are_one(load, caplog):
    def values(rows):
        return {each[2] for each in load(f"file,state\n{rows}")}

    assert values("a.pdf,paid \nb.pdf,Paid\n2023/c.pdf,Paid\n") == {"Paid"}
    assert "'paid' is stored as 'Paid'" in caplog.text
    assert values("2024/c.pdf,PAID\n") == {"Paid"}
    assert values("a.pdf,paid\nb.pdf,paid\n2023/c.pdf,paid\n2024/c.pdf,paid\n") == {"paid"}
    assert len(values("a.pdf,not due\nb.pdf,not\xa0due\n2023/c.pdf,not  due\n")) == 2


def test_an_import_replaces_and_an_empty_cell_removes(db, load):
    load("file,state\na.pdf,open\nb.pdf,open\n")
    assert load("file,State\na.pdf,\nb.pdf,paid\n") == {("b.pdf", "state", "paid", "text")}
    listed = {row["property"]: (row["documents"], row["commonest"]) for row in db.properties()}
    assert (listed["state"], listed["folder"]) == ((1, "paid"), (4, "2023, 2024"))


def test_a_bad_file_is_refused_with_its_cause(load):
    for content, message in [
        ("", "needs a header"),
        ("file,x\nz.pdf,1\n", "'z.pdf', names a stored document"),
        ("file,x\na.pdf,1\na.pdf,2\n", "Row 3 .* an earlier row gave it '1'"),
        ("file,x\na.pdf,1\nb.pdf,1,5\n", "Row 3 .* without a header"),
        ("file,x,X\na.pdf,1,2\n", "2 columns called 'x'"),
        ('file,x\na.pdf,"1\nb.pdf,2\n', "Row 2 .* stray quote"),
        (b"PK\x03\x04 broken", "does not open as an XLSX"),
    ]:
        with pytest.raises(InputError, match=message):
            load(content)
