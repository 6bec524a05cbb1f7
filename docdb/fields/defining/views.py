"""Keeps the typed view of each template and collection, without breaking the views built on it."""

from typing import NamedTuple

import psycopg
from psycopg import sql

from docdb.db.connection import Connection
from docdb.db.grants import kept_grants
from docdb.db.locks import impatient_transaction
from docdb.db.queries import Rows, column, fetch, query, scalar
from docdb.errors import UsageError
from docdb.fields.field import LONGEST_NAME, SQL_TYPES
from docdb.fields.storing import Owner, change_fields, fields_of, hold_fields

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


class _View(NamedTuple):
    schema: str
    name: str

    def identifier(self, *column: str) -> sql.Identifier:
        return sql.Identifier(*self, *column)


class _Column(NamedTuple):
    name: str
    type: str
    field_id: int | None = None
    description: str | None = None


def update_view(conn: Connection, template_id: int) -> None:
    """Make a template's view, or give it the template's present name and fields."""
    change_fields(conn)
    update(conn, Owner(template_id))


def drop_view(conn: Connection, template_id: int) -> None:
    """Refuses if an object of the user's needs it."""
    change_fields(conn)
    view = _view_of(conn, Owner(template_id))
    if view is not None and (cause := _try_drop(conn, view)):
        raise UsageError(f"The template's view is in use, so nothing was removed: {cause}.")


def update(conn: Connection, owner: Owner) -> None:
    view = _named(conn, owner)
    wanted = {
        name: _Column(name, SQL_TYPES[field.zone.kind], field.field_id, field.description)
        for name, field in fields_of(conn, owner).items()
    }
    if len(wanted) > MOST_FIELDS:
        raise UsageError(f"A template or a collection has at most {MOST_FIELDS:,} fields.")
    owned = "part.template_id = {template_id}" if owner.template_id else "collection = {collection}"
    with kept_grants(conn, [view.schema]):
        columns = _kept_columns(conn, view, wanted)
        columns += [each for each in wanted.values() if each not in columns]
        select = sql.SQL(query("fields/typed_view")).format(
            view=view.identifier(),
            owned=sql.SQL(owned).format(**owner._asdict()),
            columns=sql.Composed(list(map(_cast, columns))),
        )
        conn.execute(sql.SQL(";").join([select, *_comments(view, columns)]))


def rename_column(conn: Connection, owner: Owner, name: str, new_name: str) -> None:
    if view := _view_of(conn, owner):
        _rename_column(conn, view, name, new_name)


def table_of(conn: Connection, template_id: int, collection: str | None) -> Rows:
    """A template's view's rows, without the columns that have outlived their fields."""
    with conn.transaction():
        hold_fields(conn)
        view = _view_of(conn, Owner(template_id))
        if view and (names := column(conn, query("fields/view_columns"), view)):
            columns = sql.SQL(", ").join(
                sql.Identifier(n) for n in names if not n.startswith(REMOVED)
            )
            select = sql.SQL(query("fields/typed_table"))
            return fetch(
                conn, select.format(columns=columns, view=view.identifier(), collection=collection)
            )
    with impatient_transaction(conn, "Making the view again"):  # a user has dropped it
        update_view(conn, template_id)
    return table_of(conn, template_id, collection)


def shortened(name: str, most_bytes: int) -> str:
    return name.encode()[:most_bytes].decode(errors="ignore")


def _schema_of(owner: Owner) -> str:
    return "docdb_fields" if owner.template_id else "docdb_collections"


def _view_of(conn: Connection, owner: Owner) -> _View | None:
    select = "SELECT name FROM docdb_store.field_views WHERE template_id = %s OR collection = %s"
    name = scalar(conn, select, owner)
    return None if name is None else _View(_schema_of(owner), name)


def _named(conn: Connection, owner: Owner) -> _View:
    """Gives the view its owner's name or, where that is too long or taken, the start of it."""
    old, schema = _view_of(conn, owner), _schema_of(owner)
    select = "SELECT name FROM docdb_store.templates WHERE template_id = %s"
    whole = owner.collection or scalar(conn, select, [owner.template_id])
    taken = column(
        conn, "SELECT relname FROM pg_class WHERE relnamespace = %s::regnamespace", [schema]
    )
    view, number = _View(schema, whole), owner.template_id or 1
    while len(view.name.encode()) > LONGEST_NAME or (view.name in taken and view != old):
        view = _View(schema, shortened(whole, LONGEST_NAME - len(f"_{number}")) + f"_{number}")
        number += 1
    if view != old:
        conn.execute(query("fields/name_view"), owner._asdict() | {"name": view.name})
    if old is not None and view != old:
        rename = sql.SQL("ALTER VIEW IF EXISTS {} RENAME TO {}")
        conn.execute(rename.format(old.identifier(), sql.Identifier(view.name)))
    return view


def _kept_columns(conn: Connection, view: _View, wanted: dict[str, _Column]) -> list[_Column]:
    """The columns that stay in their places. A view in use cannot lose one, so it stays as null."""
    present = conn.execute(query("fields/view_columns"), view).fetchall()[len(OWN_COLUMNS) :]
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


def _try_drop(conn: Connection, view: _View) -> str | None:
    """Drops the view, or says what keeps it."""
    try:
        with conn.transaction():
            conn.execute(sql.SQL("DROP VIEW IF EXISTS {}").format(view.identifier()))
    except psycopg.errors.DependentObjectsStillExist as error:
        return (error.diag.message_detail or "others depend on it").splitlines()[0]
    return None


def _rename_column(conn: Connection, view: _View, name: str, new_name: str) -> None:
    rename = sql.SQL("ALTER VIEW IF EXISTS {} RENAME COLUMN {} TO {}")
    conn.execute(rename.format(view.identifier(), sql.Identifier(name), sql.Identifier(new_name)))


def _cast(each: _Column) -> sql.Composed:
    value = sql.SQL("(by_field ->> {})").format(str(each.field_id)) if each.field_id else sql.NULL
    return sql.SQL(",\n    {}::{} AS {}").format(
        value, sql.SQL(each.type), sql.Identifier(each.name)
    )


def _comments(view: _View, columns: list[_Column]) -> list[sql.Composed]:
    described = OWN_COLUMNS | {each.name: each.description for each in columns}
    on_column = sql.SQL("COMMENT ON COLUMN {} IS {}")
    on_view = sql.SQL("COMMENT ON VIEW {} IS 'A row for each part, with a column for each field.'")
    return [
        on_view.format(view.identifier()),
        *(
            on_column.format(view.identifier(name), text)
            for name, text in described.items()
            if text
        ),
    ]
