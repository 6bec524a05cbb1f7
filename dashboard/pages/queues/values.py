"""Values that could not be read. Each is typed in from its crop."""

from dash import html

from docdb.api import Database
from docdb.dashboard.panels.values import cell_frames, editor, reading, value_frame
from docdb.dashboard.ui.controls import queue_pager
from docdb.dashboard.ui.sheets import ahead, crop, page_sheet
from docdb.dashboard.ui.widgets import Content, div, empty, muted
from docdb.dashboard.ui.workbench import stage
from docdb.dashboard.web.request import Row, here, page_link

_AHEAD = 8  # values listed after the one in view


def show(db: Database, collection: str | None = None, offset: int = 0) -> list[Content]:
    listing = db.unread_values(collection, offset, _AHEAD + 1)
    if not listing.rows:
        return [
            empty("check", "Nothing to type in", "Every value was read, or has been corrected.")
        ]
    (value, *following), place = listing.rows, listing.offset
    before = here(offset=place - 1, cell=None) if place else None
    after = here(offset=place + 1, cell=None) if following else None
    paging = div("pager", *queue_pager(place, listing.total or 0, before, after))
    entries = [
        html.A([muted(each["field"]), each["name"]], href=here(offset=at), className="entry pair")
        for at, each in enumerate(following, place + 1)
    ]
    panel = div("panel", paging, div("panel-body scrolls", _in_view(db, value), *entries))
    frames = cell_frames(db, value) if value["kind"] == "rows" else [value_frame(value, True)]
    page = page_sheet(db.describe_page(value["page_id"]), *frames)
    preloaded = ahead(following[0]["page_id"] if following else None)
    return [div("workbench typing", panel, stage(page)), preloaded]


def _in_view(db: Database, value: Row) -> Content:
    address = page_link(value, tab="fields", field=value["field_id"])
    return div(
        "entry opened",
        div("spread", html.H2(value["field"]), reading(value)),
        crop(value),
        value["text"] and muted(f"It looks like “{value['text']}”."),
        editor(db, value),
        html.A(f"{value['name']}, page {value['page_number']}", href=address),
    )
