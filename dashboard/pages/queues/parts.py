"""Pages that may begin a part, or belong to the one before, each beside the page before it."""

from dash import html

from docdb.api import Database
from docdb.dashboard.commands.parts import join_button, split_button
from docdb.dashboard.ui.controls import queue_pager
from docdb.dashboard.ui.sheets import page_sheet
from docdb.dashboard.ui.widgets import Content, div, empty, muted
from docdb.dashboard.ui.workbench import stage
from docdb.dashboard.web.request import here, page_link


def show(db: Database, collection: str | None = None, offset: int = 0) -> list[Content]:
    listing = db.doubtful_parts(collection, offset)
    if not listing.rows:
        return [empty("check", "Nothing to review", "No part begins at a doubtful page.")]
    page, place, total = (
        db.describe_page(listing.rows[0]["part_id"]),
        listing.offset,
        listing.total or 0,
    )
    document_id, number = page["document_id"], page["page_number"]
    earlier = db.describe_page(db.page_ids(document_id)[number - 2])
    before = here(offset=place - 1) if place else None
    after = here(offset=place + 1) if place + 1 < total else None
    viewer = html.A(f"{page['name']}, page {number}", href=page_link(page))
    decisions = div(
        "decisions",
        div("about", viewer, muted("Does a new form begin here?")),
        div(
            "controls",
            split_button(document_id, number, key="y"),
            join_button(document_id, number, key="n"),
        ),
        div("pager", *queue_pager(place, total, before, after)),
    )
    sheets = [page_sheet(each, title=f"Page {each['page_number']}") for each in (earlier, page)]
    return [decisions, div("workbench", stage(*sheets))]
