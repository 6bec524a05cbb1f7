"""Unknown pages that share their print, and could become templates."""

from dash import html

from docdb.api import Database
from docdb.dashboard.commands.templates import adopt_all_groups, adopt_group, discover
from docdb.dashboard.ui.controls import button, pager
from docdb.dashboard.ui.inputs import form_dialog, one_line_form, text_input
from docdb.dashboard.ui.sheets import page_tiles
from docdb.dashboard.ui.widgets import Content, card, div, empty, muted
from docdb.dashboard.ui.wording import counted
from docdb.dashboard.web.request import Row

_SCREENFUL = 5
_PAGES = 7  # of each group


def show(db: Database, collection: str | None = None, offset: int = 0) -> list[Content]:
    listing = db.browse_groups(offset, _SCREENFUL, _PAGES)
    action = discover.at(collection=collection)
    if not listing.rows and db.is_under_way("discover", collection):
        return [empty("groups", "Finding groups", "They appear here. You need not wait.")]
    if not listing.rows:
        advice = (
            "docdb can sort the unknown pages by their print. Name a group, and it is a template."
        )
        start = button("Find groups", "search", look="primary", action=action)
        return [empty("groups", "No groups", advice, start)]
    adopting = adopt_all_groups.at(first_group=listing.rows[0]["group"])
    effect = html.P("Each becomes a template under its suggested name, which can be changed later.")
    again = div(
        "controls",
        button("Look again", "retry", action=action),
        button("Make templates of all", opens="adopt"),
        form_dialog("adopt", "Make templates of all groups?", adopting, "Make them", effect),
    )
    names = {each["group"]: each["suggested_name"] for each in db.discovered_groups()}
    cards = [_group(each, names.get(each["group"])) for each in listing.rows]
    top = div(
        "decisions", muted(f"{counted(listing.total or 0, 'group')}, the largest first"), again
    )
    return [top, div("stack", *cards), pager(listing, _SCREENFUL)]


def _group(group: Row, suggestion: str | None) -> Content:
    number = group["group"]
    title = f"{counted(group['pages'], 'page')} in {counted(group['documents'], 'document')}"
    if group["form_pages"] > 1:
        title += f", a form of {group['form_pages']} pages"
    name = text_input("name", suggestion, of=number, placeholder="Name this form", required=True)
    naming = one_line_form(adopt_group.at(group=number), name, "Make a template")
    return card(title, page_tiles(group["page_ids"], "one-row"), aside=naming)
