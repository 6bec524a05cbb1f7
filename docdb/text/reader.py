"""What every reader of pixels can do, and what it gives."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Protocol

import numpy as np


@dataclass(frozen=True)
class ConfidenceLevels:
    """The one scale, from 0 to 1, on which every reader states its confidence in a word."""

    sure: float = 0.9  # seldom wrong: a second look is not worth its time
    legible: float = 0.7  # more often right than wrong; chance shapes seldom reach it
    doubtful: float = 0.45  # below this a short word is more likely a symbol
    noise: float = 0.3  # below this a line was made of a picture


CONFIDENCE = ConfidenceLevels()


@dataclass(frozen=True)
class Reading:
    """Words in reading order, with boxes in pixels, confidences, and the numbers of their lines."""

    texts: list[str]
    boxes: np.ndarray
    confidences: np.ndarray
    lines: list[int]

    @property
    def text(self) -> str:
        return " ".join(self.texts)

    @property
    def confidence(self) -> float:
        """The mean over all letters; 0 if there are none."""
        lengths = [len(text) for text in self.texts]
        return float(np.average(self.confidences, weights=lengths)) if lengths else 0.0

    @property
    def line_confidences(self) -> np.ndarray:
        """For each word, the mean over the letters of its line."""
        lines, lengths = np.array(self.lines, int), np.array(list(map(len, self.texts)))
        totals = np.bincount(lines, lengths * self.confidences)
        return (totals / np.bincount(lines, lengths).clip(1))[lines]

    def where(self, chosen: np.ndarray) -> "Reading":
        """The words for which a mask is true."""
        texts, lines = list(compress(self.texts, chosen)), list(compress(self.lines, chosen))
        return Reading(texts, self.boxes[chosen], self.confidences[chosen], lines)

    def mapped(
        self, across: float = 1, down: float = 1, shift: np.ndarray | float = 0
    ) -> "Reading":
        """With its boxes scaled, and then shifted."""
        return replace(self, boxes=self.boxes * (across, down, across, down) + shift)

    @classmethod
    def of_lines(cls, lines: Sequence["Reading"]) -> "Reading":
        """Readings of one line each, as one."""
        return cls(
            [text for line in lines for text in line.texts],
            np.vstack([np.zeros((0, 4)), *(line.boxes for line in lines)]),
            np.concatenate([np.zeros(0), *(line.confidences for line in lines)]),
            [number for number, line in enumerate(lines) for _ in line.texts],
        )


class Reader(Protocol):
    """Reads grey images of dark writing on light paper. `readers.reader_for` gives one."""

    name: str
    language: str
    reads_handwriting: bool  # if not, it may misread neat handwriting and be sure of itself

    @property
    def attempts(self) -> int:
        """How many ways it has to read a line, each with errors of its own."""

    @property
    def drops_lone_words(self) -> bool:
        """Whether `read_page` may pass over words that stand alone, as a table's cells do."""

    def read_page(self, grey: np.ndarray, letters: np.ndarray, dpi: float) -> Reading:
        """The words of an upright page. `letters` are the boxes of its likely letters."""

    def read_line(self, grey: np.ndarray, height: float, attempt: int = 0) -> Reading:
        """The words of one line, cut out closely, whose capitals are `height` pixels tall."""
