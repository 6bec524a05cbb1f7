"""The rows that verbs return, and their text as CSV and JSON."""

import csv
import io
import json
import math
from collections.abc import Iterable, Sequence
from datetime import date, time
from decimal import Decimal
from typing import Any, Self


class Rows(list[dict[str, Any]]):
    """A list of dicts that knows its columns even when empty. `pandas.DataFrame` takes it."""

    def __init__(
        self, rows: Iterable[dict[str, Any]] = (), columns: Iterable[str] | None = None
    ) -> None:
        super().__init__(rows)
        self.columns = list(columns if columns is not None else self[0] if self else ())
        self.brief = self.columns  # those that a table has room for; CSV and JSON give all

    @classmethod
    def of(cls, columns: Iterable[str], rows: Iterable[Sequence[Any]]) -> Self:
        """From tuples. A repeated column name gets a number, so that no value is lost."""
        names: list[str] = []
        for name in columns:
            unique, count = name, 1
            while unique in names:
                count += 1
                unique = f"{name}_{count}"
            names.append(unique)
        return cls((dict(zip(names, row, strict=True)) for row in rows), names)

    def as_csv(self) -> str:
        """CSV with a header, in which no text can run as a spreadsheet's formula."""
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(map(_csv_cell, self.columns))
        writer.writerows([_csv_cell(row[name]) for name in self.columns] for row in self)
        return text.getvalue()

    def as_json(self) -> str:
        """One array of objects, an object a line."""
        return "[" + ",\n ".join(map(_json, self)) + "]\n"


def as_text(value: object) -> str:
    """One value as PostgreSQL's users expect to read it."""
    match value:
        case None:
            return ""
        case bool() | dict() | list() | tuple():
            return _json(value)
        case bytes():
            return f"\\x{value.hex()}"
        case date() | time():
            return value.isoformat()
    return str(value)


def _csv_cell(value: object) -> str:
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"
    return as_text(value)


def _json(value: object) -> str:
    """Like `json.dumps`, which would round a numeric and write NaN, which is no JSON."""
    match value:
        case dict():
            pairs = (f"{_json(str(key))}: {_json(each)}" for key, each in value.items())
            return "{" + ", ".join(pairs) + "}"
        case list() | tuple():
            return "[" + ", ".join(map(_json, value)) + "]"
        case float() | Decimal():
            return str(value) if math.isfinite(value) else "null"
    return json.dumps(value, default=as_text, ensure_ascii=False)
