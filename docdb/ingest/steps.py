"""Takes pages through identification, layout analysis and their fields, and finishes documents."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from docdb.db.connection import Connection
from docdb.db.queries import query, scalar
from docdb.fields.storing import forget_entries, hold_fields, zones_on
from docdb.fields.zones.print_store import printed_page
from docdb.forms.identify.identification import Identification
from docdb.forms.identify.identifier import Identifier
from docdb.forms.identify.storing import resolve_shared_pages, store_identifications
from docdb.ingest.filled_pages import FilledPage
from docdb.ingest.refresh import split_document
from docdb.ingest.values import ValueReader
from docdb.layout.analysis import Analysis, analyse_page
from docdb.layout.labelling.stored_blocks import label_document
from docdb.layout.storing import store_layouts
from docdb.parts.storing import forget_cues
from docdb.reading.page import Page


@dataclass(frozen=True)
class Document:
    """A stored document, and how it is to be read."""

    document_id: int
    language: str
    use_ocr: bool


def read_pages(
    conn: Connection, document: Document, pages: Iterable[Page], steps: Collection[str]
) -> None:
    """Take the chosen steps on each page, store what they find, and read the values it lacks."""
    hold_fields(conn)
    # Layout needs it too: a known form says which way is up, and what is printed.
    identifier = Identifier(conn) if {"forms", "layout"} & set(steps) else None
    values, analyses = ValueReader(conn, document.document_id, document.language), {}
    for page in pages:
        found, filled = identifier and identifier.identify(page), None
        if found and "layout" in steps:
            filled = _filled(conn, document, page, found)
            analysis = _analysed(conn, document, page, found, filled)
            page_id = _store_page(conn, document, page, analysis)
            analyses[page_id] = analysis
        else:
            page_id = _stored_page(conn, document, page)
        if found:
            store_identifications(conn, document.document_id, {page_id: found})
        if {"layout", "fields"} & set(steps):
            forget_entries(conn, page_id)
        values.complete_page(page, filled)
    if analyses:
        store_layouts(conn, document.document_id, document.language, analyses)
        forget_cues(conn, list(analyses))


def finish_document(conn: Connection, document: Document, *, needs_labels: bool) -> None:
    """The steps that need all of a document's pages."""
    resolve_shared_pages(conn, document.document_id)
    split_document(conn, document.document_id)
    with ValueReader(conn, document.document_id, document.language) as values:
        values.complete_document()
    if needs_labels:
        label_document(conn, document.document_id)


def _filled(
    conn: Connection, document: Document, page: Page, found: Identification
) -> FilledPage | None:
    if not _is_known(found) or found.candidate not in found.alignments:
        return None
    printed = printed_page(conn, found.candidate)
    return FilledPage(page, printed, found.alignments[found.candidate], document.language)


def _analysed(
    conn: Connection,
    document: Document,
    page: Page,
    found: Identification,
    filled: FilledPage | None,
) -> Analysis:
    if filled and document.use_ocr:
        # An ambiguous page's fields are read once its neighbours have said whose they are.
        is_certain = found.status == "accepted"
        zones = zones_on(conn, filled.printed.template_page_id) if is_certain else {}
        if analysis := filled.analysis(zones, found.rotation, is_certain):
            return analysis
    rotation = found.rotation if _is_known(found) else None
    return analyse_page(page, document.language, document.use_ocr, rotation)


def _is_known(found: Identification) -> bool:
    return found.status in ("accepted", "ambiguous")


def _store_page(conn: Connection, document: Document, page: Page, analysis: Analysis) -> int:
    pose = analysis.pose
    facts = (pose.rotation, pose.skew, analysis.is_blank, analysis.text_source)
    size = pose.size(page.width, page.height)
    parameters = [document.document_id, page.number, *size, *facts]
    return int(scalar(conn, query("ingest/store_page"), parameters))


def _stored_page(conn: Connection, document: Document, page: Page) -> int:
    sql = "SELECT page_id FROM docdb_store.pages WHERE document_id = %s AND page_number = %s"
    return int(scalar(conn, sql, [document.document_id, page.number]))
