"""People's corrections of values, which go before what the pixels say."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from docdb.db.connection import Connection
from docdb.db.queries import query, scalar
from docdb.errors import UsageError, suggestion
from docdb.fields.field import Reason, Zone
from docdb.fields.notation.parsing import Unreadable, typed_in
from docdb.fields.storing import Field, apply_corrections, fields_by_id, hold_fields
from docdb.fields.values.assertions import check_parts

_WHOLE_ROW = "(whole row)"  # the column of a correction that removes its row: see cell_entries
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
    column_name: str | None,
) -> int:
    with _correcting(conn, page_id, field) as target:
        if row is not None or column_name is not None:
            _check_cell(target, column_name)
            _check_row(conn, target, row)
        return _record(conn, target, value, row, column_name)


def add_row(
    conn: Connection, page_id: int, field: str | int, cells: Mapping[str, object]
) -> list[int]:
    """A last row of a table, as a correction for each of its cells that is not empty."""
    filled = {name: value for name, value in cells.items() if _text(value)}
    if not filled:
        raise UsageError("A row needs a value in at least one column.")
    with _correcting(conn, page_id, field) as target:
        for name in cells:
            _check_cell(target, name)
        row = max(_rows(conn, target), default=0) + 1
        return [_record(conn, target, value, row, name) for name, value in filled.items()]


def remove_row(conn: Connection, page_id: int, field: str | int, row: int) -> int:
    """The other rows keep their numbers."""
    with _correcting(conn, page_id, field) as target:
        _check_row(conn, target, row)
        return _record(conn, target, None, row, _WHOLE_ROW)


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
        page_id, field_id = undone
        apply_corrections(conn, page_id, fields_by_id(conn, [field_id])[field_id])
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


@contextmanager
def _correcting(conn: Connection, page_id: int, field: str | int) -> Iterator[Target]:
    """A transaction in which no job changes the value, and after which assertions are checked."""
    with conn.transaction():
        hold_fields(conn)
        _lock_document(conn, value_at(conn, page_id, field).document_id)
        target = value_at(conn, page_id, field)  # a job may have moved it meanwhile
        yield target
        apply_corrections(conn, target.page_id, target.field)
        check_parts(conn, target.document_id)


def _record(
    conn: Connection, target: Target, value: object, row: int | None, column_name: str | None
) -> int:
    zone = target.field.zone
    for name, kind, _ in zone.columns:
        if name == column_name:
            zone = Zone(kind, notation=zone.notation if kind == "number" else None)
    correction = {
        "page_id": target.page_id,
        "field_id": target.field.field_id,
        "row": row,
        "column": column_name,
        "value": _parsed(conn, target, zone, value) if _text(value) else None,
    }
    return int(scalar(conn, query("fields/add_correction"), correction))


def _text(value: object) -> str:
    text = "" if value is None else str(value).strip()
    if "\0" in text:
        raise UsageError("A value cannot hold a NUL character.")
    return text


def _lock_document(conn: Connection, document_id: int | None) -> None:
    """As a job does before it stores values, so that neither overwrites the other's checks."""
    conn.execute(
        "SELECT FROM docdb_store.documents WHERE document_id = %s FOR NO KEY UPDATE", [document_id]
    )


def _parsed(conn: Connection, target: Target, zone: Zone, value: object) -> str:
    text, notation = _text(value), zone.notation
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


def _check_cell(target: Target, column_name: str | None) -> None:
    names = [each.name for each in target.field.zone.columns]
    if column_name not in names:
        raise UsageError(
            f"The field {target.field.name!r} has no column {column_name!r}."
            + suggestion(str(column_name), names)
        )


def _check_row(conn: Connection, target: Target, row: int | None) -> None:
    if not _rows(conn, target).get(row or 0):
        raise UsageError(f"The field {target.field.name!r} has no row {row} there.")


def _rows(conn: Connection, target: Target) -> dict[int, bool]:
    """The number of each of a table's rows, and whether it is still there."""
    table = [target.page_id, target.field.field_id]
    return dict(conn.execute(query("fields/row_numbers"), table).fetchall())
