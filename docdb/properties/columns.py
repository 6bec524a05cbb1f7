"""Reads a spreadsheet's column as numbers, dates or text."""

import logging
import re
from collections import Counter
from collections.abc import Collection
from datetime import date
from decimal import Decimal

from docdb.fields.notation.parsing import Unreadable, canonical
from docdb.reading.spreadsheets import Value

logger = logging.getLogger(__name__)

_NOTATIONS = {"number": ("point", "comma"), "date": ("dmy", "mdy")}
_CODE = re.compile(r"[0+]\d+")  # a postcode or a phone number would lose its first character
_EXPONENT = re.compile(r"-?\d([.,]\d+)?[eE][-+]\d\d")
# What programs and people write where there is no value.
_GAP = re.compile(r"#?n/a|[-\u2013\u2014?]|#[a-z0-9/]+[!?]", re.IGNORECASE)
# The same among numbers or dates. In a column of text, "None" or "NA" may be an answer.
_WORD_FOR_GAP = re.compile(r"nan?|nat|null|none|#[a-z0-9/]+", re.IGNORECASE)
_SIGNS = "+", "-"  # beside a plus, a minus is a result
_MOSTLY = 0.6  # of a column's cells, from which those that do not fit deserve a warning


def read_column(name: str, cells: Collection[Value]) -> tuple[str, dict[Value, str]]:
    """Its kind, and each cell as stored. One notation must fit all cells, as one does in a file."""
    signs = _SIGNS if "+" in cells else ()
    cells = [each for each in cells if each in signs or not _GAP.fullmatch(str(each))]
    filled = [each for each in cells if not _WORD_FOR_GAP.fullmatch(str(each))]
    for kind in () if any(_CODE.fullmatch(str(each)) for each in filled) else _NOTATIONS:
        readings = [{x: _read(x, kind, notation) for x in filled} for notation in _NOTATIONS[kind]]
        whole = [each for each in readings if all(each.values())]
        if len(whole) > 1 and whole[0] != whole[1]:
            whole = [{each: _read(each, kind, None) for each in filled}]
        best = max(whole or readings, key=lambda each: sum(map(bool, each.values())))
        misfits = [str(cell) for cell, text in best.items() if not text]
        if filled and not misfits:
            return kind, best
        if misfits and (whole or len(misfits) <= (1 - _MOSTLY) * len(filled)):
            fault = (
                f"can be read as a {kind} in two ways" if whole else f"is no {kind} like the others"
            )
            example = "1234.5" if kind == "number" else "2024-12-31"
            advice = "%s is kept as text: %r %s. To have it ordered, write it like %s."
            logger.warning(advice, name, misfits[0], fault, example)
            break
    return "text", {each: str(each) for each in cells}


def spelt_alike(name: str, values: list[str | None], stored: list[str]) -> list[str | None]:
    """Values that differ only in case or spacing are one: nobody could tell their groups apart.

    They take the spelling that other documents have, or else their commonest.
    """
    given = Counter(filter(None, values))
    spelt: dict[str, str] = {}
    for each in *stored, *(value for value, _ in given.most_common()):
        spelt.setdefault(_folded(each), each)
    if changed := [each for each in given if spelt[_folded(each)] != each]:
        remark = "In %s, values that differ only in case or spacing are one: %r is stored as %r."
        logger.warning(remark, name, changed[0], spelt[_folded(changed[0])])
    return [each and spelt[_folded(each)] for each in values]


def _folded(value: str) -> str:
    return " ".join(value.casefold().split())


def _read(cell: Value, kind: str, notation: str | None) -> str:
    """Empty if it is no value of that kind."""
    if isinstance(cell, date if kind == "date" else Decimal):
        return str(cell)
    if kind == "number" and _EXPONENT.fullmatch(str(cell)):
        return f"{Decimal(str(cell).replace(',', '.')):f}"
    try:
        return canonical(str(cell), kind, notation, "eng")
    except Unreadable:
        return ""
