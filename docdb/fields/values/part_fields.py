"""Reads and stores the fields that are sought in a whole part: learnt, of rows, or beside words."""

from collections.abc import Sequence
from itertools import groupby

from docdb.db.connection import Connection
from docdb.db.queries import column, query
from docdb.fields.field import Entry, Reason, Zone
from docdb.fields.learning.deciding import read_field
from docdb.fields.rows.items import Item, read_items
from docdb.fields.spans.beside import best_spot
from docdb.fields.storing import apply_corrections, fields_by_id, store_cells, store_entries
from docdb.fields.values.models import model_of
from docdb.fields.values.parts import Scans, StoredPart
from docdb.fields.zones.spots import read_spot


def read_part_fields(
    conn: Connection, document_id: int, pages: Sequence[int], field_ids: Sequence[int] | None
) -> None:
    """The given fields, or all, of the parts that hold any of these pages."""
    chosen = {"document_id": document_id, "pages": pages, "field_ids": field_ids}
    due = conn.execute(query("fields/part_fields"), chosen).fetchall()
    fields = fields_by_id(conn, {row[1] for row in due}) if due else {}
    with Scans(conn) as scans:
        for part_id, rows in groupby(due, lambda row: row[0]):
            part = StoredPart(scans, part_id)
            for _, field_id, corrected_page_id, correction in rows:
                field = fields[field_id]
                items: list[Item] = []
                if field.is_learnt:
                    model = model_of(scans, field)
                    at, entry = read_field(model, part.texts, part.look, correction)
                else:
                    at, entry, items = read_zone(field.zone, part)
                page_id = part.pages[at].page_id
                conn.execute(query("fields/drop_part_readings"), [part_id, [field_id]])
                store_entries(conn, page_id, {field_id: entry})
                if items:
                    cells = [(part.pages[item.page].page_id, item.cells) for item in items]
                    store_cells(conn, page_id, field, cells)
                if corrected_page_id not in (None, page_id):
                    moved = {"field_id": field_id, "old": corrected_page_id, "new": page_id}
                    conn.execute(query("fields/move_corrections"), moved)
                if corrected_page_id:
                    apply_corrections(conn, page_id, field)
    _mark_unidentified(conn, document_id)


def read_zone(zone: Zone, part: StoredPart) -> tuple[int, Entry, list[Item]]:
    """A field of rows, or one beside words, with the place of its page among the part's."""
    if zone.columns:
        entry, items = read_items(
            part.texts, zone.columns, zone.notation, part.look, part.table_rows()
        )
        return items[0].page if items else 0, entry, items
    spot = best_spot(zone, part.texts, [page.is_of_the_form for page in part.pages])
    if spot is None:
        return 0, Entry(reason=Reason.NO_LABEL), []
    page = part.pages[spot.page]
    return spot.page, read_spot(zone, spot, part.scan(spot.page), page.pose, part.reader), []


def _mark_unidentified(conn: Connection, document_id: int) -> None:
    pages = column(
        conn, "SELECT page_id FROM docdb_store.pages WHERE document_id = %s", [document_id]
    )
    if len(pages) > 1:
        conn.execute(query("fields/drop_stray_readings"), [pages])
        conn.execute(
            query("fields/mark_unidentified"),
            {"document_id": document_id, "reason": Reason.NO_PAGE.value},
        )
