"""Reads one line of lettering, and says whether the reading can be trusted."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from docdb.fields.tuning import FIELDS
from docdb.fields.zones.ink import grown, regrown, restored
from docdb.fields.zones.lettering import Lettering, origin_of, window_of
from docdb.text import ocr

_MARGIN = 10  # pixels of paper, without which Tesseract drops the first letter
_MISREAD = re.compile(r"[?|\\{}]|&\d|@\d+\b(?!\.[a-z])|\d@(?![\w-]+\.\w)|^\W{0,2}$")


Meaning = Callable[[str], str | None]  # by which texts are compared; None for nonsense


class _Attempt(NamedTuple):
    reading: ocr.Reading
    version: int
    meaning: str | None
    confidence: float


@dataclass(frozen=True)
class Line:
    """A line cut out of a page, with nothing else on its paper.

    Where it touches print, nobody knows whose the ink is: so it comes in two versions.
    """

    versions: list[np.ndarray]  # darkness
    origin: np.ndarray  # of its pixels, in the page's
    height: float  # of its capitals

    @classmethod
    def cut(
        cls, dark: np.ndarray, ink: np.ndarray, lettering: Lettering, letters: np.ndarray
    ) -> "Line":
        """`ink` is all of the page's, and `lettering` is that without the print."""
        blots = lettering.punctuated(letters)
        window = window_of(lettering.box(blots), FIELDS.overlap, FIELDS.overlap)
        own, ink = lettering.mask(blots, window), ink[window]
        masks, generous = [own], regrown(own, ink, FIELDS.overlap)
        if generous.sum() > own.sum() + FIELDS.touching:
            masks = [restored(own, ink), generous]
        versions = [dark[window] * grown(mask, 1) for mask in masks]
        return cls(versions, origin_of(window), lettering.height(letters))

    def moved(self, origin: np.ndarray) -> "Line":
        return replace(self, origin=self.origin + origin)


def read_line(line: Line, language: str, attempt: int = 0) -> ocr.Reading:
    """Boxes are in the page's pixels."""
    dark, (height, widening) = line.versions[attempt % len(line.versions)], FIELDS.attempts[attempt]
    columns, zoom = _closed_up(dark, line.height), height / line.height
    size = max(1, round(len(columns) * zoom * widening)), max(1, round(len(dark) * zoom))
    manner = cv2.INTER_CUBIC if zoom > 1 else cv2.INTER_AREA
    scaled = cv2.resize(dark[:, columns], size, interpolation=manner)
    grey = 255 - cv2.normalize(scaled, None, 0, 255, cv2.NORM_MINMAX)
    reading = ocr.read(np.pad(grey, _MARGIN, constant_values=255), language, "line")
    boxes = (reading.boxes - _MARGIN) / zoom / ([widening, 1] * 2)
    boxes[:, ::2] = columns[np.clip(boxes[:, ::2], 0, len(columns) - 1).astype(int)]
    boxes[:, 1::2] = np.clip(boxes[:, 1::2], 0, len(dark))
    texts = reading.texts
    # Tesseract cannot tell the case of a lone C, O or S, and may give both.
    if len(columns) < 2 * line.height and re.fullmatch(r"(?i)([cosuvwxz])\1?", reading.text):
        texts = [reading.text[0].upper()]
    return replace(reading, texts=texts, boxes=boxes + line.origin)


def transcribe(line: Line, language: str, meaning: Meaning) -> tuple[ocr.Reading, bool]:
    """The best reading, and whether it is to be trusted.

    It is if it is sure and the line is clean, or if another attempt agrees and none objects.
    A text without a `meaning` has all attempts made, and must be both sure and agreed.
    """
    attempts: list[_Attempt] = []
    for number in range(len(FIELDS.attempts)):
        reading, version = read_line(line, language, number), number % len(line.versions)
        attempts.append(_Attempt(reading, version, meaning(text_of(reading)), least(reading)))
        best = max(attempts, key=lambda each: (each.meaning is not None, each.confidence))
        is_plain = best.confidence >= FIELDS.sure and len(line.versions) == 1
        if best.meaning is not None and (is_plain or _is_agreed(best, attempts, line)):
            return best.reading, True
    best = max(attempts, key=lambda each: each.confidence)
    is_sure = best.meaning is None and best.confidence >= FIELDS.sure
    return best.reading, is_sure and [each.reading.text for each in attempts].count(
        best.reading.text
    ) > 1


def text_of(reading: ocr.Reading) -> str:
    """Without the space that a typewriter's wide full stop seems to have, or bits of line."""
    return re.sub(r"(?<=\d) (?=[.,]\d)", "", reading.text).strip("_ ")


def least(reading: ocr.Reading) -> float:
    """The confidence of the most doubtful word; 0 if it has signs that are never written so."""
    return 0.0 if _MISREAD.search(reading.text) else float(min(reading.confidences))


def _is_agreed(best: _Attempt, attempts: list[_Attempt], line: Line) -> bool:
    same = [each for each in attempts if each.meaning == best.meaning]
    if len(same) == len(FIELDS.attempts):
        return best.confidence >= FIELDS.unanimous
    others = (each for each in attempts if each.meaning not in (best.meaning, None))
    objection = max((each.confidence for each in others), default=0)
    # One version would repeat its own damage.
    is_varied = len({each.version for each in same}) == len(line.versions)
    has_support = len(same) > 1 and (is_varied or best.confidence >= FIELDS.certain)
    return has_support and best.confidence >= max(FIELDS.legible, objection + FIELDS.lead)


def _closed_up(dark: np.ndarray, height: float) -> np.ndarray:
    """The columns to keep, so that letters that stand in cells of their own make a word."""
    is_inked = dark.max(axis=0) > 0.4 * dark.max()
    edges = np.flatnonzero(np.diff(is_inked, prepend=False, append=False))
    widths, starts, gaps = np.diff(edges)[::2], edges[1:-1:2], np.diff(edges)[1::2]
    is_kept = np.ones(len(is_inked), bool)
    usual = np.median(gaps) if len(gaps) else 0
    is_comb = usual > FIELDS.comb_gap * height and widths.max() < 1.3 * height
    for start, gap in zip(starts, gaps, strict=True):
        widest = 0.2 if is_comb and gap < 1.8 * usual else 1.0
        half = round(widest * height / 2)
        is_kept[start + half : max(start + gap - half, 0)] = False
    return np.flatnonzero(is_kept)
