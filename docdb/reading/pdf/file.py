"""The pages of a PDF, drawn by PDFium. It is not thread-safe: use one thread a process."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, BinaryIO

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from docdb.errors import InputError
from docdb.reading.formats import NeedsPassword
from docdb.reading.page import Page, check_pixels, resized
from docdb.reading.pdf import calls
from docdb.reading.pdf.dictionaries import Dictionaries
from docdb.reading.pdf.objects import Objects
from docdb.reading.pose import Pose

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
        self.dictionaries = Dictionaries(stream, password)

    def page(self, number: int) -> "PdfPage":
        with _damage_reported(number):
            return PdfPage(number, self._document[number - 1], self.dictionaries)

    def enclosed_files(self) -> Iterator[tuple[str, bytes]]:
        """The name and the bytes of each file that is attached to it."""
        for index in range(self._document.count_attachments()):
            attachment = self._document.get_attachment(index)
            try:
                yield attachment.get_name(), bytes(attachment.get_data())
            except pdfium.PdfiumError as error:
                raise InputError(f"A file within the PDF is damaged: {error}") from error

    def close(self) -> None:
        self._document.close()
        self.dictionaries.close()


class PdfPage(Page):
    """`index` counts from 0 in its own PDF, which may be one of a portfolio's."""

    def __init__(self, number: int, page: pdfium.PdfPage, dictionaries: Dictionaries) -> None:
        self.pdf, self.index, self.dictionaries = page, number - 1, dictionaries
        self.unit = dictionaries.unit(self.index)  # points; PDFium takes it to be 1
        super().__init__(number, *(self.unit * side for side in page.get_size()))

    @cached_property
    def to_declared(self) -> np.ndarray:
        """The 2 x 3 map from the PDF's coordinates to the declared page's, in its own unit."""
        left, bottom, right, top = self.pdf.get_bbox()
        turn = Pose(self.pdf.get_rotation()).matrix(right - left, top - bottom)
        return turn @ np.array([[1, 0, -left], [0, -1, top], [0, 0, 1]])

    def annotations(self) -> Iterator[Any]:
        """Those that a viewer shows, each valid until the next is asked for."""
        for index in range(raw.FPDFPage_GetAnnotCount(self.pdf)):
            annotation = raw.FPDFPage_GetAnnot(self.pdf, index)
            try:
                if not raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN:
                    yield annotation
            finally:
                raw.FPDFPage_CloseAnnot(annotation)

    @cached_property
    def native_side(self) -> int | None:
        page_area = self.width * self.height
        if sum(area for _, _, area in self._images) < _SCAN_COVER * page_area:
            return None
        large = [each for each in self._images if each[2] > _LEAST_SCAN_PART * page_area]
        density = max(width * height / area for width, height, area in large or self._images)
        return max(1, round(density**0.5 * max(self.width, self.height)))

    @cached_property
    def objects(self) -> Objects:
        return Objects.on(self.pdf)

    @cached_property
    def _images(self) -> list[tuple[int, int, float]]:
        """Each image's width and height in pixels, and the square points that it covers."""
        objects = self.objects
        is_image = objects.kinds == raw.FPDF_PAGEOBJ_IMAGE
        images = [objects.addresses[is_image].tolist()]
        a, b, c, d, _, _ = calls.matrices(calls.object_matrix, images).T
        zooms = np.linalg.det(objects.matrices[objects.forms[is_image]])
        areas = (np.abs((a * d - b * c) * zooms) * self.unit**2).tolist()
        sizes = calls.filled(calls.image_size, images, 2, np.uint32).astype(int).tolist()
        return [(*size, area) for size, area in zip(sizes, areas, strict=True) if area]

    def drawn(self, side: int, in_colour: bool = False, annotated: bool = True) -> np.ndarray:
        """The page drawn afresh, at `size_at(side)`; with its fields and notes, if `annotated`."""
        check_pixels(self.number, *self.size_at(side))
        for width, height, _ in self._images:
            check_pixels(self.number, width, height)
        with _damage_reported(self.number):
            bitmap = self.pdf.render(
                scale=self.unit * (side - 0.01) / max(self.width, self.height),  # it rounds up
                grayscale=not in_colour,
                rev_byteorder=in_colour,
                may_draw_forms=annotated,
                draw_annots=annotated,
            )
        return resized(np.array(bitmap.to_numpy()), self.size_at(side))

    def _decode(self, side: int, in_colour: bool) -> np.ndarray:
        return self.drawn(side, in_colour)


@contextmanager
def _damage_reported(number: int) -> Iterator[None]:
    try:
        yield
    except pdfium.PdfiumError as error:
        raise InputError(f"Page {number} of the PDF is damaged: {error}") from error
