"""What a PDF declares of a page's structure: the bookmarks that point to it, and its tags."""

import ctypes
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from docdb.box import Box
from docdb.reading.pdf.calls import text_of
from docdb.reading.pdf.file import PdfPage

HEADING_TAGS = {"H": 1} | {f"H{level}": level for level in range(1, 7)}
_KEPT_TAGS = {*HEADING_TAGS, "Title", "LI", "TOCI", "Code"}
_DEVICE_SIDE = 10_000  # PDFium maps places to whole pixels


class Bookmark(NamedTuple):
    title: str
    level: int  # from 1
    top: float | None  # of the place that it shows, from 0 to 1 on the upright page


class Tagged(NamedTuple):
    """A run of text in a heading, title, list item, contents entry or code."""

    tag: str  # PDF's standard name, such as H2 or LI
    box: Box  # 0 to 1 on the upright page


_bookmarks: WeakKeyDictionary[pdfium.PdfDocument, dict[int | None, list[Any]]] = WeakKeyDictionary()


@dataclass(frozen=True)
class PdfStructure:
    """That of one page, which stands upright after a clockwise turn by `rotation` degrees."""

    page: PdfPage
    rotation: int

    def bookmarks(self) -> list[Bookmark]:
        document = self.page.pdf.pdf
        if document not in _bookmarks:
            _bookmarks[document] = _bookmarks_by_page(document)
        return [
            Bookmark(title, level, self._upright(*place)[1] if place else None)
            for title, level, place in _bookmarks[document].get(self.page.index, [])
        ]

    def tagged(self) -> list[Tagged]:
        tags, page = _tags_by_content(self.page.pdf), self.page.pdf.raw
        found, edges = [], [ctypes.c_float() for _ in range(4)]
        for index in range(raw.FPDFPage_CountObjects(page) if tags else 0):
            each = raw.FPDFPage_GetObject(page, index)
            tag = tags.get(raw.FPDFPageObj_GetMarkedContentID(each))
            if tag and raw.FPDFPageObj_GetBounds(each, *edges):
                left, bottom, right, top = (edge.value for edge in edges)
                xs, ys = zip(self._upright(left, top), self._upright(right, bottom), strict=True)
                found.append(Tagged(tag, Box(min(xs), min(ys), max(xs), max(ys))))
        return found

    def _upright(self, x: float, y: float) -> tuple[float, float]:
        across, down = ctypes.c_int(), ctypes.c_int()
        device = (0, 0, _DEVICE_SIDE, _DEVICE_SIDE, self.rotation // 90)
        raw.FPDF_PageToDevice(self.page.pdf, *device, x, y, across, down)
        return across.value / _DEVICE_SIDE, down.value / _DEVICE_SIDE


def _bookmarks_by_page(document: pdfium.PdfDocument) -> dict[int | None, list[Any]]:
    """By the index of their page: the title, the level, and the place shown if there is one."""
    found = defaultdict(list)
    for bookmark in document.get_toc():
        if target := bookmark.get_dest():
            view, numbers = target.get_view()
            place = numbers[:2] if view == raw.PDFDEST_VIEW_XYZ and len(numbers) > 1 else None
            title = text_of(raw.FPDFBookmark_GetTitle, bookmark)
            found[target.get_index()].append((title, bookmark.level + 1, place))
    return found


def _tags_by_content(page: pdfium.PdfPage) -> dict[int, str]:
    """For the ids of marked content, the innermost tag around each that says what a block is."""
    if not (tree := raw.FPDF_StructTree_GetForPage(page)):
        return {}
    try:
        count = raw.FPDF_StructTree_CountChildren(tree)
        roots = filter(None, (raw.FPDF_StructTree_GetChildAtIndex(tree, at) for at in range(count)))
        return {content: tag for root in roots for content, tag in _contents(root, "")}
    finally:
        raw.FPDF_StructTree_Close(tree)


def _contents(element: Any, outer_tag: str) -> Iterator[tuple[int, str]]:
    """PDFium resolves custom tags, and gives only this page's elements, to a limited depth."""
    own_tag = text_of(raw.FPDF_StructElement_GetType, element)
    if own_tag in ("Table", "Figure"):
        return
    tag = own_tag if own_tag in _KEPT_TAGS and outer_tag != "TOCI" else outer_tag
    for at in range(raw.FPDF_StructElement_CountChildren(element)):
        if child := raw.FPDF_StructElement_GetChildAtIndex(element, at):
            yield from _contents(child, tag)
        elif tag and (content := raw.FPDF_StructElement_GetChildMarkedContentID(element, at)) >= 0:
            yield content, tag
