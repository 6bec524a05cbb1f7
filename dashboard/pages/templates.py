"""The templates, and the way to a new one."""

from pathlib import Path

from dash import html

from docdb.api import Database
from docdb.api.browsing.listing import Listing
from docdb.dashboard.commands.decisions import check_is_new
from docdb.dashboard.ui.controls import button, pager
from docdb.dashboard.ui.inputs import dialog, form, search, text_input
from docdb.dashboard.ui.sheets import template_image, thumbnail, tile
from docdb.dashboard.ui.widgets import Content, Screen, badge, div, empty, header, muted
from docdb.dashboard.ui.wording import counted
from docdb.dashboard.web.actions import Action, Outcome
from docdb.dashboard.web.request import Row
from docdb.dashboard.web.uploads import start_with_files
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


@Action
def add_template(db: Database, name: str) -> Outcome:
    check_is_new(db, name)
    return _learn_from_files(name)


@Action
def add_examples(db: Database, name: str) -> Outcome:
    return _learn_from_files(name)


def _learn_from_files(name: str) -> Outcome:
    def work(db: Database, paths: list[Path]) -> Outcome:
        [template] = db.add_template(name, paths)
        message = f"{name} has {counted(template['example_count'], 'example')}."
        return Outcome(message, go=f"/templates/{template['template_id']}")

    return start_with_files(f"Learning {name}", work)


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
    fields = form(
        "",
        text_input("name", label="Name", required=True),
        html.P(muted("Each file is one example of the whole form, blank or filled in.")),
        div(
            "controls end",
            button("Cancel", closes=""),
            button(
                "Choose examples", "upload", look="primary", upload=add_template.at(), submits=""
            ),
        ),
    )
    return dialog("add", "New template", fields)
