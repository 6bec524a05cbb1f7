"""Ambiguous or unknown pages. A key decides the page in view, or all that are selected."""

from dash import html

from docdb.api import Database
from docdb.api.browsing_review import Doubt, Queue
from docdb.dashboard.controls import button, chooser, dialog, form_dialog, shortcut, text_input
from docdb.dashboard.deciding import confirm, decide, dismiss_all, learn
from docdb.dashboard.icons import icon
from docdb.dashboard.panels.evidence import side_by_side
from docdb.dashboard.sheets import sharper, sheet, stage, thumbnail
from docdb.dashboard.visit import Row, here, page_link
from docdb.dashboard.widgets import Content, div, empty, muted
from docdb.dashboard.wording import counted, percent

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
    if not line.total:
        return [empty("check", "Nothing to review", _DONE[queue])]
    first = line.place // _SCREENFUL * _SCREENFUL
    places = range(first, min(first + _SCREENFUL, line.total))
    pages = db.describe_pages([line.page_ids[place] for place in places])
    page, selected = pages[line.place - first], selected or []
    evidence = db.evidence(page["page_id"])
    alone = [sheet(page, sharper(page["page_id"]))]
    tiles = div("queue scrolls", *(_tile(each, each is page, selected) for each in pages))
    return [
        _decisions(db, page, selected),
        div(
            "workbench review",
            div(
                "panel",
                _selecting(line, pages, page, selected),
                tiles,
                _all(queue, collection, line),
            ),
            stage(*(side_by_side(page, evidence) if evidence["template"] else alone)),
        ),
    ]


def _decisions(db: Database, page: Row, selected: list[int]) -> Content:
    """After one, the same address shows the next page that waits."""
    given = {
        "page_ids": selected or page["page_id"],
        "then": here(at=page["page_id"], selected=None),
    }
    subject = counted(len(selected), "selected page") if selected else "this page"
    names, guess, second = db.template_names().values(), page["candidate"], page["runner_up"]
    choice = chooser("template", names, to=decide.at(**given), placeholder="Type its name")
    name = text_input(
        "name", label="Name", description=f"It is learnt from {subject}.", required=True
    )
    confirming = "Confirm the guesses" if selected else f"Confirm {guess}"
    controls = div(
        "controls changes",
        (selected or guess)
        and button(confirming, key="Enter", look="primary", action=confirm.at(**given)),
        second and button(second, key="2", action=decide.at(**given, template=second)),
        button("Other template", key="t", opens="choose") if names else None,
        button("New template", key="n", opens="learn"),
        button("Not a form", key="x", action=decide.at(**given)),
        dialog("choose", f"The template of {subject}", choice),
        form_dialog("learn", "New template", learn.at(**given), "Make the template", name),
    )
    return div("decisions", html.Strong(subject) if selected else _about(page), controls)


def _about(page: Row) -> Content:
    guess = page["candidate"] and f"{percent(page['confidence'])} like {page['candidate']}"
    place = html.A(
        f"{page['name']}, page {page['page_number']}", href=page_link(page, tab="template")
    )
    return div("about", place, muted(guess or "Like no template"))


def _tile(page: Row, is_in_view: bool, selected: list[int]) -> Content:
    page_id, is_selected = page["page_id"], page["page_id"] in selected
    tick = html.A(
        icon("check") if is_selected else None,
        href=here(selected=_toggled(selected, page_id)),
        className="tick changes",
        role="checkbox",
        **{"aria-checked": str(is_selected).lower(), "aria-label": f"Select {page['name']}"},
    )
    picture = html.A(thumbnail(page_id), href=here(at=page_id), title=page["name"])
    classes = f"{'chosen' if is_in_view else ''} {'selected' if is_selected else ''}"
    return div(classes, picture, tick)


def _selecting(line: Queue, pages: list[Row], page: Row, selected: list[int]) -> Content:
    before, after = (line.page_ids.get(line.place + step) for step in (-1, 1))
    to_before, to_after = (before and here(at=before)) or None, (after and here(at=after)) or None
    in_sight = [each["page_id"] for each in pages]
    everything = None if selected else in_sight
    toggled = here(selected=_toggled(selected, page["page_id"]), at=after or page["page_id"])
    return div(
        "pager",
        button(
            "Select none" if selected else "Select all",
            key="a",
            look="quiet changes",
            href=here(selected=everything),
        ),
        muted(f"{line.place + 1:,} of {line.total:,}"),
        button("Previous", "previous", key="ArrowLeft", look="bare quiet", href=to_before),
        button("Next", "next", key="ArrowRight", look="bare quiet", href=to_after),
        shortcut("ArrowUp", to_before),
        shortcut("ArrowDown", to_after),
        shortcut("Space", toggled),
    )


def _all(queue: Doubt, collection: str | None, line: Queue) -> Content:
    pages = counted(line.total, f"{queue} page")
    action = dismiss_all.at(queue=queue, collection=collection)
    warning = html.P(f"All {pages} leave the queue, and no later template will claim them.")
    return div(
        "panel-foot changes",
        muted([html.Kbd("Space"), " selects, ", html.Kbd("Z"), " undoes"]),
        button("No forms here", look="quiet", opens="dismiss"),
        form_dialog("dismiss", "None of these is a form?", action, "None is a form", warning),
    )


def _toggled(selected: list[int], page_id: int) -> list[int]:
    return sorted(set(selected) ^ {page_id})
