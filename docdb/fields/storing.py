"""Which values a document lacks, and the storing of those that are read."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import NamedTuple

from psycopg.types.json import Jsonb

from docdb.db.connection import Connection
from docdb.db.queries import query
from docdb.fields.field import Entry, Zone

_ZONES = "SELECT field_id, kind, box, beside, side, notation FROM docdb_store.fields"


class DuePage(NamedTuple):
    page_id: int
    page_number: int
    template_page_id: int
    field_ids: list[int]


class DueField(NamedTuple):
    """One that lies beside words."""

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


def zones_on(conn: Connection, template_page_id: int) -> dict[int, Zone]:
    return _zones(conn, "template_page_id = %s", template_page_id)


def due_pages(conn: Connection, document_id: int, number: int | None = None) -> list[DuePage]:
    parameters = {"document_id": document_id, "number": number}
    return [DuePage(*row) for row in conn.execute(query("fields/due_boxes"), parameters)]


def due_fields(conn: Connection, document_id: int) -> list[DueField]:
    return [DueField(*row) for row in conn.execute(query("fields/due_besides"), [document_id])]


def store_entries(
    conn: Connection, page_id: int, entries: Mapping[int, Entry], version: int = 0
) -> None:
    """`entries` are by field; `version` is that of the print that was taken away, if any."""
    rows = [{"field_id": field_id, **asdict(entry)} for field_id, entry in entries.items()]
    conn.execute(query("fields/store_readings"), [page_id, version, Jsonb(rows)])


def forget_entries(conn: Connection, page_id: int) -> None:
    """Have all of a page's fields read again. Corrections stay."""
    conn.execute("DELETE FROM docdb_store.readings WHERE page_id = %s", [page_id])


def _zones(conn: Connection, condition: str, value: object) -> dict[int, Zone]:
    rows = conn.execute(f"{_ZONES} WHERE {condition} ORDER BY field_id", [value])
    return {field_id: Zone(kind, box and tuple(box), *rest) for field_id, kind, box, *rest in rows}
