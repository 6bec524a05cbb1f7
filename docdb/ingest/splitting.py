"""Splits a stored document into parts, for which it needs layout's words."""

from functools import partial

from docdb.db.connection import Connection
from docdb.layout.storing import load_words
from docdb.parts.storing import store_parts


def split_document(conn: Connection, document_id: int) -> None:
    store_parts(conn, document_id, partial(load_words, conn))
