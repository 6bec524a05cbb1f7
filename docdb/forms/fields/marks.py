"""Whether a box is ticked, and whether a line is signed."""

import cv2
import numpy as np

from docdb.forms.fields.field import Entry, Reason
from docdb.forms.fields.ink import grown, runs
from docdb.forms.fields.lettering import Lettering, origin_of, window_of
from docdb.forms.fields.tuning import FIELDS


def read_tick(ink: np.ndarray, printed: np.ndarray, zone: np.ndarray, is_blank: bool) -> Entry:
    """Unless the print `is_blank`, it may hold an example's own tick."""
    inside, is_square = _inside(printed, zone)
    printed = printed[inside]
    # A bubble has its letter inside, and is filled in rather than ticked.
    is_print = is_blank or not (is_square or printed.mean() > 0.7)
    free = 1 - grown(printed) if is_print else np.ones_like(printed)
    if free.sum() < 0.15 * free.size:
        free = 1 - printed
    marked = Lettering(ink[inside] & free).areas
    share = marked[marked > 5].sum() / np.clip(free.sum(), 1, FIELDS.box_area)
    return _verdict(share, FIELDS.unticked, FIELDS.ticked)


def read_signature(entries: np.ndarray, zone: np.ndarray) -> Entry:
    lettering = Lettering(entries)
    strokes = lettering.mask(lettering.letters)[window_of(zone)]
    outlines = cv2.findContours(strokes, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    length = sum(cv2.arcLength(outline, closed=True) for outline in outlines) / 2
    return _verdict(length, FIELDS.unsigned, FIELDS.signed)


def _verdict(amount: float, no: float, yes: float) -> Entry:
    if amount <= no:
        return Entry("false", float(1 - amount / no / 2))
    if amount >= yes:
        return Entry("true", float(min(amount / yes / 2, 1)))
    return Entry(reason=Reason.UNCLEAR_MARK)


def _inside(printed: np.ndarray, zone: np.ndarray) -> tuple[tuple[slice, slice], bool]:
    """The inside of the box that is printed in a zone, and whether that has straight sides."""
    window = window_of(zone, 4, 4)
    blots, origin = Lettering(printed[window]), origin_of(window)
    sides = np.minimum(blots.widths, blots.heights)
    if sides.max(initial=0) < 1.5 * FIELDS.least_letter:  # a line to tick on
        return window_of(zone), False
    largest = sides.argmax(keepdims=True)
    outline, length = blots.mask(largest), int(0.6 * sides.max())
    level, upright = runs(grown(outline, 1), length + 4, 3), runs(grown(outline, 1), 3, length + 4)
    rows, columns = _widest_gap(level.any(axis=1)), _widest_gap(upright.any(axis=0))
    is_square = min(rows[1] - rows[0], columns[1] - columns[0]) > 0.4 * sides.max()
    if is_square and outline[rows[0] : rows[1], columns[0] : columns[1]].mean() < 0.8:
        box = np.array([columns[0], rows[0], columns[1], rows[1]])
        return window_of(box + origin, -FIELDS.tolerance, -FIELDS.tolerance), True
    return window_of(blots.box(largest) + origin, *[-0.22 * sides.max()] * 2), False


def _widest_gap(is_side: np.ndarray) -> tuple[int, int]:
    """Where the widest stretch between two sides starts and ends."""
    sides = np.flatnonzero(is_side)
    if len(sides) < 2:
        return 0, 0
    widest = np.diff(sides).argmax()
    return sides[widest] + 1, sides[widest + 1]
