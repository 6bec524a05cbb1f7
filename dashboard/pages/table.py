"""One table of a document as a grid, beside its print."""

from itertools import groupby

from dash import html

from docdb.api import Database
from docdb.dashboard.ui.controls import button
from docdb.dashboard.ui.sheets import box_of, frame, page_image, ratio_of, sheet, tile
from docdb.dashboard.ui.widgets import Content, Screen, div, header, muted, notice
from docdb.dashboard.ui.wording import page_range, table_size
from docdb.dashboard.web.request import Row, link, page_link

_MOST_CELLS = 3_000  # on the screen; a download has all


def show(db: Database, table_id: int) -> Screen:
    table = db.describe_table(table_id, _MOST_CELLS)
    page = db.describe_page(db.page_ids(table["document_id"])[table["first_page"] - 1])
    viewer = page_link(page, block=table["block_ids"][0])
    downloads = [
        button(
            kind.upper(), "download", href=link("/downloads/table", table_id=table_id, kind=kind)
        )
        for kind in ("csv", "xlsx")
    ]
    top = header(
        table["caption"] or "Table",
        *downloads,
        back=button("Back to the page", "back", key="Escape", look="bare quiet", href=viewer),
    )
    is_cut = len(table["cells"]) >= _MOST_CELLS
    grid = div("stack", _grid(table["cells"]), is_cut and notice("Only a download has all rows."))
    return Screen("Table", [top, div("with-side", grid, _print(db, table, page, viewer))])


def _grid(cells: list[Row]) -> Content:
    """Block after block. A row that spans from above fill entirely has no cell of its own."""
    bodies = []
    for _, of_block in groupby(cells, lambda cell: cell["block_id"]):
        rows = {n: list(row) for n, row in groupby(of_block, lambda cell: cell["row_number"])}
        lines = [html.Tr([*map(_cell, rows.get(n, ()))]) for n in range(1, max(rows) + 1)]
        bodies.append(html.Tbody(lines))
    return div("table", html.Table(bodies, className="cells"))


def _cell(cell: Row) -> Content:
    kind = html.Th if cell["is_header"] else html.Td
    return kind(cell["text"], rowSpan=cell["row_span"], colSpan=cell["column_span"])


def _print(db: Database, table: Row, page: Row, viewer: str) -> Content:
    blocks = db.describe_blocks([page["page_id"]])
    frames = [frame(box_of(b), "chosen") for b in blocks if b["block_id"] in table["block_ids"]]
    picture = sheet(page_image(page["page_id"], "preview"), ratio_of(page), *frames)
    about = f"{page_range(table['first_page'], table['last_page'])} · {table_size(table)}"
    return tile(viewer, picture, table["name"], muted(about))
