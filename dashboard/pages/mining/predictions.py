"""The likely value of a property for the documents that lack it, with the reasons."""

from dash import html

from docdb.api import Database
from docdb.api.browsing.listing import Listing
from docdb.dashboard.commands.findings import predict
from docdb.dashboard.pages.mining.shared import (
    answer_of,
    collection_chooser,
    findings_tabs,
    remarks_on,
)
from docdb.dashboard.ui.controls import button, pager
from docdb.dashboard.ui.inputs import chooser
from docdb.dashboard.ui.widgets import Content, Screen, div, empty, header, meter, muted, table
from docdb.dashboard.ui.wording import counted, moment
from docdb.dashboard.web.request import Row, here, link
from docdb.db.rows import Rows

_SCREENFUL = 25


def show(
    db: Database,
    by: str | None = None,
    collection: str | None = None,
    task: int | None = None,
    offset: int = 0,
) -> Screen:
    """Without a `task`, it shows the last answer to this question."""
    asked = None if task else db.last_asked("predict", by=by, collection=collection)
    task = asked["task_id"] if asked else task
    names = [each["property"] for each in db.imported_properties()]
    to, action = here(by=None, task=None, offset=None), predict.at(by=by, collection=collection)
    question = div(
        "filters question",
        chooser("by", names, by, to=to, placeholder="Property"),
        collection_chooser(db, collection),
        button("Predict", "play", look="primary changes", action=action if by else None),
        asked and muted(f"Asked {moment(asked['created_at'])}"),
    )
    top = header("Findings", findings_tabs("Predictions"))
    return Screen("Predictions", [top, question, *_answer(db, task, offset)])


def _answer(db: Database, task: int | None, offset: int) -> list[Content]:
    if task is None:
        advice = (
            "Import a property for some documents. docdb learns from those what it is likely to be "
            "for the others."
        )
        return [empty("findings", "Which value would the others have?", advice)]
    rows, obstacle = answer_of(db, task, "predict")
    if not rows:
        advice = "Every document has this property already."
        return [obstacle or empty("check", "Nothing to predict", advice)]
    summary = muted(f"{counted(len(rows), 'document')}, the surest first")
    export = button("CSV", "download", href=link("/downloads/predictions.csv", task=task))
    listing = Listing(Rows(rows[offset:][:_SCREENFUL]), offset, len(rows))
    headings = "Document", "Likely value", "Confidence", "Because"
    content = table(headings, map(_row, listing.rows), "predictions stacked")
    return [
        remarks_on(db, task),
        div("spread", summary, export),
        content,
        pager(listing, _SCREENFUL),
    ]


def _row(each: Row) -> list[Content]:
    name = html.A(each["name"], href=f"/documents/{each['document_id']}", className="row-link")
    return [name, each["value"], meter(each["confidence"]), muted(each["reasons"])]
