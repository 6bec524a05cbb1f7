"""One template: its pages, examples and twins, and the zones of its fields."""

from typing import Literal, get_args

from dash import html

from docdb.api import Database
from docdb.dashboard.commands.templates import add_examples, remove_template, rename_template
from docdb.dashboard.panels import history, zones
from docdb.dashboard.panels.assertions import assertions
from docdb.dashboard.ui.controls import back_to, button, tabs
from docdb.dashboard.ui.inputs import form_dialog, removal, text_input
from docdb.dashboard.ui.sheets import page_tiles, sheet, template_image
from docdb.dashboard.ui.widgets import Content, Screen, div, facts, header, muted
from docdb.dashboard.ui.wording import moment
from docdb.dashboard.ui.workbench import Bench, strip, viewer
from docdb.dashboard.web.parameters import call
from docdb.dashboard.web.rendering import size_of
from docdb.dashboard.web.request import Row, link, parameters

Tab = Literal["fields", "assertions", "examples", "history"]

_TABS = {each: each.title() for each in get_args(Tab)}
_NEWEST_PAGES = 6


def show(db: Database, template_id: int, page: int = 1, tab: Tab = "fields") -> Screen:
    template = db.describe_template(template_id)
    width, height = size_of(db.template_image(template["name"], page))
    if tab == "fields":
        over, panel = call(zones.show, parameters(), db, template, page)
    elif tab == "assertions":
        over, panel = [], [div("padded", *assertions(db, template=template["name"]))]
    elif tab == "history":
        over, panel = [], history.entries(db, template=template["name"])
    else:
        over, panel = [], [_examples(db, template)]
    picture = sheet(template_image(template_id, page, "reading"), width / height, *over)
    sources = {n: template_image(template_id, n) for n in range(1, template["page_count"] + 1)}
    pages = len(sources) > 1 and strip(sources, page, **zones.CLOSED)
    body = viewer(pages, tabs("tab", _TABS, tab, **zones.CLOSED), Bench([picture], panel))
    return Screen(template["name"], [_header(template["name"]), body])


def _header(name: str) -> Content:
    new_name = text_input("new_name", name, label="Name", required=True)
    loss = f"{name} goes, with its examples, its fields and values, and what people decided for it."
    return header(
        name,
        button("Its documents", "documents", href=link("/documents", template=name)),
        button("Add examples", "upload", upload=add_examples.at(name=name)),
        button("Rename", "edit", look="bare", opens="rename"),
        form_dialog("rename", "Rename it", rename_template.at(name=name), "Rename", new_name),
        removal("template", remove_template.at(name=name), loss, look="bare"),
        back=back_to("/templates"),
    )


def _examples(db: Database, template: Row) -> Content:
    found = db.template_finds(template["template_id"], _NEWEST_PAGES)
    twins = [html.A(name, href=f"/templates/{each}") for name, each in template["twins"].items()]
    known = {
        "Pages found": f"{found.total:,}",
        "Near twins": [html.Div(twin) for twin in twins] or muted("None"),
        "Examples": [html.Div(name) for name in template["examples"]],
        "Added": moment(template["created_at"]),
    }
    newest = html.H2("Its newest pages"), page_tiles([r["page_id"] for r in found.rows], "small")
    return div("padded", facts(known), *(newest if found.rows else ()))
