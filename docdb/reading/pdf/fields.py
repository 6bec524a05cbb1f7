"""The form fields of a fillable PDF's page, and the page without what is entered in them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pypdfium2.raw as raw

from docdb.box import Box
from docdb.reading.page import Page
from docdb.reading.pdf.calls import rectangle_of, text_of
from docdb.reading.pdf.file import PdfPage
from docdb.reading.words import moved

_KINDS = {
    raw.FPDF_FORMFIELD_TEXTFIELD: "text",
    raw.FPDF_FORMFIELD_COMBOBOX: "text",
    raw.FPDF_FORMFIELD_LISTBOX: "text",
    raw.FPDF_FORMFIELD_CHECKBOX: "checkbox",
    raw.FPDF_FORMFIELD_RADIOBUTTON: "checkbox",
    raw.FPDF_FORMFIELD_SIGNATURE: "signature",
}
_SHOWN_STRING = re.compile(r"\(((?:[^\\()]|\\.)*)\)\s*Tj")


@dataclass(frozen=True)
class Widget:
    """A place where a form field shows. Its box runs from 0 to 1 on the page as declared."""

    name: str
    kind: str  # text, checkbox or signature
    box: Box
    description: str
    # As stored, so 1.234 whichever way `format_script` shows it. Of a choice: the text that shows.
    # Of a checkbox: what it stands for, if it is ticked. Of a password: nothing.
    value: str
    option: str  # what a checkbox stands for
    format_script: str


def widgets(page: Page) -> Iterator[Widget]:
    """Those that show on paper. None, if the page is not a fillable PDF's."""
    if isinstance(page, PdfPage) and page.pdf.formenv:
        yield from filter(None, (_widget(page, annotation) for annotation in page.annotations()))


def bare_page(page: Page, side: int) -> np.ndarray:
    """A PDF's page in grey, without its form fields and annotations."""
    assert isinstance(page, PdfPage)
    return page.drawn(side, annotated=False)


def typed_texts(page: PdfPage) -> Iterator[tuple[str, tuple[float, ...]]]:
    """What each field or typed note shows, with its rectangle in the PDF's coordinates."""
    form = page.pdf.formenv
    for annotation in page.annotations():
        text, subtype = "", raw.FPDFAnnot_GetSubtype(annotation)
        if subtype == raw.FPDF_ANNOT_FREETEXT:
            text = text_of(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
        elif subtype == raw.FPDF_ANNOT_WIDGET and form and _kind(form, annotation) == "text":
            text = _typed_value(form, annotation)
            if text and _format_script(form, annotation):
                text = _formatted(annotation, text)
        if text:
            yield text, rectangle_of(annotation)


def _widget(page: PdfPage, annotation: Any) -> Widget | None:
    form = page.pdf.formenv
    kind = _kind(form, annotation)
    place = moved(np.array([rectangle_of(annotation)]), page.to_declared)[0] * page.unit
    box = Box(*place.tolist()).within(page.width, page.height)
    if kind is None or not box.area:
        return None
    option, value = "", _typed_value(form, annotation)
    if kind == "checkbox":
        option = text_of(raw.FPDFAnnot_GetFormFieldExportValue, form, annotation)
        value = option if raw.FPDFAnnot_IsChecked(form, annotation) else ""
    name = text_of(raw.FPDFAnnot_GetFormFieldName, form, annotation)
    description = text_of(raw.FPDFAnnot_GetFormFieldAlternateName, form, annotation)
    return Widget(name, kind, box, description, value, option, _format_script(form, annotation))


def _kind(form: Any, annotation: Any) -> str | None:
    return _KINDS.get(raw.FPDFAnnot_GetFormFieldType(form, annotation))


def _typed_value(form: Any, annotation: Any) -> str:
    options = range(raw.FPDFAnnot_GetOptionCount(form, annotation))
    if chosen := [at for at in options if raw.FPDFAnnot_IsOptionSelected(form, annotation, at)]:
        labels = (text_of(raw.FPDFAnnot_GetOptionLabel, form, annotation, at) for at in chosen)
        return ", ".join(labels)
    is_secret = raw.FPDFAnnot_GetFormFieldFlags(form, annotation) & raw.FPDF_FORMFLAG_TEXT_PASSWORD
    return "" if is_secret else text_of(raw.FPDFAnnot_GetFormFieldValue, form, annotation)


def _format_script(form: Any, annotation: Any) -> str:
    script = raw.FPDFAnnot_GetFormAdditionalActionJavaScript
    return text_of(script, form, annotation, raw.FPDF_ANNOT_AACTION_FORMAT)


def _formatted(annotation: Any, value: str) -> str:
    """A value as its appearance spells it, such as 19% for 0.19, if that is in plain letters."""
    appearance = text_of(raw.FPDFAnnot_GetAP, annotation, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL)
    strings = _SHOWN_STRING.findall(appearance)
    shown = re.sub(r"\\([()])", r"\1", "".join(strings))
    digits = re.sub(r"\D", "", value).lstrip("0")
    is_plain = shown.isprintable() and "\\" not in shown and re.search(digits[:1] or "0", shown)
    return shown if is_plain else value
