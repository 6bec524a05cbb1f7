"""Sets text and drawings in columns, and records where each block came to lie."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

Run = tuple[str, str]  # text and its font
Draw = Callable[[Canvas, float, float], None]  # draws with its lower left corner at x, y


@dataclass(frozen=True)
class TrueBlock:
    """A block as it was set. Its box is x0, y0, x1, y1: 0 to 1 from the page's top left."""

    page_number: int
    box: tuple[float, float, float, float]
    label: str
    text: str


@dataclass(frozen=True)
class LabelledPdf:
    """A generated document and the truth about it."""

    name: str
    pdf: bytes
    blocks: tuple[TrueBlock, ...]

    def text_of(self, label: str) -> str:
        return " ".join(block.text for block in self.blocks if block.label == label)

    def save(self, folder: Path) -> Path:
        folder.mkdir(parents=True, exist_ok=True)
        (path := folder / self.name).write_bytes(self.pdf)
        return path


def as_coco(samples: Sequence[LabelledPdf]) -> dict[str, list[dict[str, object]]]:
    """The truth as `labels import` takes it, on images of one unit by one."""
    marked = [(sample.name, block) for sample in samples for block in sample.blocks]
    pages = list(dict.fromkeys((name, block.page_number) for name, block in marked))
    labels = sorted({block.label for _, block in marked})
    return {
        "images": [
            {"id": at, "file_name": name, "page_number": number, "width": 1, "height": 1}
            for at, (name, number) in enumerate(pages)
        ],
        "categories": [{"id": at, "name": label} for at, label in enumerate(labels)],
        "annotations": [
            {
                "image_id": pages.index((name, block.page_number)),
                "category_id": labels.index(block.label),
                "bbox": [*block.box[:2], block.box[2] - block.box[0], block.box[3] - block.box[1]],
            }
            for name, block in marked
        ],
    }


@dataclass(frozen=True)
class Format:
    """How a paragraph is set. Lengths are in points."""

    size: float
    align: str = "left"  # or justify, centre, right
    spacing: float = 1.2  # from baseline to baseline, in font sizes
    indent: float = 0  # of the first line; a negative one hangs
    inset: float = 0  # from both edges
    before: float = 0
    after: float = 0

    @property
    def leading(self) -> float:
        return self.size * self.spacing


@dataclass(frozen=True)
class Line:
    words: list[Run]
    left: float
    width: float
    space: float


def break_lines(runs: Sequence[Run], form: Format, width: float) -> list[Line]:
    """Fill lines of at most `width` with the words of `runs`. A line feed forces a break."""
    lines: list[Line] = []
    words: list[Run] = []
    used, space = 0.0, stringWidth(" ", runs[-1][1], form.size)

    def indent() -> float:
        return form.inset + max(0, -form.indent if lines else form.indent)

    def end_line(is_full: bool) -> None:
        slack = width - form.inset - indent() - used + space
        stretch = slack / max(1, len(words) - 1) if is_full and form.align == "justify" else 0
        stretch = min(stretch, 1.2 * form.size)
        shift = {"centre": slack / 2, "right": slack}.get(form.align, 0)
        length = used - space + stretch * (len(words) - 1)
        lines.append(Line(words, indent() + shift, length, space + stretch))

    for text, font in runs:
        for word in filter(None, text.replace("\n", " \n ").split(" ")):
            length = 0 if word == "\n" else stringWidth(word, font, form.size)
            if words and (word == "\n" or indent() + used + length > width - form.inset):
                end_line(is_full=word != "\n")
                words, used = [], 0
            if word != "\n":
                words.append((word, font))
                used += length + space
    if words:
        end_line(is_full=False)
    return lines


