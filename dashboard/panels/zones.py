"""A template's fields. A zone is drawn, tried on stored pages, and then named."""

from dataclasses import asdict

from dash import html

from docdb.api import Database
from docdb.dashboard.commands.fields import Zone, remove_field, save_field
from docdb.dashboard.panels.values import reading
from docdb.dashboard.ui.controls import button
from docdb.dashboard.ui.deferred import Deferred
from docdb.dashboard.ui.inputs import chooser, form, one_line_form, removal, text_input
from docdb.dashboard.ui.sheets import box_of, crop, frame
from docdb.dashboard.ui.widgets import Content, badge, data, div, empty, muted
from docdb.dashboard.ui.wording import FIELD_KINDS
from docdb.dashboard.web.request import Row, here, link

# The parameters that describe the field in the making.
CLOSED = dict.fromkeys(("field", *vars(Zone())))

_SIDES = {
    "right": "To their right",
    "below": "Below them",
    "left": "To their left",
    "above": "Above them",
}
_NOTATIONS = {
    "number": {"point": "1,234.50", "comma": "1.234,50"},
    "date": {"dmy": "Day first", "mdy": "Month first", "ymd": "Year first"},
}


def show(
    db: Database, template: Row, page: int, zone: Zone, field: str | None = None
) -> tuple[list[Content], list[Content]]:
    """What lies over the template's page, and the panel."""
    fields = db.describe_fields(template["template_id"])
    frames = [
        frame(box_of(each), "", each["field"], _opening(each))
        for each in fields
        if each["template_page"] == page and each["field"] != field
    ]
    drawn = zone.box and frame(zone.box, "drawn", field or "")
    surface = div("surface changes", **data(draws=here(tab=None, box=None, beside=None, side=None)))
    is_open = zone.box or zone.side or zone.kind == "rows"
    panel = [_editor(template, page, zone, field)] if is_open else _list(template, fields)
    return [surface, *frames, drawn], panel


def _opening(field: Row) -> str:
    box = None if field["x0"] is None else box_of(field)
    described = {name: field[name] for name in CLOSED if name != "box"}
    return here(tab=None, page=field["template_page"], box=box, **described)


def _list(template: Row, fields: list[Row]) -> list[Content]:
    by_words = button("Beside printed words", look="changes", href=here(side="right"))
    by_columns = button("Line items", look="changes", href=here(kind="rows"))
    advice = "Drag a box over a place on the page, and see at once what it reads."
    if not fields:
        return [empty("fit", "No fields yet", advice, by_words, by_columns)]
    export = link("/downloads/values", template=template["name"])
    entries = [
        html.A(
            [each["field"], badge(FIELD_KINDS[each["kind"]])],
            href=_opening(each),
            className="entry pair",
        )
        for each in fields
    ]
    ways = div("controls", by_words, by_columns, button("Values as CSV", "download", href=export))
    return [div("padded", html.P(muted(advice), className="changes"), ways), *entries]


def _editor(template: Row, page: int, zone: Zone, field: str | None) -> Content:
    given = {"template_id": template["template_id"], "field": field, "then": here(**CLOSED)}
    close = button("Close", "close", key="Escape", look="bare quiet", href=given["then"])
    parts = [div("spread", html.H2(field or "New field"), close), _words(zone)]
    name = text_input("name", field, placeholder="Name the field", required=True)
    saving = save_field.at(**given, page=page, **asdict(zone))
    parts += [
        _format(zone),
        one_line_form(saving, name, "Save", None if zone.box and zone.kind != "rows" else "words"),
    ]
    if zone.columns if zone.kind == "rows" else zone.box or zone.beside:
        parts += [html.H2("What it reads"), _trial.placeholder()]
    if field:
        loss = f"{field} goes, with its values and their corrections."
        parts.append(removal("field", remove_field.at(**given), loss))
    return div("padded", *parts)


def _words(zone: Zone) -> Content:
    """What is typed here is tried on Enter, and saved with the name."""
    if zone.kind == "rows":
        hint = "description, quantity, amount ↵"
        columns = text_input(
            "columns", zone.columns, label="The heads of its columns", placeholder=hint
        )
        return form(here(columns=None), columns, look="words")
    if zone.box:
        return None
    words = text_input("beside", zone.beside, label="Printed words", placeholder="Total due ↵")
    side = chooser("side", _SIDES, zone.side or "right", to=here(side=None), label="The value lies")
    return div("inline", form(here(beside=None), words, look="words"), side)


def _format(zone: Zone) -> Content:
    kind = chooser(
        "kind", FIELD_KINDS, zone.kind, to=here(kind=None, notation=None), label="It holds"
    )
    if zone.kind not in _NOTATIONS:
        return kind
    props = {"label": "Written as", "placeholder": "Whatever is clear", "clearable": True}
    notation = chooser(
        "notation", _NOTATIONS[zone.kind], zone.notation, to=here(notation=None), **props
    )
    return div("inline", kind, notation)


@Deferred
def _trial(db: Database, template_id: int, zone: Zone, page: int = 1) -> Content:
    name = db.describe_template(template_id)["name"]
    values = db.try_field(name, **zone.arguments(page))
    return [
        html.A(
            [crop(each), div("spread", reading(each | {"kind": zone.kind}), muted(each["name"]))],
            href=f"/pages/{each['page_id']}",
            className="trial",
        )
        for each in values
    ] or muted("No stored page has this template yet.")
