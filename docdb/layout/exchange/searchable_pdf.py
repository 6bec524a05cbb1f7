"""A document as a PDF whose scanned words can be searched and copied: they lie on it, unseen."""

import io
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pikepdf

from docdb.box import Box
from docdb.children import heartbeat
from docdb.db.connection import Connection
from docdb.layout.exchange.invisible_font import InvisibleFont
from docdb.layout.exchange.structure import Structure
from docdb.layout.geometry import centres_in
from docdb.layout.lines import find_lines
from docdb.layout.pieces import in_rows
from docdb.layout.storing import load_words
from docdb.originals import open_document
from docdb.reading.files import open_file
from docdb.reading.page import Page
from docdb.reading.pdf.file import PdfPage
from docdb.reading.pdf.writing import as_pdf
from docdb.reading.pose import Pose
from docdb.reading.words import ASCENT, SIDEWAYS, Words, moved

_READ_FROM_PIXELS = ("ocr", "template")
_RENDERED_SIDE = 3000  # pixels, for a page that has none of its own: about 260 dpi


class _Picture(Page):
    """A page as its pixels alone."""

    def __init__(self, page: Page) -> None:
        super().__init__(page.number, page.width, page.height)
        self._page = page

    @property
    def native_side(self) -> int:
        return self._page.native_side or _RENDERED_SIDE

    def _decode(self, side: int, in_colour: bool) -> np.ndarray:
        return self._page.colour(side) if in_colour else self._page.grey(side)


def as_searchable_pdf(conn: Connection, document: Structure) -> bytes:
    """Its pages stand upright, and its sections are its bookmarks."""
    with open_document(conn, document["document_id"]) as originals:
        copy = as_pdf(
            (_without_poor_text(originals[page["page_number"] - 1], page), page["rotation"])
            for page in document["pages"]
        )
    stream = io.BytesIO()
    with open_file(io.BytesIO(copy)) as shown, pikepdf.open(io.BytesIO(copy)) as pdf:
        font = InvisibleFont(pdf)
        for at, page in enumerate(document["pages"]):
            if page["text_source"] not in ("pdf", None):
                words = _in_reading_order(load_words(conn, page["page_id"]), page, document)
                _lay_words(words, page, shown[at], pdf.pages[at], font)
            heartbeat()
        font.complete()
        _add_bookmarks(pdf, document["sections"])
        pdf.docinfo["/Title"] = document["title"] or document["name"]
        pdf.save(stream, deterministic_id=True)
    return stream.getvalue()


def _without_poor_text(original: Page, page: dict[str, Any]) -> Page:
    """Where a PDF's own text was passed over for the pixels, it must not be found beside ours."""
    if page["text_source"] in _READ_FROM_PIXELS and original.pdf is not None:
        return _Picture(original) if original.pdf.get_textpage().count_chars() else original
    return original


def _in_reading_order(words: Words, page: dict[str, Any], document: Structure) -> Words:
    """Block by block and row by row, as a viewer copies them: words read late are stored last."""
    order: list[int] = []
    is_left = np.ones(len(words), bool)
    for block in (each for each in document["blocks"] if each["page_id"] == page["page_id"]):
        box = Box(*(block[edge] for edge in Box._fields)).scaled(page["width"], page["height"])
        is_own = is_left & centres_in(words.boxes, box)
        places, rows = np.flatnonzero(is_own).tolist(), in_rows(find_lines(words.where(is_own)))
        order += [places[at] for row in rows for line in row for at in line.words]
        is_left &= ~is_own
    order += np.flatnonzero(is_left).tolist()
    texts = [words.texts[at] for at in order]
    return Words.of(texts, words.numbers[order], words.confidences[order])


def _lay_words(
    words: Words, page: dict[str, Any], shown: Page, target: pikepdf.Page, font: InvisibleFont
) -> None:
    """Write those of a page's words that its PDF lacks."""
    assert isinstance(shown, PdfPage)
    words = _as_scanned(words, page)
    to_points = np.vstack([shown.to_declared * page["width"] / shown.width * shown.unit, (0, 0, 1)])
    to_pdf = np.linalg.inv(to_points)[:2]
    text_page = shown.pdf.get_textpage()
    is_new = [not text_page.get_text_bounded(*box).strip() for box in moved(words.boxes, to_pdf)]
    name = target.add_resource(font.dictionary, pikepdf.Name.Font)
    matrix = " ".join(f"{value:.5f}" for value in to_pdf.T.flat)
    shows = "\n".join(_shown_words(words.where(np.array(is_new, bool)), font))
    target.contents_add(b"q\n", prepend=True)
    target.contents_add(f"\nQ q {matrix} cm BT 3 Tr {name} 1 Tf\n{shows}\nET Q".encode())


def _as_scanned(words: Words, page: dict[str, Any]) -> Words:
    """Where they lay before the page was straightened. Each stays level: Poppler splits others."""
    boxes = moved(words.boxes, Pose(skew=-page["skew"]).matrix(page["width"], page["height"]))
    return replace(words, boxes=boxes, baselines=words.baselines + boxes[:, 1] - words.boxes[:, 1])


def _shown_words(words: Words, font: InvisibleFont) -> Iterator[str]:
    """The operators that stretch each word over its box, where y runs down the page."""
    for text, (x0, y0, x1, y1, baseline, size, style) in zip(
        words.texts, words.numbers, strict=True
    ):
        if not text:
            continue
        if unicodedata.bidirectional(text[0]) in ("R", "AL"):
            text = text[::-1]  # a PDF has the order in which letters are seen
        length = font.advance * len(text)
        if int(style) & SIDEWAYS:
            matrix = 0, (y0 - y1) / length, (x0 - x1) / ASCENT, 0, x1, y1
        else:
            matrix = (x1 - x0) / length, 0, 0, -size, x0, baseline
        yield f"{' '.join(f'{value:.2f}' for value in matrix)} Tm <{font.encode(f'{text} ')}> Tj"


def _add_bookmarks(pdf: pikepdf.Pdf, sections: list[dict[str, Any]]) -> None:
    with pdf.open_outline() as outline:
        children = {None: outline.root}
        for section in sections:
            item = pikepdf.OutlineItem(section["title"], section["first_page"] - 1)
            children[section["parent_id"]].append(item)
            children[section["section_id"]] = item.children
