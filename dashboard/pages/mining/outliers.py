"""The documents that are least like the others, with the reasons."""

from dash import html

from docdb.api import Database
from docdb.dashboard.commands.findings import find_outliers
from docdb.dashboard.pages.mining.shared import (
    answer_of,
    collection_chooser,
    findings_tabs,
    remarks_on,
)
from docdb.dashboard.ui.controls import button
from docdb.dashboard.ui.sheets import page_image, thumbnail
from docdb.dashboard.ui.widgets import Content, Screen, badge, div, empty, header, muted
from docdb.dashboard.ui.wording import moment
from docdb.dashboard.web.request import Row


def show(db: Database, collection: str | None = None, task: int | None = None) -> Screen:
    """Without a `task`, it shows the last answer for this collection."""
    asked = None if task else db.last_asked("outliers", collection=collection)
    task = asked["task_id"] if asked else task
    question = div(
        "filters question",
        collection_chooser(db, collection),
        button(
            "Find outliers", "play", look="primary", action=find_outliers.at(collection=collection)
        ),
        asked and muted(f"Asked {moment(asked['created_at'])}"),
    )
    advice = "docdb ranks documents by how unlike the others their words and layout are."
    rows, content = (
        answer_of(db, task, "outliers")
        if task
        else ([], empty("findings", "Which documents stand out?", advice))
    )
    by_id = {row["document_id"]: row for row in rows}
    if documents := db.describe_documents(list(by_id)):
        content = div(
            "card outliers", *(_outlier(each | by_id[each["document_id"]]) for each in documents)
        )
    top = header("Findings", findings_tabs("Outliers"))
    return Screen("Outliers", [top, question, remarks_on(db, task), content])


def _outlier(document: Row) -> Content:
    kind = badge(document["kind"], "plain" if document["kind"] == "ordinary" else "doubt")
    score = muted(f"{document['score']:.1f} standard deviations from the usual")
    text = div(
        "stack tight",
        html.Strong(document["name"]),
        div("controls", kind, score),
        document["reasons"],
    )
    picture = thumbnail(page_image(document["page_id"]))
    return html.A(
        [picture, text], href=f"/documents/{document['document_id']}", className="outlier"
    )
