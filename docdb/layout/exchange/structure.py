"""A stored document as plain data: its pages, sections, blocks and cells, as JSON exports it."""

from typing import Any

from docdb.db.connection import Connection
from docdb.db.queries import fetch, query
from docdb.errors import InputError

Structure = dict[str, Any]


def load_structure(conn: Connection, document_id: int) -> Structure:
    """Its keys are the columns of the public views. Blocks are in reading order."""
    (document,) = fetch(conn, query("layout/structure"), [document_id])
    if (status := document.pop("status")) != "done":
        state = "has failed" if status == "failed" else "is not finished"
        raise InputError(f"{document['name']} {state}: see `docdb status`.")
    return document
