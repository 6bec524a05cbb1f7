"""What the examples say of particular senders, who are told apart by their letterheads."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from docdb.fields.learning.candidates import Candidate, key_of, likeness
from docdb.fields.notation.dates import folded
from docdb.fields.spans.phrases import PhrasedPage
from docdb.fields.tuning import LEARNING

_INITIAL_I = re.compile(r"(?<=\b[A-Z]\.)[1l|](?=\.)")


@dataclass(frozen=True)
class Precedent:
    """An example, as far as it bears on other documents of its sender."""

    letterhead: list[str]
    value: str | None
    signatures: list[str]  # of the places where the value stood
    notation: str | None


def letterhead_of(pages: Sequence[PhrasedPage]) -> list[str]:
    """The words at the top of the first page, without the figures that change from bill to bill."""
    lines = pages[0].lines[: LEARNING.letterhead] if pages else []
    text = folded(" ".join(phrase.text for line in lines for phrase in line))
    return sorted(set(re.findall(r"[^\W\d_]{3,}|\b\d{5}\b", text)))


def signature_of(candidate: Candidate) -> str:
    """Says where a value stands, in a way that holds for all of a sender's documents."""
    captions, span = candidate.captions, candidate.span
    marks = [captions.is_direct, span.after[:2].strip() == "-", bool(span.tail)]
    if candidate.kind == "text":
        marks += [bool(span.start), bool(span.after)]
    over = () if captions.left and captions.is_direct else captions.above or captions.head
    return f"{' '.join(captions.left)}/{' '.join(over)}/{''.join(str(+mark) for mark in marks)}"


class Memory:
    """The precedents, as they bear on a part with this letterhead. Later ones count more."""

    def __init__(self, precedents: Sequence[Precedent], letterhead: list[str], kind: str) -> None:
        words, self._kind = set(letterhead), kind
        likenesses = [
            len(words.intersection(each.letterhead))
            / (math.sqrt(len(words) * len(each.letterhead)) or 1)
            for each in precedents
        ]
        self.likeness = max(likenesses, default=0.0)
        self._shares: dict[str, float] = defaultdict(float)
        self._nearest = [
            (each, math.exp(LEARNING.sharpness * (alike - self.likeness) - LEARNING.ageing * age))
            for age, (each, alike) in enumerate(
                zip(precedents[::-1], likenesses[::-1], strict=True)
            )
            if alike >= LEARNING.same_layout
        ]
        placed = [(each, say) for each, say in self._nearest if each.signatures]
        for each, say in placed:
            for signature in each.signatures:
                self._shares[signature] += say / sum(say for _, say in placed)
        values = [each.value for each in precedents if each.value and kind == "text"]
        self._spellings = {key_of(value, kind): value for value in values}
        self._words = Counter(
            word for value in self._spellings.values() for word in set(value.upper().split())
        )
        self._usual = [
            word
            for word, count in self._words.items()
            if count > 1 and len(word) > 2 and word.isalpha()
        ]
        self._own = {
            key_of(each.value, kind) for each, say in self._nearest if each.value and say > 0.1
        }

    @property
    def notation(self) -> str | None:
        """That of the same sender's examples, if they show one."""
        shown = [(say, each.notation) for each, say in self._nearest if each.notation and say > 0.5]
        return max(shown)[1] if shown and self.likeness >= LEARNING.same_sender else None

    @property
    def lacks_it(self) -> bool:
        """Whether the same sender's nearest example has no such value."""
        is_same = self.likeness >= LEARNING.same_sender
        return is_same and max(self._nearest, key=lambda pair: pair[1])[0].value is None

    def features(self, candidates: Sequence[Candidate]) -> Iterator[list[str]]:
        shares = [self._shares.get(signature_of(each), 0) for each in candidates]
        is_same = self.likeness >= LEARNING.same_sender and max(shares, default=0) > 0.5
        for candidate, share in zip(candidates, shares, strict=True):
            found = []
            if share > 0.5:
                found.append("as its sender" if is_same else "as its layout")
            elif is_same:
                found.append("unlike its sender")
            if is_same and self.likeness >= LEARNING.twin:
                found.append("as its twin" if share > 0.5 else "unlike its twin")
            if self._kind == "text" and (known := self._known(candidate)):
                found += ["known value", "sender's value"][: 1 + (known in self._own)]
            yield found

    def spelling(self, candidate: Candidate) -> str | None:
        """The example's value that OCR has read here, rightly or nearly so."""
        return self._spellings.get(self._known(candidate) or "")

    def knows(self, key: str) -> bool:
        return key in self._spellings

    def respelt(self, text: str) -> str:
        """With the examples' usual words mended, where OCR has one of their letters wrong."""

        def mended(word: str) -> str:
            near = (
                e
                for e in self._usual
                if len(e) == len(word) and sum(map(str.__ne__, e, word.upper())) == 1
            )
            return word if word.upper() in self._words or not word.isupper() else next(near, word)

        text = _INITIAL_I.sub("I", text.replace("¥", "Y"))
        return " ".join(map(mended, text.split()))

    def _known(self, candidate: Candidate) -> str | None:
        key = candidate.key
        if key in self._spellings:
            return key
        if candidate.captions.is_exact or " " not in candidate.span.text:
            return None  # a code that differs in one sign is another code
        text = candidate.span.text
        key, brackets = key_of(self.respelt(text), "text"), text.count("(")
        alike = [
            each
            for each, value in self._spellings.items()
            if len(each) == len(key)
            or (
                abs(len(each) - len(key)) == 1
                and value.count("(") <= brackets
                and each in self._own
            )
        ]
        close = get_close_matches(key, alike, 1, LEARNING.respelt)
        is_near = close and (close[0] in self._own or likeness(key, close[0]) >= LEARNING.same_name)
        return close[0] if is_near else None
