"""The documents, as thumbnails or a table."""

from typing import Literal

from dash import html

from docdb.api import Database
from docdb.api.browsing.document_filter import DocumentFilter, DocumentOrder
from docdb.dashboard.commands.documents import add_files, new_collection
from docdb.dashboard.ui.controls import button, pager, sorter, unfiltered
from docdb.dashboard.ui.icons import icon
from docdb.dashboard.ui.inputs import chooser, filter_by, filter_by_day, search
from docdb.dashboard.ui.sheets import page_image, thumbnail, tile
from docdb.dashboard.ui.widgets import (
    Content,
    Screen,
    badge,
    classes,
    div,
    empty,
    header,
    marked,
    muted,
    table,
)
from docdb.dashboard.ui.wording import counted, day, moment
from docdb.dashboard.web.problems import without_commands
from docdb.dashboard.web.request import Row, here, link, parameters

Look = Literal["thumbnails", "table"]

_SCREENFUL = 30
_LOOKS = {"thumbnails": "grid", "table": "list"}  # with their icons
_STATUSES = {
    "done": "Read",
    "review": "Waits for review",
    "violations": "Breaks a rule",
    "unread": "Has unread print",
    "queued": "In the queue",
    "failed": "Failed",
}
_ORDERS = {
    "newest": "Newest first",
    "oldest": "Oldest first",
    "name": "Name, A to Z",
    "-name": "Name, Z to A",
    "longest": "Most pages",
    "shortest": "Fewest pages",
}


def show(
    db: Database,
    wanted: DocumentFilter,
    order: DocumentOrder = "newest",
    view: Look = "thumbnails",
    offset: int = 0,
) -> Screen:
    listing = db.browse_documents(wanted, order, offset, _SCREENFUL)
    documents, is_filtered = listing.rows, wanted != DocumentFilter()
    if wanted.words:
        hits = db.first_hits([each["document_id"] for each in documents], wanted.words)
        for document in documents:
            document |= hits.get(document["document_id"], {})
    top = header(
        "Documents",
        button("CSV", "download", href=here("/downloads/documents.csv", offset=None)),
        button("PDFs", "download", href=here("/downloads/documents.zip", offset=None)),
        *new_collection(),
        add_files(wanted.collection),
        note="" if listing.total is None else counted(listing.total, "document"),
    )
    if not documents:
        content = _nothing(is_filtered or offset > 0)
    elif view == "table":
        content = _table(documents, order)
    else:
        content = div("tiles", *map(document_tile, documents))
    bar = _filters(db, order, view, is_filtered)
    return Screen("Documents", [top, bar, content, pager(listing, _SCREENFUL)])


def document_tile(document: Row) -> Content:
    page_id = document["page_id"]
    symbol = icon("alert" if document["status"] == "failed" else "documents")
    picture = thumbnail(page_image(page_id)) if page_id else div("thumbnail none", symbol)
    pages = f"{counted(document['page_count'], 'page')} · " if document["page_count"] else ""
    line = _snippet(document) or muted(pages + day(document["ingested_at"]))
    return tile(_address(document), picture, document["name"], line, _badges(document))


def _filters(db: Database, order: str, view: Look, is_filtered: bool) -> Content:
    looks = [
        button(
            name.title(), symbol, href=here(view=name), look=classes("bare", chosen=name == view)
        )
        for name, symbol in _LOOKS.items()
    ]
    return div(
        "filters",
        search("Words in the text or the name"),
        filter_by("template", db.template_names().values()),
        filter_by("status", _STATUSES),
        filter_by("collection", db.collections()),
        filter_by_day("since"),
        filter_by_day("until"),
        is_filtered and unfiltered("/documents", "view", "order"),
        chooser("order", _ORDERS, order, to=here(order=None, offset=None)),
        div("joined", *looks),
    )


def _table(documents: list[Row], order: str) -> Content:
    headings = (
        sorter("Name", order, "name", "-name"),
        "Templates and status",
        "Collection",
        sorter("Pages", order, "shortest", "longest", down_first=True),
        sorter("Came in", order, "oldest", "newest", down_first=True),
    )
    rows = [
        (
            [html.A(each["name"], href=_address(each), className="row-link"), _snippet(each)],
            [_badges(each), each["error"] and muted(without_commands(each["error"]))],
            each["collection"],
            each["page_count"],
            moment(each["ingested_at"]),
        )
        for each in documents
    ]
    return table(headings, rows, "documents")


def _address(document: Row) -> str:
    path = f"/documents/{document['document_id']}"
    return link(path, page=document.get("page_number"), words=parameters().get("words"))


def _snippet(document: Row) -> Content:
    snippet = document.get("snippet")
    return snippet and html.Span(marked(snippet), className="snippet")


def _badges(document: Row) -> Content:
    status, templates = document["status"], document["templates"]
    waiting = document["pages_to_review"] + document["values_to_review"]
    return div(
        "badges",
        len(templates) == 1 and badge(templates[0], "good"),
        len(templates) > 1 and badge(counted(len(templates), "template"), "good"),
        waiting > 0 and badge(f"{waiting:,} to review", "doubt"),
        document["partly_unread_pages"] > 0 and badge("unread print", "doubt"),
        status != "done" and badge(status, "bad" if status == "failed" else "plain"),
    )


def _nothing(is_narrowed: bool) -> Content:
    if is_narrowed:
        way_out = button("Show all documents", href="/documents")
        advice = "Try fewer words or filters. Words as common as “the” cannot be searched for."
        return empty("search", "No document matches", advice, way_out)
    return empty("documents", "No documents yet", "Drop scans and PDFs here to have them read.")
