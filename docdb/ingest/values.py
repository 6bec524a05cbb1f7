"""Reads the values that stored pages and parts lack."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from functools import cached_property
from itertools import groupby
from typing import NamedTuple, Self

import numpy as np

from docdb.children import heartbeat
from docdb.db.connection import Connection
from docdb.db.queries import query
from docdb.fields.field import Entry, Reason, Zone
from docdb.fields.storing import DuePage, due_fields, due_pages, store_entries, zones_of
from docdb.fields.zones.beside import Spot, spots_of
from docdb.fields.zones.print_store import printed_page
from docdb.fields.zones.spots import read_spot
from docdb.ingest.filled_pages import FilledPage
from docdb.layout.storing import load_words
from docdb.originals import open_document
from docdb.reading.page import Page
from docdb.reading.pose import Pose
from docdb.reading.words import Words


class _PartPage(NamedTuple):
    page_id: int
    number: int
    pose: Pose
    is_of_the_form: bool
    words: Words


class ValueReader:
    """For one stored document, whose original it opens only if it has to."""

    def __init__(self, conn: Connection, document_id: int, language: str) -> None:
        self._conn, self._document_id, self._language = conn, document_id, language
        self._stack = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def complete_page(self, page: Page, filled: FilledPage | None) -> None:
        """Read what a page at hand lacks. `filled` is used if it is of the right template page."""
        for due in due_pages(self._conn, self._document_id, page.number):
            self._store(due, page, filled)

    def complete_document(self) -> None:
        """Read all that is still lacking. The document must have been split."""
        for due in due_pages(self._conn, self._document_id):
            self._store(due, self._pages[due.page_number - 1], None)
        fields = due_fields(self._conn, self._document_id)
        zones = zones_of(self._conn, {field.field_id for field in fields}) if fields else {}
        for part_id, lacking in groupby(fields, lambda field: field.part_id):
            pages = self._part_pages(part_id)
            for _, field_id, corrected in lacking:
                # A correction stays in force only while the value stays on its page.
                chosen = [page for page in pages if page.page_id == corrected] or pages
                page_id, entry = self._beside(zones[field_id], chosen)
                store_entries(self._conn, page_id, {field_id: entry})

    def try_box(self, zone: Zone, template_page_id: int, page_id: int, number: int) -> Entry:
        """What a zone that is not stored would read on a page."""
        due = DuePage(page_id, number, template_page_id, [])
        return self._boxes(due, {0: zone}, self._pages[number - 1], None)[0]

    def try_beside(self, zone: Zone, part_id: int) -> tuple[int, Entry]:
        """The same in a part, with the page on which it is."""
        return self._beside(zone, self._part_pages(part_id))

    @cached_property
    def _pages(self) -> Sequence[Page]:
        return self._stack.enter_context(open_document(self._conn, self._document_id))

    def _store(self, due: DuePage, page: Page, filled: FilledPage | None) -> None:
        entries = self._boxes(due, zones_of(self._conn, due.field_ids), page, filled)
        version = printed_page(self._conn, due.template_page_id).version
        store_entries(self._conn, due.page_id, entries, version)

    def _boxes(
        self, due: DuePage, zones: dict[int, Zone], page: Page, filled: FilledPage | None
    ) -> dict[int, Entry]:
        [(alignment, *pose)] = self._conn.execute(query("fields/page_alignment"), [due.page_id])
        if alignment is None:
            return dict.fromkeys(zones, Entry(reason=Reason.NO_PLACE))
        if filled is None or filled.printed.template_page_id != due.template_page_id:
            printed = printed_page(self._conn, due.template_page_id)
            filled = FilledPage(page, printed, np.array(alignment), self._language)
        return filled.entries(zones, Pose(*pose))

    def _part_pages(self, part_id: int) -> list[_PartPage]:
        rows = self._conn.execute(query("fields/pages_of_part"), [part_id]).fetchall()
        return [
            _PartPage(page_id, number, Pose(*pose), is_of_the_form, load_words(self._conn, page_id))
            for page_id, number, is_of_the_form, *pose in rows
        ]

    def _beside(self, zone: Zone, pages: list[_PartPage]) -> tuple[int, Entry]:
        heartbeat()
        found = [(spot, page) for page in pages for spot in spots_of(zone, page.words)]
        if not found:
            return pages[0].page_id, Entry(reason=Reason.NO_LABEL)
        spot, place = _best(found[::-1] if zone.kind == "number" else found)
        page = self._pages[place.number - 1]
        return place.page_id, read_spot(zone, spot, page, place.pose, place.words, self._language)


def _best(found: Iterable[tuple[Spot, _PartPage]]) -> tuple[Spot, _PartPage]:
    """The first with most merit. Between equals, the form goes before its attachments."""
    return max(found, key=lambda each: (each[0].merit, each[1].is_of_the_form))
