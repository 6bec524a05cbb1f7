"""What waits for a person: doubtful pages, unread values, and groups that could be templates."""

from typing import Literal

from dash import html

from docdb.api import Database
from docdb.dashboard.controls import filter_by, tabs
from docdb.dashboard.parameters import call
from docdb.dashboard.queues import groups, pages, values
from docdb.dashboard.visit import parameters
from docdb.dashboard.widgets import View, div, header

Name = Literal["ambiguous", "unknown", "values", "groups"]

_QUEUES = {"ambiguous": pages, "unknown": pages, "values": values, "groups": groups}


def show(db: Database, queue: Name | None = None, collection: str | None = None) -> View:
    counts = db.review_counts(collection)
    chosen = queue or next((name for name, count in counts.items() if count), "ambiguous")
    parameters()["queue"] = chosen  # so that an emptied queue is not swapped under people's keys
    labels = {
        name: [name.title(), html.Span(f"{counts[name]:,}", className="count")]
        if counts.get(name)
        else name.title()
        for name in _QUEUES
    }
    choices = tabs("queue", labels, chosen, at=None, selected=None, offset=None)
    narrowing = filter_by("collection", "Collection", db.collections())
    top = header("Review", div("spread", choices, narrowing))
    return View("Review", [top, *call(_QUEUES[chosen].show, parameters(), db)])
