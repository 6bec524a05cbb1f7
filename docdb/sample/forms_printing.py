"""Lays out the printed part of a generated form, from the top of each page down."""

from random import Random

from reportlab.lib.pagesizes import A4, letter
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from docdb.sample.forms_filling import Box, Field
from docdb.sample.forms_wording import LABELS, SUBJECTS, TOWNS, sentence

pdfmetrics.registerFont(TTFont("Vera", "Vera.ttf"))
pdfmetrics.registerFont(TTFont("Vera-Bold", "VeraBd.ttf"))

FONTS = (
    ("Helvetica", "Helvetica-Bold"),
    ("Times-Roman", "Times-Bold"),
    ("Vera", "Vera-Bold"),
    ("Times-Roman", "Helvetica-Bold"),
    ("Courier", "Courier-Bold"),
)


class Printer:
    """Prints one form's pages and collects their fields. Lengths are in points."""

    def __init__(self, canvas: Canvas, seed: int, fillable: bool) -> None:
        self.fields: list[Field] = []
        self._canvas, self._fillable = canvas, fillable
        self._random = random = Random(f"form {seed}")
        self.size: tuple[float, float] = random.choice([A4, letter])
        self._font, self._bold = random.choice(FONTS)
        self._type_size = random.uniform(7.5, 9.5)
        self._left = random.uniform(36, 64)
        self._width = self.size[0] - 2 * self._left
        self._code = f"{''.join(random.sample('ABCDEFGHKLMNPRSTW', 2))}-{random.randint(10, 999)}"
        self._has_bands = random.random() < 0.5
        self._page_number, self._y = 0, 0.0

    def print_page(self, number: int, title: str, edition: int) -> list[Field]:
        random = self._random
        self._page_number, self._y = number, self.size[1] - random.uniform(48, 66)
        self._canvas.setPageSize(self.size)
        self._canvas.setLineWidth(0.6)
        if number == 1:
            self._heading(title, edition)
            self._boxes()
            self._ticks()
        sections = [self._boxes, self._lines, self._ticks, self._amounts, self._prose]
        floor = random.uniform(230, 300)
        while self._y > floor:
            self._section_title()
            for section in random.sample(sections, 2):
                if self._y > 190:
                    section()
        self._signature()
        foot = f"(Rev. {edition})" if number == 1 else f"page {number}"
        self._text(self._left, 34, f"Form {self._code} {foot}")
        return [field for field in self.fields if field.page_number == number]

    def _text(self, x: float, y: float, text: str, size: float = 0, bold: bool = False) -> float:
        """Prints the text and returns where it ends."""
        font, size = self._bold if bold else self._font, size or self._type_size
        self._canvas.setFont(font, size)
        self._canvas.drawString(x, y, text)
        return float(x + self._canvas.stringWidth(text, font, size))

    def _label(self, kind: str) -> str:
        return f"{self._random.choice(SUBJECTS)} {self._random.choice(LABELS[kind])}".capitalize()

    def _field(self, label: str, kind: str, frame: Box) -> None:
        name = label.lower().replace(" ", "_")
        if any(field.name == name for field in self.fields):
            name += f"_{len(self.fields)}"
        x, y, width, height = frame
        across, down = self.size
        box = (x / across, 1 - (y + height) / down, (x + width) / across, 1 - y / down)
        self.fields.append(Field(name, kind, self._page_number, box))
        if not self._fillable or kind == "signature":
            return
        looks = {"name": name, "x": x, "y": y, "borderWidth": 0, "fillColor": None}
        if kind == "checkbox":
            self._canvas.acroForm.checkbox(size=width, **looks)
        else:
            self._canvas.acroForm.textfield(width=width, height=height, **looks)

    def _heading(self, title: str, edition: int) -> None:
        random = self._random
        office = f"{random.choice(TOWNS)} {random.choice(SUBJECTS).title()} Office"
        indent = self._left + random.choice([0, 44])
        if indent > self._left:
            for _ in range(4):
                x, y = self._left + random.uniform(8, 26), self._y + random.uniform(-14, 6)
                self._canvas.circle(x, y, random.uniform(3, 10), fill=random.random() < 0.4)
        self._text(indent, self._y, title, random.uniform(13, 16), bold=True)
        self._text(indent, self._y - 15, office, 10)
        self._text(self._left + self._width - 48, self._y, str(edition), 15, bold=True)
        self._text(self._left + self._width - 48, self._y - 15, self._code)
        self._y -= 30
        self._prose()

    def _section_title(self) -> None:
        self._y -= 18
        if self._has_bands:
            self._canvas.setFillGray(0.85)
            self._canvas.rect(self._left, self._y - 4, self._width, 15, stroke=0, fill=1)
            self._canvas.setFillGray(0)
        title = sentence(self._random, self._random.randint(2, 5))[:-1]
        self._text(self._left + 3, self._y, title, self._type_size + 1.5, bold=True)
        self._y -= 9

    def _prose(self) -> None:
        text = " ".join(sentence(self._random, 12) for _ in range(self._random.randint(2, 5)))
        for line in simpleSplit(text, self._font, self._type_size, self._width):
            self._y -= self._type_size * 1.25
            self._text(self._left, self._y, line)
        self._y -= 8

    def _boxes(self) -> None:
        for _ in range(self._random.randint(1, 2)):
            self._y -= 32
            shares = [self._random.uniform(1, 1.5) for _ in range(self._random.randint(2, 3))]
            x = self._left
            for share in shares:
                width = self._width * share / sum(shares)
                kind = self._random.choice(["text", "text", "number", "date"])
                label = self._label(kind)
                self._canvas.rect(x, self._y, width, 32)
                self._text(x + 3, self._y + 23, label, self._type_size - 1)
                self._field(label, kind, (x + 2, self._y + 2, width - 4, 17))
                x += width
        self._y -= 6

    def _lines(self) -> None:
        for _ in range(self._random.randint(2, 3)):
            self._y -= 22
            kind = self._random.choice(["text", "date"])
            label = self._label(kind)
            start = self._text(self._left, self._y, f"{label}:") + 6
            width = self._random.uniform(150, 280)
            self._canvas.line(start, self._y - 3, start + width, self._y - 3)
            self._field(label, kind, (start, self._y - 3, width, 16))
        self._y -= 10

    def _ticks(self) -> None:
        self._y -= 18
        count = self._random.randint(2, 3)
        for column in range(count):
            x, label = self._left + column * self._width / count, self._label("checkbox")
            self._canvas.rect(x, self._y - 1, 10, 10)
            self._text(x + 15, self._y + 1, label)
            self._field(label, "checkbox", (x, self._y - 1, 10, 10))
        self._y -= 10

    def _amounts(self) -> None:
        x = self._left + self._width - 100
        for row in range(1, self._random.randint(3, 5)):
            self._y -= 18
            label = self._label("number")
            self._text(self._left, self._y + 5, f"{row}  {label}. {sentence(self._random, 3)}")
            self._canvas.rect(x, self._y, 100, 18)
            self._field(label, "number", (x + 1, self._y + 1, 98, 16))
        self._y -= 8

    def _signature(self) -> None:
        self._y -= 40
        x = self._left + self._random.uniform(0, self._width - 200)
        self._canvas.line(x, self._y, x + 190, self._y)
        self._text(x, self._y - 10, "Signature")
        self._field("Signature", "signature", (x, self._y, 190, 26))
