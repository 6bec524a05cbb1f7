"""What waits for a person: doubtful pages and parts, unread values, and groups of unknown pages."""

from typing import Literal

from docdb.api import Database
from docdb.dashboard.pages.queues import groups, pages, parts, values
from docdb.dashboard.ui.controls import tabs
from docdb.dashboard.ui.inputs import filter_by
from docdb.dashboard.ui.widgets import Screen, div, header, with_count
from docdb.dashboard.web.parameters import call
from docdb.dashboard.web.request import parameters

Name = Literal["ambiguous", "unknown", "values", "parts", "groups"]

_QUEUES = {"ambiguous": pages, "unknown": pages, "values": values, "parts": parts, "groups": groups}
_BY_URGENCY = ("ambiguous", "values", "parts")  # most unknown pages are simply no form


def show(db: Database, queue: Name | None = None, collection: str | None = None) -> Screen:
    counts = db.review_counts(collection)
    chosen: str = queue or next((name for name in _BY_URGENCY if counts[name]), "unknown")
    parameters()["queue"] = chosen  # so that an emptied queue is not swapped under people's keys
    labels = {name: with_count(name.title(), counts.get(name) or None) for name in _QUEUES}
    choices = tabs("queue", labels, chosen, at=None, selected=None, offset=None)
    narrowing = filter_by("collection", db.collections())
    top = header("Review", div("spread", choices, narrowing))
    return Screen("Review", [top, *call(_QUEUES[chosen].show, parameters(), db)])
