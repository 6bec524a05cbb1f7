"""The templates, and the way to a new one."""

from dash import html

from docdb.api import Database
from docdb.api.browsing.listing import Listing
from docdb.dashboard.commands.templates import add_template
from docdb.dashboard.ui.controls import button, pager
from docdb.dashboard.ui.inputs import search, text_input, upload_dialog
from docdb.dashboard.ui.sheets import template_image, thumbnail, tile
from docdb.dashboard.ui.widgets import Content, Screen, badge, div, empty, header, muted
from docdb.dashboard.ui.wording import counted
from docdb.dashboard.web.request import Row
from docdb.db.rows import Rows

_SCREENFUL = 30


def show(db: Database, words: str = "", offset: int = 0) -> Screen:
    every = db.templates()
    named = [each for each in every if words.casefold() in each["name"].casefold()]
    listing = Listing(Rows(named[offset : offset + _SCREENFUL]), offset, len(named))
    discovery = button("Discover", "groups", href="/review?queue=groups")
    adding = button("New template", "add", look="primary", opens="add")
    top = header(
        "Templates", search("Name"), discovery, adding, note=counted(len(every), "template")
    )
    if listing.rows:
        content = div("tiles", *map(_tile, listing.rows))
    elif every:
        content = empty("search", "No template of that name", "Try a part of the name.")
    else:
        advice = "A template is a form that docdb knows. One example makes one, blank or filled in."
        content = empty("templates", "No templates yet", advice, adding)
    return Screen("Templates", [top, content, pager(listing, _SCREENFUL), _adding()])


def _tile(template: Row) -> Content:
    counts = f"{counted(template['pages_found'], 'page')} found"
    return tile(
        f"/templates/{template['template_id']}",
        thumbnail(template_image(template["template_id"])),
        template["name"],
        muted(f"{counts} · {counted(template['example_count'], 'example')}"),
        div("badges", template["twins"] and badge("has near twins", "doubt")),
    )


def _adding() -> Content:
    name = text_input("name", label="Name", required=True)
    note = html.P(muted("Each file is one example of the whole form, blank or filled in."))
    return upload_dialog("add", "New template", add_template.at(), "Choose examples", name, note)
