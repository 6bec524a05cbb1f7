"""Reads every line of a page, and then the doubtful words again, shown in other ways."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path
from typing import Self

import numpy as np

from docdb.text.batched.columns import by_columns
from docdb.text.batched.decoding import Decoder
from docdb.text.batched.false_text import are_made_of_grain, printed_lines
from docdb.text.batched.lines import TextLine, find_lines, line_in, to_end_of_ink
from docdb.text.batched.network import Network
from docdb.text.batched.strips import Strip, View
from docdb.text.batched.traineddata import TrainedData
from docdb.text.reader import Reading


@dataclass(frozen=True)
class PageSettings:
    hopeless: float = 0.1  # confidence of a line that is not read again: a picture or a signature
    settled: float = 0.8  # confidence of a word that is not read again
    settled_figure: float = 0.9  # and of a number, in which no word list shows an error
    most_doubted: int = 80  # words of a page that are; more are a picture's grain
    inked: float = 0.75  # share of its room in a word that a letter takes
    batch: int = 60_000  # pixels of lines that are read together, which take about 100 MB


SETTINGS = PageSettings()
_FIRST_VIEW = View()
# Smaller and wider: the network errs anew.
_SECOND_VIEW = View(above=0.45, below=0.55, letter_width=0.6, widening=(0.95, 2.2))
_EUROPEAN = re.compile("[ -\u052f\u1e00-\u2bff\ufb00-\ufb06]+")


class PageReader:
    """For one language."""

    def __init__(self, network: Network, decoder: Decoder) -> None:
        self._network, self._decoder = network, decoder

    @classmethod
    def of(cls, path: Path) -> Self | None:
        """None unless its script is Latin, Greek or Cyrillic, and its network the usual one."""
        data = TrainedData(path)
        if not _EUROPEAN.fullmatch("".join(alphabet := data.alphabet())):
            return None
        network = Network.of(data.layers())
        return cls(network, Decoder(alphabet, data.words())) if network else None

    def read(self, grey: np.ndarray, letters: np.ndarray) -> Reading:
        lines = [to_end_of_ink(line, grey) for line in find_lines(letters)]
        strips = [Strip(grey, line, _FIRST_VIEW, self._network.height) for line in lines]
        readings = self._read(strips)
        grain = [line for line, strip in zip(lines, strips, strict=True) if strip.is_grain]
        for row in np.flatnonzero(are_made_of_grain(lines, readings, grain)).tolist():
            readings[row] = Reading.of_lines([])
        self._read_doubtful_words(grey, lines, readings)
        return Reading.of_lines(by_columns(list(printed_lines(grey, lines, readings))))

    def read_crops(self, crops: Sequence[np.ndarray], attempt: int = 0) -> list[Reading]:
        """The words of lines that are cut out closely, in one of two ways."""
        view, rows = (_FIRST_VIEW, _SECOND_VIEW)[attempt], self._network.height
        return self._read([Strip(crop, line_in(crop), view, rows) for crop in crops])

    def _read_doubtful_words(
        self, grey: np.ndarray, lines: Sequence[TextLine], readings: list[Reading]
    ) -> None:
        """Replace in `readings` each word that reads more surely alone and in the second view."""
        sureness = np.array([each.confidence for each in readings])
        doubted = [
            (row, at)
            for row in np.argsort(-sureness)[: (sureness > SETTINGS.hopeless).sum()].tolist()
            for at in _doubtful(readings[row])
        ]
        doubted = sorted(doubted[: SETTINGS.most_doubted], reverse=True)  # so that places hold
        parts = [_part(lines[row], readings[row], at) for row, at in doubted]
        again = self._read([Strip(grey, e, _SECOND_VIEW, self._network.height) for e in parts])
        for (row, at), words in zip(doubted, again, strict=True):
            if words.texts and words.confidences.min() > readings[row].confidences[at]:
                places = np.arange(len(readings[row].texts))
                before, after = (readings[row].where(side) for side in (places < at, places > at))
                readings[row] = Reading.of_lines([before, words, after])

    def _read(self, strips: Sequence[Strip]) -> list[Reading]:
        readings = dict.fromkeys(strips, Reading.of_lines([]))
        strips = [strip for strip in strips if not strip.is_grain]
        numbers = np.cumsum([strip.grey.shape[1] for strip in strips]) // SETTINGS.batch
        for number in np.unique(numbers):
            batch = list(compress(strips, numbers == number))
            chances = self._network.chances([strip.grey for strip in batch])
            for strip, own in zip(batch, chances, strict=True):
                readings[strip] = strip.reading(self._decoder.words(own))
        return list(readings.values())


def _doubtful(line: Reading) -> Iterator[int]:
    for at, (text, confidence) in enumerate(zip(line.texts, line.confidences, strict=True)):
        is_figure = text[-1].isdigit() and len(text) > 2
        if confidence < (SETTINGS.settled_figure if is_figure else SETTINGS.settled):
            yield at


def _part(line: TextLine, reading: Reading, at: int) -> TextLine:
    """The stretch of a line in which one of its words stands, whose letters are now counted."""
    (left, _, right, _), margin = reading.boxes[at], round(_SECOND_VIEW.margin * line.height)
    count = len(reading.texts[at])
    middles = (line.letters[:, 0] + line.letters[:, 2]) / 2
    letters = line.letters[(middles > left) & (middles < right)]
    width = SETTINGS.inked * (right - left) / count if count > 2 else line.letter_width
    return replace(
        line, letters=letters, left=left - margin, right=right + margin, letter_width=width
    )
