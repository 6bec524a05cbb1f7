"""Adds, redefines, renames and removes fields."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

from docdb.db.connection import Connection
from docdb.db.queries import query, scalar
from docdb.errors import UsageError, suggestion
from docdb.fields.defining import views
from docdb.fields.field import Zone
from docdb.fields.notation.parsing import Unreadable, typed_in
from docdb.fields.storing import change_fields
from docdb.forms.templates.lookup import template_id_of, template_pages


def define(conn: Connection, template: str, name: str, zone: Zone, page: int) -> None:
    """A field that exists keeps its id and its corrections."""
    _check_name(name)
    with _changing(conn, template) as template_id:
        fields = field_ids(conn, template_id)
        if name not in fields and len(fields) >= views.MOST_FIELDS:
            raise UsageError(f"A template has at most {views.MOST_FIELDS:,} fields.")
        place = {
            "template_id": template_id,
            "template_page_id": template_pages(conn, template, page)[0] if zone.box else None,
            "box": zone.box and list(zone.box),
        }
        sql = "SELECT kind FROM docdb_store.fields WHERE template_id = %s AND name = %s"
        old_kind = scalar(conn, sql, [template_id, name])
        field_id = scalar(conn, query("fields/define_field"), {"name": name} | asdict(zone) | place)
        conn.execute("DELETE FROM docdb_store.readings WHERE field_id = %s", [field_id])
        if old_kind != zone.kind:  # or a stored 1.234 would be read again in the field's notation
            _convert_corrections(conn, field_id, zone)


def rename(conn: Connection, template: str, name: str, new_name: str) -> None:
    _check_name(new_name)
    with _changing(conn, template) as template_id:
        field_id = field_id_of(conn, template, name)
        if new_name in field_ids(conn, template_id):
            raise UsageError(f"The template {template!r} has a field {new_name!r} already.")
        conn.execute(
            "UPDATE docdb_store.fields SET name = %s WHERE field_id = %s", [new_name, field_id]
        )
        views.rename_column(conn, template_id, name, new_name)


def remove(conn: Connection, template: str, names: list[str]) -> None:
    with _changing(conn, template):
        chosen = [field_id_of(conn, template, name) for name in names]
        conn.execute("DELETE FROM docdb_store.fields WHERE field_id = ANY(%s::bigint[])", [chosen])


def field_ids(conn: Connection, template_id: int) -> dict[str, int]:
    """A template's fields by name."""
    sql = "SELECT name, field_id FROM docdb_store.fields WHERE template_id = %s"
    return dict(conn.execute(sql, [template_id]).fetchall())


def field_id_of(conn: Connection, template: str, name: str) -> int:
    fields = field_ids(conn, template_id_of(conn, template))
    if name not in fields:
        raise UsageError(
            f"The template {template!r} has no field {name!r}.{suggestion(name, fields)}"
        )
    return fields[name]


@contextmanager
def _changing(conn: Connection, template: str) -> Iterator[int]:
    with conn.transaction():
        change_fields(conn)
        template_id = template_id_of(conn, template)
        yield template_id
        views.update_view(conn, template_id)


def _check_name(name: str) -> None:
    is_fit = name.strip() and name.isprintable() and len(name.encode()) <= views.LONGEST_NAME
    if not is_fit or name.startswith(views.REMOVED):
        raise UsageError(
            f"A field's name has 1 to {views.LONGEST_NAME} bytes of printable characters, "
            f"unlike {name[:70]!r}."
        )
    if name in views.OWN_COLUMNS:
        raise UsageError(f"Each template's view has a column {name!r}: choose another name.")


def _convert_corrections(conn: Connection, field_id: int, zone: Zone) -> None:
    for correction_id, value in conn.execute(
        "SELECT correction_id, value FROM docdb_store.value_corrections"
        " WHERE field_id = %s AND value IS NOT NULL",
        [field_id],
    ).fetchall():
        try:
            converted = typed_in(value, zone.kind, zone.notation, "eng")
        except Unreadable:
            raise UsageError(
                f"A value of this field was corrected to {value!r}, which is no {zone.kind}: "
                "correct it again, or remove the field first."
            ) from None
        conn.execute(
            "UPDATE docdb_store.value_corrections SET value = %s WHERE correction_id = %s",
            [converted, correction_id],
        )
