"""A collection's own fields, and the assertions that check their values."""

from dash import html

from docdb.api import Database
from docdb.dashboard.commands.fields import learn_preset, remove_learnt_field, rename_learnt_field
from docdb.dashboard.panels.assertions import assertions
from docdb.dashboard.ui.controls import back_to, button
from docdb.dashboard.ui.inputs import form_dialog, removal, text_input
from docdb.dashboard.ui.widgets import Content, Screen, badge, card, div, header, muted
from docdb.dashboard.ui.wording import FIELD_KINDS
from docdb.dashboard.web.request import Row, link


def show(db: Database, collection: str) -> Screen:
    fields = db.learnt_fields(collection)
    teaching = link("/values/teach", collection=collection)
    top = header(
        "Fields and assertions",
        button("Add the fields of invoices", action=learn_preset.at(collection=collection)),
        button("Teach a field", "add", look="primary changes", href=teaching),
        note=f"of {collection}",
        back=back_to("/values"),
    )
    nothing = html.P(muted("It has none of its own. A form's fields stand with its template."))
    listed = card("Fields", *([_field(collection, each) for each in fields] or [nothing]))
    stated = card("Assertions", *assertions(db, collection=collection), look="wide")
    return Screen("Fields and assertions", [top, div("cards from-top", listed, stated)])


def _field(collection: str, field: Row) -> Content:
    name, columns = field["field"], field["columns"]
    renaming = rename_learnt_field.at(collection=collection, field=name)
    new_name = text_input("name", name, label="Name", required=True)
    removing = remove_learnt_field.at(collection=collection, field=name)
    loss = f"{name} goes, with its values and their corrections."
    kind = muted(", ".join(columns) if columns else FIELD_KINDS[field["kind"]])
    return div(
        "spread listed",
        div("about", html.Strong(name, title=name), kind),
        div(
            "controls unbroken",
            field["waiting"] > 0 and badge(f"{field['waiting']:,} to review", "doubt"),
            button("Rename", "edit", look="bare quiet", opens=renaming),
            form_dialog(renaming, f"Rename {name}", renaming, "Rename", new_name),
            removal("field", removing, loss, look="bare quiet"),
        ),
    )
