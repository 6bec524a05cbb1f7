"""Tells print from what the network makes up: words in specks and pictures, letters in bullets."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from docdb.text.batched.lines import TextLine
from docdb.text.reader import CONFIDENCE, Reading


@dataclass(frozen=True)
class FalseTextSettings:
    """Lengths are in the height of a line's capitals."""

    few_letters: int = 4  # a line with fewer must be legible, or it is a speck
    amid: float = 4  # within which a line has a picture around it
    grainy: int = 2  # strips of grain there that make it part of one
    roundness: float = 1.35  # a bullet's longer side over its shorter
    solid: float = 0.6  # share of its box that it fills
    indent: float = 5  # by which a text may follow it


SETTINGS = FalseTextSettings()
_TELLING = re.compile(r"[^\W_]|[$%&\u00a3\u20ac]")  # what may stand alone and mean something


def are_made_of_grain(
    lines: Sequence[TextLine], readings: Sequence[Reading], grain: Sequence[TextLine]
) -> np.ndarray:
    """Which lines lie amid a picture's grain and have no sure word."""
    own, others = (
        np.reshape([(e.left, e.right, e.foot(e.left), e.height) for e in each], (-1, 4)).T
        for each in (lines, grain)
    )
    left, right, foot, height = own[..., None]
    reach = SETTINGS.amid * height
    is_beside = (others[0] < right + reach) & (others[1] > left - reach)
    found = (is_beside & (np.abs(others[2] - foot) < reach)).sum(axis=1) >= SETTINGS.grainy
    found[found] = [not _has_sure_word(readings[at]) for at in np.flatnonzero(found).tolist()]
    return found


def printed_lines(
    grey: np.ndarray, lines: Sequence[TextLine], readings: Sequence[Reading]
) -> Iterator[Reading]:
    """Without specks, and with bullets, which the network does not know, before their texts."""
    for at, reading in enumerate(readings):
        if _is_text(reading) and not _is_dot(grey, lines[at]):
            if at and _is_dot(grey, dot := lines[at - 1]) and _leads(dot, lines[at]):
                bullet = Reading(["\u2022"], dot.letters, np.array([CONFIDENCE.sure]), [0])
                reading = Reading.of_lines([bullet, reading])
            yield reading


def _has_sure_word(line: Reading) -> bool:
    words = line.where(line.confidences > CONFIDENCE.legible).texts
    return any(len(word) >= SETTINGS.few_letters or word[1:].isdigit() for word in words)


def _is_text(line: Reading) -> bool:
    """Specks are read as a few letters, and seldom as a number."""
    letters = len(_TELLING.findall(line.text))
    is_number = letters > 1 and not any(map(str.isalpha, line.text))
    least = CONFIDENCE.doubtful if is_number else CONFIDENCE.legible
    return letters >= SETTINGS.few_letters or (letters > 0 and line.confidence > least)


def _is_dot(grey: np.ndarray, line: TextLine) -> bool:
    x0, y0, x1, y1 = line.letters[0].clip(0).astype(int)
    ink = grey[y0:y1, x0:x1] < 128
    if len(line.letters) > 1 or max(ink.shape) >= SETTINGS.roundness * min(ink.shape):
        return False
    down, across = (side // 4 for side in ink.shape)
    is_filled = ink[down : -down or None, across : -across or None].all()
    return bool(is_filled and ink.mean() > SETTINGS.solid)


def _leads(dot: TextLine, line: TextLine) -> bool:
    is_near = 0 < line.left - dot.left < SETTINGS.indent * line.height
    return bool(is_near and 0 < line.rise(dot.letters)[0] < 1 and dot.height < line.height)
