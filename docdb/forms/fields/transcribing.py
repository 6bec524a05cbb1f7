"""Reads one line of lettering, and says whether the reading can be trusted."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from docdb.forms.fields.ink import grown
from docdb.forms.fields.lettering import Lettering, origin_of, window_of
from docdb.forms.fields.tuning import FIELDS
from docdb.text import ocr

_MARGIN = 10  # pixels of paper, without which Tesseract drops the first letter


@dataclass(frozen=True)
class Line:
    """A line cut out of a page, with nothing else on its paper."""

    dark: np.ndarray
    origin: np.ndarray  # of its pixels, in the page's
    height: float  # of its capitals

    @classmethod
    def cut(cls, dark: np.ndarray, lettering: Lettering, letters: np.ndarray) -> "Line":
        blots = lettering.punctuated(letters)
        window = window_of(lettering.box(blots), 2, 2)
        own = dark[window] * grown(lettering.mask(blots, window), 1)
        return cls(own, origin_of(window), lettering.height(letters))

    def moved(self, origin: np.ndarray) -> "Line":
        return replace(self, origin=self.origin + origin)


def read_line(line: Line, language: str, height: int = FIELDS.heights[0]) -> ocr.Reading:
    """One attempt, with the letters at this height. Boxes are in the page's pixels."""
    columns = _closed_up(line)
    zoom = height / line.height
    dark = line.dark[:, columns]
    size = max(1, round(dark.shape[1] * zoom)), max(1, round(dark.shape[0] * zoom))
    dark = cv2.resize(dark, size, interpolation=cv2.INTER_CUBIC if zoom > 1 else cv2.INTER_AREA)
    dark = cv2.normalize(dark, None, 0, 255, cv2.NORM_MINMAX)
    grey = cv2.copyMakeBorder(255 - dark, *[_MARGIN] * 4, cv2.BORDER_CONSTANT, value=255)
    reading = ocr.read(grey, language, "line")
    boxes = (reading.boxes - _MARGIN) / zoom
    boxes[:, ::2] = columns[np.clip(boxes[:, ::2], 0, len(columns) - 1).astype(int)]
    boxes[:, 1::2] = np.clip(boxes[:, 1::2], 0, len(line.dark))
    return replace(reading, boxes=boxes + line.origin)


def transcribe(
    line: Line, language: str, makes_sense: Callable[[str], bool]
) -> tuple[ocr.Reading, bool]:
    """The best reading, and whether it is to be trusted: it is sure, or two attempts agree."""
    readings: list[ocr.Reading] = []
    for reading in _attempts(line, language):
        is_confirmed = any(
            earlier.text == reading.text and max(least(earlier), least(reading)) >= FIELDS.legible
            for earlier in readings
        )
        readings.append(reading)
        if makes_sense(reading.text) and (is_confirmed or least(reading) >= FIELDS.sure):
            return max((each for each in readings if each.text == reading.text), key=least), True
    best = max(readings, key=least)
    return best, least(best) >= FIELDS.sure and not makes_sense(best.text)


def least(reading: ocr.Reading) -> float:
    """The confidence of the most doubtful word."""
    return float(min(reading.confidences, default=0))


def _attempts(line: Line, language: str) -> Iterator[ocr.Reading]:
    for height in FIELDS.heights:
        yield read_line(line, language, height)


def _closed_up(line: Line) -> np.ndarray:
    """The columns to keep, so that letters that stand in cells of their own make a word."""
    is_inked = line.dark.max(axis=0) > 0.4 * line.dark.max()
    edges = np.flatnonzero(np.diff(is_inked, prepend=False, append=False))
    widths, starts, gaps = np.diff(edges)[::2], edges[1:-1:2], np.diff(edges)[1::2]
    is_kept = np.ones(len(is_inked), bool)
    usual = np.median(gaps) if len(gaps) else 0
    is_comb = usual > FIELDS.comb_gap * line.height and widths.max() < 1.3 * line.height
    for start, gap in zip(starts, gaps, strict=True):
        widest = 0.2 if is_comb and gap < 1.8 * usual else 1.0
        half = round(widest * line.height / 2)
        is_kept[start + half : max(start + gap - half, 0)] = False
    return np.flatnonzero(is_kept)
