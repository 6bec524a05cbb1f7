"""Groups a page's words into phrases, each with its neighbours. Lengths are in points."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from docdb.box import Box
from docdb.fields.spans.vocabulary import Keys, keys_of
from docdb.fields.tuning import PHRASES
from docdb.reading.words import BOLD, MONO, SIDEWAYS, Words

# Reads a box of a part's page again, in several ways: each text with its confidence.
SecondLook = Callable[[int, Box], Sequence[tuple[str, float]]]

_LEADER = re.compile(r"[-._=*·…]{3,}")


@dataclass(frozen=True, eq=False)
class PhrasedPage:
    """A page's words, and its size."""

    words: Words
    width: float
    height: float

    @cached_property
    def is_exact(self) -> bool:
        """Whether the file gave its words, and not OCR. A logo's may be OCR's all the same."""
        return bool(len(self.words) and np.median(self.words.confidences) == 1)

    @cached_property
    def lines(self) -> list[list["Phrase"]]:
        """From the top down, each from left to right."""
        lines = [_phrases(self, number, line) for number, line in enumerate(_lines(self.words))]
        for number, line in enumerate(lines):
            for left, right in pairwise(line):
                left.right, right.left = right, left
            for phrase in line:
                _link_upwards(phrase, lines[max(0, number - PHRASES.lines_up) : number])
        return lines

    @cached_property
    def phrases(self) -> list["Phrase"]:
        return [phrase for line in self.lines for phrase in line]

    @cached_property
    def usual_size(self) -> float:
        return float(np.median(self.words.sizes)) if len(self.words) else 1.0


@dataclass(eq=False)
class Phrase:
    """Words that follow each other on a line, without a gap and in one type."""

    page: PhrasedPage
    line: int
    texts: list[str]
    numbers: list[list[float]]  # of each word, as in `Words.numbers`, and then its confidence
    left: "Phrase | None" = field(default=None, repr=False)
    right: "Phrase | None" = field(default=None, repr=False)
    above: "Phrase | None" = field(default=None, repr=False)
    below: "Phrase | None" = field(default=None, repr=False)

    def __post_init__(self) -> None:
        self.text = " ".join(self.texts)
        self.box = _box_of(self.numbers)
        self.size, self.is_bold = self.numbers[0][5], bool(int(self.numbers[0][6]) & BOLD)

    @cached_property
    def keys(self) -> Keys:
        return keys_of(self.text)

    @cached_property
    def starts(self) -> list[int]:
        """Where each word starts in the text, and where one more would."""
        return [0, *accumulate(len(text) + 1 for text in self.texts)]

    def keys_over(self, box: Box) -> Keys:
        """Those of the words that stand over or under a box, where captions have run together."""
        reach = PHRASES.overhang * self.size
        pairs = zip(self.texts, self.numbers, strict=True)
        if self.box.x0 >= box.x0 - reach and self.box.x1 <= box.x1 + 2 * reach:
            return self.keys
        near = (
            text for text, (x0, _, x1, *_) in pairs if x1 > box.x0 - reach and x0 < box.x1 + reach
        )
        return keys_of(" ".join(near))

    def word_spans(self) -> list["Span"]:
        return [self.span(start, end - 1) for start, end in pairwise(self.starts)]

    def span(self, start: int = 0, end: int | None = None) -> "Span":
        return Span(self, start, len(self.text) if end is None else end)


@dataclass(frozen=True, eq=False)
class Span:
    """Some of a phrase's characters, and perhaps a `tail` of lines that carry them on."""

    phrase: Phrase
    start: int
    end: int
    tail: tuple[Phrase, ...] = ()

    @property
    def text(self) -> str:
        own = self.phrase.text[self.start : self.end]
        return " ".join([own, *(each.text for each in self.tail)]) if self.tail else own

    @property
    def before(self) -> str:
        return self.phrase.text[: self.start]

    @property
    def after(self) -> str:
        return self.phrase.text[self.end :]

    @cached_property
    def box(self) -> Box:
        """That of the whole words in which it lies."""
        return _box_of(self._numbers)

    @property
    def confidence(self) -> float:
        """The reader's, in the most doubtful of those."""
        return min(each[7] for each in self._numbers)

    @property
    def _numbers(self) -> list[list[float]]:
        starts = self.phrase.starts
        own = self.phrase.numbers[
            bisect_right(starts, self.start) - 1 : bisect_right(starts, self.end - 1)
        ]
        return own + [numbers for each in self.tail for numbers in each.numbers]


def _lines(words: Words) -> list[list[tuple[str, list[float]]]]:
    """The level words by their baselines, without leaders."""
    table = np.column_stack([words.numbers, words.confidences]).tolist()
    rows = [
        (text, numbers)
        for text, numbers in zip(words.texts, table, strict=True)
        if not int(numbers[6]) & SIDEWAYS and not _LEADER.fullmatch(text) and text
    ]
    lines: list[list[tuple[str, list[float]]]] = []
    level = size = 0.0
    for row in sorted(rows, key=lambda row: row[1][4]):
        baseline, own_size = row[1][4:6]
        if not lines or baseline - level > PHRASES.level * min(size, own_size):
            lines.append([])
            level, size = baseline, own_size
        lines[-1].append(row)
        level += (baseline - level) / len(lines[-1])
    return [sorted(line, key=lambda row: row[1][0]) for line in lines]


def _phrases(page: PhrasedPage, number: int, line: list[tuple[str, list[float]]]) -> list[Phrase]:
    cuts = [at for at in range(1, len(line)) if _is_break(page, *line[at - 1], line[at][1])]
    return [
        Phrase(page, number, [text for text, _ in line[a:b]], [each for _, each in line[a:b]])
        for a, b in pairwise([0, *cuts, len(line)])
    ]


def _is_break(page: PhrasedPage, text: str, one: list[float], other: list[float]) -> bool:
    gap = (other[0] - one[2]) / max(one[5], other[5], 1)
    if other[5] < 0.85 * one[5] and other[4] < one[4] - 0.15 * one[5]:  # a footnote's mark
        return True
    if text.endswith(":") and not text[-2:-1].isdigit():
        return True
    if not page.is_exact or int(one[6]) & MONO:
        return gap > PHRASES.scanned_gap
    is_other_type = (int(one[6]) ^ int(other[6])) & BOLD or abs(one[5] - other[5]) > 0.15 * one[5]
    return gap > (PHRASES.type_gap if is_other_type else PHRASES.gap)


def _link_upwards(phrase: Phrase, lines: list[list[Phrase]]) -> None:
    x0, y0, x1, _ = phrase.box
    for line in reversed(lines):
        over = [each for each in line if each.box.x0 < x1 and each.box.x1 > x0]
        if over:
            above = min(over, key=lambda each: each.box.x_gap(phrase.box))
            if y0 - above.box.y1 < PHRASES.reach_up * phrase.size:
                phrase.above, above.below = above, above.below or phrase
            return


def _box_of(numbers: list[list[float]]) -> Box:
    if len(numbers) == 1:
        return Box(*numbers[0][:4])
    x0, y0, x1, y1, *_ = zip(*numbers, strict=True)
    return Box(min(x0), min(y0), max(x1), max(y1))
