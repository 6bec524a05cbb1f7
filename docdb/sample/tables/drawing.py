"""Lays a table's contents out in a style, and draws it."""

from dataclasses import dataclass
from itertools import accumulate
from random import Random

from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from docdb.box import Box
from docdb.sample.tables.contents import Contents, TrueCell

RULINGS = (
    "grid",  # every border
    "boxes",  # the same, drawn as a rectangle a cell
    "open grid",  # without its sides
    "columns",  # upright rules, and level ones around the header only
    "rows",  # a level rule under every row
    "book",  # three level rules, and short ones under headers that span
    "header",  # one rule under the header
    "stripes",
    "tiles",  # shaded cells with white between them
    "none",
)
FONTS = {"Helvetica": "Helvetica-Bold", "Times-Roman": "Times-Bold", "Courier": "Courier-Bold"}


@dataclass(frozen=True)
class Style:
    """Padding is in font sizes, and `anchor` is where text stands in a row: 0 top to 1 bottom."""

    ruling: str = "grid"
    font: str = "Helvetica"
    size: float = 9
    padding: tuple[float, float] = (0.6, 0.25)
    anchor: float = 0.0
    centres_numbers: bool = False
    has_bold_header: bool = True
    header_grey: float = 1.0  # of its shading; under a half, the letters are white
    has_leaders: bool = False
    is_stretched: bool = False  # to the width of the text

    @classmethod
    def drawn(cls, random: Random) -> "Style":
        ruling = random.choice(RULINGS)
        is_walled = ruling in ("grid", "boxes", "open grid", "columns", "tiles")
        return cls(
            ruling,
            font=random.choices(list(FONTS), [5, 5, 1])[0],
            size=random.choice([8, 9, 10, 11]),
            padding=(random.uniform(0.3 if is_walled else 0.6, 1.1), random.uniform(0.05, 0.5)),
            anchor=random.choice([0, 0, 0.5, 1]),
            centres_numbers=random.random() < 0.3,
            has_bold_header=random.random() < 0.7,
            header_grey=random.choice([1, 1, 1, 0.8, 0.25] if ruling != "tiles" else [0.6, 0.25]),
            has_leaders=ruling in ("book", "columns", "header") and random.random() < 0.25,
            is_stretched=random.random() < 0.5,
        )


