"""Rows, on stdout."""

import sys
from datetime import datetime
from enum import StrEnum
from numbers import Number

from docdb.cli import terminal
from docdb.db.formats import as_text
from docdb.db.rows import Rows
from docdb.errors import DocdbError

# File names and documents' text must not steer the terminal.
_CONTROLS = {code: f"\\x{code:02x}" for code in (*range(0x20), *range(0x7F, 0xA0))}
_CONTROLS |= dict.fromkeys(map(ord, "\t\n\r"), " ")
_MOST_RICH_ROWS = 500  # Rich wraps cells to the terminal, at about a millisecond a row


class Format(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"


def print_rows(rows: Rows, form: Format) -> None:
    """Print rows in the chosen form. A table on a terminal wraps; elsewhere a row is a line."""
    try:
        _print(rows, form)
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise DocdbError(f"Cannot write to standard output: {error.strerror}.") from error


def _print(rows: Rows, form: Format) -> None:
    if form == Format.table and rows.summary is not None:
        rows = rows.summary
    if form == Format.json:
        sys.stdout.write(rows.as_json())
    elif not rows.columns:
        return
    elif form == Format.csv:
        sys.stdout.write(rows.as_csv())
    elif sys.stdout.isatty() and len(rows) <= _MOST_RICH_ROWS:
        _print_wrapped(rows)
    else:
        _print_aligned(rows)


def without_controls(text: str) -> str:
    """`text` on one line, with control characters spelled out."""
    return text.translate(_CONTROLS)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}" if abs(value) >= 0.01 or not value else f"{value:.3g}"
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M:%S}"
    return without_controls(as_text(value))


def _is_numeric(rows: Rows, name: str) -> bool:
    return any(isinstance(row[name], Number) and not isinstance(row[name], bool) for row in rows)


def _print_aligned(rows: Rows) -> None:
    columns = []
    for name in rows.brief:
        cells = [_cell(name), *(_cell(row[name]) for row in rows)]
        width = min(max(map(len, cells)), 200)  # one long text must not pad every row
        cells.insert(1, "-" * width)
        pad = str.rjust if _is_numeric(rows, name) else str.ljust
        columns.append([pad(cell, width) for cell in cells])
    sys.stdout.writelines("  ".join(line).rstrip() + "\n" for line in zip(*columns, strict=True))


def _print_wrapped(rows: Rows) -> None:
    heads = [(_cell(name), _is_numeric(rows, name)) for name in rows.brief]
    terminal.print_table(heads, ([_cell(row[name]) for name in rows.brief] for row in rows))
