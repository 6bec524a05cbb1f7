"""Ambiguous or unknown pages. A key decides the page in view, or all that are selected."""

from typing import Any

from dash import html

from docdb.api import Database
from docdb.api.browsing.review import Doubt, Queue
from docdb.dashboard.commands.decisions import (
    confirm,
    decide,
    dismiss_all,
    has_likely_guess,
    is_waiting,
)
from docdb.dashboard.commands.templates import learn
from docdb.dashboard.panels.evidence import side_by_side
from docdb.dashboard.ui.controls import button, queue_pager, shortcut
from docdb.dashboard.ui.inputs import chooser, dialog, form_dialog, text_input
from docdb.dashboard.ui.sheets import ahead, page_image, page_sheet, thumbnail
from docdb.dashboard.ui.widgets import Content, classes, div, empty, muted
from docdb.dashboard.ui.wording import counted, percent
from docdb.dashboard.ui.workbench import stage
from docdb.dashboard.web.request import Row, here, page_link

_SCREENFUL = 20
_DONE = {
    "ambiguous": "No page is in doubt between two templates.",
    "unknown": "Every page has its template, or is known to be no form.",
}


def show(
    db: Database,
    queue: Doubt,
    collection: str | None = None,
    at: int = 0,
    selected: list[int] | None = None,
) -> list[Content]:
    line = db.review_queue(queue, collection, at, _SCREENFUL)
    selected = [  # an older address can name pages that were decided since
        each["page_id"] for each in db.describe_pages(selected or ()) if is_waiting(each, queue)
    ]
    if not line.total:
        return [empty("check", "Nothing to review", _DONE[queue])]
    page = db.describe_page(line.page_ids[line.place])
    evidence = db.evidence(page["page_id"]) if has_likely_guess(page) else None
    sheets = side_by_side(page, evidence) if evidence else [page_sheet(page)]
    panel = div("panel", *_list(line, selected), _foot(queue, collection, line.total))
    about = html.Strong(counted(len(selected), "selected page")) if selected else _about(page)
    return [
        div("decisions", about, _decisions(db, page, selected, queue)),
        div("workbench review", panel, stage(*sheets)),
        ahead(line.page_ids.get(line.place + 1)),
    ]


def _about(page: Row) -> Content:
    guess = has_likely_guess(page) and f"Best guess: {percent(page['confidence'])} alike"
    place = f"{page['name']}, page {page['page_number']}"
    viewer = html.A(place, href=page_link(page, tab="template"))
    return div("about", viewer, muted(guess or "Like no template"))


def _decisions(db: Database, page: Row, selected: list[int], queue: Doubt) -> Content:
    """After one, the same address shows the next page that waits."""
    then = here(at=page["page_id"], selected=None)
    given: dict[str, Any] = {"page_ids": selected or page["page_id"], "queue": queue, "then": then}
    subject = "the selected pages" if selected else "this page"
    names, second = db.template_names().values(), page["runner_up"]
    guess = (
        "Confirm the likely guesses" if selected else has_likely_guess(page) and page["candidate"]
    )
    choice = chooser("template", names, to=decide.at(**given), placeholder="Type its name")
    name = text_input("name", label="Name", required=True)
    return div(
        "controls changes",
        guess and button(guess, "check", key="Enter", look="primary", action=confirm.at(**given)),
        guess
        and not selected
        and second
        and button(second, key="2", action=decide.at(**given, template=second)),
        bool(names) and button("Other template", key="t", opens="choose"),
        button("New template", key="n", opens="learn"),
        button("Not a form", key="x", action=decide.at(**given)),
        dialog("choose", f"The template of {subject}", choice),
        form_dialog("learn", f"A new template from {subject}", learn.at(**given), "Make it", name),
    )


def _list(line: Queue, selected: list[int]) -> list[Content]:
    """The screenful that holds the page in view, under the controls that move and select."""
    first = line.place // _SCREENFUL * _SCREENFUL
    in_sight = [each for place, each in line.page_ids.items() if 0 <= place - first < _SCREENFUL]
    in_view = line.page_ids[line.place]
    before, after = (line.page_ids.get(line.place + step) for step in (-1, 1))
    moves = (here(at=each) if each else None for each in (before, after))
    text, everything = ("Select none", None) if selected else ("Select all", in_sight)
    controls = div(
        "pager",
        button(text, key="a", look="quiet changes", href=here(selected=everything)),
        shortcut("Space", here(selected=_toggled(selected, in_view), at=after or in_view)),
        *queue_pager(line.place, line.total, *moves),
    )
    tiles = [_tile(each, each == in_view, selected) for each in in_sight]
    return [controls, div("queue scrolls", *tiles)]


def _tile(page_id: int, is_in_view: bool, selected: list[int]) -> Content:
    state: dict[str, Any] = {"role": "checkbox", "aria-checked": str(page_id in selected).lower()}
    toggled = here(selected=_toggled(selected, page_id))
    tick = html.A(href=toggled, className="tick changes", title="Select", **state)
    picture = html.A(thumbnail(page_image(page_id)), href=here(at=page_id), title="Show")
    return div(classes(chosen=is_in_view), picture, tick)


def _foot(queue: Doubt, collection: str | None, total: int) -> Content:
    action = dismiss_all.at(queue=queue, count=total, collection=collection)
    effect = html.P(f"{counted(total, f'{queue} page')} will leave the queue, and get no template.")
    return div(
        "panel-foot changes",
        muted([html.Kbd("Space"), " selects, ", html.Kbd("Z"), " undoes"]),
        button("None of these is a form", look="quiet", opens="dismiss"),
        form_dialog("dismiss", "Empty the queue?", action, "Empty it", effect),
    )


def _toggled(selected: list[int], page_id: int) -> list[int]:
    return sorted(set(selected) ^ {page_id})
