"""Reads words that stand alone, as cells do: a page's reader drops them or runs them together."""

from dataclasses import dataclass

import numpy as np

from docdb.box import Box
from docdb.layout.geometry import areas, cropped, shared_areas
from docdb.layout.scan.cleaning import Scan
from docdb.text.reader import Reader, Reading


@dataclass(frozen=True)
class LoneWordSettings:
    """Lengths are in the size of a typical letter."""

    space: float = 1.3  # between the words of one cell
    reach: float = 1.2  # beyond a run, for a minus sign or a full stop, which count as no letters
    overlap: float = 0.15  # share of a word and a run that makes them one
    widest: float = 12.0  # what is wider was read well enough as a line of the page
    heights: tuple[float, float] = (0.7, 2.2)  # of a word; others are dashes or pictures
    least: int = 6  # words that are alone; fewer make no table, and need no second look
    most: int = 200  # read on one page; each costs about a two-hundredth of a dense page
    settled: float = 0.9  # confidence of a word that is left as it is
    sure: float = 0.75  # and of one that is taken


SETTINGS = LoneWordSettings()


def with_lone_words(scan: Scan, reading: Reading, reader: Reader) -> Reading:
    """A page's reading, with each short run of letters read again that it lacks or doubts."""
    runs, size = _short_runs(scan), scan.letter_size
    if len(runs) < SETTINGS.least:
        return reading
    boxes = reading.boxes
    smaller = np.minimum(areas(runs)[:, None], areas(boxes))
    is_over = shared_areas(runs, boxes) > SETTINGS.overlap * smaller
    # A word that reaches past a run has letters that reading the run would lose.
    is_longer = (boxes[:, 0] < runs[:, :1] - size) | (boxes[:, 2] > runs[:, 2:3] + size)
    is_tall = boxes[:, 3] - boxes[:, 1] > 2 * SETTINGS.heights[1] * size  # a column read as one
    sureness = np.where(is_over, reading.confidences * ~is_tall, 1).min(axis=1, initial=1)
    sureness *= is_over.any(axis=1)
    doubted = np.flatnonzero((sureness < SETTINGS.settled) & ~(is_over & is_longer).any(axis=1))
    is_kept, found = np.ones(len(boxes), bool), []
    for at in doubted[np.argsort(sureness[doubted])][: SETTINGS.most].tolist():
        run = Box(*runs[at].tolist())
        crop, corner = cropped(scan.grey, run.grown(SETTINGS.reach * size, size / 5))
        again = reader.read_line(crop, run.height).mapped(shift=corner)
        if again.confidence > max(sureness[at], SETTINGS.sure) and any(
            map(str.isalnum, again.text)
        ):
            found.append(again)
            is_kept &= ~is_over[at]
    kept, added = reading.where(is_kept), Reading.of_lines(found)
    first = max(reading.lines, default=0) + 1
    return Reading(
        kept.texts + added.texts,
        np.vstack([kept.boxes, added.boxes]),
        np.concatenate([kept.confidences, added.confidences]),
        kept.lines + [first + line for line in added.lines],
    )


def _short_runs(scan: Scan) -> np.ndarray:
    """The boxes of a word or two with more than a space on either side."""
    size, (low, high) = scan.letter_size, SETTINGS.heights
    runs = scan.lines(turn=0, gap=SETTINGS.space)
    widths, heights = (runs[:, 2:] - runs[:, :2]).T / size
    return runs[(widths < SETTINGS.widest) & (low < heights) & (heights < high)]
