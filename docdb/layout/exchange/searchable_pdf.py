"""A document as a PDF whose scanned words can be searched and copied: they lie on it, unseen."""

import io
from dataclasses import replace
from typing import Any

import numpy as np
import pikepdf

from docdb.box import Box
from docdb.children import heartbeat
from docdb.db.connection import Connection
from docdb.layout.exchange.structure import Structure
from docdb.layout.geometry import centres_in
from docdb.layout.lines import find_lines
from docdb.layout.pieces import in_rows
from docdb.layout.storing import load_words
from docdb.originals import open_document
from docdb.reading.files import open_file
from docdb.reading.page import Page
from docdb.reading.pdf.file import PdfPage
from docdb.reading.pdf.invisible_font import InvisibleFont
from docdb.reading.pdf.text_layer import lay_words
from docdb.reading.pdf.writing import Picture, as_pdf
from docdb.reading.pose import Pose
from docdb.reading.words import Words, moved

_READ_FROM_PIXELS = ("ocr", "template")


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
                _add_missing_words(words, page, shown[at], pdf.pages[at], font)
            heartbeat()
        font.complete()
        _add_bookmarks(pdf, document["sections"])
        pdf.docinfo["/Title"] = document["title"] or document["name"]
        pdf.save(stream, deterministic_id=True)
    return stream.getvalue()


def _without_poor_text(original: Page, page: dict[str, Any]) -> Page:
    """Where a PDF's own text was passed over for the pixels, it must not be found beside ours."""
    if page["text_source"] in _READ_FROM_PIXELS and original.pdf is not None:
        return Picture(original) if original.pdf.get_textpage().count_chars() else original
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


def _add_missing_words(
    words: Words, page: dict[str, Any], shown: Page, target: pikepdf.Page, font: InvisibleFont
) -> None:
    """Write those of a page's words that its PDF lacks."""
    assert isinstance(shown, PdfPage)
    words = _as_scanned(words, page)
    to_points = np.vstack([shown.to_declared * page["width"] / shown.width * shown.unit, (0, 0, 1)])
    to_pdf = np.linalg.inv(to_points)[:2]
    text_page = shown.pdf.get_textpage()
    is_new = [not text_page.get_text_bounded(*box).strip() for box in moved(words.boxes, to_pdf)]
    lay_words(target, words.where(np.array(is_new, bool)), to_pdf, font)


def _as_scanned(words: Words, page: dict[str, Any]) -> Words:
    """Where they lay before the page was straightened. Each stays level: Poppler splits others."""
    boxes = moved(words.boxes, Pose(skew=-page["skew"]).matrix(page["width"], page["height"]))
    return replace(words, boxes=boxes, baselines=words.baselines + boxes[:, 1] - words.boxes[:, 1])


def _add_bookmarks(pdf: pikepdf.Pdf, sections: list[dict[str, Any]]) -> None:
    with pdf.open_outline() as outline:
        children = {None: outline.root}
        for section in sections:
            item = pikepdf.OutlineItem(section["title"], section["first_page"] - 1)
            children[section["parent_id"]].append(item)
            children[section["section_id"]] = item.children
