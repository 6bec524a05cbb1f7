"""Reads the values of stored pages and parts."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from functools import cached_property
from itertools import groupby
from typing import NamedTuple, Self

import numpy as np

from docdb.children import heartbeat
from docdb.db.connection import Connection
from docdb.db.queries import query, scalar
from docdb.fields.field import Entry, Reason, Zone
from docdb.fields.storing import part_fields, store_entries, zones_of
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

    def read_boxes(
        self, zones: dict[int, Zone], template_page_id: int, page_id: int, page: Page, pose: Pose
    ) -> dict[int, Entry]:
        """What zones hold on a stored page, by the alignment that is stored for it."""
        if not zones:
            return {}
        alignment = scalar(self._conn, query("fields/page_alignment"), [page_id])
        if alignment is None:
            return dict.fromkeys(zones, Entry(reason=Reason.NO_PLACE))
        printed = printed_page(self._conn, template_page_id)
        return FilledPage(page, printed, np.array(alignment), self._language, zones).entries(pose)

    def read_part_fields(self, pages: Sequence[int], field_ids: Sequence[int] | None) -> None:
        """Read and store the given fields, or all, of the parts that hold any of these pages."""
        fields = part_fields(self._conn, self._document_id, pages, field_ids)
        zones = zones_of(self._conn, {field.field_id for field in fields}) if fields else {}
        for part_id, of_part in groupby(fields, lambda field: field.part_id):
            part_pages = self._part_pages(part_id)
            for _, field_id, corrected in of_part:
                # A correction stays in force only while the value stays on its page.
                chosen = [page for page in part_pages if page.page_id == corrected] or part_pages
                page_id, entry = self._beside(zones[field_id], chosen)
                self._conn.execute(query("fields/drop_part_readings"), [part_id, [field_id]])
                store_entries(self._conn, page_id, {field_id: entry})

    def try_box(self, zone: Zone, template_page_id: int, page_id: int, number: int) -> Entry:
        """What a zone that is not stored would read on a page."""
        [(_, *pose)] = self._conn.execute(query("fields/page_alignment"), [page_id])
        page = self._pages[number - 1]
        return self.read_boxes({0: zone}, template_page_id, page_id, page, Pose(*pose))[0]

    def try_beside(self, zone: Zone, part_id: int) -> tuple[int, Entry]:
        """The same in a part, with the page on which it is."""
        return self._beside(zone, self._part_pages(part_id))

    @cached_property
    def _pages(self) -> Sequence[Page]:
        return self._stack.enter_context(open_document(self._conn, self._document_id))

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
