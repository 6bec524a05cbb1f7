"""A console under the read-only login, with the schema and the cookbook beside it."""

import time
from decimal import Decimal

import dash_ag_grid
from dash import html

from docdb.api import Database
from docdb.dashboard.ui.controls import button
from docdb.dashboard.ui.inputs import form, text_area
from docdb.dashboard.ui.widgets import Content, Screen, card, div, empty, header, muted, notice
from docdb.dashboard.ui.wording import counted, shortened
from docdb.dashboard.web.request import Row, link
from docdb.db.formats import as_text
from docdb.db.rows import Rows
from docdb.errors import DocdbError, InputError

_MOST_ROWS = 1_000
_SECONDS = 30
_LONGEST_CELL = 400  # characters
_LINKED = {"document_id": "/documents/", "page_id": "/pages/", "rule_id": "/rules/"}


def show(db: Database, query: str = "") -> Screen:
    try:
        result = _result(db, query)
    except DocdbError as error:
        return Screen("SQL", [header("SQL"), empty("sql", "The console is off", str(error))])
    top = header("SQL", note=f"Read-only, for at most {_SECONDS} s and {_MOST_ROWS:,} rows")
    side = div("stack", _cookbook(db), card("Schema", *map(_view, db.describe_schema())))
    return Screen("SQL", [top, div("with-side", div("stack", _editor(query), result), side)])


def _result(db: Database, query: str) -> Content:
    """Raises if there is no read-only login."""
    started = time.perf_counter()
    try:
        rows = db.reader_sql(query or "SELECT", seconds=_SECONDS, most_rows=_MOST_ROWS + 1)
    except InputError as error:
        return notice(str(error), "bad")
    if not query:
        return empty("sql", "Ask anything", "Write a query, or start from one in the cookbook.")
    count = (
        f"The first {_MOST_ROWS:,} rows" if len(rows) > _MOST_ROWS else counted(len(rows), "row")
    )
    took = muted(f"{count}, in {(time.perf_counter() - started) * 1000:,.0f} ms")
    export = button("CSV", "download", href=link("/downloads/query.csv", query=query))
    return div("stack", div("spread", took, export), _grid(rows))


def _editor(query: str) -> Content:
    sample = "SELECT label, count(*) FROM blocks GROUP BY label"
    text = text_area("query", query, placeholder=sample, minRows=6, maxRows=16, spellCheck=False)
    hint = muted([html.Kbd("Ctrl"), " ", html.Kbd("↵")])
    run = div("controls end", hint, button("Run", "play", look="primary", submits=""))
    return form("/sql", text, run, look="editor")


def _grid(rows: Rows) -> Content:
    """Columns go by number: the grid would read a dot in a name as a path."""
    cells = [
        {f"c{n}": shortened(_written(value), _LONGEST_CELL) for n, value in enumerate(row.values())}
        for row in rows[:_MOST_ROWS]
    ]
    return dash_ag_grid.AgGrid(
        columnDefs=[_column(f"c{n}", name, rows) for n, name in enumerate(rows.columns)],
        rowData=cells,
        dashGridOptions={"enableCellTextSelection": True, "animateRows": False},
        className="grid",
        style={"height": f"min(62vh, {3.6 + 2.125 * max(len(cells), 2)}rem)"},
    )


def _written(value: object) -> str:
    return f"{value:.6g}" if isinstance(value, float) and abs(value) < 1 else as_text(value)


def _column(field: str, name: str, rows: Rows) -> Row:
    values = [row[name] for row in rows if row[name] is not None]
    longest = max(len(_written(value)) for value in [name, *values])
    column = {"field": field, "headerName": name, "tooltipField": field, "sortable": False}
    column |= {"minWidth": min(8 * longest + 36, 560), "flex": min(longest, 60)}
    if values and type(values[0]) in (int, float, Decimal):
        column["type"] = "rightAligned"
    if name in _LINKED:
        column |= {"cellRenderer": "IdLink", "cellRendererParams": {"path": _LINKED[name]}}
    return column


def _cookbook(db: Database) -> Content:
    recipes = [
        html.A(title, href=link("/sql", query=sql), className="line recipe")
        for title, sql in db.cookbook().items()
    ]
    return card("Cookbook", *recipes)


def _view(view: Row) -> Content:
    sample = link("/sql", query=f"SELECT * FROM {view['identifier']} LIMIT 100")
    columns = [
        html.Div(
            each["name"], title=each["comment"], className="column", **{"data-name": each["type"]}
        )
        for each in view["columns"] or ()
    ]
    about = html.P([muted(view["comment"]), " ", html.A("Show rows", href=sample)])
    return html.Details([html.Summary(view["identifier"]), about, *columns])
