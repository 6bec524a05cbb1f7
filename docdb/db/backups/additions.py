"""Keeps what users have put into docdb's own schemas, or onto its tables, since a backup.

The database and the migrated backup have the same format, so what only the database has is theirs.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from docdb.db.backups.replacing import Replacement
from docdb.db.connection import Connection, naming
from docdb.db.queries import fetch, query
from docdb.errors import InputError


@contextmanager
def kept_additions(
    conn: Connection, replacement: Replacement, schemas: list[str]
) -> Iterator[None]:
    """Bring back what `schemas` held before the block and lack after it, or refuse and name it.

    The search path must be empty at both ends of the block.
    """
    inventory = query("server/restore/inventory"), {"schemas": schemas}
    before = fetch(conn, *inventory)
    yield
    restored = {row["description"] for row in fetch(conn, *inventory)}
    added = [row for row in before if row["description"] not in restored]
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
