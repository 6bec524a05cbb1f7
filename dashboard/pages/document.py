"""The viewer: one page of a document, with a panel on its blocks, fields, template or file."""

from typing import Literal

from dash import html

from docdb.api import Database
from docdb.dashboard.controls import back_to, button, form, shortcut, tabs, text_input
from docdb.dashboard.ingesting import retry_controls
from docdb.dashboard.panels import blocks, details, evidence, values
from docdb.dashboard.parameters import call
from docdb.dashboard.sheets import stage, thumbnail
from docdb.dashboard.visit import Row, here, link, page_link, parameters
from docdb.dashboard.widgets import Content, View, div, empty, header, muted
from docdb.dashboard.wording import counted
from docdb.errors import InputError

Tab = Literal["blocks", "fields", "template", "details"]

_PANELS = {"blocks": blocks, "fields": values, "template": evidence, "details": details}
_STRIP = 20  # thumbnails at a time


def show(db: Database, document_id: int, page: int = 1, tab: Tab | None = None) -> View:
    document = db.describe_document(document_id)
    name, count = document["name"], document["page_count"]
    if document["status"] != "done":
        return View(name, [_header(document), _unfinished(document)])
    pages = db.describe_pages(document_id=document_id)
    if not 1 <= page <= len(pages):
        raise InputError(f"{name} has {counted(count, 'page')}, so there is no page {page}.")
    shown = pages[page - 1]
    tab = tab or _first_tab(db, shown)
    sheets, panel = call(_PANELS[tab].show, parameters(), db, shown)
    choices = tabs("tab", {each: each.title() for each in _PANELS}, tab, block=None, field=None)
    body = div(
        "workbench viewer",
        _strip(pages, page),
        stage(*sheets),
        div("panel", choices, div("panel-body scrolls", *panel)),
    )
    return View(name, [_header(document, _paging(page, count)), body])


def show_page(db: Database, page_id: int) -> View:
    """The viewer at a page's id, as the SQL console links to it."""
    for page in db.describe_pages([page_id]):
        return View(page["name"], None, moved_to=page_link(page))
    raise InputError(f"There is no page {page_id}.")


def _first_tab(db: Database, page: Row) -> Tab:
    """What was asked for or, on a form, what there is to know about a form."""
    if {"words", "block"} & parameters().keys():
        return "blocks"
    if db.describe_values(page["page_id"]):
        return "fields"
    return "template" if page["status"] in ("accepted", "ambiguous") else "blocks"


def _header(document: Row, *controls: Content) -> Content:
    original = link("/downloads/original", document_id=document["document_id"])
    return header(
        document["name"],
        *controls,
        document["sha256"] and button("Original", "download", download=original),
        back=back_to("/documents"),
    )


def _unfinished(document: Row) -> Content:
    if document["status"] == "failed":
        title = "This file could not be read"
        return empty("alert", title, document["error"], *retry_controls(document))
    advice = "Its pages appear here once an ingest or a worker has read them all."
    return empty("documents", "In the queue", advice, button("Look again", "retry", href=here()))


def _at_page(number: int | None) -> str:
    return here(page=number, block=None, field=None)


def _paging(page: int, count: int) -> Content:
    before = _at_page(page - 1) if page > 1 else None
    after = _at_page(page + 1) if page < count else None
    number = text_input("page", page, inputProps={"inputMode": "numeric"}, **{"aria-label": "Page"})
    return div(
        "pager",
        button("Previous page", "previous", key="ArrowLeft", look="bare", href=before),
        form(_at_page(None), number, classes="search page-number"),
        muted(f"of {count:,}"),
        button("Next page", "next", key="ArrowRight", look="bare", href=after),
        shortcut("Home", _at_page(1)),
        shortcut("End", _at_page(count)),
    )


def _strip(pages: list[Row], number: int) -> Content:
    first = (number - 1) // _STRIP * _STRIP
    links = [
        html.A(
            [thumbnail(page["page_id"]), page["page_number"]],
            href=_at_page(page["page_number"]),
            className="chosen" if page["page_number"] == number else "",
        )
        for page in pages[first : first + _STRIP]
    ]
    return html.Nav(links, className="strip scrolls", **{"aria-label": "Pages"})
