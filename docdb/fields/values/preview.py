"""Reads a zone on a few stored pages without storing it, in child processes."""

from dataclasses import dataclass
from typing import Any

from docdb.children import map_in_children
from docdb.db.connection import Connection, address_of, shared_connection
from docdb.db.queries import Rows, fetch, query
from docdb.errors import InputError
from docdb.fields.field import Zone
from docdb.fields.values.filled_page import read_stored_page
from docdb.fields.values.part_fields import read_zone
from docdb.fields.values.parts import Scans, StoredPart
from docdb.forms.templates.lookup import template_id_of, template_pages

_COLUMNS = (
    *(
        "page_id",
        "name",
        "page_number",
        "value",
        "confidence",
        "status",
        "reason",
        "text",
        "guesses",
    ),
    *("x0", "y0", "x1", "y1"),
)


@dataclass(frozen=True)
class _Trial:
    address: str
    zone: Zone
    template_page_id: int | None
    page: dict[str, Any]

    def run(self) -> tuple[Any, ...]:
        conn, page = shared_connection(self.address), self.page
        with Scans(conn) as scans:
            part = StoredPart(scans, page["part_id"])
            if self.template_page_id:
                page_id, number = page["page_id"], page["page_number"]
                scan = scans.page(page["document_id"], number)
                entry = read_stored_page(
                    conn, page_id, scan, self.template_page_id, {0: self.zone}, part.reader
                )[0]
            else:
                at, entry, _ = read_zone(self.zone, part)
                page_id, number = part.pages[at].page_id, part.pages[at].number
        found = (
            entry.value,
            entry.confidence,
            entry.status,
            entry.reason and str(entry.reason),
            entry.text,
            list(entry.guesses) or None,
        )
        return page_id, page["name"], number, *found, *(entry.box or [None] * 4)


def try_zone(conn: Connection, template: str, zone: Zone, page: int, limit: int) -> Rows:
    template_page_id = template_pages(conn, template, page)[0] if zone.box else None
    chosen = {
        "template_id": template_id_of(conn, template),
        "template_page_id": template_page_id,
        "limit": limit,
    }
    trials = [
        _Trial(address_of(conn), zone, template_page_id, row)
        for row in fetch(conn, query("fields/pages_to_try"), chosen)
    ]
    results = [result for _, result in map_in_children(_Trial.run, trials)]
    for result in results:
        if isinstance(result, InputError):
            raise result
    rows = Rows.of(_COLUMNS, results)  # type: ignore[arg-type]
    rows.brief = ["name", "page_number", "value", "confidence", "reason", "guesses"]
    return rows
