"""What a learnt model sees of each block: its place, its type, its words and its neighbours'.

Every feature has a name, by which a stored model asks for it. Adding one changes no stored model.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from docdb.layout import wording
from docdb.layout.blocks import Measures
from docdb.layout.labelling.default_model import Opinion
from docdb.layout.outline.document import NONE, Document, of_neighbours
from docdb.layout.outline.sections import HEADINGS

Features = dict[str, np.ndarray]  # a value for each block


@dataclass(frozen=True)
class FeatureSettings:
    opening: int = 150  # characters of a block: what names a block stands at its start
    telling_words: int = 12  # of those, that count
    vocabulary: int = 150  # words; more would drown the other features
    counted_blocks: int = 6  # before and after a block on its page; with more it is in the middle


SETTINGS = FeatureSettings()
WORD = "word:"  # what the name of a word's feature starts with
_WORD = re.compile(r"[^\W\d_]{2,}")
_SHAPES = {
    "email": wording.EMAIL,
    "link": wording.LINK,
    "date": re.compile(rf"\d[./-]\d\d?[./-]\d\d|(?i:{wording.DATE.pattern})"),
    "amount": re.compile(r"\d[.,]\d\d\b|[$\u20ac\u00a3]"),
    "postcode": wording.POSTCODE,
    "colon": re.compile(r":"),
    "ends_in_comma": re.compile(r",$"),
    "ends_in_stop": re.compile(r"[.!?]$"),
}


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
    return list(dict.fromkeys(word for _, word in ranked))[: SETTINGS.vocabulary]


def block_features(document: Document, shipped: Opinion, vocabulary: list[str]) -> Features:
    looks, words = _looks(document), _held_words(document, vocabulary)
    before, after = _in_order(document)
    features = looks | _places(document) | {WORD + word: held for word, held in words.items()}
    features |= _house_style(document, shipped)
    features |= {f"measure:{name}": document.measure(name) for name in Measures._fields}
    for label, probabilities in zip(shipped.labels, shipped.probabilities.T, strict=True):
        features[f"shipped:{label}"] = probabilities
    for side, neighbours in (("before", before), ("after", after)):
        for name, values in looks.items():
            features[f"{side}:{name}"] = of_neighbours(values, neighbours, -1)
    for word, held in words.items():
        sides = (of_neighbours(held, side) for side in (before, document.left))
        features[f"named_by:{word}"] = np.maximum(*sides)
    return features


def as_rows(features: Features, names: Sequence[str]) -> np.ndarray:
    """A row for each block, with a column for each name."""
    return np.column_stack([features[name] for name in names]).astype(np.float32)


def _looks(document: Document) -> Features:
    openings = [text[: SETTINGS.opening] + text[SETTINGS.opening :][-1:] for text in document.texts]
    looks = {name: document.measure(name) for name in ("bold", "plain", "is_table", "is_picture")}
    looks |= {name: np.log1p(document.measure(name)) for name in ("rows", "letters")}
    looks |= {"size": document.sizes, "width": document.boxes[:, 2] - document.boxes[:, 0]}
    for name, test in (("digits", str.isdigit), ("capitals", str.isupper)):
        looks[name] = np.array([sum(map(test, text)) / max(1, len(text)) for text in openings])
    for name, shape in _SHAPES.items():
        looks[name] = np.array([bool(shape.search(text)) for text in openings], float)
    return looks


def _house_style(document: Document, shipped: Opinion) -> Features:
    """What all blocks of a document share, and what tells one venue or kind from another."""
    texts = document.boxes[document.is_prose if document.is_prose.any() else slice(None)]
    values = {
        "text_left": np.quantile(texts[:, 0], 0.25),
        "text_width": np.median(texts[:, 2] - texts[:, 0]),
        "body_size": np.log(document.body_size),
        "pages": np.log(document.page_count),
        "has_sections": np.isin(shipped.choices, HEADINGS).sum() > 1,
        "has_page_numbers": "page_number" in shipped.choices,
        "is_letter": document.having(wording.SALUTATION.match).any(),
    }
    return {
        f"document:{name}": np.full(len(document), float(value)) for name, value in values.items()
    }


def _places(document: Document) -> Features:
    x0, y0, x1, y1 = document.boxes.T
    is_bulk = document.is_prose | (document.measure("is_table") > 0)
    places = {
        "left": x0,
        "top": y0,
        "right": x1,
        "bottom": y1,
        "centre": (x0 + x1) / 2,
        "height": y1 - y0,
        "on_first_page": document.pages == 1,
        "on_last_page": document.pages == document.page_count,
        "gap_above": document.gaps(document.above),
        "gap_below": document.gaps(document.below),
    }
    for name, counted, most in (
        ("texts", document.has_text, SETTINGS.counted_blocks),
        ("bulk", is_bulk, 1),
    ):
        running = [np.cumsum(counted[page]) for page in document.page_slices]
        places[f"{name}_before"] = (np.concatenate(running) - counted).clip(0, most)
        places[f"{name}_after"] = np.concatenate([run[-1] - run for run in running]).clip(0, most)
    return places


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text[: SETTINGS.opening].lower())[: SETTINGS.telling_words])


def _held_words(document: Document, vocabulary: list[str]) -> Features:
    held = {word: np.zeros(len(document)) for word in vocabulary}
    for at, text in enumerate(document.texts):
        for word in _words(text) & held.keys():
            held[word][at] = 1
    return held


def _in_order(document: Document) -> tuple[np.ndarray, np.ndarray]:
    """The blocks with text that are read before and after each."""
    places, worded = np.arange(len(document)), np.flatnonzero(document.measure("letters"))
    padded = np.append(worded, NONE)
    before, after = (np.searchsorted(worded, places, side) for side in ("left", "right"))
    return padded[before - 1], padded[after]
