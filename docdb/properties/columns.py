"""Reads a spreadsheet's column as numbers, dates or text."""

import logging
import re
from collections.abc import Collection
from contextlib import suppress
from datetime import date
from decimal import Decimal

from docdb.fields.notation.parsing import Unreadable, canonical
from docdb.reading.spreadsheets import Value

logger = logging.getLogger(__name__)

_NOTATIONS = {"number": ("point", "comma"), "date": ("dmy", "mdy")}
_CODE = re.compile(r"[0+]\d+")  # a postcode or a phone number would lose its first character


def read_column(name: str, cells: Collection[Value]) -> tuple[str, dict[Value, str]]:
    """Its kind, and each cell as stored. One notation must fit all cells, as one does in a file."""
    for kind, notations in _NOTATIONS.items():
        readings = [each for notation in notations if (each := _read(cells, kind, notation))]
        if len(readings) > 1 and readings[0] != readings[1]:
            if usual := _read(cells, kind, None):
                return kind, usual
            example = next(x for x in cells if not _read([x], kind, None))
            logger.warning(
                "%s is kept as text: %r can be read as a %s in two ways. To have it ordered, "
                "write it like %s, or save the file as XLSX.",
                *(name, str(example), kind, "1234.5" if kind == "number" else "2024-12-31"),
            )
            break
        if readings:
            return kind, readings[0]
    return "text", {each: str(each) for each in cells}


def _read(cells: Collection[Value], kind: str, notation: str | None) -> dict[Value, str] | None:
    def read(cell: Value) -> str:
        if isinstance(cell, date if kind == "date" else Decimal):
            return str(cell)
        return canonical(str(cell), kind, notation, "eng")

    if not any(_CODE.fullmatch(str(each)) for each in cells):
        with suppress(Unreadable):
            return {each: read(each) for each in cells}
    return None
