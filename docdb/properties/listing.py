"""Lists and removes properties."""

from collections.abc import Sequence

from docdb.db.connection import Connection
from docdb.db.queries import Rows, column, fetch, query
from docdb.errors import InputError, suggestion


def list_properties(conn: Connection, collections: Sequence[str]) -> Rows:
    return fetch(conn, query("properties/list"), {"collections": list(collections) or None})


def remove_properties(conn: Connection, names: Sequence[str], collections: Sequence[str]) -> None:
    """With the findings that they grouped; all of them, or none."""
    with conn.transaction():
        stored = column(conn, "SELECT DISTINCT property FROM docdb_store.property_values")
        spelt = {each.casefold(): each for each in stored}
        for name in names:
            if name.casefold() not in spelt:
                raise InputError(
                    f"There is no imported property {name!r}.{suggestion(name, stored)}"
                )
            chosen = {"property": spelt[name.casefold()], "collections": list(collections) or None}
            conn.execute(query("properties/remove"), chosen)