class SetTable:
    """A table whose lines are broken and whose rows and columns are measured, in points."""

    def __init__(self, contents: Contents, style: Style, room: float) -> None:
        self.contents, self.style = contents, style
        self._across, self._down = (each * style.size for each in style.padding)
        self._leading = 1.15 * style.size
        self._xs = [0, *accumulate(self._widths(room))]
        self._lines = {cell: self._broken(cell) for cell in contents.cells}
        self.heights = [self._leading + 2 * self._down] * contents.row_count
        for cell in sorted(contents.cells, key=lambda cell: cell.row_span):
            has = sum(self.heights[cell.row : cell.row + cell.row_span])
            needs = len(self._lines[cell]) * self._leading + 2 * self._down
            self.heights[cell.row + cell.row_span - 1] += max(0, needs - has)
        self.width, self.height = self._xs[-1], sum(self.heights)

    def draw(self, canvas: Canvas, x: float, top: float, rows: list[int] | None = None) -> None:
        """Draw it, or some of its rows, with its top left corner at a place on the canvas."""
        rows = rows or list(range(self.contents.row_count))
        tops = dict(
            zip(rows, accumulate((self.heights[at] for at in rows), initial=0), strict=False)
        )
        taken = {
            (row, column)
            for cell in self.contents.cells
            for row in range(cell.row, cell.row + cell.row_span)
            for column in range(cell.column, cell.column + cell.column_span)
        }
        empty = [
            TrueCell(row, column, 1, 1, "")
            for row in rows
            for column in range(len(self._xs) - 1)
            if (row, column) not in taken
        ]
        boxes = {}
        for cell in sorted(cell for cell in self.contents.cells + empty if cell.row in tops):
            upper = top - tops[cell.row]
            lower = upper - sum(self.heights[cell.row : cell.row + cell.row_span])
            left, right = self._xs[cell.column], self._xs[cell.column + cell.column_span]
            boxes[cell] = Box(x + left, lower, x + right, upper)
        canvas.saveState()
        canvas.setLineWidth(0.5)
        for cell, box in boxes.items():
            self._shade(canvas, cell, box)
        for cell, box in boxes.items():
            self._rule(canvas, cell, box, cell.row == rows[0], cell.row + cell.row_span > rows[-1])
            self._write(canvas, cell, box)
        canvas.restoreState()

    def _font(self, cell: TrueCell) -> str:
        is_header = cell.row < self.contents.header_rows and self.style.has_bold_header
        is_bold = is_header or cell.row in self.contents.sections
        return FONTS[self.style.font] if is_bold else self.style.font

    def _widths(self, room: float) -> list[float]:
        """Each column gets its longest word or number, and a share of the rest by its need."""
        least, most = ([0.0] * len(self.contents.is_numeric) for _ in range(2))
        for cell in self.contents.cells:
            is_body = cell.row >= self.contents.header_rows
            is_whole = is_body and self.contents.is_numeric[cell.column]
            words = [cell.text] if is_whole else cell.text.split()
            longest, whole = (
                max(stringWidth(text, self._font(cell), self.style.size) for text in texts)
                / cell.column_span
                + 2.02 * self._across
                for texts in (words, [cell.text])
            )
            for at in range(cell.column, cell.column + cell.column_span):
                least[at] = max(least[at], longest)
                most[at] = max(most[at], whole if is_body else longest)
        if sum(most) <= room:
            return [each * (room / sum(most) if self.style.is_stretched else 1) for each in most]
        share = max(0, room - sum(least)) / max(1, sum(most) - sum(least))
        return [low + share * (high - low) for low, high in zip(least, most, strict=True)]

    def _broken(self, cell: TrueCell) -> list[str]:
        width = self._xs[cell.column + cell.column_span] - self._xs[cell.column] - 2 * self._across
        return simpleSplit(cell.text, self._font(cell), self.style.size, width)

    def _grey(self, cell: TrueCell) -> float:
        if cell.row < self.contents.header_rows:
            return self.style.header_grey
        is_striped = self.style.ruling == "stripes" and cell.row % 2
        return 0.88 if is_striped or self.style.ruling == "tiles" else 1

    def _shade(self, canvas: Canvas, cell: TrueCell, box: Box) -> None:
        if (grey := self._grey(cell)) < 1:
            box = box.grown(-0.6, -0.6) if self.style.ruling == "tiles" else box
            canvas.setFillGray(grey)
            canvas.rect(box.x0, box.y0, box.width, box.height, stroke=0, fill=1)

    def _rule(self, canvas: Canvas, cell: TrueCell, box: Box, is_top: bool, is_last: bool) -> None:
        ruling, header = self.style.ruling, self.contents.header_rows
        if ruling == "boxes":
            canvas.rect(box.x0, box.y0, box.width, box.height)
            return
        is_framed = ruling in ("grid", "open grid", "columns", "rows", "book")
        ends_header = cell.row + cell.row_span == header and (is_framed or ruling == "header")
        if is_top and is_framed:
            canvas.line(box.x0, box.y1, box.x1, box.y1)
        if ruling in ("grid", "open grid", "rows") or ends_header or (is_last and is_framed):
            canvas.line(box.x0, box.y0, box.x1, box.y0)
        elif cell.column_span > 1 and is_framed:
            inset = self._across / 2 if ruling == "book" else 0
            canvas.line(box.x0 + inset, box.y0, box.x1 - inset, box.y0)
        if ruling == "grid" or (cell.column and ruling in ("open grid", "columns")):
            canvas.line(box.x0, box.y0, box.x0, box.y1)
        if ruling == "grid":
            canvas.line(box.x1, box.y0, box.x1, box.y1)

    def _write(self, canvas: Canvas, cell: TrueCell, box: Box) -> None:
        style, lines = self.style, self._lines.get(cell, [])
        is_header, font = cell.row < self.contents.header_rows, self._font(cell)
        anchor = 1 if is_header and style.ruling != "grid" else style.anchor
        spare = box.height - 2 * self._down - len(lines) * self._leading
        y = box.y1 - self._down - anchor * spare - 0.85 * style.size
        canvas.setFont(font, style.size)
        canvas.setFillGray(self._grey(cell) < 0.5)
        for line in lines:
            if not self.contents.is_numeric[cell.column]:
                canvas.drawString(box.x0 + self._across, y, line)
            elif style.centres_numbers or cell.column_span > 1:
                canvas.drawCentredString(box.x_centre, y, line)
            else:
                canvas.drawRightString(box.x1 - self._across, y, line)
            y -= self._leading
        is_label = lines and not (cell.column or is_header or cell.row in self.contents.sections)
        if style.has_leaders and is_label and self.contents.is_numeric[1]:
            spare = box.width - 2 * self._across - stringWidth(lines[-1], font, style.size)
            dots = "." * int(spare / stringWidth(".", font, style.size))
            canvas.drawRightString(box.x1 - self._across, y + self._leading, dots * (len(dots) > 4))
