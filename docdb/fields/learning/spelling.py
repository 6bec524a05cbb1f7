"""Mends what OCR has misread of a name: by the examples' names, and by its other readings."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches

from docdb.fields.learning.candidates import key_of, likeness
from docdb.fields.spans.votes import Vote
from docdb.fields.tuning import LEARNING

_INITIAL_I = re.compile(r"(?<=\b[A-Z]\.)[1l|](?=\.)")
_SPECKS = " !|_~»«\u2018\u201c"
_LOOKALIKES = str.maketrans("$580D1L|", "SSBOOIII")


class Spellings:
    """The examples' values of a text field. `own` are those of the sender at hand."""

    def __init__(self, values: Iterable[str], own: Iterable[str]) -> None:
        self._values = {key_of(value, "text"): value for value in values}
        self._own = {key_of(value, "text") for value in own}
        self._outlines = {_outline(value): key for key, value in self._values.items()}
        self._words = Counter(
            word for value in self._values.values() for word in set(value.upper().split())
        )
        self._usual = [
            word
            for word, count in self._words.items()
            if count > 1 and len(word) > 2 and word.isalpha()
        ]

    def knows(self, text: str) -> bool:
        return key_of(text, "text") in self._values

    def is_own(self, value: str) -> bool:
        return key_of(value, "text") in self._own

    def meant(self, text: str, is_exact: bool) -> str | None:
        """The example's value that this is or, where OCR has read it, nearly is."""
        if value := self._values.get(key_of(text, "text")):
            return value
        if is_exact or " " not in text or not self._values:
            return None  # a code that differs in one sign is another code
        outline, brackets = _outline(text), text.count("(")
        alike = [
            each
            for each, key in self._outlines.items()
            if len(each) == len(outline)
            or (
                abs(len(each) - len(outline)) == 1
                and self._values[key].count("(") <= brackets
                and key in self._own
            )
        ]
        outline = _outline(self.respelt(text)) if alike else outline
        for close in get_close_matches(outline, alike, 1, LEARNING.respelt):
            key = self._outlines[close]
            if key in self._own or likeness(outline, close) >= LEARNING.same_name:
                return self._values[key]
        return None

    def respelt(self, text: str) -> str:
        """With the examples' usual words mended, where OCR has one of their letters wrong."""

        def mended(word: str) -> str:
            if word.upper() in self._words or not word.isupper():
                return word
            alike = (each for each in self._usual if len(each) == len(word))
            return next((each for each in alike if sum(map(str.__ne__, each, word)) == 1), word)

        text = _INITIAL_I.sub("I", text.replace("Y¥", "Y").replace("¥", "Y"))
        return " ".join(map(mended, text.strip(_SPECKS).split()))


def agreed(votes: Sequence[Vote], is_known: Callable[[str], bool]) -> list[Vote]:
    """The votes, of which those that have at most a letter in ten wrong go to the likeliest name.

    Each reading of a long name errs somewhere, but seldom in the same word as the others. A word
    that `is_known` counts as one more reading.
    """
    if not votes:
        return []
    [(length, _)] = Counter(len(text.split()) for text, _ in votes).most_common(1)
    alike = [(text.split(), sure) for text, sure in votes if len(text.split()) == length]
    words = []
    for at in range(length):
        weights = {texts[at]: float(is_known(texts[at])) for texts, _ in alike}
        for texts, confidence in alike:
            weights[texts[at]] += 0.5 + confidence
        words.append(max(weights, key=weights.__getitem__))
    name = " ".join(words)
    return [
        (name if likeness(_outline(text), _outline(name)) >= LEARNING.same_name else text, sure)
        for text, sure in votes
    ]


def _outline(name: str) -> str:
    """What a name has in common with its readings that confuse signs such as 5 and S."""
    return key_of(name.upper().translate(_LOOKALIKES), "text")
