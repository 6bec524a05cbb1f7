"""What waits for a person: doubtful pages, unread values, and groups that could be templates."""

from typing import Literal

from docdb.api import Database
from docdb.dashboard.controls import tabs
from docdb.dashboard.inputs import filter_by
from docdb.dashboard.parameters import call
from docdb.dashboard.queues import groups, pages, values
from docdb.dashboard.visit import parameters
from docdb.dashboard.widgets import View, div, header, with_count

Name = Literal["ambiguous", "unknown", "values", "groups"]

_QUEUES = {"ambiguous": pages, "unknown": pages, "values": values, "groups": groups}


def show(db: Database, queue: Name | None = None, collection: str | None = None) -> View:
    counts = db.review_counts(collection)
    chosen: str = queue or next((name for name, count in counts.items() if count), "ambiguous")
    parameters()["queue"] = chosen  # so that an emptied queue is not swapped under people's keys
    labels = {name: with_count(name.title(), counts.get(name) or None) for name in _QUEUES}
    choices = tabs("queue", labels, chosen, at=None, selected=None, offset=None)
    narrowing = filter_by("collection", db.collections())
    top = header("Review", div("spread", choices, narrowing))
    return View("Review", [top, *call(_QUEUES[chosen].show, parameters(), db)])
