"""Rows, on stdout."""

import sys
from datetime import datetime
from enum import StrEnum
from numbers import Number

from docdb.db.rows import Rows, as_text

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
    sys.stdout.flush()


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
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name in rows.brief:
        is_numeric = _is_numeric(rows, name)
        table.add_column(
            Text(_cell(name)), justify="right" if is_numeric else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*(Text(_cell(row[name])) for name in rows.brief))
    Console().print(table)
