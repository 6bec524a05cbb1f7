"""Figures, tables and formulas for generated papers. Each is a drawing and its size."""

from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from docdb.sample.papers_style import Family
from docdb.sample.prose import Writer
from docdb.sample.typesetting import Draw

_GREEK = "βδθλπφψω"


class Display(NamedTuple):
    draw: Draw
    width: float
    height: float


def figure(random: Random, room: float) -> Display:
    """One or two panels: plots, diagrams or pictures."""
    width = room * random.uniform(0.65, 1)
    height = min(random.uniform(0.4, 0.7) * width, 170)
    panel = random.choice([_plot, _plot, _diagram, _picture])
    count = random.choice([1, 2]) if width > 220 else 1
    panel_width = (width - 14 * (count - 1)) / count

    def draw(canvas: Canvas, x: float, y: float) -> None:
        canvas.translate(x, y)
        canvas.setFont("Helvetica", 7)
        for _ in range(count):
            panel(canvas, random, panel_width, height)
            canvas.translate(panel_width + 14, 0)

    return Display(draw, width, height)


def _plot(canvas: Canvas, random: Random, width: float, height: float) -> None:
    left, low = 18, 20
    canvas.rect(left, low, width - left, height - low)
    for step in range(4):
        canvas.drawRightString(left - 3, low + step * (height - low) / 4, f"{step / 4:.2f}")
        canvas.drawCentredString(left + step * (width - left) / 4, low - 9, str(step * 10))
    canvas.drawCentredString((left + width) / 2, 1, Writer(random).phrase())
    for _ in range(random.randint(1, 3)):
        canvas.setStrokeColorRGB(random.random() * 0.7, 0.2, random.random() * 0.7)
        heights = sorted(random.uniform(low, height) for _ in range(12))
        points = list(zip(np.linspace(left, width, 12), heights, strict=True))
        canvas.lines([(*points[step], *points[step + 1]) for step in range(11)])


def _diagram(canvas: Canvas, random: Random, width: float, height: float) -> None:
    side, tall = width / 3.6, height / 3
    corners = [(0, 0), ((width - side) / 2, height - tall), (width - side, 0)]
    for x, y in corners:
        canvas.roundRect(x, y, side, tall, 4)
        canvas.drawCentredString(x + side / 2, y + tall / 2 - 2, Writer(random).noun()[:7])
    for x in (side / 2, width - side / 2):
        canvas.line(x, tall, width / 2, height - tall)


def _picture(canvas: Canvas, random: Random, width: float, height: float) -> None:
    blobs = np.random.default_rng(random.getrandbits(32)).integers(20, 190, (6, 8), np.uint8)
    picture = Image.fromarray(blobs).resize((64, 48), Image.Resampling.BICUBIC)
    canvas.drawImage(ImageReader(picture), 0, 0, width, height)


def table(random: Random, room: float, family: Family, size: float, rules: str) -> Display:
    """A head row over names and numbers; `rules` is open, grid or none."""
    writer, cell, pitch = Writer(random), 5.6 * size, 1.45 * size
    columns = max(2, min(random.randint(3, 7), int(room / cell)))
    rows = [[writer.noun()[:7].title() for _ in range(columns)]] + [
        [writer.noun()[:7], *(f"{random.uniform(0, 99):.2f}" for _ in range(columns - 1))]
        for _ in range(random.randint(3, 7))
    ]
    width, height = columns * cell, len(rows) * pitch

    def draw(canvas: Canvas, x: float, y: float) -> None:
        canvas.translate(x, y)
        canvas.setLineWidth(0.5)
        for row, texts in enumerate(rows):
            canvas.setFont(family.plain if row else family.bold, size)
            for column, text in enumerate(texts):
                canvas.drawString(column * cell + 4, height - (row + 0.72) * pitch, text)
        if rules == "grid":
            xs, ys = np.linspace(0, width, columns + 1), np.linspace(0, height, len(rows) + 1)
            canvas.grid(list(xs), list(ys))
        elif rules == "open":
            canvas.lines([(0, level, width, level) for level in (0, height - pitch, height)])

    return Display(draw, width, height)


def formula(random: Random, room: float, size: float, number: int | None) -> Display:
    """A displayed equation, perhaps with a fraction, and its number at the right edge."""
    pieces = [(random.choice("fgxyLP"), "Times-Italic"), (" = ", "Symbol")]
    for _ in range(random.randint(1, 4 if room > 200 else 2)):
        pieces += [
            (random.choice(_GREEK + "∑∫"), "Symbol"),
            (random.choice([" log ", " exp", "", "", ""]), "Times-Roman"),
            (f"({random.choice('xtuk')})", "Times-Italic"),
            (random.choice([" + ", " ≤ ", " ± "]), "Symbol"),
        ]
    has_fraction = random.random() < 0.5
    height = size * (2.3 if has_fraction else 1.1)
    length = sum(stringWidth(text, font, size) for text, font in pieces) + 2 * size
    width = (room + length) / 2 if number else length

    def draw(canvas: Canvas, x: float, y: float) -> None:
        baseline = y + height / 2 - 0.27 * size
        text = canvas.beginText(x, baseline)
        for piece, font in pieces:
            text.setFont(font, size)
            text.textOut(piece)
        canvas.drawText(text)
        end = x + length - 2 * size
        canvas.setFont("Times-Italic", size)
        canvas.drawString(end, baseline + has_fraction * 0.65 * size, "2 n")
        if has_fraction:
            canvas.setLineWidth(0.4)
            canvas.line(end, y + height / 2, end + 1.6 * size, y + height / 2)
            canvas.drawString(end, baseline - 0.7 * size, "k t")
        if number:
            canvas.setFont("Times-Roman", size)
            canvas.drawRightString(x + width, baseline, f"({number})")

    return Display(draw, width, height)
