"""Adds, redefines, renames and removes fields."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from psycopg.types.json import Jsonb

from docdb.db.connection import Connection
from docdb.db.locks import impatient_transaction
from docdb.db.queries import query, scalar
from docdb.errors import UsageError
from docdb.fields.defining import views
from docdb.fields.field import Zone, check_name
from docdb.fields.notation.parsing import Unreadable, typed_in
from docdb.fields.storing import (
    Field,
    Owner,
    change_fields,
    field_named,
    fields_by_id,
    fields_of,
    stored_form,
)
from docdb.fields.values import assertions
from docdb.forms.templates.lookup import template_id_of, template_pages


def owner_of(conn: Connection, template: str | None, collection: str | None) -> Owner:
    if (template is None) == (collection is None):
        raise UsageError("Name either a template or a collection.")
    return Owner(None if template is None else template_id_of(conn, template), collection)


def define(conn: Connection, template: str, name: str, zone: Zone, page: int) -> None:
    """A field that exists keeps its id and its corrections."""
    check_field_name(name)
    owner = owner_of(conn, template, None)
    with changing(conn, owner, "Adding the field"):
        place = {
            "template_id": template_id_of(conn, template),
            "template_page_id": template_pages(conn, template, page)[0] if zone.box else None,
        }
        _make_way(conn, fields_of(conn, owner).get(name), zone)
        field_id = scalar(
            conn, query("fields/define_field"), {"name": name} | stored_form(zone) | place
        )
        _forget_readings(conn, field_id)


def define_learnt(conn: Connection, field: Field) -> int:
    """The same for a collection's field, while `changing`. Its values stay until they are read."""
    old = fields_of(conn, Owner(collection=field.collection)).get(field.name)
    _make_way(conn, old, field.zone)
    if old and old.zone.kind != field.zone.kind:
        _forget_readings(conn, old.field_id)
    facts = {"collection": field.collection, "name": field.name, "preset": field.preset}
    return int(scalar(conn, query("fields/define_learnt"), stored_form(field.zone) | facts))


def restore(conn: Connection, row: dict[str, Any]) -> None:
    """Put back a row of docdb_store.fields."""
    owner = Owner(row["template_id"], row.get("collection"))
    with changing(conn, owner, "Restoring the field"):
        old = fields_by_id(conn, [row["field_id"]]).get(row["field_id"])
        if not old and row["name"] in fields_of(conn, owner):
            raise UsageError(f"There is another field {row['name']!r} now.")
        _make_way(conn, old, Zone(row["kind"], notation=row["notation"]))
        conn.execute(query("fields/restore_field"), [Jsonb(row)])
        _forget_readings(conn, row["field_id"])


def rename(conn: Connection, owner: Owner, name: str, new_name: str) -> None:
    check_field_name(new_name)
    with changing(conn, owner, "Renaming the field"):
        field = field_named(conn, owner, name)
        if new_name in fields_of(conn, owner):
            raise UsageError(f"There is a field {new_name!r} already.")
        assertions.rename_field(conn, owner, name, new_name)
        conn.execute(
            "UPDATE docdb_store.fields SET name = %s WHERE field_id = %s",
            [new_name, field.field_id],
        )
        views.rename_column(conn, owner, name, new_name)


def remove(conn: Connection, owner: Owner, names: list[str]) -> None:
    with changing(conn, owner, "Removing the field"):
        chosen = [field_named(conn, owner, name).field_id for name in names]
        assertions.refuse_if_used(conn, owner, names)
        conn.execute("DELETE FROM docdb_store.fields WHERE field_id = ANY(%s::bigint[])", [chosen])


@contextmanager
def changing(conn: Connection, owner: Owner, change: str) -> Iterator[None]:
    """A transaction after which the view and the assertions fit the fields."""
    with impatient_transaction(conn, change):
        change_fields(conn)
        yield
        assertions.check_conditions(conn, owner)
        views.update(conn, owner)


def check_field_name(name: str) -> None:
    check_name(name, "field")
    if name in views.OWN_COLUMNS or name.startswith(views.REMOVED):
        raise UsageError(f"Each view of fields has a column like {name!r}: choose another name.")


def converted(value: str | None, zone: Zone) -> str | None:
    """A correction, for a field that is to be of another kind."""
    try:
        return value and typed_in(value, zone.kind, zone.notation, "eng")
    except Unreadable:
        raise UsageError(
            f"A value of this field was corrected to {value!r}, which is no {zone.kind}: "
            "correct it again, or remove the field first."
        ) from None


def _forget_readings(conn: Connection, field_id: int) -> None:
    conn.execute("DELETE FROM docdb_store.readings WHERE field_id = %s", [field_id])


def _make_way(conn: Connection, old: Field | None, zone: Zone) -> None:
    """Convert the corrections to a new kind. Superseded ones that do not fit it go."""
    # With the same kind, a stored 1.234 would be read again in the field's notation.
    if old is None or old.zone.kind == zone.kind:
        return
    for correction_id, value, is_in_force in conn.execute(
        query("fields/corrections_of"), [old.field_id]
    ).fetchall():
        try:
            change = "UPDATE docdb_store.value_corrections SET value = %s WHERE correction_id = %s"
            conn.execute(change, [converted(value, zone), correction_id])
        except UsageError:
            if is_in_force:
                raise
            drop = "DELETE FROM docdb_store.value_corrections WHERE correction_id = %s"
            conn.execute(drop, [correction_id])
