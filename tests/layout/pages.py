"""Small pages for the tests, and what docdb finds on them."""

import io

from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from docdb.layout.analysis import analyse_page
from docdb.reading.files import open_file

PROSE = [
    "The harbour office keeps a record of every vessel that enters",
    "the river between the first of April and the end of October and",
    "sends a copy of that record to the county archive each winter so",
    "that anyone may learn which cargo was landed at the stone quay",
    "during the season and which master had command of the ship.",
]


def pdf_of(draw, size=(612, 792)):
    stream = io.BytesIO()
    canvas = Canvas(stream, size)
    canvas.setFont("Times-Roman", 12)
    draw(canvas)
    canvas.showPage()
    canvas.save()
    return stream.getvalue()


def write(canvas, lines=PROSE, x=72, y=700, leading=14):
    for row, line in enumerate(lines):
        canvas.drawString(x, y - row * leading, line)


def png_of(pixels, dpi=200):
    stream = io.BytesIO()
    Image.fromarray(pixels).save(stream, "PNG", dpi=(dpi, dpi), compress_level=1)
    return stream.getvalue()


def pixels_of(pdf, side=2200):
    with open_file(io.BytesIO(pdf)) as pages:
        return pages[0].grey(side).copy()


def analysed(content, **options):
    with open_file(io.BytesIO(content)) as pages:
        return analyse_page(pages[0], **options)


def texts(analysis):
    return [block.text for block in analysis.blocks if block.text]
