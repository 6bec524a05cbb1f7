"""One template: its pages, examples and twins, and the zones of its fields."""

from typing import Literal

from dash import html

from docdb.api import Database
from docdb.dashboard.actions import Action, Outcome
from docdb.dashboard.controls import back_to, button, form_dialog, tabs, text_input
from docdb.dashboard.deciding import unlearn
from docdb.dashboard.pages.templates import add_examples
from docdb.dashboard.panels import zones
from docdb.dashboard.parameters import call
from docdb.dashboard.rendering import size_of
from docdb.dashboard.sheets import sheet, stage, thumbnail
from docdb.dashboard.visit import Row, here, link, parameters
from docdb.dashboard.widgets import Content, View, div, facts, header, muted
from docdb.dashboard.wording import counted, moment
from docdb.errors import InputError

Tab = Literal["fields", "details"]

_NEWEST_PAGES = 6


def show(db: Database, template_id: int, page: int = 1, tab: Tab = "fields") -> View:
    template = db.describe_template(template_id, _NEWEST_PAGES if tab == "details" else 0)
    name, count = template["name"], template["page_count"]
    if not 1 <= page <= count:
        raise InputError(f"{name} has {counted(count, 'page')}, so there is no page {page}.")
    over, panel = call(zones.show, parameters(), db, template, page)
    width, height = size_of(db.template_image(name, page))
    shape = {"page_number": page, "width": width, "height": height}
    choices = tabs(
        "tab", {"fields": "Fields", "details": "Examples and twins"}, tab, **zones.CLOSED
    )
    body = div(
        "workbench viewer",
        _strip(template, page),
        stage(sheet(shape, *over, source=_image(template, page))),
        div(
            "panel",
            choices,
            div("panel-body scrolls", *(panel if tab == "fields" else [_details(template)])),
        ),
    )
    return View(name, [_header(template), body, *_dialogs(template)])


@Action
def rename_template(db: Database, name: str, new_name: str) -> Outcome:
    db.rename_template(name, new_name)
    return Outcome(f"Renamed to {new_name}.", undo=rename_template.at(name=new_name, new_name=name))


def _image(template: Row, page: int, size: str = "reading") -> str:
    return link(f"/images/templates/{template['template_id']}", page=page, size=size)


def _header(template: Row) -> Content:
    name = template["name"]
    return header(
        name,
        button("Its documents", "documents", href=link("/documents", template=name)),
        button("Add examples", "upload", upload=add_examples.at(name=name)),
        button("Rename", "edit", look="bare", opens="rename"),
        button("Remove", "remove", look="bare", opens="remove"),
        back=back_to("/templates"),
    )


def _dialogs(template: Row) -> list[Content]:
    name = template["name"]
    new_name = text_input("new_name", name, label="Name", required=True)
    warning = html.P(
        f"{name} goes, with its examples, its fields and their values, and what people decided "
        "for it. Its pages are looked at again. This cannot be undone."
    )
    removing = unlearn.at(name=name, then="/templates")
    return [
        form_dialog(
            "rename", "Rename the template", rename_template.at(name=name), "Rename", new_name
        ),
        form_dialog("remove", "Remove this template?", removing, "Remove", warning, look="danger"),
    ]


def _strip(template: Row, chosen: int) -> Content:
    links = [
        html.A(
            [
                html.Img(src=_image(template, number, "thumbnail"), alt="", className="thumbnail"),
                number,
            ],
            href=here(page=number, **zones.CLOSED),
            className="chosen" if number == chosen else "",
        )
        for number in range(1, template["page_count"] + 1)
    ]
    return html.Nav(links, className="strip scrolls", **{"aria-label": "Pages"})


def _details(template: Row) -> Content:
    twins = [
        html.Div(html.A(name, href=f"/templates/{twin_id}"))
        for name, twin_id in (template["twins"] or {}).items()
    ]
    known = {
        "Pages found": f"{template['pages_found']:,}",
        "Near twins": twins or muted("None"),
        "Examples": [html.Div(name) for name in template["examples"]],
        "Added": moment(template["created_at"]),
    }
    newest = [
        html.A(thumbnail(each), href=f"/pages/{each}", className="tile")
        for each in template["page_ids"]
    ]
    heading = html.H2("Its newest pages") if newest else None
    return div("padded", facts(known), heading, div("tiles small", *newest))
