"""A collection's values, or its line items, as one table that is sorted by any column."""

from typing import Literal

from dash import html

from docdb.api import Database
from docdb.api.browsing.values import ValueFilter, ValueOrder
from docdb.dashboard.commands.fields import learn_preset, learn_spreadsheet
from docdb.dashboard.ui.controls import button, pager, sorter, tabs
from docdb.dashboard.ui.inputs import chooser, filter_by
from docdb.dashboard.ui.widgets import (
    Content,
    Screen,
    aria,
    badge,
    clipped,
    div,
    empty,
    header,
    muted,
    notice,
    table,
)
from docdb.dashboard.ui.wording import counted, shortened
from docdb.dashboard.web.request import Row, here, link, page_link, parameters

Tab = Literal["values", "items"]

_SCREENFUL = 25
_COLUMNS = 12  # at a time
_LONGEST_CELL = 60  # characters
_TABS = {"values": "Values", "items": "Line items"}
_WORDS = {"true": "yes", "false": "no"}
_OF_ONE_TABLE = dict.fromkeys(("order", "offset", "from_column"))


def show(
    db: Database,
    collection: str | None = None,
    template: str | None = None,
    tab: Tab = "values",
    order: str = "",
    offset: int = 0,
    from_column: int = 0,
) -> Screen:
    """`order` is `up:` or `down:` and a column's name."""
    collections = db.collections()
    if not collections:
        advice = "Add documents, and then teach docdb the values that you want from them."
        return Screen("Values", [header("Values"), empty("values", "No documents yet", advice)])
    collection = collection or db.collection_with_values() or collections[0]
    parameters()["collection"] = collection
    wanted = ValueFilter(collection, template)
    fields = db.value_columns(wanted)
    of_rows = [field for field in fields if field["kind"] == "rows"]
    columns = _item_columns(of_rows) if tab == "items" else fields
    direction, _, name = order.partition(":")
    by = next((each for each in columns if each["name"] == name), None)
    sorting = ValueOrder(name, by["kind"], direction == "down") if by else ValueOrder()
    if tab == "items":
        field_ids = [field_id for field in of_rows for field_id in field["field_ids"]]
        listing = db.browse_line_items(wanted, sorting, field_ids, offset, _SCREENFUL)
    else:
        listing = db.browse_values(
            wanted, sorting, by["field_ids"] if by else [], offset, _SCREENFUL
        )
    top = _header(wanted, tab, bool(fields), listing.total)
    filters = div(
        "filters",
        chooser("collection", collections, collection, to="/values"),
        filter_by("template", db.template_names().values()),
        bool(of_rows) and tabs("tab", _TABS, tab, **_OF_ONE_TABLE),
        _more_columns(from_column, len(columns)),
    )
    is_learning = db.is_under_way("teach_fields", collection)
    if not fields:
        return Screen(
            "Values", [top, filters, _learning() if is_learning else _nothing(collection)]
        )
    lag = is_learning and notice("Fields are being learnt, so values may still change.", "plain")
    content = _table(listing.rows, columns[from_column:][:_COLUMNS], order)
    if not listing.rows:
        scope = f"{collection} with the template {template}" if template else collection
        content = empty("search", "No rows here", f"There is nothing more to list in {scope}.")
    return Screen("Values", [top, filters, lag or None, content, pager(listing, _SCREENFUL)])


def _header(wanted: ValueFilter, tab: Tab, has_fields: bool, total: int | None) -> Content:
    exports = [
        button(
            kind.upper(),
            "download",
            href=link("/downloads/values", **vars(wanted), tab=tab, kind=kind),
        )
        for kind in ("csv", "xlsx")
    ]
    defined = link("/values/fields", collection=wanted.collection)
    teaching = link("/values/teach", collection=wanted.collection)
    return header(
        "Values",
        *((*exports, button("Fields and assertions", "check", href=defined)) if has_fields else ()),
        button(
            "Learn from a spreadsheet",
            "upload",
            upload=learn_spreadsheet.at(collection=wanted.collection),
        ),
        button("Teach a field", "add", look="primary changes", href=teaching),
        note=counted(total, "row") if total else "",
    )


def _learning() -> Content:
    return empty("values", "Learning the fields", "The values appear here. You need not wait.")


def _nothing(collection: str) -> Content:
    advice = (
        "Teach a field by clicking its value on a few documents, or drop a spreadsheet with the "
        "values of some twenty. Its first column names the documents."
    )
    preset = button("These are invoices", action=learn_preset.at(collection=collection))
    return empty("values", f"{collection} has no fields yet", advice, preset)


def _item_columns(fields: list[Row]) -> list[Row]:
    kinds = {name: kind for field in fields for name, kind, _ in field["columns"]}
    return [{"name": name, "kind": kind, "field_ids": [name]} for name, kind in kinds.items()]


def _more_columns(first: int, count: int) -> Content:
    if count <= _COLUMNS:
        return None
    end = min(first + _COLUMNS, count)
    before = here(from_column=max(first - _COLUMNS, 0) or None) if first else None
    return div(
        "pager columns-pager",
        muted(f"Columns {first + 1}\N{EN DASH}{end} of {count}"),
        button("Earlier columns", "previous", look="bare", href=before),
        button(
            "Later columns",
            "next",
            look="bare",
            href=here(from_column=end) if end < count else None,
        ),
    )


def _table(rows: list[Row], columns: list[Row], order: str) -> Content:
    def aligned(column: Row, content: Content) -> Content:
        return div("figure", content) if column["kind"] in ("number", "rows") else content

    def heading(name: str) -> Content:
        return sorter(name, order, f"up:{name}", f"down:{name}")

    headings = ["Document", *(aligned(each, heading(each["name"])) for each in columns)]
    lines = [
        [_document(row), *(aligned(each, _cell(row["cells"], each)) for each in columns)]
        for row in rows
    ]
    return table(headings, lines, "values")


def _document(row: Row) -> Content:
    page = f", page {row['page_number']}" if row["page_number"] > 1 else ""
    address = page_link(row, tab="fields", field=row.get("field_id"))
    whole = row["name"] + page
    name = html.A(clipped(whole), href=address, className="row-link", **aria(label=whole))
    return [name, " ", badge("to review", "doubt")] if row.get("is_in_doubt") else name


def _cell(cells: Row, column: Row) -> Content:
    found = [cells[str(key)] for key in column["field_ids"] if str(key) in cells]
    for wanted in ("corrected", "read"):
        for status, value in found:
            if status == wanted and value is not None:
                is_flag = column["kind"] in ("checkbox", "signature")
                return _WORDS[value] if is_flag else shortened(value, _LONGEST_CELL)
    return (
        badge("to review", "doubt") if any(status == "unreadable" for status, _ in found) else None
    )
