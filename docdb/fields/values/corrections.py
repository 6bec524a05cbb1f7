"""People's corrections of values, which go before what the pixels say."""

from typing import NamedTuple

from docdb.db.connection import Connection
from docdb.db.queries import query, scalar
from docdb.errors import UsageError, suggestion
from docdb.fields.field import Reason, Zone
from docdb.fields.notation.parsing import Unreadable, typed_in
from docdb.fields.storing import Field, fields_by_id, hold_fields
from docdb.fields.values.assertions import check_parts

_EXAMPLES = {"number": "1234.50", "date": "2024-12-31", "rows": "12, the number of its rows"}


class Target(NamedTuple):
    """A value, as people name it by a page and a field."""

    page_id: int  # that has its reading
    document_id: int
    field: Field
    language: str
    box: list[float] | None


def correct(
    conn: Connection,
    page_id: int,
    field: str | int,
    value: object,
    row: int | None,
    column: str | None,
) -> int:
    text = "" if value is None else str(value).strip()
    if "\0" in text:
        raise UsageError("A value cannot hold a NUL character.")
    with conn.transaction():
        hold_fields(conn)
        target = value_at(conn, page_id, field)
        _lock_document(conn, target.document_id)
        target = value_at(conn, page_id, field)  # a job may have moved it meanwhile
        zone = target.field.zone if row is column is None else _cell(conn, target, row, column)
        stored = _parsed(conn, target, zone, value, text) if text else None
        place = {
            "page_id": target.page_id,
            "field_id": target.field.field_id,
            "row": row,
            "column": column,
        }
        correction_id = scalar(conn, query("fields/add_correction"), place | {"value": stored})
        check_parts(conn, target.document_id)
    return int(correction_id)


def undo(conn: Connection, correction_id: int) -> None:
    chosen = "FROM docdb_store.value_corrections WHERE correction_id = %s"
    with conn.transaction():
        hold_fields(conn)
        document_id = scalar(conn, f"SELECT document_id {chosen}", [correction_id])
        _lock_document(conn, document_id)
        undone = conn.execute(
            f"DELETE {chosen} RETURNING page_id, field_id", [correction_id]
        ).fetchone()
        if undone is None:
            raise UsageError(f"There is no correction {correction_id} to undo.")
        conn.execute(query("fields/read_learnt_again"), undone)
        check_parts(conn, document_id)


def value_at(conn: Connection, page_id: int, field: str | int) -> Target:
    """`field` is a name or an id."""
    name, field_id = (field, None) if isinstance(field, str) else (None, field)
    chosen = {"page_id": page_id, "name": name, "field_id": field_id}
    row = conn.execute(query("fields/value_at"), chosen).fetchone()
    if row is None:
        raise UsageError(f"Page {page_id} has no field {field!r}.")
    own_page_id, document_id, field_id, language, box = row
    return Target(own_page_id, document_id, fields_by_id(conn, [field_id])[field_id], language, box)


def _lock_document(conn: Connection, document_id: int | None) -> None:
    """As a job does before it stores values, so that neither overwrites the other's checks."""
    conn.execute(
        "SELECT FROM docdb_store.documents WHERE document_id = %s FOR NO KEY UPDATE", [document_id]
    )


def _parsed(conn: Connection, target: Target, zone: Zone, value: object, text: str) -> str:
    notation = zone.notation
    if target.field.is_learnt:
        select = "SELECT model ->> 'notation' FROM docdb_store.field_models WHERE field_id = %s"
        notation = scalar(conn, select, [target.field.field_id]) or notation
    offered = conn.execute(query("fields/offered_values"), [target.page_id, target.field.field_id])
    if zone is target.field.zone and text in {each for [each] in offered}:
        return text  # as docdb wrote it, whatever the page's notation
    if zone.kind == "number" and not isinstance(value, str):
        notation = "point"
    try:
        return typed_in(text, zone.kind, notation, target.language)
    except Unreadable as error:
        cause = "neither yes nor no" if error.reason is Reason.UNCLEAR_MARK else error.reason
        example = _EXAMPLES.get(zone.kind, "yes")
        raise UsageError(f"Cannot use {text[:40]!r} ({cause}): write it like {example}.") from None


def _cell(conn: Connection, target: Target, row: int | None, column: str | None) -> Zone:
    zone, name = target.field.zone, target.field.name
    kinds = {each.name: each.kind for each in zone.columns}
    if column not in kinds:
        raise UsageError(
            f"The field {name!r} has no column {column!r}.{suggestion(str(column), kinds)}"
        )
    select = "SELECT true FROM docdb_store.cell_readings"
    select += " WHERE (first_page_id, field_id, row_number) = (%s, %s, %s)"
    if not scalar(conn, select, [target.page_id, target.field.field_id, row]):
        raise UsageError(f"The field {name!r} has no row {row} there.")
    return Zone(kinds[column], notation=zone.notation if kinds[column] == "number" else None)
