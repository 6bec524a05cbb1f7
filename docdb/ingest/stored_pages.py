"""What a job finds stored of its pages, and the storing of its results."""

from dataclasses import dataclass

from docdb.db.connection import Connection
from docdb.db.queries import query, scalar
from docdb.fields.field import Entry
from docdb.fields.storing import store_entries
from docdb.forms.identify.identification import Identification
from docdb.forms.identify.storing import store_identifications
from docdb.jobs.pending import Work
from docdb.layout.analysis import Analysis
from docdb.layout.storing import store_layouts
from docdb.parts.storing import forget_cues
from docdb.reading.pose import Pose


@dataclass(frozen=True)
class StoredPage:
    """A page as it was before the job."""

    page_id: int
    pose: Pose
    has_own_words: bool  # and not its template's
    is_decided: bool  # by a person, whose word goes before the pixels'
    template_page_id: int | None


@dataclass(frozen=True)
class PageResult:
    """What the steps that were taken have found."""

    found: Identification | None
    analysis: Analysis | None
    entries: dict[int, Entry]


def stored_pages(conn: Connection, work: Work) -> dict[int, StoredPage]:
    """By number. A new document has none."""
    rows = conn.execute(query("ingest/stored_pages"), [work.document_id, list(work.pages)])
    return {
        number: StoredPage(page_id, Pose(rotation, skew), *rest)
        for number, page_id, rotation, skew, *rest in rows
    }


def store_results(
    conn: Connection,
    document_id: int,
    language: str,
    stored: dict[int, StoredPage],
    results: dict[int, PageResult],
) -> None:
    """Results replace what was stored, and pages keep their ids. Both are by page number."""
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
        conn.execute(query("fields/drop_stray_readings"), [list(page_ids.values())])
    if analyses:
        store_layouts(conn, document_id, language, analyses)
        forget_cues(conn, list(analyses))


def _store_page(conn: Connection, document_id: int, number: int, analysis: Analysis) -> int:
    place = (document_id, number, analysis.width, analysis.height)
    pose = (analysis.pose.rotation, analysis.pose.skew)
    text = (analysis.is_blank, analysis.text_source, analysis.unread_share)
    return int(scalar(conn, query("ingest/store_page"), [*place, *pose, *text]))
