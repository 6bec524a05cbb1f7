"""A page's field values, each with the pixels that it was read from."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from dash import html

from docdb.api import Database
from docdb.dashboard.commands.corrections import (
    add_line_item,
    correct_cell,
    correct_value,
    remove_line_item,
    take_back_value,
)
from docdb.dashboard.ui.controls import button, steps
from docdb.dashboard.ui.inputs import form, one_line_form, text_area, text_input
from docdb.dashboard.ui.sheets import box_of, crop, frame, page_sheet
from docdb.dashboard.ui.widgets import Content, badge, classes, data, div, empty, muted, table
from docdb.dashboard.ui.wording import counted, percent
from docdb.dashboard.ui.workbench import Bench
from docdb.dashboard.web.request import Row, here, link, parameters

_MOST_GUESSES = 3
_NEW_ROW = "new"  # in place of a chosen cell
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
        _opened(db, each) if each["field_id"] == field else _entry(each) for each in values.values()
    ]
    if field in values and values[field]["kind"] == "rows":
        frames += cell_frames(db, values[field])
    return Bench([page_sheet(page, *frames)], [*entries, *steps("field", list(values), field)])


def value_frame(value: Row, is_chosen: bool, href: str | None = None) -> Content:
    """None if the value's place was not found."""
    look = classes(f"is-{value['status']}", chosen=is_chosen)
    return None if value["x0"] is None else frame(box_of(value), look, value["field"], href)


def cell_frames(db: Database, value: Row) -> list[Content]:
    """Those of a value's line items that stand on its page."""
    return [
        value_frame(
            cell | {"field": cell["column_name"]},
            _key(cell) == parameters().get("cell"),
            here(cell=_key(cell)),
        )
        for cell in db.describe_line_items(value["page_id"], value["field_id"])
        if cell["page_id"] == value["page_id"]
    ]


def editor(db: Database, value: Row) -> Content:
    """The controls that correct a value."""
    place = {"page_id": value["page_id"], "field_id": value["field_id"]}
    correcting = partial(correct_value.at, **place, was=value["correction_id"])
    if states := _STATES.get(value["kind"]):
        yes = button(states[0], key="y", action=correcting(value="true"))
        no = button(states[1], key="n", action=correcting(value="false"))
        return div("controls changes", yes, no)
    if value["kind"] != "rows":
        return _typing(value, correcting, _HINTS[value["kind"]], of=place)
    return _rows_editor(db, place, correcting)


def _rows_editor(db: Database, place: Row, correcting: Callable[..., str]) -> Content:
    """The table, and under it a new row, or the chosen cell and what can be said of all."""
    cells, key = db.describe_line_items(**place), parameters().get("cell")
    chosen = next((each for each in cells if _key(each) == key), None)
    parts = [_line_items(cells, chosen)]
    if key == _NEW_ROW:
        return div("stack", *parts, _adding(db, place))
    count = len({each["row_number"] for each in cells})
    confirming = "These rows are right" if count else "There are no rows"
    controls = [
        button(confirming, "check", action=correcting(value=count)),
        button("Add a row", "add", look="changes", href=here(cell=_NEW_ROW)),
    ]
    if chosen:
        row = place | {"row": chosen["row_number"]}
        cell = row | {"column": chosen["column_name"]}
        saving = partial(correct_cell.at, **cell, was=chosen["value"])
        parts += [crop(chosen), _typing(chosen, saving, "", of=cell)]
        controls.append(button("Remove this row", "remove", action=remove_line_item.at(**row)))
    return div("stack", *parts, div("controls", *controls))


def _adding(db: Database, place: Row) -> Content:
    """For a line item that was missed. A dialog would hide the page that it is copied from."""
    inputs = [
        text_input(f"cell:{name}", of=place, label=name, placeholder=_HINTS[kind])
        for name, kind in db.line_item_columns(place["field_id"]).items()
    ]
    back = here(cell=None)
    ending = div(
        "controls end", button("Cancel", href=back), button("Add", look="primary", submits="")
    )
    return form(add_line_item.at(**place, then=back), *inputs, ending, look="stack tight changes")


def _typing(value: Row, correcting: Callable[..., str], hint: str, of: object) -> Content:
    """Saving needs a text, so that a stray Enter does nothing. A bare digit is a typist's."""
    text = text_area(
        "value", value["value"], of=of, placeholder=hint, required=True, **data(focus="")
    )
    guesses = [
        button(guess, key=f"Alt+{number}", action=correcting(value=guess))
        for number, guess in enumerate((value["guesses"] or ())[:_MOST_GUESSES], 1)
        if value["status"] == "unreadable"
    ]
    illegible = button("Nothing legible", key="Alt+0", look="quiet", action=correcting())
    saving = one_line_form(correcting(), text, "Save")
    return div("stack tight changes", div("controls guesses", *guesses), saving, illegible)


def _line_items(cells: list[Row], chosen: Row | None) -> Content:
    def choosing(cell: Row) -> Content:
        is_unread = cell["status"] == "unreadable"
        text = "?" if is_unread else cell["value"] or "\N{EN DASH}"
        return html.A(
            text,
            href=here(cell=_key(cell)),
            className=classes(chosen=cell is chosen, doubt=is_unread),
        )

    rows = [list(row) for _, row in groupby(cells, lambda cell: cell["row_number"])]
    headings = [cell["column_name"] for cell in rows[0]] if rows else []
    return rows and table(headings, ([*map(choosing, row)] for row in rows), "line-items")


def _key(cell: Row) -> str:
    return f"{cell['field_id']}.{cell['row_number']}.{cell['column_number']}"


def reading(value: Row) -> Content:
    """A value as people would say it, or why there is none."""
    if value["status"] == "unreadable":
        return badge(value["reason"], "doubt")
    if value["value"] is None:
        return muted("nothing legible" if value["status"] == "corrected" else "empty")
    if states := _STATES.get(value["kind"]):
        return html.Strong(states[0]) if value["value"] == "true" else muted(states[1])
    return html.Strong(
        counted(int(value["value"]), "row") if value["kind"] == "rows" else value["value"]
    )


def _entry(value: Row) -> Content:
    parts = [muted(value["field"]), reading(value)]
    return html.A(parts, href=here(field=value["field_id"]), className="entry pair")


def _opened(db: Database, value: Row) -> Content:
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
        editor(db, value),
        div("spread", muted(origin), back and button("Take back", look="quiet", action=back)),
    )


def _nothing(page: Row) -> Content:
    if page["template"] is None:
        teaching = link(
            "/values/teach", collection=page["collection"], after=page["document_id"] - 1
        )
        advice = "Click a value on a few documents, and docdb reads it from the whole collection."
        return empty(
            "values", "No fields", advice, button("Teach a field", look="changes", href=teaching)
        )
    address = f"/templates/{page['template_id']}?page={page['template_page']}"
    advice = "Draw a zone once on its template, and every page of that form yields the value."
    return empty("templates", "No fields", advice, button("Open the template", href=address))
