"""Writes pages of any file as a PDF."""

import io
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image

from docdb.children import heartbeat
from docdb.reading.page import Page
from docdb.reading.pdf.fields import widgets
from docdb.reading.pdf.file import PdfFile, PdfPage
from docdb.reading.pdf.pruning import pruned

_JPEG_QUALITY = 90


def as_pdf(pages: Iterable[tuple[Page, int]]) -> bytes:
    """Each page comes with the clockwise turn that makes it upright.

    A PDF's pages are copied, without hidden layers and without anything of its other pages.
    """
    stream = io.BytesIO()
    with pdfium.PdfDocument.new() as written:
        for page, turn in pages:
            with _source(page) as (document, index):
                written.import_pages(document, [index])
            copy = written[len(written) - 1]
            if any(widgets(page)):  # a copy has no form, without which viewers may not show them
                raw.FPDFPage_Flatten(copy, raw.FLAT_NORMALDISPLAY)
            copy.set_rotation((copy.get_rotation() + turn) % 360)
            heartbeat()
        written.save(stream)
    return pruned(stream)


@contextmanager
def _source(page: Page) -> Iterator[tuple[pdfium.PdfDocument, int]]:
    """A PDF that holds the page as it shows, and its index there."""
    if not isinstance(page, PdfPage):
        with pdfium.PdfDocument(_pictured(page)) as picture:
            yield picture, 0
    elif page.dictionaries.has_hidden_layers:  # a copy would forget that they are hidden
        with closing(PdfFile(page.dictionaries.without_hidden_layers(page.index), None)) as single:
            shown = single.page(1)  # loading it draws the fields that have no appearance yet
            yield shown.pdf.pdf, 0
    else:
        yield page.pdf.pdf, page.index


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
