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
from docdb.text.batched.lines import TextLine, find_lines, line_in, to_end_of_ink
from docdb.text.batched.network import Network
from docdb.text.batched.strips import Strip, View
from docdb.text.batched.traineddata import TrainedData
from docdb.text.reader import CONFIDENCE, Reading


@dataclass(frozen=True)
class PageSettings:
    hopeless: float = 0.1  # confidence of a line that is not worth it: a picture or a signature
    settled: float = 0.8  # confidence of a word that is not read again
    settled_figure: float = 0.9  # and of a number, in which no word list shows an error
    most_doubted: int = 80  # words of a page that are; more are a picture's grain
    few_letters: int = 4  # a line with fewer must be legible, or it is a speck
    amid: float = 4  # heights of its capitals, within which a line has pictures around it
    grainy: int = 2  # strips of grain there that make it part of one
    solid: float = 0.6  # share of its box that a bullet fills
    indent: float = 5  # heights of its capitals by which a text may follow its bullet
    batch: int = 60_000  # pixels of lines that are read together, which take about 100 MB


SETTINGS = PageSettings()
_FIRST_VIEW = View()
# Smaller and wider: the network errs anew.
_SECOND_VIEW = View(above=0.45, below=0.55, letter_width=0.75, widening=(0.95, 2.2))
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
        for row in np.flatnonzero(_are_near(lines, grain)).tolist():
            if not _has_sure_word(readings[row]):
                readings[row] = Reading.of_lines([])
        self._read_doubtful_words(grey, lines, readings)
        return Reading.of_lines(by_columns(list(_printed_lines(grey, lines, readings))))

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


def _are_near(lines: Sequence[TextLine], grain: Sequence[TextLine]) -> np.ndarray:
    """Which lines lie amid a picture's grain, in which the network makes up short words."""
    own, others = (
        np.reshape([(e.left, e.right, e.foot(e.left), e.height) for e in each], (-1, 4)).T
        for each in (lines, grain)
    )
    left, right, foot, height = own[..., None]
    reach = SETTINGS.amid * height
    is_beside = (others[0] < right + reach) & (others[1] > left - reach)
    return (is_beside & (np.abs(others[2] - foot) < reach)).sum(axis=1) >= SETTINGS.grainy


def _has_sure_word(line: Reading) -> bool:
    words = line.where(line.confidences > CONFIDENCE.legible).texts
    return any(len(word) >= SETTINGS.few_letters or word[1:].isdigit() for word in words)


def _doubtful(line: Reading) -> Iterator[int]:
    for at, (text, confidence) in enumerate(zip(line.texts, line.confidences, strict=True)):
        is_figure = text[-1].isdigit() and len(text) > 2
        if confidence < (SETTINGS.settled_figure if is_figure else SETTINGS.settled):
            yield at


def _part(line: TextLine, reading: Reading, at: int) -> TextLine:
    """The stretch of a line in which one of its words stands, whose letters are now counted."""
    (left, _, right, _), margin = reading.boxes[at], round(_SECOND_VIEW.margin * line.height)
    middles = (line.letters[:, 0] + line.letters[:, 2]) / 2
    letters = line.letters[(middles > left) & (middles < right)]
    width = (right - left) / len(reading.texts[at]) if reading.texts[at][2:] else line.letter_width
    return replace(
        line, letters=letters, left=left - margin, right=right + margin, letter_width=width
    )


def _printed_lines(
    grey: np.ndarray, lines: Sequence[TextLine], readings: Sequence[Reading]
) -> Iterator[Reading]:
    """Without specks, and with bullets, which the network does not know, before their texts."""
    for at, reading in enumerate(readings):
        if _is_text(reading) and not _is_dot(grey, lines[at]):
            if at and _is_dot(grey, dot := lines[at - 1]) and _leads(dot, lines[at]):
                bullet = Reading(["\u2022"], dot.letters, np.array([CONFIDENCE.sure]), [0])
                reading = Reading.of_lines([bullet, reading])
            yield reading


def _is_dot(grey: np.ndarray, line: TextLine) -> bool:
    x0, y0, x1, y1 = line.letters[0].astype(int)
    if len(line.letters) > 1 or abs(np.log((x1 - x0 + 1) / (y1 - y0 + 1))) > 0.3:
        return False
    middle = grey[
        (3 * y0 + y1) // 4 : (y0 + 3 * y1) // 4 + 1, (3 * x0 + x1) // 4 : (x0 + 3 * x1) // 4 + 1
    ]
    return bool((middle < 128).all() and (grey[y0:y1, x0:x1] < 128).mean() > SETTINGS.solid)


def _leads(dot: TextLine, line: TextLine) -> bool:
    is_near = 0 < line.left - dot.left < SETTINGS.indent * line.height
    return bool(is_near and 0 < line.rise(dot.letters)[0] < 1 and dot.height < line.height)


def _is_text(line: Reading) -> bool:
    """Specks and the grain of pictures are read as a few letters, and seldom as a number."""
    letters = sum(map(str.isalnum, line.text))
    is_number = letters > 1 and not any(map(str.isalpha, line.text))
    least = CONFIDENCE.doubtful if is_number else CONFIDENCE.legible
    return letters >= SETTINGS.few_letters or (letters > 0 and line.confidence > least)
