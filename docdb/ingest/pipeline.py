"""The way of a page: identify, read words, segment, read fields, store. Then that of a document."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from docdb.db.connection import Connection
from docdb.db.queries import query, scalar
from docdb.fields.field import Entry
from docdb.fields.storing import hold_fields, store_entries, zones_on
from docdb.fields.values.assertions import check_parts
from docdb.fields.values.filled_page import FilledPage, read_stored_page
from docdb.fields.values.part_fields import read_part_fields
from docdb.forms.identify.identification import Identification
from docdb.forms.identify.identifier import Identifier
from docdb.forms.identify.storing import resolve_shared_pages, store_identifications
from docdb.ingest.splitting import split_document
from docdb.jobs.pending import PAGE_STEPS, Work, take_finishing
from docdb.layout.analysis import Analysis, segment_page
from docdb.layout.labelling.stored_blocks import label_document
from docdb.layout.scan.page_text import PageText, read_page_text
from docdb.layout.storing import load_words, store_layouts
from docdb.originals import open_document
from docdb.parts.storing import forget_cues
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


@dataclass(frozen=True)
class _StoredPage:
    """A page as it was before the job."""

    page_id: int
    pose: Pose
    has_own_words: bool  # and not its template's
    is_decided: bool  # by a person, whose word goes before the pixels'
    template_page_id: int | None


@dataclass(frozen=True)
class _PageResult:
    """What the steps that were taken have found."""

    found: Identification | None
    analysis: Analysis | None
    entries: dict[int, Entry]


def read_pages(
    conn: Connection, document: Document, work: Work, on_page: Callable[[], None] = lambda: None
) -> int:
    """Take the work's steps on each of its pages, store what they find, and count the pages."""
    if PAGE_STEPS.isdisjoint(work.steps):
        return 0
    stored = _stored_pages(conn, work)
    identifier = Identifier(conn, document.language) if "forms" in work.steps else None
    results = {}
    for number in work.pages:
        before = stored.get(number)
        if identifier or (before and before.template_page_id):
            page = _last_original.pages(conn, document)[number - 1]
            results[number] = _read_page(conn, document, work, page, before, identifier)
        on_page()
    _store(conn, document, stored, results)
    return len(work.pages)


def _read_page(
    conn: Connection,
    document: Document,
    work: Work,
    page: Page,
    before: _StoredPage | None,
    identifier: Identifier | None,
) -> _PageResult:
    found = identifier.identify(page) if identifier else None
    form = found and FilledPage.identified(conn, page, found, document.field_reader)
    text = _read_words(document, page, found, form) if found and "layout" in work.steps else None
    if identifier and found and found.doubts:  # which the page's words may remove
        found = identifier.confirm(found, page, _own_words(conn, text, before))
        form = FilledPage.identified(conn, page, found, document.field_reader)
    analysis = text and segment_page(page, text, document.reader)
    pose = analysis.pose if analysis else before.pose if before else Pose()
    entries = _read_fields(conn, document, work, page, before, found, form, pose, text)
    return _PageResult(found, analysis, entries)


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


def _read_words(
    document: Document, page: Page, found: Identification, form: FilledPage | None
) -> PageText:
    """A known form says which way is up, and what is printed on it."""
    if form and document.use_ocr and (text := form.text()):
        return text
    rotation = found.rotation if found.status in ("accepted", "ambiguous") else None
    return read_page_text(page, document.reader, rotation)


def _own_words(conn: Connection, text: PageText | None, before: _StoredPage | None) -> Words:
    """Those that were read from the page, now or before, and not taken from a template."""
    if text:
        return text.words if text.source not in (None, "template") else Words.of()
    return load_words(conn, before.page_id) if before and before.has_own_words else Words.of()


def _read_fields(
    conn: Connection,
    document: Document,
    work: Work,
    page: Page,
    before: _StoredPage | None,
    found: Identification | None,
    form: FilledPage | None,
    pose: Pose,
    text: PageText | None,
) -> dict[int, Entry]:
    """An ambiguous page's are read once its neighbours have said whose they are."""
    if found and not (before and before.is_decided):
        words = text.words if text and text.source not in (None, "template") else None
        return form.entries(pose, words) if form else {}
    if not (before and before.template_page_id):
        return {}
    zones = zones_on(conn, before.template_page_id, work.field_ids)
    reader = document.field_reader
    return read_stored_page(conn, before.page_id, page, before.template_page_id, zones, reader)


def _store(
    conn: Connection,
    document: Document,
    stored: dict[int, _StoredPage],
    results: dict[int, _PageResult],
) -> None:
    document_id = document.document_id
    page_ids = {number: page.page_id for number, page in stored.items()}
    analyses, identifications = {}, {}
    for number, result in results.items():
        if result.analysis:
            page_ids[number] = _store_page(conn, document_id, number, result.analysis)
            analyses[page_ids[number]] = result.analysis
        if result.found:
            identifications[page_ids[number]] = result.found
        if result.entries:
            store_entries(conn, page_ids[number], result.entries)
    store_identifications(conn, document_id, identifications)
    if stored:
        conn.execute(
            query("fields/drop_stray_readings"), [[each.page_id for each in stored.values()]]
        )
    if analyses:
        store_layouts(conn, document_id, document.language, analyses)
        forget_cues(conn, list(analyses))


def _store_page(conn: Connection, document_id: int, number: int, analysis: Analysis) -> int:
    pose = analysis.pose
    facts = (
        pose.rotation,
        pose.skew,
        analysis.is_blank,
        analysis.text_source,
        analysis.unread_share,
    )
    parameters = [document_id, number, analysis.width, analysis.height, *facts]
    return int(scalar(conn, query("ingest/store_page"), parameters))


def _stored_pages(conn: Connection, work: Work) -> dict[int, _StoredPage]:
    rows = conn.execute(query("ingest/stored_pages"), [work.document_id, list(work.pages)])
    return {
        number: _StoredPage(page_id, Pose(rotation, skew), *rest)
        for number, page_id, rotation, skew, *rest in rows
    }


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
