"""Cuts a line out of its page as the network wants to see it, and places its words on the page."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from docdb.reading.page import resized
from docdb.text.batched.decoding import DecodedWord
from docdb.text.batched.lines import TextLine
from docdb.text.batched.network import STEP
from docdb.text.reader import Reading


@dataclass(frozen=True)
class View:
    """How a line is shown. Lengths are in the height of its capitals."""

    above: float = 0.3  # paper over them
    below: float = 0.45  # and under their feet
    letter_width: float = 0.56  # to which its letters are brought: time grows with the length
    widening: tuple[float, float] = (0.8, 1.4)  # the least and most; beyond these errors grow
    margin: float = 0.2  # paper at its ends; in more, the network makes up dashes
    widest_gap: float = 1.0
    ink: float = 0.4  # share of the darkness of its print
    rule: float = 0.85  # share of all the rows shown that only an upright rule passes through
    grain: float = 0.5  # ink both over and under it, against that in it: no line has as much
    speck: float = 0.008  # area of ink beyond its letters that is less than a stop


class Strip:
    """`grey` is a line made level and `rows` high, with its wide gaps closed up."""

    def __init__(self, page: np.ndarray, line: TextLine, view: View, rows: int) -> None:
        grey = _level(page, line, view)
        is_inked = _inked_columns(grey, line, view)
        inked = np.flatnonzero(is_inked) if is_inked.any() else np.zeros(1, int)
        reach = np.ones((1, round(view.widest_gap * line.height) | 1), np.uint8)
        is_kept = cv2.dilate(is_inked.view(np.uint8)[None], reach)[0]
        margin, is_kept[inked] = round(view.margin * line.height), 1
        is_kept[: max(0, inked[0] - margin)] = is_kept[inked[-1] + margin + 1 :] = 0
        kept, (least, most) = np.flatnonzero(is_kept), view.widening
        widening = min(max(view.letter_width * line.height / line.letter_width, least), most)
        steps = max(2, round(len(kept) * widening * rows / len(grey) / STEP))
        self.grey = resized(grey.take(kept, axis=1), (steps * STEP, rows))
        self.is_grain = _is_grain(self.grey, view)
        self._line, self._inked = line, inked + line.left
        self._places = kept[(2 * np.arange(steps) + 1) * len(kept) // (2 * steps)] + line.left

    def reading(self, words: Sequence[DecodedWord]) -> Reading:
        """Each word with the box of its ink."""
        if not words:
            return Reading.of_lines([])
        texts, firsts, lasts, confidences = map(list, zip(*words, strict=True))
        cuts = self._gaps(self._places[lasts[:-1]], self._places[firsts[1:]])
        ends = np.searchsorted(self._inked, cuts).clip(1, len(self._inked) - 1)
        left, right = self._inked[np.append(0, ends)], self._inked[np.append(ends - 1, -1)] + 1
        line, letters = self._line, self._line.letters
        owners = np.searchsorted(cuts, (letters[:, 0] + letters[:, 2]) / 2)
        foot = line.foot(left)
        top, bottom = foot - line.height / 2, foot.copy()
        np.minimum.at(top, owners, letters[:, 1])
        np.maximum.at(bottom, owners, letters[:, 3])
        boxes = np.column_stack([left, top, np.maximum(right, left + 1), bottom]).clip(0)
        return Reading(texts, boxes, np.array(confidences, float), [0] * len(texts))

    def _gaps(self, after: np.ndarray, before: np.ndarray) -> np.ndarray:
        """The middle of the widest stretch of paper between each pair of places, or near them."""
        wide = np.flatnonzero(np.diff(self._inked) > 1)
        starts, ends = self._inked[wide], self._inked[wide + 1]
        if not len(wide):
            return (after + before) / 2
        off = np.maximum(after[:, None] - ends, starts - before[:, None]).clip(0)
        best = (ends - starts - 2 * off).argmax(axis=1)
        is_near = off[np.arange(len(best)), best] < self._line.height / 2
        return np.sort(np.where(is_near, (starts + ends)[best], after + before)) / 2


def _is_grain(strip: np.ndarray, view: View) -> bool:
    """Whether it was cut out of a picture, and not from between two stretches of paper or rules."""
    ink = 255 - strip.mean(axis=1)
    top, foot = (
        round(len(ink) * each / (1 + view.above + view.below))
        for each in (view.above, 1 + view.above)
    )
    return bool(
        min(np.sort(paper)[len(paper) // 2] for paper in (ink[:top], ink[foot:]))
        > view.grain * ink[top:foot].mean()
    )


def _level(page: np.ndarray, line: TextLine, view: View) -> np.ndarray:
    """A line's pixels at their own size, without what is left of upright rules."""
    above = round((1 + view.above) * line.height)
    size = max(1, round(line.right - line.left)), above + round(view.below * line.height) + 1
    to_page = np.array([[1, 0, line.left], [line.slope, 1, line.foot(line.left) - above]])
    manner = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    grey = cv2.warpAffine(page, to_page, size, flags=manner, borderValue=(255,))
    grey[:, (grey < 255 * (1 - view.ink / 2)).sum(axis=0) > view.rule * len(grey)] = 255
    return grey


def _inked_columns(grey: np.ndarray, line: TextLine, view: View) -> np.ndarray:
    """Beyond a line's letters, only what may be a stop or a minus counts."""
    band = grey[round(view.above * line.height) : round((1 + view.above) * line.height) + 1]
    ink = (band < 255 - view.ink * (255 - int(band.min()))).sum(axis=0)
    if len(line.letters):
        first, last = line.letters[:, 0].min() - line.left, line.letters[:, 2].max() - line.left
        for beyond in ink[: max(0, round(first))], ink[max(0, round(last)) :]:
            beyond *= beyond < view.rule * line.height
            beyond *= beyond.sum() > view.speck * line.height**2
    return ink > 0
