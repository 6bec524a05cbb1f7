"""Values that could not be read. Each is typed in from its crop."""

from dash import html

from docdb.api import Database
from docdb.dashboard.controls import button, shortcut
from docdb.dashboard.panels.values import correct_value, editor, reading
from docdb.dashboard.sheets import box_of, crop, frame, sharper, sheet, stage
from docdb.dashboard.visit import Row, here, page_link
from docdb.dashboard.widgets import Content, div, empty, muted

_AHEAD = 8  # values listed after the one in view


def show(db: Database, collection: str | None = None, offset: int = 0) -> list[Content]:
    listing = db.unread_values(collection, offset, _AHEAD + 1)
    if not listing.rows:
        return [
            empty("check", "Nothing to type in", "Every value was read, or has been corrected.")
        ]
    (value, *ahead), place = listing.rows, listing.offset
    [page] = db.describe_pages([value["page_id"]])
    before = here(offset=place - 1) if place else None
    after = here(offset=place + 1) if ahead else None
    paging = div(
        "pager",
        muted(f"{place + 1:,} of {listing.total:,}"),
        button("Previous", "previous", key="ArrowLeft", look="bare quiet", href=before),
        button("Next", "next", key="ArrowRight", look="bare quiet", href=after),
        shortcut("ArrowUp", before),
        shortcut("ArrowDown", after),
    )
    coming = [
        html.A(
            [muted(each["field"]), each["name"]], href=here(offset=later), className="entry pair"
        )
        for later, each in enumerate(ahead, place + 1)
    ]
    where = value["x0"] is not None and frame(box_of(value), "is-unreadable chosen", value["field"])
    panel = div("panel", paging, div("panel-body scrolls", _in_view(value), *coming))
    return [div("workbench typing", panel, stage(sheet(page, sharper(page["page_id"]), where)))]


def _in_view(value: Row) -> Content:
    address = page_link(value, tab="fields", field=value["field_id"])
    illegible = correct_value.at(page_id=value["page_id"], field=value["field"])
    return div(
        "entry opened",
        div("spread", html.H2(value["field"]), reading(value)),
        crop(value),
        value["text"] and muted(f"It looks like “{value['text']}”."),
        editor(value),
        div(
            "spread",
            html.A(f"{value['name']}, page {value['page_number']}", href=address),
            button("Nothing legible", look="quiet", action=illegible),
        ),
    )
