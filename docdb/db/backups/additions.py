"""Keeps what users have put into docdb's own schemas, or onto its tables, since a backup.

The database and the migrated backup have the same format, so what only the database has is theirs.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from docdb.db.backups.replacing import Replacement
from docdb.db.connection import Connection, naming
from docdb.db.queries import Rows, fetch, query
from docdb.errors import InputError


@contextmanager
def kept_additions(
    conn: Connection, replacement: Replacement, schemas: list[str], user_schemas: list[str]
) -> Iterator[None]:
    """Bring back what `schemas` held before the block and lack after it, or refuse and name it.

    Replaced tables of `user_schemas` take the backup's columns, but keep their indexes, policies
    and the like. The search path must be empty at both ends of the block.
    """
    ours, theirs = _inventory(conn, schemas), _inventory(conn, user_schemas)
    yield
    restored = {row["description"] for row in _inventory(conn, schemas + user_schemas)}
    added = [row for row in ours if row["description"] not in restored]
    added += [
        row
        for row in theirs
        if row["sql"]
        and row["description"] not in restored
        and replacement.is_set_aside(row["relation"])
    ]
    wholes = [row for row in added if row["catalog"]]
    moved = {row["oid"] for row in wholes if row["catalog"] == "pg_class"}  # with their parts
    parts = [row for row in added if row["relation"] and row["relation"] not in moved]
    for row in wholes + parts:
        with naming(f"your {row['description']} does not fit it, so change or drop that first"):
            if row["catalog"]:
                replacement.put_back(row["catalog"], row["oid"])
            elif row["sql"]:
                conn.execute(row["sql"])
            else:
                raise InputError(
                    f"it lacks your {row['description']}, whose values cannot be kept: move them "
                    "to a table of your own, and drop the column first."
                )


def _inventory(conn: Connection, schemas: list[str]) -> Rows:
    return fetch(conn, query("server/restore/inventory"), {"schemas": schemas})
