"""Leads the pipeline to the reading of fields."""

from collections.abc import Sequence
from typing import Self

from docdb.db.connection import Connection
from docdb.db.queries import scalar
from docdb.fields.field import Entry, Zone
from docdb.fields.values.assertions import check_parts
from docdb.fields.values.filled_page import read_stored_page
from docdb.fields.values.part_fields import read_part_fields
from docdb.reading.page import Page
from docdb.reading.pose import Pose
from docdb.text.readers import reader_for


class ValueReader:
    def __init__(self, conn: Connection, document_id: int, language: str) -> None:
        self._conn, self._document_id, self._language = conn, document_id, language

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        check_parts(self._conn, self._document_id)

    def read_boxes(
        self, zones: dict[int, Zone], template_page_id: int, page_id: int, page: Page, pose: Pose
    ) -> dict[int, Entry]:
        select = "SELECT reader FROM docdb_store.documents WHERE document_id = %s"
        reader = reader_for(scalar(self._conn, select, [self._document_id]), self._language)
        return read_stored_page(self._conn, page_id, page, template_page_id, zones, reader)

    def read_part_fields(self, pages: Sequence[int], field_ids: Sequence[int] | None) -> None:
        read_part_fields(self._conn, self._document_id, pages, field_ids)
