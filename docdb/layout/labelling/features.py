"""What a learned model sees of each block: its place, its type, its words and its neighbours'."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from docdb.layout import wording
from docdb.layout.blocks import Measures
from docdb.layout.labelling.default_model import Opinion
from docdb.layout.outline.document import Document, of_neighbours

_WORD = re.compile(r"[^\W\d_]{2,}")
_TELLING_WORDS = 12  # from a block's start: what names a block stands there
_MOST_WORDS = 150  # in a vocabulary; more would drown the other traits
_SHAPES = [
    wording.EMAIL,
    wording.LINK,
    re.compile(rf"\d[./-]\d\d?[./-]\d\d|(?i:{wording.DATE.pattern})"),
    re.compile(r"\d[.,]\d\d\b|[$\u20ac\u00a3]"),
    wording.POSTCODE,
    re.compile(r":"),
    re.compile(r",$"),
    re.compile(r"[.!?]$"),
]


def telling_words(examples: Sequence[tuple[Document, np.ndarray]]) -> list[str]:
    """The words that recur with one label in several documents, and seldom with another."""
    documents: Counter[tuple[str, str]] = Counter()
    for document, labels in examples:
        pairs = zip(document.texts, labels.tolist(), strict=True)
        documents.update({(word, label) for text, label in pairs if label for word in _words(text)})
    totals: Counter[str] = Counter()
    for (word, _), count in documents.items():
        totals[word] += count
    least = min(2, len(examples))
    ranked = sorted(
        (-count * count / totals[word], word)
        for (word, _), count in documents.items()
        if count >= least
    )
    return list(dict.fromkeys(word for _, word in ranked))[:_MOST_WORDS]


def block_traits(document: Document, shipped: Opinion, vocabulary: list[str]) -> np.ndarray:
    x0, y0, x1, y1 = document.boxes.T
    looks = np.column_stack([
        document.sizes,
        *(document.measure(name) for name in ("bold", "plain", "is_table", "is_picture")),
        np.log1p(document.measure("rows")),
        np.log1p(document.measure("letters")),
        x1 - x0,
        _shapes(document),
    ])  # fmt: skip
    words = _held(document, vocabulary)
    place = np.column_stack([
        document.boxes,
        (x0 + x1) / 2,
        y1 - y0,
        document.pages == 1,
        document.pages == document.page_count,
        *_ranks(document),
        document.gaps(document.above),
        document.gaps(document.below),
    ])  # fmt: skip
    kind = np.column_stack([document.measure(name) for name in Measures._fields])
    before, after = _in_order(document)
    around = [of_neighbours(looks, side, -1) for side in (before, after)]
    named_by = np.maximum(*(of_neighbours(words, side) for side in (before, document.left)))
    columns = [looks, words, place, kind, shipped.probabilities, *around, named_by]
    return np.hstack(columns).astype(np.float32)


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text[:200].lower())[:_TELLING_WORDS])


def _held(document: Document, vocabulary: list[str]) -> np.ndarray:
    places = {word: at for at, word in enumerate(vocabulary)}
    held = np.zeros((len(document), len(vocabulary)))
    for row, text in enumerate(document.texts):
        held[row, [places[word] for word in _words(text) & places.keys()]] = 1
    return held


def _shapes(document: Document) -> np.ndarray:
    rows = []
    for text in (text[:150] + text[150:][-1:] for text in document.texts):
        shares = [sum(map(test, text)) / max(1, len(text)) for test in (str.isdigit, str.isupper)]
        rows.append(shares + [bool(shape.search(text)) for shape in _SHAPES])
    return np.array(rows, float)


def _in_order(document: Document) -> tuple[np.ndarray, np.ndarray]:
    """The blocks with text that are read before and after each."""
    places, worded = np.arange(len(document)), np.flatnonzero(document.measure("letters"))
    padded = np.append(worded, -1)
    return padded[np.searchsorted(worded, places) - 1], padded[
        np.searchsorted(worded, places, "right")
    ]


def _ranks(document: Document) -> list[np.ndarray]:
    """How many blocks with text, and how much prose or table, come before and after on the page."""
    has_text, is_bulk = (
        document.measure("letters") > 0,
        document.is_prose | (document.measure("is_table") > 0),
    )
    ranks = np.zeros((4, len(document)))
    for page in document.page_slices:
        for row, (counted, most) in enumerate(((has_text[page], 6), (is_bulk[page], 1))):
            ranks[2 * row, page] = np.minimum(np.cumsum(counted) - counted, most)
            ranks[2 * row + 1, page] = np.minimum(counted.sum() - np.cumsum(counted), most)
    return list(ranks)
