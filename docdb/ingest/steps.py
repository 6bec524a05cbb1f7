"""Takes pages through identification and layout analysis, and finishes their document."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from docdb.db.connection import Connection
from docdb.db.queries import query, scalar
from docdb.forms.identifier import Identifier
from docdb.forms.storing import settle_document, store_identifications
from docdb.layout.analysis import analyse_page
from docdb.layout.labelling import label_document
from docdb.layout.storing import store_layouts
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
    """Take the chosen steps on each page, and store what they find."""
    identifier = Identifier(conn)
    identifications, analyses = {}, {}
    for page in pages:
        # Layout needs it too: a known form says which way is up.
        identification = identifier.identify(page)
        if "layout" in steps:
            is_known = identification.status in ("accepted", "ambiguous")
            analysis = analyse_page(
                page,
                language=document.language,
                use_ocr=document.use_ocr,
                rotation=identification.rotation if is_known else None,
            )
            pose = analysis.pose
            facts = (pose.rotation, pose.skew, analysis.is_blank, analysis.text_source)
            size = pose.size(page.width, page.height)
            page_id = scalar(
                conn, query("ingest/store_page"), [document.document_id, page.number, *size, *facts]
            )
            analyses[page_id] = analysis
        else:
            page_id = scalar(
                conn,
                "SELECT page_id FROM docdb_store.pages WHERE document_id = %s AND page_number = %s",
                [document.document_id, page.number],
            )
        identifications[page_id] = identification
    if analyses:
        store_layouts(conn, document.document_id, document.language, analyses)
    store_identifications(conn, document.document_id, identifications)


def finish_document(conn: Connection, document: Document, *, needs_labels: bool) -> None:
    """The steps that need all of a document's pages."""
    settle_document(conn, document.document_id)
    if needs_labels:
        label_document(conn, document.document_id)
