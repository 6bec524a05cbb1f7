"""What the examples say of particular senders, who are told apart by their letterheads."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from docdb.fields.learning.candidates import Candidate
from docdb.fields.learning.spelling import Spellings
from docdb.fields.notation.dates import folded
from docdb.fields.spans.phrases import PhrasedPage
from docdb.fields.spans.vocabulary import is_caption, keys_of
from docdb.fields.tuning import LEARNING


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
        marks += [bool(span.start), _goes_on(span.after)]
    over = () if captions.left and captions.is_direct else captions.above or captions.head
    return f"{' '.join(captions.left)}/{' '.join(over)}/{''.join(str(+mark) for mark in marks)}"


def _goes_on(after: str) -> bool:
    """Whether words follow a value that are no caption, which a long value may run into."""
    return bool(keys_of(after)) and not is_caption(keys_of(after)) and after.strip()[0] != "("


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
        counts = Counter(signature for each, _ in placed for signature in each.signatures)
        self._usual = {each for each, count in counts.items() if count > max(1, len(placed) / 2)}
        self.spellings = Spellings(
            (each.value for each in precedents if each.value and kind == "text"),
            (each.value for each, say in self._nearest if each.value and say > 0.1),
        )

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
        signatures = list(map(signature_of, candidates))
        shares = [self._shares.get(each, 0) for each in signatures]
        is_same = self.likeness >= LEARNING.same_sender and max(shares, default=0) > 0.5
        for candidate, signature, share in zip(candidates, signatures, shares, strict=True):
            found = []
            if share > 0.5:
                found.append("as its sender" if is_same else "as its layout")
            elif signature in self._usual:  # the sender's own example may be mistyped
                found += ["as its layout", "as most of its layout"][: 1 + is_same]
            elif is_same:
                found.append("unlike its sender")
            if is_same and self.likeness >= LEARNING.twin:
                found.append("as its twin" if share > 0.5 else "unlike its twin")
            if self._kind == "text" and (known := self.spelling(candidate)):
                found += ["known value", "sender's value"][: 1 + self.spellings.is_own(known)]
            yield found

    def spelling(self, candidate: Candidate) -> str | None:
        """The example's value that stands here, or that OCR has read here nearly right."""
        return self.spellings.meant(candidate.options[0], candidate.captions.is_exact)
