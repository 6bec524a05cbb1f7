"""Whole tables, however many pages they run over, as rows and as files."""

from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from docdb.db.connection import Connection
from docdb.db.formats import Spanning
from docdb.db.rows import Rows, write_sheets
from docdb.errors import UsageError
from docdb.layout.table import Table
from docdb.layout.tables.storing import load_tables

Grid = list[list[str]]


def whole_tables(conn: Connection, listed: Rows) -> list[list[Table]]:
    """For each row of `table list`, the table of each of its blocks."""
    wholes = []
    for document_id, rows in groupby(listed, lambda row: row["document_id"]):
        tables = load_tables(conn, document_id)
        wholes += [[tables[block_id] for block_id in row["block_ids"]] for row in rows]
    return wholes


def as_grid(whole: list[Table]) -> Grid:
    """The texts as they are printed, with the header once."""
    later = (row for table in whole[1:] for row in _with_spans(table)[table.header_rows :])
    return [*_with_spans(whole[0]), *later]


def _with_spans(table: Table) -> Grid:
    grid = table.grid()
    for cell in table.cells:
        if cell.row_span * cell.column_span > 1:
            text = grid[cell.row][cell.column] = Spanning(cell.text)
            text.rows, text.columns = cell.row_span, cell.column_span
    return grid


def as_rows(whole: list[Table]) -> Rows:
    """The body under the header's names. A cell that spans rows stands in each of them."""
    names = [name or f"column_{at}" for at, name in enumerate(whole[0].column_names(), 1)]
    body = (row for table in whole for row in table.grid(repeat_down=True)[table.header_rows :])
    return Rows.of(names, body)


def stacked(grids: Iterable[Grid]) -> Grid:
    """Grids one under another, with an empty row between them."""
    return [row for grid in grids for row in ([], *grid)][1:]


def write_tables(
    listed: Rows, grids: dict[int, Grid], output: Path, file_type: str | None
) -> list[Path]:
    """Write a file, or a folder with a file for each table. Gives the file of each table."""
    sheets = {f"table {table_id}": grid for table_id, grid in grids.items()}
    if output.suffix and not output.is_dir():
        named = output.suffix.lower().removeprefix(".")
        if file_type not in (None, named):
            raise UsageError(f"{output.name} is not the name of a .{file_type} file.")
        write_sheets(output, sheets if named == "xlsx" else {"tables": stacked(grids.values())})
        return [output] * len(listed)
    output.mkdir(parents=True, exist_ok=True)
    suffix = file_type or "csv"
    files = [output / f"{_stem(row['name'])}-{row['table_id']}.{suffix}" for row in listed]
    for file, (title, grid) in zip(files, sheets.items(), strict=True):
        write_sheets(file, {title: grid})
    return files


def _stem(name: str) -> str:
    """As much of a document's name as any file system takes."""
    return "".join(each if each.isalnum() or each in "-_" else "_" for each in Path(name).stem[:50])
