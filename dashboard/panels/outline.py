"""A document's sections and tables, and the files that it can be exported as."""

from dash import html

from docdb.api import Database
from docdb.dashboard.ui.controls import button
from docdb.dashboard.ui.sheets import box_of, frame, page_sheet
from docdb.dashboard.ui.widgets import Content, classes, div, muted
from docdb.dashboard.ui.wording import shortened, table_size
from docdb.dashboard.ui.workbench import Bench
from docdb.dashboard.web.request import Row, here, link

_MOST_LISTED = 300  # sections, or tables; of more, those around the page in view
_LONGEST_TITLE = 120  # characters
_EXPORTS = {"markdown": "Markdown", "json": "JSON", "pdf": "Searchable PDF"}


def show(db: Database, page: Row, block: int | None = None) -> Bench:
    document_id = page["document_id"]
    sections = _around(db.describe_sections(document_id), page)
    tables = _around(db.tables(document_id), page)
    downloads = [
        button(text, "download", href=link("/downloads/export", document_id=document_id, kind=kind))
        for kind, text in _EXPORTS.items()
    ]
    content = div(
        "padded",
        html.H2("Sections"),
        html.Div([_section(each, block) for each in sections] or muted("No heading was found.")),
        html.H2("Tables"),
        html.Div([_table(each) for each in tables] or muted("No table was found.")),
        div("controls", *downloads),
    )
    blocks = db.describe_blocks([page["page_id"]]) if block else []
    headings = [frame(box_of(each), "chosen") for each in blocks if each["block_id"] == block]
    return Bench([page_sheet(page, *headings)], [content])


def _around(rows: list[Row], page: Row) -> list[Row]:
    place = sum(each["first_page"] < page["page_number"] for each in rows)
    return rows[max(place - _MOST_LISTED // 2, 0) :][:_MOST_LISTED]


def _section(section: Row, chosen: int | None) -> Content:
    return html.A(
        [html.Span(shortened(section["title"], _LONGEST_TITLE)), muted(section["first_page"])],
        href=here(page=section["first_page"], block=section["section_id"]),
        className=classes("branch section", chosen=section["section_id"] == chosen),
        style={"--depth": str(section["level"] - 1)},
    )


def _table(table: Row) -> Content:
    return html.A(
        [
            html.Span(shortened(table["caption"] or table_size(table), _LONGEST_TITLE)),
            muted(table["first_page"]),
        ],
        href=f"/tables/{table['table_id']}",
        className="branch section",
        style={"--depth": "0"},
    )
