"""Keeps each template's view in docdb_fields, without breaking the views that users build on it."""

from typing import NamedTuple

import psycopg
from psycopg import sql

from docdb.db.connection import Connection
from docdb.db.queries import Rows, column, fetch, query, scalar
from docdb.errors import UsageError
from docdb.fields.storing import change_fields

LONGEST_NAME = 63  # bytes of a name in PostgreSQL
MOST_FIELDS = 1500  # a view has at most 1,600 columns
OWN_COLUMNS = {
    "part_id": "The filled-in form: see document_parts.",
    "document_id": "Its document.",
    "document_name": "The name of that.",
    "first_page": "The number of its first page.",
    "last_page": "The number of its last page.",
    "is_complete": "Whether no page of the form is missing.",
}
REMOVED = "(removed "  # starts the name of a column that has outlived its field

_TYPES = {"number": "numeric", "date": "date", "checkbox": "boolean", "signature": "boolean"}


class _Column(NamedTuple):
    name: str
    type: str
    field_id: int | None = None
    description: str | None = None


def update_view(conn: Connection, template_id: int) -> None:
    """Make a template's view, or give it the template's present name and fields."""
    change_fields(conn)
    view = _named(conn, template_id)
    wanted = {
        name: _Column(name, _TYPES.get(kind, "text"), field_id, description)
        for field_id, name, kind, description in conn.execute(
            "SELECT field_id, name, kind, description FROM docdb_store.fields"
            " WHERE template_id = %s ORDER BY field_id",
            [template_id],
        )
    }
    columns = _kept_columns(conn, view, wanted)
    columns += [each for each in wanted.values() if each not in columns]
    select = sql.SQL(query("fields/typed_view")).format(
        view=_qualified(view),
        template_id=template_id,
        columns=sql.Composed(list(map(_cast, columns))),
    )
    conn.execute(sql.SQL(";").join([select, *_comments(view, columns)]))


def rename_column(conn: Connection, template_id: int, name: str, new_name: str) -> None:
    _rename_column(conn, view_name(conn, template_id), name, new_name)


def drop_view(conn: Connection, template_id: int) -> None:
    """Refuses if an object of the user's needs it."""
    change_fields(conn)
    view = view_name(conn, template_id)
    if view is not None and (cause := _try_drop(conn, view)):
        raise UsageError(f"The template's view is in use, so nothing was removed: {cause}.")


def table_of(conn: Connection, template_id: int, collection: str | None) -> Rows:
    """The view's rows, without the columns that have outlived their fields."""
    view = view_name(conn, template_id)
    names = column(conn, query("fields/view_columns"), [view])
    if not names:
        with conn.transaction():  # a user has dropped it
            update_view(conn, template_id)
        return table_of(conn, template_id, collection)
    columns = sql.SQL(", ").join(sql.Identifier(n) for n in names if not n.startswith(REMOVED))
    select = sql.SQL(query("fields/typed_table"))
    return fetch(conn, select.format(columns=columns, view=_qualified(view), collection=collection))


def view_name(conn: Connection, template_id: int) -> str:
    return scalar(
        conn, "SELECT name FROM docdb_store.field_views WHERE template_id = %s", [template_id]
    )


def _named(conn: Connection, template_id: int) -> str:
    """Gives the view its template's name or, where that is too long or taken, the start of it."""
    old = view_name(conn, template_id)
    name = scalar(
        conn, "SELECT name FROM docdb_store.templates WHERE template_id = %s", [template_id]
    )
    taken = column(
        conn, "SELECT relname FROM pg_class WHERE relnamespace = 'docdb_fields'::regnamespace"
    )
    if len(name.encode()) > LONGEST_NAME or (name in taken and name != old):
        suffix = f"_{template_id}"
        name = shortened(name, LONGEST_NAME - len(suffix)) + suffix
    if name != old:
        conn.execute(
            "INSERT INTO docdb_store.field_views VALUES (%s, %s)"
            " ON CONFLICT (template_id) DO UPDATE SET name = excluded.name",
            [template_id, name],
        )
    if old not in (name, None):
        rename = sql.SQL("ALTER VIEW IF EXISTS {} RENAME TO {}")
        conn.execute(rename.format(_qualified(old), sql.Identifier(name)))
    return name


def shortened(name: str, most_bytes: int) -> str:
    return name.encode()[:most_bytes].decode(errors="ignore")


def _kept_columns(conn: Connection, view: str, wanted: dict[str, _Column]) -> list[_Column]:
    """The columns that stay in their places. A view in use cannot lose one, so it stays as null."""
    present = conn.execute(query("fields/view_columns"), [view]).fetchall()[len(OWN_COLUMNS) :]
    lost = {name for name, kind, _ in present if name not in wanted or wanted[name].type != kind}
    if lost and not _try_drop(conn, view):
        return []
    columns = []
    for position, (name, kind, user) in enumerate(present, len(OWN_COLUMNS) + 1):
        if name in lost and not name.startswith(REMOVED):
            if user:
                raise UsageError(f"{user} uses the field {name!r}: change or drop that first.")
            _rename_column(conn, view, name, name := f"{REMOVED}{position})")
        columns.append(wanted.get(name) or _Column(name, kind))
    return columns


def _try_drop(conn: Connection, view: str) -> str | None:
    """Drops the view, or says what keeps it."""
    try:
        with conn.transaction():
            conn.execute(sql.SQL("DROP VIEW IF EXISTS {}").format(_qualified(view)))
    except psycopg.errors.DependentObjectsStillExist as error:
        return (error.diag.message_detail or "others depend on it").splitlines()[0]
    return None


def _rename_column(conn: Connection, view: str, name: str, new_name: str) -> None:
    rename = sql.SQL("ALTER VIEW IF EXISTS {} RENAME COLUMN {} TO {}")
    conn.execute(rename.format(_qualified(view), sql.Identifier(name), sql.Identifier(new_name)))


def _cast(each: _Column) -> sql.Composed:
    value = sql.SQL("(by_field ->> {})").format(str(each.field_id)) if each.field_id else sql.NULL
    return sql.SQL(",\n    {}::{} AS {}").format(
        value, sql.SQL(each.type), sql.Identifier(each.name)
    )


def _comments(view: str, columns: list[_Column]) -> list[sql.Composed]:
    described = OWN_COLUMNS | {each.name: each.description for each in columns}
    on_column = sql.SQL("COMMENT ON COLUMN {} IS {}")
    return [
        sql.SQL("COMMENT ON VIEW {} IS 'A row for each filled-in form.'").format(_qualified(view)),
        *(
            on_column.format(_qualified(view, name), text)
            for name, text in described.items()
            if text
        ),
    ]


def _qualified(*names: str) -> sql.Identifier:
    return sql.Identifier("docdb_fields", *names)
