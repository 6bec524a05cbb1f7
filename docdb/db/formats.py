"""The text of values and rows: plain, as CSV and as JSON."""

import csv
import io
import json
import math
import re
from collections.abc import Iterable
from datetime import date, time
from decimal import Decimal

# A sign alone, or before one number, is nothing that a spreadsheet could run.
_SIGNED_NUMBER = re.compile(r"\s*[-+]([$€£]?\.?\d[\d.,]*([eE][-+]?\d+)? ?[%$€£]?)?\s*")


class Spanning(str):
    """A text that covers several rows or columns. A workbook merges those cells."""

    rows = columns = 1


def as_text(value: object) -> str:
    """One value as PostgreSQL's users expect to read it."""
    match value:
        case None:
            return ""
        case bool() | dict() | list() | tuple():
            return as_json(value)
        case bytes():
            return f"\\x{value.hex()}"
        case date() | time():
            return value.isoformat()
    return str(value)


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    """CSV in which no text can run as a spreadsheet's formula."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_csv_cell, row) for row in rows)
    return text.getvalue()


def as_json(value: object) -> str:
    """Like `json.dumps`, which would round a numeric and write NaN, which is no JSON."""
    match value:
        case dict():
            pairs = (f"{as_json(str(key))}: {as_json(each)}" for key, each in value.items())
            return "{" + ", ".join(pairs) + "}"
        case list() | tuple():
            return "[" + ", ".join(map(as_json, value)) + "]"
        case float() | Decimal():
            return str(value) if math.isfinite(value) else "null"
    return json.dumps(value, default=as_text, ensure_ascii=False)


def _csv_cell(value: object) -> str:
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    text = as_text(value)
    return f"'{text}" if is_formula and not _SIGNED_NUMBER.fullmatch(text) else text
