"""Stores a spreadsheet's columns as properties of the documents that its rows name."""

import logging
import re
from collections.abc import Sequence
from pathlib import Path

from docdb.db.connection import Connection
from docdb.db.queries import Rows, column, query
from docdb.errors import InputError
from docdb.joining import join_documents
from docdb.properties.columns import read_column, spelt_alike
from docdb.reading.spreadsheets import SheetRow, read_spreadsheet

logger = logging.getLogger(__name__)

_LONGEST_NAME = 200  # characters
_ROWS_NAMED = 10  # in a warning


def import_properties(conn: Connection, path: str | Path, collections: Sequence[str]) -> Rows:
    """The named documents' values in these columns are replaced, and an empty cell removes one."""
    sheet = read_spreadsheet(path)
    joined = join_documents(conn, sheet, collections)
    _report(joined.unmatched, "name no stored document")
    _report(joined.ambiguous, "name several documents (give their paths, or a collection)")
    summary = []
    with conn.transaction():
        # Two imports at once could each spell a new name their own way, or deadlock on the rows.
        conn.execute("SELECT pg_advisory_xact_lock(hashtext('docdb properties'))")
        for header, name in zip(sheet.columns, _names(conn, sheet.columns), strict=True):
            cells = {each[header]: None for each in joined.values.values() if header in each}
            kind, texts = read_column(name, cells)
            values = [texts.get(each.get(header, "")) for each in joined.values.values()]
            chosen = {"property": name, "kind": kind, "documents": list(joined.values)}
            stored = column(conn, query("properties/other_values"), chosen)
            values = spelt_alike(name, values, stored)
            conn.execute(query("properties/store"), chosen | {"values": values})
            given = [each for each in values if each is not None]
            counts = len(given), len(set(given)), len(joined.unmatched), len(joined.ambiguous)
            summary.append((name, kind, *counts))
    return Rows.of(("property", "kind", "documents", "values", "unmatched", "ambiguous"), summary)


def _names(conn: Connection, headers: list[str]) -> list[str]:
    """A header in another case means the same property. A built-in one keeps its name to itself."""
    built_in = set(column(conn, query("properties/built_in")))
    stored = column(conn, "SELECT DISTINCT property FROM docdb_store.property_values")
    spelt = {each.casefold(): each for each in stored}
    names = []
    for header in headers:
        if len(header) > _LONGEST_NAME:
            raise InputError(
                f"The header {header[:40]!r}... is over {_LONGEST_NAME} characters long."
            )
        name = re.sub(" ?(>=|=|<) ?", r"\1", header)  # in a rule, these part a name from its value
        if name.casefold() in built_in:
            name += "_imported"
            logger.warning("%s is a built-in property, so that column is called %s.", header, name)
        names.append(spelt.get(name.casefold(), name))
    return names


def _report(rows: list[SheetRow], fault: str) -> None:
    if rows:
        named = ", ".join(f"{each.document!r} (row {each.number})" for each in rows[:_ROWS_NAMED])
        more = f" and {len(rows) - _ROWS_NAMED} more" if len(rows) > _ROWS_NAMED else ""
        logger.warning("Left out the rows that %s: %s%s.", fault, named, more)
