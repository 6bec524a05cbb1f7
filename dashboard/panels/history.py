"""Who changed what, in a document or a template, with the way to undo it."""

from typing import Any

from dash import html

from docdb.api import Database
from docdb.dashboard.commands.changes import undo
from docdb.dashboard.ui.controls import button
from docdb.dashboard.ui.inputs import form_dialog
from docdb.dashboard.ui.sheets import page_sheet
from docdb.dashboard.ui.widgets import Content, classes, div, empty, muted
from docdb.dashboard.ui.wording import change_title, moment, shortened, spoken
from docdb.dashboard.ui.workbench import Bench
from docdb.dashboard.web.request import Row, link, page_link

_MOST_LISTED = 30  # in a panel; the history page has the rest
_LONGEST_VALUE = 120  # characters
_WITHOUT_DIFFERENCE = {
    "template_added", "template_removed", "example_added", "run_removed", "documents_deleted",
}  # fmt: skip
_FOR_NOTHING = {
    "value": "nothing legible",
    "label": "left to the model",
    "run_renamed": "no name",
    "run_pinned": "the newest run",
}


def show(db: Database, page: Row) -> Bench:
    return Bench([page_sheet(page)], entries(db, document=page["document_id"]))


def entries(
    db: Database, document: int | None = None, template: str | None = None
) -> list[Content]:
    changes = db.changes(document, template=template, in_steps=not document, limit=_MOST_LISTED + 1)
    if not changes:
        return [nothing()]
    older = link("/history", document_id=document, template=template, offset=_MOST_LISTED)
    more = len(changes) > _MOST_LISTED and html.A("Older changes", href=older, className="entry")
    return [*map(entry, changes[:_MOST_LISTED]), more]


def nothing() -> Content:
    advice = "What people change is listed here with their names, and can be undone."
    return empty("history", "No changes", advice)


def entry(change: Row) -> Content:
    title = html.Strong(change_title(change, change["others_in_step"]))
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
    if change["kind"] in _WITHOUT_DIFFERENCE:
        return None
    if before == after and after is not None:
        return html.Span(f"{written(after)}, confirmed")
    parts: list[Any] = [html.Del(written(before)), " "] if before else []
    return html.Span([*parts, written(after) if after else muted(_FOR_NOTHING.get(change["kind"]))])


def _undoing(change: Row) -> Content:
    if not change["is_reversible"]:
        return muted("For good")
    if change["kind"] != "template_added":
        text = "Undo all" if change["others_in_step"] else "Undo"
        return button(text, look="quiet", action=undo.at(change_id=change["change_id"]))
    action = undo.at(change_id=change["change_id"], then="/templates")
    loss = html.P("The template goes for good, with its examples and what people decided for it.")
    asking = form_dialog(action, "Remove this template?", action, "Remove", loss, look="danger")
    return html.Div([button("Undo", look="quiet", opens=action), asking])
