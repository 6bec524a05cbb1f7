"""Reads one line of lettering, in as many ways as it takes."""

import re
from dataclasses import dataclass, replace

import cv2
import numpy as np

from docdb.fields.field import Zone
from docdb.fields.tuning import FIELDS, VOTES
from docdb.fields.zones.handwriting import is_handwritten
from docdb.fields.zones.ink import are_dashes, grown, regrown, restored, runs, without
from docdb.fields.zones.lettering import Lettering, origin_of, window_of
from docdb.fields.zones.precedents import Precedents
from docdb.fields.zones.transcript import ReadLine, ranked
from docdb.text.reader import Reader, Reading

_FIGURE = re.compile(
    r"(?<!\S)(?:[A-Z][\d@l]{2,}|[\d@l]*[\d@]{2})(?![\w@]|\.[a-z])"
)  # but 5l is litres
_DATE = re.compile(r"\d{4}([-/.])\d\d\1\d\d|\d\d([-/.])\d\d\2\d{4}")
_DIGITS = str.maketrans("@l", "01")
_MISREAD = re.compile(r"[?|\\{}]|&\d|@\d+\b(?!\.[a-z])|\d@(?![\w-]+\.\w)|^\W{0,2}$")


@dataclass(frozen=True)
class Line:
    """A line cut out of a page, with nothing else on its paper.

    Where it touches print, nobody knows whose the ink is: so it comes in three versions: with
    little of that ink, with more, and with the whole rule that it stands on.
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
        # What is left of a dotted line between cells would read as a colon.
        marks = Lettering(without(ink, runs(ink, FIELDS.rule_length, 1)))
        dotted = marks.mask(np.flatnonzero(are_dashes(marks) & ~marks.is_letter))
        own, ink = without(own, dotted), without(ink, dotted)
        masks, generous = [own], regrown(own, ink, FIELDS.overlap)
        if generous.sum() > own.sum() + FIELDS.touching:
            ruled = own | (
                ink & grown(runs(grown(ink, 1), min(FIELDS.rule_length, ink.shape[1] - 2), 1), 1)
            )
            # Between two words, a divider's foot on the rule would read as a full stop.
            reach = np.ones(
                (1, FIELDS.overlap + round(FIELDS.stop * lettering.height(letters))), np.uint8
            )
            lettered = lettering.mask(letters, window).max(axis=0)[None]
            is_lettered = cv2.dilate(lettered, reach, anchor=(reach.shape[1] - FIELDS.overlap, 0))
            masks = [restored(own, ink), generous, restored(own, ink) | (ruled & is_lettered)]
        versions = [dark[window] * grown(mask, 1) for mask in masks]
        return cls(versions, origin_of(window), lettering.height(letters))

    @property
    def box(self) -> np.ndarray:
        rows, columns = self.versions[0].shape
        return (
            self.origin
            + np.array([0, 0, columns, rows])
            + FIELDS.overlap * np.array([1, 1, -1, -1])
        )

    def moved(self, origin: np.ndarray) -> "Line":
        return replace(self, origin=self.origin + origin)


def read_line(line: Line, reader: Reader, attempt: int = 0) -> Reading:
    """Boxes are in the page's pixels."""
    order = FIELDS.versions_by_hand if reader.reads_handwriting else FIELDS.versions
    dark = line.versions[order[attempt % len(order)] % len(line.versions)]
    columns = _closed_up(dark, line.height)
    reading = reader.read_line(255 - dark[:, columns], line.height, attempt)
    boxes = reading.boxes.copy()
    boxes[:, ::2] = columns[np.clip(boxes[:, ::2], 0, len(columns) - 1).astype(int)]
    boxes[:, 1::2] = np.clip(boxes[:, 1::2], 0, len(dark))
    return replace(reading, boxes=boxes + line.origin)


def transcribe(
    line: Line, reader: Reader, zone: Zone, suspicion: float, precedents: Precedents
) -> ReadLine:
    """Read a line in one way after another, until the readings leave no doubt."""
    if not reader.reads_handwriting and is_handwritten(line.versions[0], line.height):
        suspicion += FIELDS.handwritten if len(line.versions) == 1 else FIELDS.uneven_on_a_rule
    read, readings = ReadLine(line.box, [], suspicion=suspicion, precedents=precedents), []
    for attempt in range(reader.attempts):
        readings.append(reading := read_line(line, reader, attempt))
        read = read.with_votes([(text_of(reading), least(reading))])
        # One version would repeat its own damage.
        needed = VOTES.enough + FIELDS.touched * (len(line.versions) > 1)
        is_varied = attempt + 1 >= min(len(line.versions), 2)
        if is_varied and any(
            odds >= needed + FIELDS.margin for odds, _ in ranked(read, zone.kind, zone)
        ):
            break
    return replace(read, best=max(readings, key=least))


def text_of(reading: Reading) -> str:
    """Without the space that a typewriter's wide full stop seems to have, or bits of line.

    Among digits, @ is a slashed zero and l is a one.
    """
    text = re.sub(r"(?<=\d) (?=[.,]\d)|_+(?= )|(?<= )_+", "", reading.text).strip("_ ")
    if _DATE.fullmatch(closed := text.replace(" ", "")):  # a narrow 1 seems to leave a space
        return closed
    return (
        _FIGURE.sub(lambda found: found[0].translate(_DIGITS), text) if _is_figures(text) else text
    )


def least(reading: Reading) -> float:
    """The confidence of the most doubtful word; 0 if it has signs that are never written so."""
    return 0.0 if _MISREAD.search(text_of(reading)) else float(min(reading.confidences))


def _is_figures(text: str) -> bool:
    return sum(map(str.isdigit, text)) > sum(map(str.isalpha, text))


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
