"""What is known of a document as a whole, and the rules that it breaks."""

from dash import html

from docdb.api import Database
from docdb.api.browsing.rules import ViolationFilter
from docdb.dashboard.commands.documents import document_removal
from docdb.dashboard.ui.controls import button
from docdb.dashboard.ui.sheets import page_sheet
from docdb.dashboard.ui.widgets import Content, badge, div, facts, muted, notice
from docdb.dashboard.ui.wording import counted, moment, page_range
from docdb.dashboard.ui.workbench import Bench
from docdb.dashboard.web.request import Row, here, link, place_of

_MOST_LISTED = 20  # violations, or parts
_TEXT_SOURCES = {
    "pdf": "The PDF's own text",
    "ocr": "OCR",
    "mixed": "The PDF's own text, and OCR",
    "template": "Its template and its fields",
}


def show(db: Database, page: Row) -> Bench:
    document = db.describe_document(page["document_id"])
    violations = db.browse_violations(
        ViolationFilter(document["document_id"]), limit=_MOST_LISTED
    ).rows
    content = div(
        "padded",
        *(notice(html.A(each["sentence"], href=place_of(each))) for each in violations),
        *_document(document, db.count_checks(ViolationFilter(document["document_id"]))),
        *_parts(db.describe_parts(document["document_id"]), page),
        *_page(page),
        document_removal(document),
    )
    return Bench([page_sheet(page)], [content])


def _document(document: Row, checks: Row) -> list[Content]:
    collection = document["collection"]
    known = {
        "Collection": html.A(collection, href=link("/documents", collection=collection)),
        "Came in": moment(document["ingested_at"]),
        "Checked": moment(checks["latest"]) if checks["latest"] else "Not yet",
        "Found at": [html.Div(path) for path in document["paths"]] or "Uploaded",
        "SHA-256": muted(document["sha256"]),
        "document_id": document["document_id"],
    }
    return [html.H2("Document"), facts(known)]


def _parts(parts: list[Row], page: Row) -> list[Content]:
    """The forms of a scanner's batch; of very many, those around the page."""
    if len(parts) == 1 and not parts[0]["template"]:
        return []
    place = sum(part["last_page"] < page["page_number"] for part in parts)
    listed = parts[max(place - _MOST_LISTED // 2, 0) :][:_MOST_LISTED]
    return [html.H2(counted(len(parts), "part")), html.Div([_part(part) for part in listed])]


def _part(part: Row) -> Content:
    first, last = part["first_page"], part["last_page"]
    pdf = link("/downloads/part.pdf", document_id=part["document_id"], part_id=part["part_id"])
    return div(
        "part",
        html.A(page_range(first, last), href=here(page=first)),
        div(
            "badges",
            badge(part["template"], "good") if part["template"] else badge("no known form"),
            part["is_complete"] is False and badge("incomplete", "doubt"),
        ),
        button("As a PDF", "download", look="bare quiet", href=pdf),
    )


def _page(page: Row) -> list[Content]:
    width, height = (round(page[side] * 25.4 / 72) for side in ("width", "height"))
    known = {
        "Size": f"{width} \N{MULTIPLICATION SIGN} {height} mm",
        "Turned by": f"{page['rotation'] + page['skew']:.1f}°",
        "Text from": _TEXT_SOURCES.get(page["text_source"], page["text_source"]),
        "page_id": page["page_id"],
    }
    return [html.H2("This page"), facts(known)]
