"""The facts about documents that people have imported from spreadsheets."""

from dash import html

from docdb.api import Database
from docdb.dashboard.commands.findings import import_properties, remove_property
from docdb.dashboard.pages.mining.shared import findings_tabs
from docdb.dashboard.ui.controls import button
from docdb.dashboard.ui.inputs import removal
from docdb.dashboard.ui.widgets import Content, Screen, empty, header, muted, table
from docdb.dashboard.ui.wording import shortened
from docdb.dashboard.web.request import Row, link

_LONGEST_SAMPLE = 80  # characters


def show(db: Database, collection: str | None = None) -> Screen:
    action = import_properties.at(collection=collection)
    adding = button("Import properties", "upload", look="primary", upload=action)
    top = header("Findings", adding, findings_tabs("Properties"))
    if rows := [_row(each) for each in db.imported_properties()]:
        content = table(
            ("Property", "Kind", "Documents", "Values", "Commonest", ""), rows, "properties"
        )
    else:
        advice = (
            "Drop a CSV or XLSX file here. Its first column names the documents, and each other "
            "column becomes a property to compare them by."
        )
        content = empty("values", "No properties yet", advice)
    return Screen("Properties", [top, content])


def _row(each: Row) -> list[Content]:
    name, sample = each["property"], shortened(", ".join(each["values"]), _LONGEST_SAMPLE)
    loss = f"{name} goes from all documents, with the findings that it grouped."
    return [
        html.A(name, href=link("/findings", by=name)),
        each["kind"],
        f"{each['documents']:,}",
        f"{each['value_count']:,}",
        muted(sample),
        removal("property", remove_property.at(name=name), loss, look="bare quiet"),
    ]
