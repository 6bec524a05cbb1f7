"""The way of a page: identify, read words, segment, read fields, store. Then that of a document."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from docdb.db.connection import Connection
from docdb.fields.field import Entry
from docdb.fields.storing import hold_fields, zones_on
from docdb.fields.values.assertions import check_parts
from docdb.fields.values.filled_page import FilledPage, read_stored_page
from docdb.fields.values.part_fields import read_part_fields
from docdb.forms.identify.identification import Identification
from docdb.forms.identify.identifier import Identifier
from docdb.forms.identify.storing import resolve_shared_pages
from docdb.ingest.splitting import split_document
from docdb.ingest.stored_pages import PageResult, StoredPage, store_results, stored_pages
from docdb.jobs.pending import PAGE_STEPS, Work, take_finishing
from docdb.layout.analysis import segment_page
from docdb.layout.labelling.stored_blocks import label_document
from docdb.layout.scan.page_text import PageText, read_page_text
from docdb.layout.storing import load_words
from docdb.originals import open_document
from docdb.reading.page import Page
from docdb.reading.pose import Pose
from docdb.reading.words import Words
from docdb.text.reader import Reader
from docdb.text.readers import reader_for

__all__ = ["Document", "finish_document", "hold_fields", "read_pages"]


@dataclass(frozen=True)
class Document:
    """A stored document, and how it is to be read."""

    document_id: int
    sha256: str
    language: str
    use_ocr: bool
    reader_name: str

    @property
    def reader(self) -> Reader | None:
        return reader_for(self.reader_name, self.language) if self.use_ocr else None

    @property
    def field_reader(self) -> Reader:
        """Boxes are read even where the rest of a scan is not."""
        return reader_for(self.reader_name, self.language)


class _Identified(NamedTuple):
    found: Identification
    form: FilledPage | None  # the page laid over its template, if it has one


def read_pages(
    conn: Connection, document: Document, work: Work, on_page: Callable[[], None] = lambda: None
) -> int:
    """Take the work's steps on each of its pages, store what they find, and count the pages."""
    if PAGE_STEPS.isdisjoint(work.steps):
        return 0
    steps, stored = _PageSteps(conn, document, work), stored_pages(conn, work)
    results = {}
    for number in work.pages:
        before = stored.get(number)
        if "forms" in work.steps or (before and before.template_page_id):
            results[number] = steps.take(_last_original.pages(conn, document)[number - 1], before)
        on_page()
    store_results(conn, document.document_id, document.language, stored, results)
    return len(work.pages)


def finish_document(conn: Connection, document: Document, last: Work) -> None:
    """The steps that need all of a document's pages, for its last job and those before."""
    document_id = document.document_id
    resolve_shared_pages(conn, document_id)
    split_document(conn, document_id)
    works = [last, *take_finishing(conn, document_id)]
    if boxes := Work.merged(document_id, works, "fields"):
        read_pages(conn, document, boxes)
    if Work.merged(document_id, works, "labels"):
        label_document(conn, document_id)
    if part_fields := Work.merged(document_id, works, "part_fields"):
        read_part_fields(conn, document_id, part_fields.pages, part_fields.field_ids)
    check_parts(conn, document_id)


class _PageSteps:
    """The steps of one job. Each gives None where the job does not take it."""

    def __init__(self, conn: Connection, document: Document, work: Work) -> None:
        self._conn, self._document, self._work = conn, document, work

    def take(self, page: Page, before: StoredPage | None) -> PageResult:
        known = self._identify(page)
        text = self._read_words(page, known)
        known = self._confirm(page, known, text, before)
        analysis = segment_page(page, text, self._document.reader) if text else None
        entries = self._read_fields(page, known, text, before)
        return PageResult(known.found if known else None, analysis, entries)

    @cached_property
    def _identifier(self) -> Identifier:
        return Identifier(self._conn, self._document.language)

    def _identify(self, page: Page) -> _Identified | None:
        if "forms" not in self._work.steps:
            return None
        return self._with_form(page, self._identifier.identify(page))

    def _read_words(self, page: Page, known: _Identified | None) -> PageText | None:
        """A known form says which way is up, and what is printed on it."""
        if known is None or "layout" not in self._work.steps:
            return None
        found, form = known
        if form and self._document.use_ocr and (text := form.text()):
            return text
        rotation = found.rotation if found.status in ("accepted", "ambiguous") else None
        return read_page_text(page, self._document.reader, rotation)

    def _confirm(
        self,
        page: Page,
        known: _Identified | None,
        text: PageText | None,
        before: StoredPage | None,
    ) -> _Identified | None:
        """Let the page's words, read now or before, remove the doubts that its pixels leave."""
        if known is None or not known.found.doubts:
            return known
        if text is None and before and before.has_own_words:
            words = load_words(self._conn, before.page_id)
        else:
            words = _own_words(text)
        return self._with_form(page, self._identifier.confirm(known.found, page, words))

    def _read_fields(
        self,
        page: Page,
        known: _Identified | None,
        text: PageText | None,
        before: StoredPage | None,
    ) -> dict[int, Entry]:
        """An ambiguous page's are read once its neighbours have said whose they are."""
        if known and not (before and before.is_decided):
            pose = text.pose if text else before.pose if before else Pose()
            return known.form.entries(pose, _own_words(text)) if known.form else {}
        if before is None or (template_page_id := before.template_page_id) is None:
            return {}
        zones = zones_on(self._conn, template_page_id, self._work.field_ids)
        reader = self._document.field_reader
        return read_stored_page(self._conn, before.page_id, page, template_page_id, zones, reader)

    def _with_form(self, page: Page, found: Identification) -> _Identified:
        reader = self._document.field_reader
        return _Identified(found, FilledPage.identified(self._conn, page, found, reader))


def _own_words(text: PageText | None) -> Words:
    """Those that were read from the page, and not taken from a template."""
    return text.words if text and text.source not in (None, "template") else Words.of()


class _LastOriginal:
    """Keeps one original open, so that a long document is fetched once and not once a job."""

    def __init__(self) -> None:
        self._stack = ExitStack()
        self._sha256: str | None = None
        self._pages: Sequence[Page] = ()

    def pages(self, conn: Connection, document: Document) -> Sequence[Page]:
        if document.sha256 != self._sha256:
            self._sha256 = None
            self._stack.close()
            self._pages = self._stack.enter_context(open_document(conn, document.document_id))
            self._sha256 = document.sha256
        return self._pages


_last_original = _LastOriginal()
