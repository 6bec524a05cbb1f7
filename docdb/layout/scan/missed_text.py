"""Finds the print that a reader has passed over, reads what it can, and measures the rest."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from docdb.box import Box
from docdb.layout.geometry import (
    centres,
    centres_in,
    cropped,
    gaps_between,
    groups,
    hull,
    near_pairs,
)
from docdb.layout.scan.cleaning import Scan
from docdb.layout.segment.marks import painted
from docdb.reading.words import Words
from docdb.text.reader import CONFIDENCE, Reader, Reading


@dataclass(frozen=True)
class MissedTextSettings:
    most_rows: int = 24  # read on one page; each costs about a hundredth of a dense page
    most_blots: int = 3000  # of those unread, the first are looked at; more are a picture's grain
    least_height: int = 11  # pixels; smaller letters cannot be read
    gap: float = 1.0  # letter heights between neighbours in a row: a wide space
    garbled: float = 0.4  # share of the letters in doubtful words at which a page is not read
    line: int = 12  # letters in a row, which neither a signature nor a picture has


SETTINGS = MissedTextSettings()


def missed_rows(scan: Scan, read: np.ndarray, reader: Reader, is_sparse: bool) -> Iterator[Reading]:
    """A reading for each legible row of letters outside the boxes that are `read`.

    On a sparse page, a row of which any letter is unread is read again as a whole.
    """
    letters = _legible(scan)
    unread = _outside(letters, read)
    rows = [hull(row.tolist()) for row in _rows(letters if is_sparse else unread)]
    rows = [row for row in rows if row.width > 1.2 * row.height and centres_in(unread, row).any()]
    done: list[Box] = []
    for row in sorted(rows, key=lambda row: -row.area)[: SETTINGS.most_rows]:
        if any(box.holds(row) for box in done):
            continue
        crop, corner = cropped(scan.grey, row.grown(0.2 * row.height, 1))
        reading = reader.read_line(crop, row.height).mapped(shift=corner)
        least_letters = 1 if reading.confidence > CONFIDENCE.sure else 3
        is_worded = sum(map(str.isalnum, reading.text)) >= least_letters
        if is_worded and reading.confidence > CONFIDENCE.legible:
            done.append(row)
            yield reading


def unread_share(scan: Scan, words: Words) -> float:
    """The share of a scan's letters that stand in lines without a word. Words are in pixels."""
    lengths = np.array(list(map(len, words.texts)))
    doubtful = lengths[words.confidences < CONFIDENCE.doubtful].sum() / max(1, lengths.sum())
    if lengths.sum() > SETTINGS.line**2 and doubtful > SETTINGS.garbled:  # as in another script
        return float(doubtful)
    letters = _legible(scan)
    unread = _outside(letters, words.boxes[words.confidences > 0])
    return sum(len(row) for row in _rows(unread) if len(row) >= SETTINGS.line) / max(
        1, len(letters)
    )


def _legible(scan: Scan) -> np.ndarray:
    return scan.letters[scan.letters[:, 3] - scan.letters[:, 1] >= SETTINGS.least_height]


def _outside(letters: np.ndarray, read: np.ndarray, step: int = 4) -> np.ndarray:
    x, y = (centres(letters) / step).astype(int).T
    return letters[painted((y.max(initial=0) + 1, x.max(initial=0) + 1), read, 1 / step)[y, x] == 0]


def _rows(letters: np.ndarray) -> list[np.ndarray]:
    """Runs of blots that are alike in height and stand side by side."""
    if not len(letters := letters[: SETTINGS.most_blots]):
        return []
    heights = letters[:, 3] - letters[:, 1]
    one, other = near_pairs(letters, SETTINGS.gap * heights.max(), 0)
    across, down = gaps_between(letters[one], letters[other])
    low, high = np.sort([heights[one], heights[other]], axis=0)
    is_beside = (across < SETTINGS.gap * high) & (across > -0.4 * low) & (-down > 0.7 * low)
    joins = is_beside & (high < 1.9 * low)
    runs = groups(len(letters), one[joins].tolist(), other[joins].tolist())
    return [letters[run] for run in runs if len(run) > 1]
