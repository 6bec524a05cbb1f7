"""Writes the cells of tables, and reads them back."""

import json
from collections.abc import Mapping, Sequence
from itertools import groupby

from docdb.box import Box
from docdb.db.connection import Connection
from docdb.db.queries import query
from docdb.layout.table import Cell, Table


def store_tables(conn: Connection, document_id: int, tables: Mapping[int, Table]) -> None:
    """Give blocks, by their ids, these cells."""
    if tables:
        rows = [{"block_id": block_id} | _row(table) for block_id, table in tables.items()]
        conn.execute(query("tables/store"), [document_id, json.dumps(rows, ensure_ascii=False)])


def forget_tables(conn: Connection, page_ids: Sequence[int]) -> None:
    """Remove the cells of pages that are about to be read again."""
    conn.execute(query("tables/forget"), [list(page_ids)])


def load_tables(conn: Connection, document_id: int) -> dict[int, Table]:
    """The tables of a document by their blocks' ids, in reading order; boxes are from 0 to 1."""
    rows = conn.execute(query("tables/cells"), [document_id], binary=True)
    return {
        block_id: Table(tuple(Cell._make((*row[2:8], Box(*row[8:]))) for row in own), is_assumed)
        for (block_id, is_assumed), own in groupby(rows, lambda row: row[:2])
    }


def _row(table: Table) -> dict[str, object]:
    rows, columns, row_spans, column_spans, _, texts, _ = zip(*table.cells, strict=True)
    xs = {cell.column: cell.box.x0 for cell in table.cells}
    ys = {cell.row: cell.box.y0 for cell in table.cells}
    right, bottom = table.cells[-1].box[2:]
    right = max(right, *(cell.box.x1 for cell in table.cells if cell.row == 0))
    return {
        "header_rows": table.header_rows,
        "is_header_assumed": table.is_header_assumed,
        "column_edges": [round(x, 5) for x in (*map(xs.__getitem__, sorted(xs)), right)],
        "row_edges": [round(y, 5) for y in (*ys.values(), bottom)],
        "row_numbers": [row + 1 for row in rows],
        "column_numbers": [column + 1 for column in columns],
        "row_spans": row_spans,
        "column_spans": column_spans,
        "texts": texts,
    }
