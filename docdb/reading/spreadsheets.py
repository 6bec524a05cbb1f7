"""Reads a CSV or XLSX file about documents: the first column names them, the header the rest."""

import csv
import io
import re
import unicodedata
import warnings
from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path
from statistics import median_low
from typing import Any

import charset_normalizer
import openpyxl

from docdb.errors import InputError

# A workbook says which cells are numbers and dates; all of a CSV file is text.
Value = str | Decimal | date
Grid = list[tuple[int, list[Value]]]  # each row with its number in the file

MAX_MEGABYTES = 100  # a million rows of ten short cells
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "cp1252"]  # those that Excel saves
_DELIMITERS = ",;\t|"
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class SheetRow:
    number: int  # in the file, from 1
    document: str  # a file's name or path
    values: dict[str, Value]  # by column; an empty cell is left out


@dataclass(frozen=True)
class Spreadsheet:
    path: Path
    columns: list[str]  # without the first
    rows: list[SheetRow]


def read_spreadsheet(path: str | Path) -> Spreadsheet:
    """The table in a file, without the titles, empty rows and empty columns around it."""
    path = Path(path).expanduser()
    try:
        with path.open("rb") as file:
            content = file.read((MAX_MEGABYTES << 20) + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if len(content) > MAX_MEGABYTES << 20:
        raise InputError(f"{path} is larger than the {MAX_MEGABYTES} MB that a spreadsheet may be.")
    if content.startswith(_OLD_EXCEL):
        raise InputError(f"{path} is an old or encrypted workbook. Save it as XLSX or CSV.")
    grid = _workbook(path, content) if content.startswith(_ZIP) else _delimited(path, content)
    return _table(path, grid)


def _table(path: Path, grid: Grid) -> Spreadsheet:
    grid = [(number, cells) for number, cells in grid if _filled(cells)]
    wide = [_filled(cells) for _, cells in grid if len(_filled(cells)) > 1]
    if len(wide) < 2:
        raise InputError(f"{path} needs a header, and rows with a document's name and a value.")
    # A title above the header does not reach as far to the right as the table does.
    first = Counter(filled[0] for filled in wide[1:]).most_common(1)[0][0]
    last = median_low(filled[-1] for filled in wide)
    start = next(n for n, (_, cells) in enumerate(grid) if _filled(cells)[-1] >= last)
    header = grid[start][1]
    first = min(first, _filled(header)[0])
    columns = {n: " ".join(str(header[n]).split()) for n in _filled(header) if n > first}
    for name, count in Counter(name.casefold() for name in columns.values()).items():
        if count > 1:
            raise InputError(f"{path} has {count} columns called {name!r}.")
    rows = []
    for number, cells in grid[start + 1 :]:
        filled = _filled(cells)
        if stray := [n for n in filled if n != first and n not in columns]:
            raise InputError(
                f"Row {number} of {path} has {str(cells[stray[0]])!r} in a column without a "
                "header. Name the column, or put quotes around a value that holds the delimiter."
            )
        if cells != header:
            values = {columns[n]: cells[n] for n in filled if n != first}
            rows.append(SheetRow(number, str(cells[first]), values))
    return Spreadsheet(path, list(columns.values()), rows)


def _filled(cells: list[Value]) -> list[int]:
    return [n for n, cell in enumerate(cells) if cell != ""]


def _delimited(path: Path, content: bytes) -> Grid:
    decoded = charset_normalizer.from_bytes(content, threshold=1, cp_isolation=_ENCODINGS).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise InputError(f"{path} is neither XLSX nor text. Save it as XLSX or as CSV in UTF-8.")
    text = re.sub(r"\Asep=.(?=[\r\n])", "", text)  # Excel's hint

    def reader(delimiter: str, text: str, strict: bool) -> Any:
        lines = io.StringIO(text, newline="")
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)

    def regularity(delimiter: str) -> tuple[int, int]:
        """How many of the first rows share a width. Decimal commas do not split the header."""
        widths = Counter(map(len, reader(delimiter, text[:50_000], strict=False)))
        return max(((rows, width) for width, rows in widths.items() if width > 1), default=(0, 0))

    rows = reader(max(_DELIMITERS, key=regularity), text, strict=True)
    grid: Grid = []
    try:
        grid.extend((number, [*map(_text, cells)]) for number, cells in enumerate(rows, 1))
    except csv.Error as error:
        raise InputError(f"Row {len(grid) + 1} of {path} has a stray quote: {error}.") from error
    return grid


def _workbook(path: Path, content: bytes) -> Grid:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            book = openpyxl.load_workbook(io.BytesIO(content), data_only=True)
    except Exception as error:  # openpyxl passes on whatever its ZIP and XML readers raise
        raise InputError(f"{path} does not open as an XLSX workbook: {error}.") from error
    sheets = [each for each in book.worksheets if each.sheet_state == "visible"]
    tables = [each for each in sheets if each.max_row > 1 and each.max_column > 1]
    if not tables:
        return []
    sheet = book.active if book.active in tables else tables[0]
    assert sheet is not None
    rows = [[_value(cell) for cell in row] for row in sheet.iter_rows()]
    for merged in sheet.merged_cells.ranges:  # a cell over several rows speaks for each
        for row in rows[merged.min_row : merged.max_row]:
            row[merged.min_col - 1] = rows[merged.min_row - 1][merged.min_col - 1]
    return list(enumerate(rows, 1))


def _value(cell: Any) -> Value:
    match cell.value:
        case _ if cell.value is None or cell.data_type == "e":  # such as #N/A
            return ""
        case bool(truth):
            return str(truth).lower()
        case int(number) if re.fullmatch("00+", cell.number_format):  # shown with leading zeros
            return str(number).zfill(len(cell.number_format))
        case int(number) | float(number):
            return Decimal(f"{Decimal(f'{number:.15g}'):f}")  # the digits that Excel keeps
        case datetime() as moment:
            return moment.date() if moment.time() == time() else str(moment)
    return _text(str(cell.value))


def _text(cell: str) -> str:
    """A cell's text, without the apostrophe or formula that guards it in a spreadsheet."""
    text = unicodedata.normalize("NFC", cell).strip()
    return re.sub(r"""\A(?:'(?=[-+=@])|="(.*)"\Z)""", lambda found: found[1] or "", text)
