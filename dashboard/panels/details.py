"""What is known of a document as a whole, and the rules that it breaks."""

from dash import html

from docdb.api import Database
from docdb.dashboard.actions import Action, Outcome
from docdb.dashboard.controls import button, form_dialog
from docdb.dashboard.pages.violations import place_of
from docdb.dashboard.sheets import sharper, sheet
from docdb.dashboard.visit import Row, link
from docdb.dashboard.widgets import Content, div, facts, muted, notice
from docdb.dashboard.wording import moment

_MOST_VIOLATIONS = 20
_TEXT_SOURCES = {
    "pdf": "The PDF's own text",
    "ocr": "OCR",
    "mixed": "The PDF's own text, and OCR",
    "template": "Its template and its fields",
}


def show(db: Database, page: Row) -> tuple[list[Content], list[Content]]:
    document = db.describe_document(page["document_id"])
    violations = db.browse_violations(document["document_id"], limit=_MOST_VIOLATIONS).rows
    broken = [notice(html.A(each["sentence"], href=place_of(each))) for each in violations]
    content = div("padded", *broken, *_document(document), *_page(page), removal(document))
    return [sheet(page, sharper(page["page_id"]))], [content]


@Action
def delete_document(db: Database, document_id: int) -> Outcome:
    name = db.describe_document(document_id)["name"]
    db.delete(document_id)
    return Outcome(f"Deleted {name}.", go="/documents")


def removal(document: Row) -> Content:
    """A button that asks before it deletes."""
    warning = html.P(
        f"{document['name']} goes, with its stored original and all corrections. This cannot be "
        "undone. The file that it came from is left alone."
    )
    action = delete_document.at(document_id=document["document_id"])
    asking = form_dialog(
        "delete", "Delete this document?", action, "Delete", warning, look="danger"
    )
    return html.Div([button("Delete", "remove", opens="delete"), asking])


def _document(document: Row) -> list[Content]:
    collection = document["collection"]
    known = {
        "Collection": html.A(collection, href=link("/documents", collection=collection)),
        "Came in": moment(document["ingested_at"]),
        "Templates": ", ".join(document["templates"]) or None,
        "Found at": [html.Div(path) for path in document["paths"]],
        "SHA-256": muted(document["sha256"]),
        "document_id": document["document_id"],
    }
    return [html.H2("Document"), facts(known)]


def _page(page: Row) -> list[Content]:
    width, height = (round(page[side] * 25.4 / 72) for side in ("width", "height"))
    known = {
        "Size": f"{width} \N{MULTIPLICATION SIGN} {height} mm",
        "Turned by": f"{page['rotation'] + page['skew']:.1f}°",
        "Text from": _TEXT_SOURCES.get(page["text_source"], page["text_source"]),
        "page_id": page["page_id"],
    }
    return [html.H2("This page"), facts(known)]
