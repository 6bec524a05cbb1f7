"""The viewer: one page of a document, with a panel on its blocks, fields, template or file."""

from typing import Literal

from docdb.api import Database
from docdb.dashboard.commands.documents import document_removal, retry_controls
from docdb.dashboard.commands.parts import join_button, split_button
from docdb.dashboard.panels import blocks, details, evidence, history, outline, values
from docdb.dashboard.ui.controls import arrows, back_to, button, shortcut, tabs
from docdb.dashboard.ui.inputs import form, text_input
from docdb.dashboard.ui.sheets import ahead, page_image
from docdb.dashboard.ui.widgets import (
    Content,
    Screen,
    classes,
    clipped,
    div,
    empty,
    header,
    muted,
    notice,
)
from docdb.dashboard.ui.wording import counted, percent
from docdb.dashboard.ui.workbench import strip, viewer
from docdb.dashboard.web.parameters import call
from docdb.dashboard.web.problems import without_commands
from docdb.dashboard.web.request import Row, here, link, page_link, parameters
from docdb.errors import InputError

Tab = Literal["blocks", "fields", "outline", "template", "details", "history"]

_PANELS = {
    "blocks": blocks,
    "fields": values,
    "outline": outline,
    "template": evidence,
    "details": details,
    "history": history,
}
_OF_ONE_PAGE = dict.fromkeys(
    ("block", "field", "cell")
)  # parameters that no other page or tab keeps
_STRIP = 20  # thumbnails at a time


def show(db: Database, document_id: int, page: int = 1, tab: Tab | None = None) -> Screen:
    document = db.describe_document(document_id)
    name, page_ids = document["name"], dict(enumerate(db.page_ids(document_id), 1))
    if not page_ids:
        return Screen(name, [_header(document), _unfinished(document)])
    if page not in page_ids:
        raise InputError(f"{name} has {counted(len(page_ids), 'page')}, and no page {page}.")
    shown = db.describe_page(page_ids[page])
    tab = tab or _first_tab(db, shown)
    choices = tabs("tab", {each: each.title() for each in _PANELS}, tab, **_OF_ONE_PAGE)
    body = viewer(
        _strip(db, document_id, page_ids, page),
        choices,
        call(_PANELS[tab].show, parameters(), db, shown),
    )
    top = _header(document, len(page_ids) > 1 and _paging(page, len(page_ids)))
    return Screen(name, [top, _unread(shown), body, ahead(page_ids.get(page + 1))])


def show_page(db: Database, page_id: int) -> Screen:
    """The viewer at a page's id, for those who know nothing else of it."""
    page = db.describe_page(page_id)
    return Screen(page["name"], None, moved_to=page_link(page))


def _first_tab(db: Database, page: Row) -> Tab:
    """What was asked for or, on a form, what there is to know about a form."""
    if {"words", "block"} & parameters().keys():
        return "blocks"
    if db.describe_values(page["page_id"]):
        return "fields"
    return "template" if page["status"] in ("accepted", "ambiguous") else "blocks"


def _unread(page: Row) -> Content:
    if not page["unread_share"]:
        return None
    share = percent(page["unread_share"])
    return notice(
        f"{share} of this page's print could not be read, so searches and fields miss it."
    )


def _header(document: Row, paging: Content = None) -> Content:
    original = link("/downloads/original", document_id=document["document_id"])
    siblings = div(
        "joined",
        button("Previous document", "up", key="[", look="bare", sibling="-1"),
        button("Next document", "down", key="]", look="bare", sibling="1"),
    )
    download = document["sha256"] and button("Original", "download", href=original)
    return header(document["name"], paging, download, siblings, back=back_to("/documents"))


def _unfinished(document: Row) -> Content:
    if document["status"] == "failed":
        controls = *retry_controls(document), document_removal(document)
        return empty(
            "alert", "This file could not be read", without_commands(document["error"]), *controls
        )
    advice = "Its pages appear here once an ingest or a worker has read them all."
    return empty("documents", "In the queue", advice, button("Look again", "retry", href=here()))


def _paging(page: int, count: int) -> Content:
    def at(number: int) -> str | None:
        return here(page=number, **_OF_ONE_PAGE) if 1 <= number <= count else None

    before, after = arrows(at(page - 1), at(page + 1))
    number = form(here(**_OF_ONE_PAGE), text_input("page", page), look="search page-number")
    ends = shortcut("Home", at(1)), shortcut("End", at(count))
    return div("pager", before, number, muted(f"of {count:,}"), after, *ends)


def _strip(db: Database, document_id: int, page_ids: dict[int, int], page: int) -> Content:
    if len(page_ids) == 1:
        return None
    first = (page - 1) // _STRIP * _STRIP + 1
    sources = {n: page_image(each) for n, each in page_ids.items() if first <= n < first + _STRIP}
    parts = {part["first_page"]: part for part in db.describe_parts(document_id)}

    def above(number: int) -> Content:
        if number not in parts:
            return div("seam", split_button(document_id, number, "bare quiet"))
        return _part_start(parts[number]) if len(parts) > 1 else None

    return strip(sources, page, above, **_OF_ONE_PAGE)


def _part_start(part: Row) -> Content:
    name, place = part["template"] or "No known form", (part["document_id"], part["first_page"])
    pdf = link("/downloads/part.pdf", document_id=part["document_id"], part_id=part["part_id"])
    controls = div(
        "spread",
        part["first_page"] > 1 and join_button(*place, "bare quiet"),
        part["is_doubtful"] and split_button(*place, "bare quiet"),
        button("This part as a PDF", "download", look="bare quiet", href=pdf),
    )
    doubt = "Or more of the part before" if part["is_doubtful"] else None
    return div(classes("part-start", doubt=doubt), clipped(name, kept=4), controls, title=doubt)
