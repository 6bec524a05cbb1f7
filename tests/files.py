"""Small generated files for tests of reading and ingestion."""

import io
import os
import time

from PIL import Image, ImageDraw, ImageFont
from reportlab.pdfgen.canvas import Canvas


def pdf_bytes(text="A short note", pages=1, **options):
    """A born-digital PDF whose every page names `text` and its own number."""
    stream = io.BytesIO()
    canvas = Canvas(stream, invariant=True, **options)
    for number in range(1, pages + 1):
        for line in range(6):
            canvas.drawString(72, 700 - 14 * line, f"{text} has sheet {number} and line {line}.")
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def picture(text="Harbour records", size=(850, 1100)):
    """A grey page with `text` near its top and a black square in its top left corner."""
    image = Image.new("L", size, 255)
    draw = ImageDraw.Draw(image)
    draw.rectangle((20, 20, 120, 120), fill=0)
    for line in range(4):
        draw.text((100, 200 + 50 * line), text, font=ImageFont.load_default(34), fill=0)
    return image


def image_bytes(image, image_format, **options):
    stream = io.BytesIO()
    image.save(stream, image_format, **options)
    return stream.getvalue()


def tiff_bytes(pages, **options):
    first, *others = (picture(f"Sheet {number}").convert("1") for number in range(pages))
    options = {"compression": "group4", "dpi": (100, 100)} | options
    return image_bytes(first, "TIFF", save_all=True, append_images=others, **options)


def write(path, data, age=3600):
    """A file that was last changed `age` seconds ago."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    os.utime(path, (time.time() - age,) * 2)
    return path
