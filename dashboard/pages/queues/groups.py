"""Unknown pages that share their print, and could become templates."""

from docdb.api import Database
from docdb.dashboard.commands.templates import adopt_group, discover
from docdb.dashboard.ui.controls import button, pager
from docdb.dashboard.ui.inputs import one_line_form, text_input
from docdb.dashboard.ui.sheets import page_tiles
from docdb.dashboard.ui.widgets import Content, card, div, empty, muted
from docdb.dashboard.ui.wording import counted
from docdb.dashboard.web.request import Row

_SCREENFUL = 5
_PAGES = 7  # of each group


def show(db: Database, collection: str | None = None, offset: int = 0) -> list[Content]:
    listing = db.browse_groups(offset, _SCREENFUL, _PAGES)
    action = discover.at(collection=collection)
    if not listing.rows:
        advice = (
            "docdb can sort the unknown pages by their print. Name a group, and it is a template."
        )
        start = button("Find groups", "search", look="primary", action=action)
        return [empty("groups", "No groups", advice, start)]
    again = button("Look again", "retry", action=action)
    top = div(
        "decisions", muted(f"{counted(listing.total or 0, 'group')}, the largest first"), again
    )
    return [top, div("stack", *map(_group, listing.rows)), pager(listing, _SCREENFUL)]


def _group(group: Row) -> Content:
    number = group["group"]
    title = f"{counted(group['pages'], 'page')} in {counted(group['documents'], 'document')}"
    if group["form_pages"] > 1:
        title += f", a form of {group['form_pages']} pages"
    name = text_input("name", of=number, placeholder="Name this form", required=True)
    naming = one_line_form(adopt_group.at(group=number), name, "Make a template")
    return card(title, page_tiles(group["page_ids"], "one-row"), aside=naming)
