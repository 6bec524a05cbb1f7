"""The form fields of a fillable PDF's page, and the page without what is entered in them."""

import ctypes
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pypdfium2.raw as raw

from docdb.reading.page import Page, resized

_KINDS = {
    raw.FPDF_FORMFIELD_TEXTFIELD: "text",
    raw.FPDF_FORMFIELD_COMBOBOX: "text",
    raw.FPDF_FORMFIELD_LISTBOX: "text",
    raw.FPDF_FORMFIELD_CHECKBOX: "checkbox",
    raw.FPDF_FORMFIELD_RADIOBUTTON: "checkbox",
    raw.FPDF_FORMFIELD_SIGNATURE: "signature",
}
_GRID = 100_000  # PDFium maps to whole pixels only


@dataclass(frozen=True)
class Widget:
    """A place where a form field shows. Its box runs from 0 to 1 on the page as declared."""

    name: str
    kind: str  # text, checkbox or signature
    box: tuple[float, float, float, float]
    description: str
    # As stored, so 1.234 whichever way `format_script` shows it. Of a choice: the text that shows.
    # Of a checkbox: what it stands for, if it is ticked. Of a password: nothing.
    value: str
    option: str  # what a checkbox stands for
    format_script: str


def widgets(page: Page) -> Iterator[Widget]:
    """Those that show on paper. None, if the page is not a fillable PDF's."""
    if page.pdf is None or not page.pdf.formenv:
        return
    for index in range(raw.FPDFPage_GetAnnotCount(page.pdf)):
        annotation = raw.FPDFPage_GetAnnot(page.pdf, index)
        try:
            widget = _widget(page.pdf, annotation)
        finally:
            raw.FPDFPage_CloseAnnot(annotation)
        if widget:
            yield widget


def bare_page(page: Page, side: int) -> np.ndarray:
    """A PDF's page in grey, without its form fields and annotations."""
    scale = side / max(page.width, page.height)
    bitmap = page.pdf.render(scale, may_draw_forms=False, draw_annots=False, grayscale=True)
    return resized(np.array(bitmap.to_numpy()), page.size_at(side))


def _widget(page: Any, annotation: Any) -> Widget | None:
    form = page.formenv
    kind = _KINDS.get(raw.FPDFAnnot_GetFormFieldType(form, annotation))
    is_hidden = raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN
    box = _box(page, annotation)
    if kind is None or is_hidden or box[0] == box[2] or box[1] == box[3]:
        return None

    def text(function: Callable[..., int], *arguments: int) -> str:
        return _text(partial(function, form, annotation, *arguments))

    option, value = "", text(raw.FPDFAnnot_GetFormFieldValue)
    if kind == "checkbox":
        option = text(raw.FPDFAnnot_GetFormFieldExportValue)
        value = option if raw.FPDFAnnot_IsChecked(form, annotation) else ""
    elif chosen := _chosen_options(form, annotation):
        value = ", ".join(text(raw.FPDFAnnot_GetOptionLabel, index) for index in chosen)
    elif raw.FPDFAnnot_GetFormFieldFlags(form, annotation) & raw.FPDF_FORMFLAG_TEXT_PASSWORD:
        value = ""
    return Widget(
        text(raw.FPDFAnnot_GetFormFieldName),
        kind,
        box,
        text(raw.FPDFAnnot_GetFormFieldAlternateName),
        value,
        option,
        text(raw.FPDFAnnot_GetFormAdditionalActionJavaScript, raw.FPDF_ANNOT_AACTION_FORMAT),
    )


def _chosen_options(form: Any, annotation: Any) -> list[int]:
    options = range(raw.FPDFAnnot_GetOptionCount(form, annotation))
    return [index for index in options if raw.FPDFAnnot_IsOptionSelected(form, annotation, index)]


def _box(page: Any, annotation: Any) -> tuple[float, float, float, float]:
    raw.FPDFAnnot_GetRect(annotation, place := raw.FS_RECTF())
    corners = []
    for corner in (place.left, place.top), (place.right, place.bottom):
        x, y = ctypes.c_int(), ctypes.c_int()
        raw.FPDF_PageToDevice(page, 0, 0, _GRID, _GRID, 0, *corner, x, y)
        corners.append((x.value, y.value))
    x0, y0, x1, y1 = (np.sort(corners, axis=0).ravel().clip(0, _GRID) / _GRID).tolist()
    return x0, y0, x1, y1


def _text(fill: Callable[[Any, int], int]) -> str:
    length = fill(None, 0)
    buffer = (ctypes.c_ushort * (length // 2))()
    fill(buffer, length)
    return bytes(buffer).decode("utf-16-le", "replace").replace("\0", "").strip()
