"""Pages of a report: tables among text, and lists, contents and charts that look like tables."""

import io
from dataclasses import dataclass
from random import Random

from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from docdb.sample.prose import Writer
from docdb.sample.tables.contents import Contents, make_contents
from docdb.sample.tables.drawing import FONTS, SetTable, Style

_WIDTH, _HEIGHT, _MARGIN, _GUTTER = 595, 842, 60, 20
_SIZE, _LEADING = 10, 12.5


@dataclass(frozen=True)
class Report:
    pdf: bytes
    tables: list[Contents]
    styles: list[Style]


def make_report(seed: int, style: Style | None = None) -> Report:
    """A page of one column or two, with tables in one style or each in its own."""
    random = Random(f"report {seed}")
    pages = _Pages(random)
    count = random.choice([1, 1, 1, 2])
    width = (_WIDTH - 2 * _MARGIN - (count - 1) * _GUTTER) / count
    for column in range(count):
        pages.start_column(_MARGIN + column * (width + _GUTTER), width)
        others = [pages.items, pages.chart, pages.contents, *[pages.paragraph] * 2]
        random.shuffle(others)
        while pages.y > _MARGIN + 130:
            if random.random() < 0.45 or not pages.tables:
                pages.table(style or Style.drawn(random))
            (others.pop() if others else pages.paragraph)()
    return pages.finish()


def make_long_table(contents: Contents, style: Style, repeats_header: bool) -> Report:
    """One table that runs over as many pages as it needs, between two paragraphs."""
    pages = _Pages(Random("long table"))
    pages.paragraph()
    pages.long_table(SetTable(contents, style, _WIDTH - 2 * _MARGIN), repeats_header)
    pages.paragraph()
    return pages.finish()


class _Pages:
    """Sets one thing under another. What does not fit above the bottom margin is left out."""

    def __init__(self, random: Random) -> None:
        self._random, self._writer, self._bytes = random, Writer(random), io.BytesIO()
        self._canvas = Canvas(self._bytes, (_WIDTH, _HEIGHT), invariant=True)
        self._font, self._title = random.choice(list(FONTS)[:2]), self._writer.heading(2)
        self.tables: list[SetTable] = []
        self._start_page()

    def start_column(self, x: float, width: float) -> None:
        self._x, self._width, self.y = x, width, _HEIGHT - _MARGIN - 10.0

    def finish(self) -> Report:
        self._canvas.save()
        contents, styles = [t.contents for t in self.tables], [t.style for t in self.tables]
        return Report(self._bytes.getvalue(), contents, styles)

    def paragraph(self) -> None:
        self._text(self._writer.sentences(2, 5))
        self.y -= _LEADING

    def items(self) -> None:
        """A list with hanging numbers or bullets."""
        form = self._random.choice(["{}.", "({})", "\u2022", "[{}]"])
        for number in range(1, self._random.randint(4, 7)):
            if self.y > _MARGIN + _LEADING:
                self._canvas.setFont(self._font, _SIZE)
                self._canvas.drawString(self._x, self.y - _SIZE, form.format(number))
                self._text(self._random.choice([self._writer.sentence, self._writer.heading])(), 30)
        self.y -= _LEADING

    def contents(self) -> None:
        """Titles with their page numbers."""
        self._text("Contents", font=FONTS[self._font])
        for number, page in enumerate(sorted(self._random.sample(range(1, 90), 5)), 1):
            self._canvas.setFont(self._font, _SIZE)
            self._canvas.drawString(self._x, self.y - _SIZE, str(number))
            self._canvas.drawRightString(self._x + self._width, self.y - _SIZE, str(page))
            self._text(self._writer.heading(), 24)
        self.y -= _LEADING

    def chart(self) -> None:
        """Bars with their values, on a grid with numbers along both axes."""
        canvas, count = self._canvas, self._random.randint(3, 7)
        if self.y < _MARGIN + 150:
            return self.paragraph()
        left, bottom, step = self._x + 25, self.y - 105, (self._width - 50) / count
        xs, ys = (
            [left + step * at for at in range(count + 1)],
            [bottom + 20 * at for at in range(6)],
        )
        canvas.setFont(self._font, 8)
        canvas.grid(xs if self._random.random() < 0.5 else xs[::count], ys)
        for at, y in enumerate(ys):
            canvas.drawRightString(left - 4, y - 3, str(20 * at))
            canvas.drawString(xs[-1] + 4, y - 3, f"{5 * at}%")
        grey = self._random.choice([0.3, 0.8])
        for at, x in enumerate(xs[:-1]):
            height = self._random.randint(10, 88)
            canvas.setFillGray(grey)
            canvas.rect(x + step / 4, bottom, step / 2, height, fill=1)
            canvas.setFillGray(0)
            canvas.drawCentredString(x + step / 2, bottom + height + 3, str(height))
            canvas.drawCentredString(x + step / 2, bottom - 10, str(2001 + at))
        self.y = bottom - 18
        self._text(f"Figure {count}: {self._writer.heading(2)}")
        self.y -= _LEADING
        return None

    def table(self, style: Style) -> None:
        """With a caption, a heading or neither, and perhaps with its source under it."""
        random = self._random
        table = SetTable(make_contents(random, int(self._width / 55), 14), style, self._width)
        if table.width > self._width + 1 or table.height > self.y - _MARGIN - 4 * _LEADING:
            return
        number = len(self.tables) + 1
        lead = random.choice([f"Table {number}. ", f"Table {number}: ", f"Exhibit {number}. ", ""])
        if lead or random.random() < 0.5:
            self._text(lead + self._writer.heading(2), font=FONTS[self._font])
            self.y -= random.uniform(3, 10)
        table.draw(
            self._canvas, self._x + random.choice([0, self._width - table.width]) / 2, self.y
        )
        self.tables.append(table)
        self.y -= table.height + 3
        if random.random() < 0.4:
            self._text(f"Source: {self._writer.sentence()}", size=8)
        self.y -= 1.5 * _LEADING

    def long_table(self, table: SetTable, repeats_header: bool) -> None:
        header = list(range(table.contents.header_rows))
        rows = header.copy()
        for row in range(len(header), table.contents.row_count):
            if sum(table.heights[at] for at in [*rows, row]) > self.y - _MARGIN:
                table.draw(self._canvas, self._x, self.y, rows)
                self._canvas.showPage()
                self._start_page()
                rows = header.copy() if repeats_header else []
            rows.append(row)
        table.draw(self._canvas, self._x, self.y, rows)
        self.y -= sum(table.heights[at] for at in rows) + 1.5 * _LEADING
        self.tables.append(table)

    def _start_page(self) -> None:
        canvas, top = self._canvas, _HEIGHT - _MARGIN + 10
        canvas.setLineWidth(0.5)
        canvas.setFont(self._font, 8)
        canvas.drawString(_MARGIN, top + 4, self._title)
        canvas.drawCentredString(_WIDTH / 2, _MARGIN - 32, str(canvas.getPageNumber()))
        if self._random.random() < 0.5:
            canvas.lines([(_MARGIN, y, _WIDTH - _MARGIN, y) for y in (top, _MARGIN - 20)])
        self.start_column(_MARGIN, _WIDTH - 2 * _MARGIN)

    def _text(self, text: str, indent: float = 0, font: str = "", size: float = _SIZE) -> None:
        self._canvas.setFont(font or self._font, size)
        for line in simpleSplit(text, font or self._font, size, self._width - indent):
            if self.y > _MARGIN:
                self._canvas.drawString(self._x + indent, self.y - size, line)
                self.y -= _LEADING * size / _SIZE
