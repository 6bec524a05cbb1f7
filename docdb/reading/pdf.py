"""The pages of a PDF, drawn by PDFium. It is not thread-safe: use one thread a process."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import BinaryIO

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from docdb.errors import InputError
from docdb.reading.formats import NeedsPassword
from docdb.reading.page import Page, check_pixels

_SCAN_COVER = 0.5  # the share of a page that images must cover for it to count as a scan
_MOST_SCAN_OBJECTS = 5000  # listed before a page counts as born digital; OCR layers have fewer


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
        if raw.FPDFPage_CountObjects(self.pdf) > _MOST_SCAN_OBJECTS:
            return None
        covered, density = 0.0, 0.0
        for image, area in self._images():
            width, height = image.get_px_size()
            check_pixels(self.number, width, height)
            covered += area
            if area > 0.05 * self.width * self.height:  # logos are often finer than the scan
                density = max(density, (width * height / area) ** 0.5)
        if covered < _SCAN_COVER * self.width * self.height or not density:
            return None
        return max(1, round(density * max(self.width, self.height)))

    def _images(self) -> Iterator[tuple[pdfium.PdfImage, float]]:
        """Each image with the area that it covers, in square points."""
        for image in self.pdf.get_objects([raw.FPDF_PAGEOBJ_IMAGE], max_depth=4):
            area, part = 1.0, image
            while part is not None:
                a, b, c, d, _, _ = part.get_matrix().get()
                area *= abs(a * d - b * c)
                part = part.container
            yield image, area

    def _decode(self, side: int, in_colour: bool) -> np.ndarray:
        width, height = self.size_at(side)
        check_pixels(self.number, width, height)
        with _damage_reported(self.number):
            bitmap = self.pdf.render(
                scale=(side - 0.01) / max(self.width, self.height),  # it rounds up
                grayscale=not in_colour,
                rev_byteorder=in_colour,
            )
        return np.array(bitmap.to_numpy())


@contextmanager
def _damage_reported(number: int) -> Iterator[None]:
    try:
        yield
    except pdfium.PdfiumError as error:
        raise InputError(f"Page {number} of the PDF is damaged: {error}") from error
