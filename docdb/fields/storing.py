"""Loads the zones of fields, and stores the values that are read."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import NamedTuple

from psycopg.types.json import Jsonb

from docdb.db.connection import Connection
from docdb.db.queries import query
from docdb.fields.field import Entry, Zone

_ZONES = "SELECT field_id, kind, box, beside, side, notation FROM docdb_store.fields"


class PartField(NamedTuple):
    """A field that lies beside words, in one part."""

    part_id: int
    field_id: int
    corrected_page_id: int | None


def hold_fields(conn: Connection) -> None:
    """Keep all fields and templates until the transaction ends: `change_fields` waits."""
    conn.execute("SELECT pg_advisory_xact_lock_shared(hashtext('docdb fields'))")


def change_fields(conn: Connection) -> None:
    """Wait for the jobs under way, so that each sees all of a change or is seen by it."""
    conn.execute("SELECT pg_advisory_xact_lock(hashtext('docdb fields'))")


def zones_of(conn: Connection, field_ids: Iterable[int]) -> dict[int, Zone]:
    return _zones(conn, "field_id = ANY(%s::bigint[])", list(field_ids))


def zones_on(
    conn: Connection, template_page_id: int, field_ids: Collection[int] | None = None
) -> dict[int, Zone]:
    """Of the given fields of a template page, or of all."""
    zones = _zones(conn, "template_page_id = %s", template_page_id)
    return {key: zone for key, zone in zones.items() if field_ids is None or key in field_ids}


def part_fields(
    conn: Connection, document_id: int, pages: Sequence[int], field_ids: Sequence[int] | None
) -> list[PartField]:
    """The given fields, or all, of the parts that hold any of these pages."""
    values = {"document_id": document_id, "pages": pages, "field_ids": field_ids}
    return [PartField(*row) for row in conn.execute(query("fields/part_fields"), values)]


def store_entries(conn: Connection, page_id: int, entries: Mapping[int, Entry]) -> None:
    """`entries` are by field."""
    rows = [{"field_id": field_id, **asdict(entry)} for field_id, entry in entries.items()]
    conn.execute(query("fields/store_readings"), [page_id, Jsonb(rows)])


def _zones(conn: Connection, condition: str, value: object) -> dict[int, Zone]:
    rows = conn.execute(f"{_ZONES} WHERE {condition} ORDER BY field_id", [value])
    return {field_id: Zone(kind, box and tuple(box), *rest) for field_id, kind, box, *rest in rows}
