"""Writes pages of any file as a PDF."""

import io
from collections.abc import Iterable

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image

from docdb.children import heartbeat
from docdb.reading.page import Page
from docdb.reading.pdf_fields import widgets

_JPEG_QUALITY = 90


def as_pdf(pages: Iterable[tuple[Page, int]]) -> bytes:
    """Each page comes with the clockwise turn that makes it upright. A PDF's pages are copied."""
    stream = io.BytesIO()
    with pdfium.PdfDocument.new() as written:
        for page, turn in pages:
            if page.pdf is None:
                with pdfium.PdfDocument(_pictured(page)) as picture:
                    written.import_pages(picture)
            else:
                written.import_pages(page.pdf.pdf, [page.number - 1])
            copy = written[len(written) - 1]
            if any(widgets(page)):  # a copy has no form, without which viewers may not show them
                raw.FPDFPage_Flatten(copy, raw.FLAT_NORMALDISPLAY)
            copy.set_rotation((copy.get_rotation() + turn) % 360)
            heartbeat()
        written.save(stream)
    return stream.getvalue()


def _pictured(page: Page) -> bytes:
    """A PDF of an image's own pixels. Black and white stays exact, by fax compression."""
    assert page.native_side
    pixels = page.colour(page.native_side)
    image = Image.fromarray(pixels)
    options = {"quality": _JPEG_QUALITY}
    if (pixels[..., 1:] == pixels[..., :1]).all():
        image = image.convert("L")
        if np.isin(pixels[..., 0], (0, 255)).all():
            image, options = image.convert("1"), {}
    stream = io.BytesIO()
    image.save(stream, "PDF", resolution=72 * image.width / page.width, **options)
    return stream.getvalue()
