"""What PDFium does not tell of a PDF, read from its dictionaries by qpdf."""

import io
from contextlib import suppress
from decimal import Decimal
from functools import cached_property
from typing import Any, BinaryIO

import pikepdf

from docdb.errors import InputError
from docdb.reading.pdf.layers import Layers
from docdb.reading.pdf.pruning import prune


class Dictionaries:
    """A file that only PDFium can repair counts as an ordinary PDF."""

    def __init__(self, stream: BinaryIO, password: str | None) -> None:
        self._pdf = pikepdf.new()
        with suppress(pikepdf.PdfError, pikepdf.PasswordError):
            stream.seek(0)
            self._pdf = pikepdf.open(
                stream,
                password=password or "",
                inherit_page_attributes=False,  # which would read every page
                access_mode=pikepdf.AccessMode.stream,
            )

    @property
    def is_portfolio(self) -> bool:
        return "/Collection" in self._pdf.Root

    @property
    def is_dynamic_form(self) -> bool:
        """Whether its pages are only a notice, and its true content is XFA."""
        return self._pdf.Root.get("/NeedsRendering") is True

    @cached_property
    def has_hidden_layers(self) -> bool:
        return Layers(self._pdf).hides_any

    def unit(self, index: int) -> float:
        """How many points a unit of a page's coordinates is."""
        unit: Any = None
        with suppress(pikepdf.PdfError, IndexError):
            unit = self._pdf.pages[index].get("/UserUnit")
        return float(unit) if isinstance(unit, int | Decimal) and unit > 0 else 1.0

    def without_hidden_layers(self, index: int) -> BinaryIO:
        """A PDF of one page, from which all that its layers hide is gone."""
        stream = io.BytesIO()
        try:
            with pikepdf.new() as single:
                single.pages.append(self._pdf.pages[index])
                for key in {"/OCProperties", "/AcroForm"} & self._pdf.Root.keys():
                    single.Root[key] = single.copy_foreign(
                        self._pdf.make_indirect(self._pdf.Root[key])
                    )
                prune(single.pages[0], Layers(single))
                del single.Root["/OCProperties"]
                single.save(stream)
        except pikepdf.PdfError as error:
            raise InputError(f"Page {index + 1} of the PDF is damaged: {error}") from error
        return stream

    def close(self) -> None:
        self._pdf.close()
