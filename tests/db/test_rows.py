import csv
import io
import os
import stat
from datetime import UTC, date, datetime
from decimal import Decimal

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from docdb import DocdbError, InputError
from docdb.db.rows import Rows
from docdb.output_files import written_whole


def cells_of(texts):
    _, *read = csv.reader(io.StringIO(Rows({"text": t} for t in texts).as_csv(), newline=""))
    return [cell for (cell,) in read]


@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0")), min_size=1))
def test_csv_keeps_all_text(texts):
    for text, cell in zip(texts, cells_of(texts), strict=True):
        assert cell in (text, f"'{text}")


@given(st.sampled_from("=+-@"), st.text("12.,", max_size=3), st.sampled_from(["A1", "+1", "cmd|"]))
def test_no_text_in_csv_is_a_formula(sign, digits, rest):
    text = f" {sign}{digits}{rest}"
    assert cells_of([text]) == [f"'{text}"]


def test_a_signed_number_stays_as_it_is_in_csv():
    numbers = ["-12.50", "+3", "-1.234,50 €", "-$5", "-.5%", "-1e-3", "-"]
    assert cells_of(numbers) == numbers


def test_a_workbook_has_text_as_text_and_numbers_with_all_their_digits(tmp_path):
    row = {
        "=head": "=1+1",
        "error": "#N/A",
        "text": "-12.50",
        "amount": Decimal("-12.50"),
        "long": 12345678901234567890,
        "day": date(2024, 2, 29),
        "time": datetime(2024, 2, 29, 12, tzinfo=UTC),
        "bell": "a\x07",
    }
    Rows([row]).write(tmp_path / "out.XLSX")
    head, cells = openpyxl.load_workbook(io.BytesIO((tmp_path / "out.XLSX").read_bytes())).active
    assert (head[0].value, head[0].data_type) == ("=head", "s")
    assert [(cell.value, cell.data_type) for cell in cells] == [
        ("=1+1", "s"),
        ("#N/A", "s"),
        ("-12.50", "s"),
        (-12.5, "n"),
        ("12345678901234567890", "s"),
        (datetime(2024, 2, 29), "d"),
        (datetime(2024, 2, 29, 12), "d"),
        ("a_x0007_", "s"),
    ]
    assert cells[3].number_format == "0.00"


def test_a_frame_without_rows_has_its_columns():
    assert list(Rows([], ["a", "b"]).as_frame().columns) == ["a", "b"]


@pytest.mark.parametrize("has_nameless_files", [True, False])
def test_a_file_is_replaced_whole_or_not_at_all(tmp_path, monkeypatch, has_nameless_files):
    (file := tmp_path / "out.xlsx").write_text("older")
    file.chmod(0o640)
    (link := tmp_path / "link.csv").symlink_to(file)
    if not has_nameless_files:
        monkeypatch.delattr(os, "O_TMPFILE", raising=False)
        (tmp_path / ".docdb-draft-killed").write_text("half")
    with pytest.raises(InputError, match="32,767"):
        Rows([{"text": "x" * 40_000}]).write(file)
    assert file.read_text() == "older"
    Rows([{"a": "é"}]).write(link)
    assert file.read_text(encoding="utf-8-sig").split() == ["a", "é"]
    assert stat.S_IMODE(file.stat().st_mode) == 0o640
    assert sorted(tmp_path.iterdir()) == [link, file]


@pytest.mark.skipif(not os.path.lexists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_is_named():
    with pytest.raises(DocdbError, match="/dev/full: No space"), written_whole("/dev/full") as out:
        out.write(b"x")
