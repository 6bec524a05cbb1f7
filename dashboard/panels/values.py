"""A page's field values, each with the pixels that it was read from."""

from dash import html

from docdb.api import Database
from docdb.dashboard.commands.corrections import correct_value, take_back_value
from docdb.dashboard.ui.controls import button, steps
from docdb.dashboard.ui.inputs import one_line_form, text_area
from docdb.dashboard.ui.sheets import box_of, crop, frame, page_sheet
from docdb.dashboard.ui.widgets import Content, badge, classes, data, div, empty, muted
from docdb.dashboard.ui.wording import percent
from docdb.dashboard.ui.workbench import Bench
from docdb.dashboard.web.request import Row, here

_STATES = {"checkbox": ("Ticked", "Not ticked"), "signature": ("Signed", "Not signed")}
_HINTS = {
    "text": "What is written there",
    "number": "Such as 1234.50",
    "date": "Such as 2024-12-31",
}


def show(db: Database, page: Row, field: int | None = None) -> Bench:
    values = {each["field_id"]: each for each in db.describe_values(page["page_id"])}
    if not values:
        return Bench([page_sheet(page)], [_nothing(page)])
    frames = [
        value_frame(each, field_id == field, here(tab="fields", field=field_id))
        for field_id, each in values.items()
    ]
    entries = [
        _opened(each) if each["field_id"] == field else _entry(each) for each in values.values()
    ]
    return Bench([page_sheet(page, *frames)], [*entries, *steps("field", list(values), field)])


def value_frame(value: Row, is_chosen: bool, href: str | None = None) -> Content:
    """None if the value's place was not found."""
    look = classes(f"is-{value['status']}", chosen=is_chosen)
    return None if value["x0"] is None else frame(box_of(value), look, value["field"], href)


def editor(value: Row) -> Content:
    """The controls that correct a value. Saving needs a text: a stray Enter must do nothing."""
    place = {"page_id": value["page_id"], "field": value["field"], "was": value["correction_id"]}
    if states := _STATES.get(value["kind"]):
        yes = button(states[0], key="y", action=correct_value.at(**place, value="true"))
        no = button(states[1], key="n", action=correct_value.at(**place, value="false"))
        return div("controls changes", yes, no)
    text = text_area(
        "value",
        value["value"],
        of=(value["page_id"], value["field_id"]),
        placeholder=_HINTS[value["kind"]],
        required=True,
        **data(focus=""),
    )
    action = correct_value.at(**place)
    illegible = button("Nothing legible", key="Alt+0", look="quiet", action=action)
    return div("stack tight changes", one_line_form(action, text, "Save"), illegible)


def reading(value: Row) -> Content:
    """A value as people would say it, or why there is none."""
    if value["status"] == "unreadable":
        return badge(value["reason"], "doubt")
    if value["value"] is None:
        return muted("empty")
    if states := _STATES.get(value["kind"]):
        return html.Strong(states[0]) if value["value"] == "true" else muted(states[1])
    return html.Strong(value["value"])


def _entry(value: Row) -> Content:
    parts = [muted(value["field"]), reading(value)]
    return html.A(parts, href=here(field=value["field_id"]), className="entry pair")


def _opened(value: Row) -> Content:
    correction_id = value["correction_id"]
    origin = {
        "read": f"Read as {value['kind']}, {percent(value['confidence'])} sure",
        "corrected": "Set by a person",
    }.get(value["status"], "")
    back = correction_id and take_back_value.at(correction_id=correction_id)
    return div(
        "entry opened chosen",
        div("spread", muted(value["field"]), reading(value)),
        crop(value),
        editor(value),
        div("spread", muted(origin), back and button("Take back", look="quiet", action=back)),
    )


def _nothing(page: Row) -> Content:
    if page["template"] is None:
        return empty(
            "templates", "No fields", "Fields belong to a template, and this page has none."
        )
    address = f"/templates/{page['template_id']}?page={page['template_page']}"
    advice = "Draw a zone once on its template, and every page of that form yields the value."
    return empty("templates", "No fields", advice, button("Open the template", href=address))
