"""Keeps a document's tables in step with its labels. No file is read."""

from collections import defaultdict

from docdb.box import Box
from docdb.db.connection import Connection
from docdb.db.queries import query
from docdb.layout.storing import load_words
from docdb.layout.tables.cells import table_in
from docdb.layout.tables.continuation import Neighbour, continued_pair, repeats_header
from docdb.layout.tables.rules import Rules
from docdb.layout.tables.storing import load_tables, store_tables


def refresh_tables(conn: Connection, document_id: int) -> None:
    """Read the cells of blocks that have become tables, and link the tables that run over pages."""
    _read_missing(conn, document_id)
    _link(conn, document_id)


def _read_missing(conn: Connection, document_id: int) -> None:
    tables = {}
    unread = conn.execute(query("tables/unread"), [document_id]).fetchall()
    for block_id, page_id, width, height, edges, lines in unread:
        box, words = Box(*edges).scaled(width, height), load_words(conn, page_id)
        rules = Rules.of(Box(*line).scaled(width, height) for line in lines)
        if table := table_in(box, words, rules):
            tables[block_id] = table.within(width, height)
    store_tables(conn, document_id, tables)


def _link(conn: Connection, document_id: int) -> None:
    blocks = conn.execute(query("tables/neighbours"), {"document_id": document_id}).fetchall()
    tables = load_tables(conn, document_id) if blocks else {}
    pages = defaultdict(list)
    for number, block_id, label, text, y0, y1 in blocks:
        pages[number].append(Neighbour(block_id, label, text, y0, y1, tables.get(block_id)))
    first_of: dict[int, int] = {}
    headless = []
    for number, page in pages.items():
        if pair := continued_pair(page, pages.get(number + 1, [])):
            upper, lower = (block.block_id for block in pair)
            first = first_of[lower] = first_of.get(upper, upper)
            is_repeated = repeats_header(tables[lower], tables[first], is_announced=True)
            if tables[lower].is_header_assumed and not is_repeated:
                headless.append(lower)
    links = {"blocks": list(first_of), "firsts": list(first_of.values()), "headless": headless}
    conn.execute(query("tables/link"), links | {"document_id": document_id})
