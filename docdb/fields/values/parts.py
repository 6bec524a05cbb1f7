"""A stored part's pages: their words at once, and their pixels if someone asks for them."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from operator import mul
from typing import Self

from docdb.box import Box
from docdb.children import heartbeat
from docdb.db.connection import Connection
from docdb.db.queries import query
from docdb.fields.spans.phrases import PhrasedPage
from docdb.fields.spans.votes import Vote
from docdb.fields.zones.second_look import read_again
from docdb.layout.storing import load_words
from docdb.originals import open_document
from docdb.reading.page import Page
from docdb.reading.pose import Pose
from docdb.text.readers import reader_for


@dataclass(frozen=True)
class PartPage:
    page_id: int
    number: int
    pose: Pose
    is_of_the_form: bool
    text: PhrasedPage


class Scans:
    """Opens documents' originals when they are needed, and keeps the last open."""

    def __init__(self, conn: Connection) -> None:
        self.conn, self._stack = conn, ExitStack()
        self._document_id: int | None = None
        self._pages: Sequence[Page] = ()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def page(self, document_id: int, number: int) -> Page:
        if document_id != self._document_id:
            self._document_id = None
            self._stack.close()
            self._pages = self._stack.enter_context(open_document(self.conn, document_id))
            self._document_id = document_id
        return self._pages[number - 1]


class StoredPart:
    def __init__(self, scans: Scans, part_id: int) -> None:
        conn, self._scans = scans.conn, scans
        rows = conn.execute(query("fields/pages_of_part"), [part_id]).fetchall()
        self.document_id, self.language, reader, self._may_look = rows[0][7:]
        self.reader = reader_for(reader, self.language)
        self.pages = [
            PartPage(
                page_id, number, Pose(rotation, skew), is_of_the_form,
                PhrasedPage(load_words(conn, page_id), width, height),
            )
            for page_id, number, width, height, is_of_the_form, rotation, skew, *_ in rows
        ]  # fmt: skip
        self.texts = [page.text for page in self.pages]
        self._looks: dict[tuple[int, Box], list[Vote]] = {}
        heartbeat()

    def scan(self, at: int) -> Page:
        return self._scans.page(self.document_id, self.pages[at].number)

    def table_rows(self) -> dict[int, list[Box]]:
        """The rows of the tables on each of its pages, in points."""
        rows = defaultdict(list)
        page_ids = [page.page_id for page in self.pages]
        for page_id, *edges in self._scans.conn.execute(
            query("fields/rows_of_tables"), [self.document_id, page_ids]
        ):
            at = page_ids.index(page_id)
            size = self.texts[at].width, self.texts[at].height
            rows[at].append(Box(*map(mul, edges, size * 2)))
        return rows

    def look(self, at: int, box: Box) -> list[Vote]:
        """A second look at a box of one of its pages."""
        if self._may_look and (at, box) not in self._looks:
            self._looks[at, box] = read_again(self.scan(at), self.pages[at].pose, box, self.reader)
            heartbeat()
        return self._looks.get((at, box), [])
