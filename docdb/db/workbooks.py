"""Rows as an XLSX workbook, in which text stays text and numbers keep their digits."""

import io
import re
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.worksheet.cell_range import CellRange, MultiCellRange

from docdb.db.formats import Spanning, as_text
from docdb.errors import InputError

# Excel's limits.
_MOST_ROWS, _MOST_COLUMNS, _MOST_CHARACTERS = 1_048_576, 16_384, 32_767
_MOST_DIGITS = 15
_FIRST_YEAR = 1900
# XML cannot hold these, so the format spells them _x0001_; text that looks so is escaped too.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def as_workbook(sheets: Mapping[str, Sequence[Sequence[Any]]]) -> bytes:
    """A sheet for each title, with its rows."""
    workbook = Workbook(write_only=True)
    for rows in sheets.values():
        _check_size(rows)
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append([_cell(sheet, value) for value in row])
        sheet.merged_cells = MultiCellRange(_merged(rows))
    workbook.save(stream := io.BytesIO())
    return stream.getvalue()


def _merged(rows: Sequence[Sequence[Any]]) -> list[CellRange]:
    return [
        CellRange(None, left, top, left + value.columns - 1, top + value.rows - 1)
        for top, row in enumerate(rows, 1)
        for left, value in enumerate(row, 1)
        if isinstance(value, Spanning)
    ]


def _check_size(rows: Sequence[Sequence[Any]]) -> None:
    if len(rows) > _MOST_ROWS or any(len(row) > _MOST_COLUMNS for row in rows):
        raise InputError(
            f"A sheet holds {_MOST_ROWS:,} rows and {_MOST_COLUMNS:,} columns: write CSV instead."
        )
    if any(len(as_text(value)) > _MOST_CHARACTERS for row in rows for value in row):
        raise InputError(f"A cell holds {_MOST_CHARACTERS:,} characters: write CSV instead.")


def _cell(sheet: Any, value: object) -> object:
    match value:
        case None | bool():
            return value
        case datetime() if value.year >= _FIRST_YEAR:
            return value.replace(tzinfo=None)  # a sheet knows no time zones
        case date() if value.year >= _FIRST_YEAR:
            return value
        case float() if Decimal(value).is_finite():
            return value
        case int() if len(str(abs(value))) <= _MOST_DIGITS:
            return value
        case Decimal() if value.is_finite() and len(value.as_tuple().digits) <= _MOST_DIGITS:
            cell = WriteOnlyCell(sheet, float(value))
            cell.number_format = f"0.{'0' * -int(value.as_tuple().exponent)}".rstrip(".")
            return cell
    text = _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", as_text(value))
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"  # openpyxl takes "=1+1" for a formula, and "#N/A" for an error
    return cell
