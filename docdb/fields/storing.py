"""Loads fields, and stores the values that are read."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from psycopg.types.json import Jsonb

from docdb.db.connection import Connection
from docdb.db.queries import query
from docdb.errors import UsageError, suggestion
from docdb.fields.field import Column, Entry, Reason, Zone


class Owner(NamedTuple):
    """Whose fields they are: a template's or a collection's."""

    template_id: int | None = None
    collection: str | None = None


@dataclass(frozen=True)
class Field:
    field_id: int
    name: str
    collection: str | None
    preset: str | None
    description: str | None
    zone: Zone  # of a collection's field, it has no place

    @property
    def is_learnt(self) -> bool:
        return self.collection is not None and self.zone.kind != "rows"


def hold_fields(conn: Connection) -> None:
    """Keep all fields and templates until the transaction ends: `change_fields` waits."""
    conn.execute("SELECT pg_advisory_xact_lock_shared(hashtext('docdb fields'))")


def change_fields(conn: Connection) -> None:
    """Wait for the jobs under way, so that each sees all of a change or is seen by it."""
    conn.execute("SELECT pg_advisory_xact_lock(hashtext('docdb fields'))")


def fields_of(conn: Connection, owner: Owner) -> dict[str, Field]:
    """By name, in the order of their columns."""
    return {field.name: field for field in _fields(conn, **owner._asdict())}


def field_named(conn: Connection, owner: Owner, name: str) -> Field:
    fields = fields_of(conn, owner)
    if name not in fields:
        whose = "template" if owner.collection is None else "collection"
        raise UsageError(f"The {whose} has no field {name!r}.{suggestion(name, fields)}")
    return fields[name]


def fields_by_id(conn: Connection, field_ids: Collection[int]) -> dict[int, Field]:
    return {field.field_id: field for field in _fields(conn, field_ids=list(field_ids))}


def zones_on(
    conn: Connection, template_page_id: int, field_ids: Collection[int] | None = None
) -> dict[int, Zone]:
    """Of the given fields of a template page, or of all."""
    fields = _fields(conn, template_page_id=template_page_id)
    return {
        each.field_id: each.zone
        for each in fields
        if field_ids is None or each.field_id in field_ids
    }


def stored_form(zone: Zone) -> dict[str, Any]:
    """A zone as columns of docdb_store.fields."""
    return asdict(zone) | {
        "box": zone.box and list(zone.box),
        "beside": "\n".join(zone.labels) or None,
        "columns": Jsonb(zone.columns) if zone.columns else None,
    }


def store_entries(conn: Connection, page_id: int, entries: Mapping[int, Entry]) -> None:
    """`entries` are by field."""
    rows = [{"field_id": field_id, **asdict(entry)} for field_id, entry in entries.items()]
    conn.execute(query("fields/store_readings"), {"page_id": page_id, "entries": Jsonb(rows)})


def store_cells(
    conn: Connection, page_id: int, field: Field, rows: Sequence[tuple[int, Mapping[str, Entry]]]
) -> None:
    """The rows of a field whose entry is stored on a page, each with the id of its own page."""
    cells = [
        asdict(entries.get(column.name, Entry(confidence=1.0)))
        | {"row_number": row, "column_name": column.name, "column_number": number, "page_id": own}
        for row, (own, entries) in enumerate(rows, 1)
        for number, column in enumerate(field.zone.columns, 1)
    ]
    values = {"page_id": page_id, "field_id": field.field_id, "cells": Jsonb(cells)}
    conn.execute(query("fields/store_cells"), values)


def apply_corrections(conn: Connection, page_id: int, field: Field) -> None:
    """Bring a table's rows, their number and its need of review in line with its corrections."""
    if not field.zone.columns:
        return
    table = {"page_id": page_id, "field_id": field.field_id}
    conn.execute(query("fields/added_rows"), table)
    reasons = {
        e.name.lower(): e.value for e in (Reason.NO_TABLE, Reason.UNBALANCED, Reason.DOUBTFUL)
    }
    figures = [each.name for each in field.zone.columns if each.kind == "number"]
    conn.execute(query("fields/recount_table"), table | reasons | {"figures": figures})


def _fields(conn: Connection, **chosen: object) -> list[Field]:
    choices = dict.fromkeys(("field_ids", "template_page_id", "template_id", "collection")) | chosen
    rows = conn.execute(query("fields/stored_fields"), choices)
    return [Field(*row[:5], _zone(*row[5:])) for row in rows]  # type: ignore[call-arg]


def _zone(kind: str, box: list[float] | None, beside: str | None, *rest: Any) -> Zone:
    side, notation, under, pattern, columns = rest
    labels = tuple(beside.split("\n")) if beside else ()
    heads = tuple(Column(*each) for each in columns or ())
    return Zone(kind, tuple(box) if box else None, labels, side, notation, under, pattern, heads)
