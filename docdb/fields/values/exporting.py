"""One table of a collection's values, and one of the line items of each field of rows."""

import datetime
from collections.abc import Callable, Iterable
from decimal import Decimal

from docdb.db.connection import Connection
from docdb.db.queries import Rows, column, query
from docdb.errors import UsageError
from docdb.fields.field import Reason
from docdb.fields.storing import Field, fields_by_id, hold_fields

_PART = ("document_name", "document_id", "part_id", "first_page", "last_page", "template")
_TYPES: dict[str, Callable[[str], object]] = {
    "text": str,
    "number": Decimal,
    "date": datetime.date.fromisoformat,
    "checkbox": "true".__eq__,
    "signature": "true".__eq__,
    "rows": int,
}


def collection_table(conn: Connection, collection: str) -> Rows:
    """A column for each name among the collection's fields and its templates'.

    The last names those that wait for review. Any other cell without a value is empty on the page.
    """
    with conn.transaction():
        hold_fields(conn)
        names = list(dict.fromkeys(field.name for field in collection_fields(conn, collection)))
        parts = conn.execute(query("fields/collection_table"), [collection]).fetchall()
    if not names:
        raise UsageError(
            f"The collection {collection!r} has no fields yet: run `docdb field learn`."
        )
    rows = []
    for *part, is_read, given, waiting in parts:
        values = {name: _typed(*found) for name, found in (given or {}).items()}
        unread = [
            name
            for name in names
            if not is_read or (name in (waiting or ()) and name not in values)
        ]
        rows.append([*part, *map(values.get, names), ", ".join(unread) or None])
    return Rows.of([*_PART, *names, "unreadable"], rows)


def collection_fields(conn: Connection, collection: str) -> list[Field]:
    field_ids = column(conn, query("fields/collection_fields"), {"collection": collection})
    return list(map(fields_by_id(conn, field_ids).__getitem__, field_ids))


def items_table(conn: Connection, fields: Iterable[Field], collection: str | None) -> Rows:
    """A row for each line item of these fields, with a typed column for each of their columns."""
    by_id = {field.field_id: field for field in fields}
    names = list(
        dict.fromkeys(each.name for field in by_id.values() for each in field.zone.columns)
    )
    rows = []
    chosen = {"field_ids": list(by_id), "collection": collection}
    for *part, field_id, number, cells, waiting, reason in conn.execute(
        query("fields/list_items"), chosen
    ):
        field = by_id[field_id]
        values = {name: _typed(kind, cells.get(name)) for name, kind, _ in field.zone.columns}
        # If the table as a whole is in doubt, any of its figures may be the wrong one.
        figures = [each.name for each in field.zone.columns if each.kind == "number"]
        unread = ", ".join(waiting or (figures if reason not in (None, Reason.DOUBTFUL) else ()))
        rows.append([*part, field.name, number, *map(values.get, names), unread or None, reason])
    return Rows.of([*_PART[:3], "field", "row_number", *names, "unreadable", "reason"], rows)


def _typed(kind: str, value: str | None) -> object:
    return None if value is None else _TYPES[kind](value)
