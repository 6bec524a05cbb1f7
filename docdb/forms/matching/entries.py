"""Tells by an example's words which of its print may name an edition, and which is filled in.

Two examples from one customer, or of one month, share entries and stamps as they share print.
"""

import re
from dataclasses import dataclass

import numpy as np

from docdb.forms.matching.wording import Phrase, lines_of
from docdb.forms.tuning import AUTO
from docdb.reading.words import Words

_EDITION = re.compile(
    r"\b(?:omb|form|rev|revised|revision|edition|version|expires|stand|ausgabe|fassung|cerfa)\b.*\d"
)
_STAMP = re.compile(r"commission|term\b|notary|licen[cs]e|card\b|received|\d:\d\d")  # dated too
_CAPTION = re.compile(r":$|\b(?:names?|address|street|city|anschrift|adresse|nom|nombre|nome)\b")


def names_edition(phrase: Phrase) -> bool:
    """As "Revised 03/11" does."""
    return bool(_EDITION.search(phrase.text)) and not _STAMP.search(phrase.text)


@dataclass(frozen=True)
class Entries:
    """The phrases of an example. Places are in its frame."""

    phrases: list[Phrase]
    starts: list[float]  # for each, from where on to the right it is an entry or a stamp

    @classmethod
    def among(cls, words: Words) -> "Entries":
        lines = lines_of(words)
        captions = [phrase for line in lines for phrase in line if _is_caption(phrase)]
        starts = [_start(phrase, line, captions) for line in lines for phrase in line]
        return cls([phrase for line in lines for phrase in line], starts)

    def hold(self, places: np.ndarray) -> np.ndarray:
        """For each place, whether it lies on an entry or a stamp."""
        found = ((x, self._index_at(x, y)) for x, y in places.tolist())
        return np.array([at is not None and x >= self.starts[at] for x, at in found], bool)

    def are_plain_words(self, places: np.ndarray) -> bool:
        """Whether all the places lie on phrases without figures, which name no edition."""
        found = (self._index_at(x, y) for x, y in places.tolist())
        return all(at is not None and not re.search(r"\d", self.phrases[at].text) for at in found)

    def _index_at(self, x: float, y: float) -> int | None:
        """Of the phrase whose line is nearest."""
        near = [
            (distance, index)
            for index, phrase in enumerate(self.phrases)
            if phrase.left - phrase.size <= x <= phrase.right + phrase.size
            and (distance := abs(phrase.baseline - phrase.size / 3 - y)) < phrase.size
        ]
        return min(near)[1] if near else None


def _start(phrase: Phrase, line: list[Phrase], captions: list[Phrase]) -> float:
    if names_edition(phrase):
        return np.inf
    if any(_STAMP.search(each.text) for each in line):
        return -np.inf
    caption, colon, _ = phrase.text.partition(": ")
    if colon:
        return phrase.left + (phrase.right - phrase.left) * len(caption) / len(phrase.text)
    is_beside = any(each in captions for each in line[: line.index(phrase)][-1:])
    is_below = any(
        0 < phrase.baseline - each.baseline < AUTO.caption_reach * phrase.size
        and each.left < phrase.right
        and phrase.left < each.right
        for each in captions
    )
    return -np.inf if (is_beside or is_below) and phrase not in captions else np.inf


def _is_caption(phrase: Phrase) -> bool:
    is_short = len(phrase.text.split()) <= AUTO.edition_words
    return is_short and bool(_CAPTION.search(phrase.text)) and not names_edition(phrase)
