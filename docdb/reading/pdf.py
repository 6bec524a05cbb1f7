"""The pages of a PDF, drawn by PDFium. It is not thread-safe: use one thread a process."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from ctypes import c_uint
from functools import cached_property, partial
from typing import Any, BinaryIO

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from docdb.errors import InputError
from docdb.reading.formats import NeedsPassword
from docdb.reading.page import Page, check_pixels

_SCAN_COVER = 0.5  # the share of a page that images must cover for it to count as a scan
_LEAST_SCAN_PART = 0.05  # the share of a page below which an image is a logo, however fine

# It warns of XFA in every tax form, though such forms hold their fields in plain PDF too.
logging.getLogger("pypdfium2").setLevel(logging.ERROR)


class PdfFile:
    """An open PDF."""

    def __init__(self, stream: BinaryIO, password: str | None) -> None:
        try:
            self._document = pdfium.PdfDocument(stream, password=password)
        except pdfium.PdfiumError as error:
            if error.err_code != raw.FPDF_ERR_PASSWORD:
                raise InputError(f"The PDF is damaged: {error}") from error
            problem = "does not open with that password" if password else "needs a password"
            raise NeedsPassword(
                f"The PDF {problem}: give the right one with --password."
            ) from error
        self._document.init_forms()  # or filled-in fields are not drawn
        self.page_count = len(self._document)

    def page(self, number: int) -> Page:
        with _damage_reported(number):
            return PdfPage(number, self._document[number - 1])

    def close(self) -> None:
        self._document.close()


class PdfPage(Page):
    def __init__(self, number: int, page: pdfium.PdfPage) -> None:
        super().__init__(number, *page.get_size())
        self.pdf = page

    @cached_property
    def native_side(self) -> int | None:
        page_area = self.width * self.height
        if sum(area for _, _, area in self._images) < _SCAN_COVER * page_area:
            return None
        large = [each for each in self._images if each[2] > _LEAST_SCAN_PART * page_area]
        density = max(width * height / area for width, height, area in large or self._images)
        return max(1, round(density**0.5 * max(self.width, self.height)))

    @cached_property
    def _images(self) -> list[tuple[int, int, float]]:
        count = raw.FPDFPage_CountObjects(self.pdf)
        page = self.pdf.raw
        return list(_images_among((raw.FPDFPage_GetObject(page, i) for i in range(count)), 1.0))

    def _decode(self, side: int, in_colour: bool) -> np.ndarray:
        check_pixels(self.number, *self.size_at(side))
        for width, height, _ in self._images:
            check_pixels(self.number, width, height)
        with _damage_reported(self.number):
            bitmap = self.pdf.render(
                scale=(side - 0.01) / max(self.width, self.height),  # it rounds up
                grayscale=not in_colour,
                rev_byteorder=in_colour,
            )
        return np.array(bitmap.to_numpy())


def _images_among(objects: Iterable[Any], scale: float) -> Iterator[tuple[int, int, float]]:
    """Each image's width and height in pixels, and the square points that it covers.

    By PDFium's raw calls, because pypdfium2's wrappers would cost more than drawing the page.
    """
    for each in objects:
        kind = raw.FPDFPageObj_GetType(each)
        if kind not in (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM):
            continue
        raw.FPDFPageObj_GetMatrix(each, matrix := raw.FS_MATRIX())
        area = scale * abs(matrix.a * matrix.d - matrix.b * matrix.c)
        if kind == raw.FPDF_PAGEOBJ_FORM:
            parts = map(
                partial(raw.FPDFFormObj_GetObject, each), range(raw.FPDFFormObj_CountObjects(each))
            )
            yield from _images_among(parts, area)
        elif area and raw.FPDFImageObj_GetImagePixelSize(
            each, width := c_uint(), height := c_uint()
        ):
            yield width.value, height.value, area


@contextmanager
def _damage_reported(number: int) -> Iterator[None]:
    try:
        yield
    except pdfium.PdfiumError as error:
        raise InputError(f"Page {number} of the PDF is damaged: {error}") from error
