"""Writes pages of any file as a PDF."""

import io
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager

import numpy as np
import pikepdf
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image

from docdb.children import heartbeat
from docdb.reading.page import Page
from docdb.reading.pdf.content import PdfContent
from docdb.reading.pdf.fields import widgets
from docdb.reading.pdf.file import PdfFile, PdfPage
from docdb.reading.pdf.invisible_font import InvisibleFont
from docdb.reading.pdf.pruning import pruned
from docdb.reading.pdf.text_layer import lay_words
from docdb.reading.pose import Pose

_JPEG_QUALITY = 90
_RENDERED_SIDE = 3000  # pixels, for a page that has none of its own: about 260 dpi


class Picture(Page):
    """A page as its pixels alone."""

    def __init__(self, page: Page) -> None:
        super().__init__(page.number, page.width, page.height)
        self._page = page

    @property
    def native_side(self) -> int:
        return self._page.native_side or _RENDERED_SIDE

    def _decode(self, side: int, in_colour: bool) -> np.ndarray:
        return self._page.colour(side) if in_colour else self._page.grey(side)


def as_pdf(pages: Iterable[tuple[Page, int]]) -> bytes:
    """Each page comes with the clockwise turn that makes it upright.

    A PDF's pages are copied, without hidden layers and without anything of its other pages.
    One that conceals something is drawn instead: only so is all that lies under a box gone.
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
    with ExitStack() as stack:
        if isinstance(page, PdfPage) and page.dictionaries.has_hidden_layers:
            # A copy would forget that they are hidden.
            single = PdfFile(page.dictionaries.without_hidden_layers(page.index), None)
            shown = stack.enter_context(closing(single)).page(1)  # which draws its fields
            shown.number, page = page.number, shown
        if not isinstance(page, PdfPage):
            yield stack.enter_context(pdfium.PdfDocument(_pictured(page))), 0
        elif (content := PdfContent(page)).conceals:
            yield stack.enter_context(pdfium.PdfDocument(_redrawn(page, content))), 0
        else:
            yield page.pdf.pdf, page.index


def _redrawn(page: PdfPage, content: PdfContent) -> bytes:
    """A PDF of a page's pixels, on which the words that show can still be found."""
    pose, stream = Pose(content.rotation), io.BytesIO()
    to_upright = np.vstack([pose.matrix(page.width, page.height), (0, 0, 1)])
    to_pdf = np.array([[1, 0, 0], [0, -1, page.height]]) @ np.linalg.inv(to_upright)
    with pikepdf.open(io.BytesIO(_pictured(Picture(page)))) as pdf:
        font = InvisibleFont(pdf)
        lay_words(pdf.pages[0], content.words(pose), to_pdf, font)
        font.complete()
        pdf.save(stream)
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
