"""Reads a spreadsheet of known values, for the documents of a collection."""

import logging
from pathlib import Path

from docdb.db.connection import Connection
from docdb.fields.defining.views import OWN_COLUMNS
from docdb.joining import join_documents
from docdb.reading.spreadsheets import Value, read_spreadsheet

_EXPORTED = {*OWN_COLUMNS, "template", "unreadable"}  # an export can be mended and given back

logger = logging.getLogger(__name__)


def read_known(conn: Connection, file: str | Path, collection: str) -> dict[int, dict[str, Value]]:
    """Each document's values by column. Rows that name none, or several, are left out."""
    sheet = read_spreadsheet(file)
    joined = join_documents(conn, sheet, [collection])
    for rows, named in (joined.unmatched, "no document"), (joined.ambiguous, "several documents"):
        if rows:
            logger.warning(
                "%d of the rows name %s of the collection and were left out, such as row %d: %r.",
                len(rows), named, rows[0].number, rows[0].document,
            )  # fmt: skip
    names = [name for name in sheet.columns if name not in _EXPORTED]
    return {
        key: {name: row[name] for name in names if name in row}
        for key, row in joined.values.items()
    }
