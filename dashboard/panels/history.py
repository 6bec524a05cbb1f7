"""Who changed what, in a document or a template, with the way to undo it."""

from typing import Any

from dash import html

from docdb.api import Database
from docdb.dashboard.commands.changes import undo, undo_learning
from docdb.dashboard.ui.controls import button
from docdb.dashboard.ui.inputs import form_dialog
from docdb.dashboard.ui.sheets import page_sheet
from docdb.dashboard.ui.widgets import Content, classes, div, empty, muted
from docdb.dashboard.ui.wording import moment, shortened, spoken
from docdb.dashboard.ui.workbench import Bench
from docdb.dashboard.web.request import Row, link, page_link

_MOST_LISTED = 30  # in a panel; the history page has the rest
_LONGEST_VALUE = 120  # characters
_TITLES = {
    "decision": "Decided the page",
    "value": "Corrected {}",
    "label": "Labelled a block",
    "boundary": "Set where a part begins",
    "template_added": "Made the template {}",
    "template_renamed": "Renamed the template",
    "template_removed": "Removed the template {}",
    "example_added": "Added an example to {}",
    "field_added": "Added a field",
    "field_changed": "Changed a field",
    "field_removed": "Removed a field",
}


def show(db: Database, page: Row) -> Bench:
    return Bench([page_sheet(page)], entries(db, document=page["document_id"]))


def entries(
    db: Database, document: int | None = None, template: str | None = None
) -> list[Content]:
    changes = db.changes(document, template=template, limit=_MOST_LISTED + 1)
    if not changes:
        return [nothing()]
    older = link("/history", document_id=document, template=template, offset=_MOST_LISTED)
    more = len(changes) > _MOST_LISTED and html.A("Older changes", href=older, className="entry")
    return [*map(entry, changes[:_MOST_LISTED]), more]


def nothing() -> Content:
    advice = "Decisions and corrections are listed here with who made them, and can be undone."
    return empty("history", "No changes", advice)


def entry(change: Row) -> Content:
    title = html.Strong(_TITLES[change["kind"]].format(change["subject"]))
    place = change["page_id"] and html.A(
        f"{change['name']}, page {change['page_number']}", href=page_link(change)
    )
    made = f"{change['made_by'] or 'Someone'} · {moment(change['made_at'])}"
    made += f" · change {change['change_id']}"
    undone = (
        change["undone_at"] and f"Undone by {change['undone_by']} · {moment(change['undone_at'])}"
    )
    text = div("what", title, _difference(change), place, muted(made), undone and muted(undone))
    return div(classes("entry change", undone=undone), text, None if undone else _undoing(change))


def _difference(change: Row) -> Content:
    def written(text: str) -> str:
        return spoken(text) if change["kind"] == "label" else shortened(text, _LONGEST_VALUE)

    before, after = change["before"], change["after"]
    if change["kind"] in ("template_added", "template_removed", "example_added"):
        return None
    if before == after and after is not None:
        return html.Span(f"{written(after)}, confirmed")
    missing = {"value": "nothing legible", "label": "left to the model"}.get(change["kind"])
    parts: list[Any] = [html.Del(written(before)), " "] if before else []
    return html.Span([*parts, written(after) if after else muted(missing)])


def _undoing(change: Row) -> Content:
    if change["kind"] == "template_removed":
        return None
    if change["kind"] != "template_added":
        undoing = undo_learning if change["kind"] == "example_added" else undo
        return button("Undo", look="quiet", action=undoing.at(change_id=change["change_id"]))
    action = undo_learning.at(change_id=change["change_id"], then="/templates")
    loss = html.P("The template goes for good, with its examples and what people decided for it.")
    asking = form_dialog(action, "Remove this template?", action, "Remove", loss, look="danger")
    return html.Div([button("Undo", look="quiet", opens=action), asking])
