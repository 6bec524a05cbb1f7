"""Lays words on a PDF's page unseen, so that its pixels can be searched and copied."""

import unicodedata
from collections.abc import Iterator

import numpy as np
import pikepdf

from docdb.reading.pdf.invisible_font import InvisibleFont
from docdb.reading.words import ASCENT, SIDEWAYS, Words


def lay_words(page: pikepdf.Page, words: Words, to_pdf: np.ndarray, font: InvisibleFont) -> None:
    """`to_pdf` is the 2 x 3 map from the words' coordinates to the PDF's."""
    name = page.add_resource(font.dictionary, pikepdf.Name.Font)
    matrix = " ".join(f"{value:.5f}" for value in to_pdf.T.flat)
    shows = "\n".join(_shown_words(words, font))
    page.contents_add(b"q\n", prepend=True)
    page.contents_add(f"\nQ q {matrix} cm BT 3 Tr {name} 1 Tf\n{shows}\nET Q".encode())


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
