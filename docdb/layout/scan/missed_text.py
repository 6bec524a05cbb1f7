"""Reads what Tesseract passes over: words in pictures, on their own, or light on dark."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from docdb.layout.geometry import (
    Box,
    centres,
    centres_in,
    cropped,
    gaps_between,
    groups,
    hull,
    near_pairs,
)
from docdb.layout.scan.cleaning import Scan, letter_boxes
from docdb.layout.segment.marks import painted
from docdb.text.reader import CONFIDENCE, Reader, Reading


@dataclass(frozen=True)
class GleaningSettings:
    most_rows: int = 24  # read on one page; each costs about a hundredth of a dense page
    most_blots: int = 3000  # more unread ones are the grain of a picture
    least_height: int = 11  # pixels; smaller letters cannot be read
    contrast: float = 5.0  # by which their difference from the lightest grey is multiplied
    light: int = 225  # grey level of letters on a dark ground


SETTINGS = GleaningSettings()


def glean(scan: Scan, read: np.ndarray, reader: Reader, is_sparse: bool) -> Iterator[Reading]:
    """A reading for each legible row of letters outside the boxes that are `read`.

    On a sparse page, a row of which any letter is unread is read again as a whole.
    """
    rows = []
    for letters, is_light in ((scan.letters, False), (_light_letters(scan), True)):
        letters = letters[letters[:, 3] - letters[:, 1] >= SETTINGS.least_height]
        unread = _outside(letters, read)
        found = _rows(letters if is_sparse else unread)
        rows += [(row, is_light) for row in found if centres_in(unread, row).any()]
    rows.sort(key=lambda each: -each[0].area)
    done: list[Box] = []
    for row, is_light in rows[: SETTINGS.most_rows]:
        if any(box.holds(row) for box in done):  # the holes in its letters
            continue
        reading = _read_row(scan.grey, row, is_light, reader)
        least_letters = 1 if reading.confidence > CONFIDENCE.sure else 3
        if (
            reading.confidence > CONFIDENCE.legible
            and sum(map(str.isalnum, reading.text)) >= least_letters
        ):
            done.append(row)
            yield reading


def _outside(letters: np.ndarray, read: np.ndarray, step: int = 4) -> np.ndarray:
    x, y = (centres(letters) / step).astype(int).T
    return letters[painted((y.max(initial=0) + 1, x.max(initial=0) + 1), read, 1 / step)[y, x] == 0]


def _light_letters(scan: Scan, step: int = 8) -> np.ndarray:
    """Light blots amid ink. Only the part of the page that has dark areas is searched."""
    darkness = cv2.blur(scan.ink[::step, ::step] * np.uint8(255), (7, 3))
    x, y, width, height = cv2.boundingRect((darkness > 200).view(np.uint8))
    if not width:
        return np.zeros((0, 4))
    window, corner = cropped(
        scan.grey, Box(x, y, x + width, y + height).grown(6, 6).scaled(step, step)
    )
    letters = letter_boxes((window > SETTINGS.light).view(np.uint8), max(scan.ink.shape)) + corner
    across, down = (centres(letters) / step).astype(int).T
    return letters[darkness[down, across] > 110]


def _rows(letters: np.ndarray) -> list[Box]:
    """The boxes of runs of blots that are alike in height and stand side by side."""
    if not 0 < len(letters) <= SETTINGS.most_blots:
        return []
    heights = letters[:, 3] - letters[:, 1]
    one, other = near_pairs(letters, heights.max(), 0)
    across, down = gaps_between(letters[one], letters[other])
    low, high = np.sort([heights[one], heights[other]], axis=0)
    joins = (across < 0.8 * high) & (across > -0.4 * low) & (-down > 0.7 * low) & (high < 1.9 * low)
    runs = groups(len(letters), one[joins].tolist(), other[joins].tolist())
    rows = [hull(letters[run].tolist()) for run in runs if len(run) > 1]
    return [row for row in rows if row.width > 1.2 * row.height]


def _read_row(grey: np.ndarray, row: Box, is_light: bool, reader: Reader) -> Reading:
    reach = 1.0 if is_light else 0.1  # a light letter at the end may have run into the background
    crop, corner = cropped(grey, row.grown(reach * row.height, 1))
    if is_light:  # only the lightest greys are taken for ink
        crop = cv2.convertScaleAbs(crop.max() - crop, alpha=SETTINGS.contrast)
    return reader.read_line(crop, row.height).mapped(shift=corner)
