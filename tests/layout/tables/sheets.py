"""Draws small tables by hand, and gives what docdb finds on a page."""

import io

from docdb.layout.analysis import analyse_page
from docdb.reading.files import open_file
from tests.layout.pages import pdf_of

XS = (72, 220, 300, 380, 460)


def put(canvas, rows, top=700, xs=XS, step=14, font="Helvetica", size=10):
    """Rows such as "Oslo|12|7": the first cell from the left, the others from the right."""
    canvas.setFont(font, size)
    for at, row in enumerate(rows):
        for column, text in enumerate(row.split("|")):
            if column:
                canvas.drawRightString(xs[column + 1] - 4, top - at * step, text)
            else:
                canvas.drawString(xs[0] + 4, top - at * step, text)


def level(canvas, *ys, left=XS[0], right=XS[-1]):
    for y in ys:
        canvas.line(left, y, right, y)


def blocks_in(file):
    with open_file(io.BytesIO(file)) as pages:
        return [block for page in pages for block in analyse_page(page).blocks]


def tables_in(file):
    return [block.table for block in blocks_in(file) if block.table]


def rows_of(table):
    return ["|".join(row) for row in table.grid()]


def found(draw):
    """The rows of each table on a page that `draw` fills."""
    return [rows_of(table) for table in tables_in(pdf_of(draw))]


def spans_of(table):
    cells = (cell for cell in table.cells if cell.row_span * cell.column_span > 1)
    return {cell.text: (cell.row_span, cell.column_span) for cell in cells}
