"""What people add to a printed form: typed and handwritten values, ticks, signatures, stamps."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from reportlab.pdfgen.canvas import Canvas

from docdb.sample.forms_wording import day, value_for

Box = tuple[float, float, float, float]
Size = tuple[float, float]

TYPEWRITERS = ("Courier", "Courier-Bold", "Helvetica", "Times-Roman")
INKS = ((0.0, 0.0, 0.0), (0.05, 0.1, 0.5), (0.15, 0.15, 0.15))


@dataclass(frozen=True)
class Field:
    """A place to fill in. Its box is x0, y0, x1, y1, from 0 to 1, from the page's top left."""

    name: str
    kind: str  # text, number, date, checkbox or signature
    page_number: int
    box: Box


@dataclass(frozen=True)
class Filing:
    """A filled-in document with its truth."""

    template: str
    pdf: bytes
    fields: tuple[Field, ...]
    values: dict[str, str | bool]
    handwritten: frozenset[str] = frozenset()  # names of the fields that hold only a scrawl


class Clerk:
    """Fills in fields in one person's manner, and remembers what was entered."""

    def __init__(self, seed: int | str, handwriting: float = 0.0, stamps: float = 0.5) -> None:
        self.values: dict[str, str | bool] = {}
        self.handwritten: set[str] = set()
        self._random = Random(f"clerk {seed}")
        self._handwriting = handwriting
        self._stamps = stamps
        self._font = self._random.choice(TYPEWRITERS)
        self._ink = self._random.choice(INKS)

    def fill_page(self, canvas: Canvas, size: Size, fields: Sequence[Field]) -> None:
        canvas.setFillColorRGB(*self._ink)
        canvas.setStrokeColorRGB(*self._ink)
        canvas.setLineWidth(0.9)
        for field in fields:
            x0, y0, x1, y1 = field.box
            self._enter(
                canvas,
                field,
                (x0 * size[0], (1 - y1) * size[1], (x1 - x0) * size[0], (y1 - y0) * size[1]),
            )
        if self._random.random() < self._stamps:
            self._stamp(canvas, size)

    def filing(self, template: str, pdf: bytes, fields: Sequence[Field]) -> Filing:
        return Filing(template, pdf, tuple(fields), self.values, frozenset(self.handwritten))

    def _enter(self, canvas: Canvas, field: Field, frame: Box) -> None:
        value = self.values[field.name] = value_for(field.kind, self._random)
        if value is False:
            return
        if field.kind == "checkbox":
            self._tick(canvas, frame)
        elif field.kind == "signature":
            self._scrawl(canvas, frame)
        elif self._random.random() < self._handwriting:
            self.handwritten.add(field.name)
            self._scrawl(canvas, frame)
        else:
            self.values[field.name] = self._type(canvas, frame, str(value))

    def _type(self, canvas: Canvas, frame: Box, text: str) -> str:
        """Types as much of the text as fits, and returns that."""
        left, bottom, width, height = frame
        size = min(self._random.uniform(9.5, 11), height * 0.85)
        while text and canvas.stringWidth(text, self._font, size) > width - 4:
            text = text[:-1].rstrip(" .-")
        slack = width - 4 - canvas.stringWidth(text, self._font, size)
        canvas.setFont(self._font, size)
        x = left + 2 + self._random.uniform(0, min(slack, 12))
        canvas.drawString(x, bottom + (height - size * 0.7) / 2, text)
        return text

    def _tick(self, canvas: Canvas, frame: Box) -> None:
        left, bottom, width, height = frame
        cross = [(0.1, 0.1, 0.9, 0.9), (0.1, 0.9, 0.9, 0.1)]
        tick = [(0.1, 0.55, 0.4, 0.15), (0.4, 0.15, 1.05, 1.1)]
        for x0, y0, x1, y1 in self._random.choice([cross, tick]):
            canvas.line(
                left + x0 * width, bottom + y0 * height, left + x1 * width, bottom + y1 * height
            )

    def _scrawl(self, canvas: Canvas, frame: Box) -> None:
        left, bottom, width, height = frame
        length = min(width - 6, self._random.uniform(50, 110))
        path = canvas.beginPath()
        path.moveTo(left + 3, bottom + height / 2)
        angle, reach = 0.0, 0.3
        for step in range(int(length * 2)):
            angle += self._random.uniform(0.2, 0.7)
            if step % 12 == 0:
                reach = self._random.uniform(0.12, 0.42)
            x = left + 3 + step / 2 + 2.5 * math.cos(angle)
            path.lineTo(x, bottom + height * (0.5 + reach * math.sin(angle)))
        canvas.drawPath(path)

    def _stamp(self, canvas: Canvas, size: Size) -> None:
        random = self._random
        canvas.saveState()
        canvas.translate(size[0] * random.uniform(0.2, 0.8), size[1] * random.uniform(0.1, 0.9))
        canvas.rotate(random.uniform(-30, 30))
        colour = random.choice([(0.75, 0.1, 0.1), (0.15, 0.2, 0.7), (0.3, 0.3, 0.3)])
        canvas.setFillColorRGB(*colour, alpha=0.7)
        canvas.setStrokeColorRGB(*colour, alpha=0.7)
        canvas.setLineWidth(1.6)
        canvas.roundRect(-55, -22, 110, 44, 5)
        canvas.setFont("Helvetica-Bold", 16)
        canvas.drawCentredString(0, 1, random.choice(["RECEIVED", "APPROVED", "COPY", "PAID"]))
        canvas.setFont("Courier-Bold", 10)
        canvas.drawCentredString(0, -14, day(random))
        canvas.restoreState()


def entries_for(
    fields: Sequence[Field], sizes: Sequence[Size], seed: int, handwriting: float = 0.0
) -> Filing:
    """The entries alone, on white pages of these sizes in points, to lay over any blank form."""
    clerk, stream = Clerk(seed, handwriting), io.BytesIO()
    canvas = Canvas(stream, invariant=True)
    for number, size in enumerate(sizes, 1):
        canvas.setPageSize(size)
        clerk.fill_page(canvas, size, [field for field in fields if field.page_number == number])
        canvas.showPage()
    canvas.save()
    return clerk.filing("", stream.getvalue(), fields)