class Sheets:
    """The pages of a PDF, drawn on at given places. Here y runs down from the top."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.page_number = 1
        self.blocks: list[TrueBlock] = []
        self._stream = io.BytesIO()
        self.canvas = Canvas(self._stream, (width, height), invariant=True)

    def write(
        self, label: str, runs: Sequence[Run], form: Format, x: float, y: float, width: float
    ) -> float:
        """Set a paragraph with its top left corner at x, y. Returns where it ends."""
        return self._write_lines(label, break_lines(runs, form, width), form, x, y)

    def draw(self, label: str, draw: Draw, x: float, y: float, width: float, height: float) -> None:
        self.canvas.saveState()
        draw(self.canvas, x, self.height - y - height)
        self.canvas.restoreState()
        self._record(label, x, y, x + width, y + height, "")

    def rule(self, x: float, y: float, width: float) -> None:
        self.canvas.setLineWidth(0.5)
        self.canvas.line(x, self.height - y, x + width, self.height - y)

    def turn_page(self) -> None:
        self.canvas.showPage()
        self.page_number += 1

    def finish(self, name: str) -> LabelledPdf:
        self.canvas.save()
        return LabelledPdf(name, self._stream.getvalue(), tuple(self.blocks))

    def _write_lines(
        self, label: str, lines: list[Line], form: Format, x: float, y: float
    ) -> float:
        for row, line in enumerate(lines):
            text = self.canvas.beginText(
                x + line.left, self.height - y - row * form.leading - 0.8 * form.size
            )
            for font, words in _by_font(line.words):
                text.setFont(font, form.size)
                text.setWordSpace(line.space - stringWidth(" ", font, form.size))
                text.textOut(" ".join(words) + " ")
            text.setWordSpace(0)
            self.canvas.drawText(text)
        left = x + min(line.left for line in lines)
        right = x + max(line.left + line.width for line in lines)
        bottom = y + (len(lines) - 1) * form.leading + form.size
        wording = " ".join(word for line in lines for word, _ in line.words)
        self._record(label, left, y, right, bottom, wording)
        return y + len(lines) * form.leading

    def _record(self, label: str, x0: float, y0: float, x1: float, y1: float, text: str) -> None:
        box = (x0 / self.width, y0 / self.height, x1 / self.width, y1 / self.height)
        self.blocks.append(TrueBlock(self.page_number, box, label, text))


def _by_font(words: list[Run]) -> list[tuple[str, list[str]]]:
    groups: list[tuple[str, list[str]]] = []
    for word, font in words:
        if not groups or groups[-1][0] != font:
            groups.append((font, []))
        groups[-1][1].append(word)
    return groups


class Columns(Sheets):
    """Sheets on which blocks flow down the columns and on to new pages."""

    def __init__(
        self, size: tuple[float, float], margin: float, gutter: float, on_page: Callable[[], None]
    ) -> None:
        super().__init__(*size)
        self.margin, self._gutter, self._on_page = margin, gutter, on_page
        self._count, self._column = 1, 0
        self._top = self.y = 72.0
        self.bottom = self.height - 72

    @property
    def text_width(self) -> float:
        return self.width - 2 * self.margin

    @property
    def column_width(self) -> float:
        return (self.text_width - self._gutter * (self._count - 1)) / self._count

    @property
    def x(self) -> float:
        return self.margin + self._column * (self.column_width + self._gutter)

    def split(self, count: int) -> None:
        """Go on in `count` columns below what has been set."""
        self._count, self._column, self._top = count, 0, self.y

    def need(self, height: float) -> None:
        """Move to the next column unless `height` still fits in this one."""
        while self.y + height > self.bottom:
            self._column += 1
            self.y, self.bottom = self._top, self.height - 72
            if self._column == self._count:
                self.turn_page()
                self._column, self._top, self.y = 0, 72.0, 72.0
                self._on_page()

    def flow(self, label: str, runs: Sequence[Run], form: Format) -> None:
        """Set a paragraph, which may run on into the next columns."""
        lines = break_lines(runs, form, self.column_width)
        if self.y > self._top:
            self.y += form.before
        while lines:
            self.need(min(2, len(lines)) * form.leading)
            fitting = max(1, int((self.bottom - self.y) / form.leading))
            self.y = self._write_lines(label, lines[:fitting], form, self.x, self.y)
            lines = lines[fitting:]
        self.y += form.after

    def height_of(self, runs: Sequence[Run], form: Format) -> float:
        return len(break_lines(runs, form, self.column_width)) * form.leading

    def place(self, label: str, draw: Draw, width: float, height: float) -> None:
        """Set a drawing in the middle of the column."""
        self.need(height)
        self.draw(label, draw, self.x + (self.column_width - width) / 2, self.y, width, height)
        self.y += height
