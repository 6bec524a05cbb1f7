"""Everything that people changed, the newest first."""

from docdb.api import Database
from docdb.api.browsing.listing import Listing
from docdb.dashboard.panels.history import entry, nothing
from docdb.dashboard.ui.controls import pager, unfiltered
from docdb.dashboard.ui.inputs import filter_by
from docdb.dashboard.ui.widgets import Screen, div, header

_SCREENFUL = 30


def show(
    db: Database,
    document_id: int | None = None,
    template: str | None = None,
    person: str | None = None,
    offset: int = 0,
) -> Screen:
    changes = db.changes(
        document_id,
        template=template,
        made_by=person,
        in_steps=not document_id,
        limit=_SCREENFUL,
        offset=offset,
    )
    top = header(
        "History",
        filter_by("person", db.makers()),
        filter_by("template", db.template_names().values()),
        bool(document_id or template or person) and unfiltered("/history"),
        note=f"of {db.describe_document(document_id)['name']}" if document_id else "",
    )
    content = div("card history", *map(entry, changes)) if changes else nothing()
    return Screen(
        "History", [top, content, pager(Listing.uncounted(changes, offset, _SCREENFUL), _SCREENFUL)]
    )
