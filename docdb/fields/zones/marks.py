"""Whether a box is ticked, and whether a line is signed."""

import numpy as np

from docdb.fields.field import Entry, Reason
from docdb.fields.tuning import FIELDS
from docdb.fields.zones.handwriting import stroke_length
from docdb.fields.zones.ink import entered, grown, runs, without_stamps
from docdb.fields.zones.lettering import Lettering, Window, origin_of, window_of

_UNCLEAR = Entry(reason=Reason.UNCLEAR_MARK)


def read_tick(
    dark: np.ndarray, ink: np.ndarray, printed: np.ndarray, zone: np.ndarray, is_blank: bool
) -> Entry:
    """Unless the print `is_blank`, it may hold an example's own tick."""
    inside, is_square = _inside(printed, zone)
    if not (is_blank or is_square) and (own := _inside(ink, zone))[1]:
        printed, (inside, is_square) = ink, own  # the examples' ticks have hidden the box
    # A bubble has its letter inside, and is filled in rather than ticked.
    if not is_blank and (is_square or printed[inside].mean() > 0.7):
        printed = printed.copy()
        printed[inside] = 0
    entry = _verdict(_marked(ink, printed, inside), FIELDS.unticked, FIELDS.ticked)
    if entry.value != "true" or not _is_crossed(entries := entered(ink, printed), inside):
        return entry
    darker = without_stamps(dark, entries, zone)
    if darker is None or _is_crossed(entered(darker, printed), inside):
        return _UNCLEAR
    return entry if _marked(darker, printed, inside) >= FIELDS.ticked else _UNCLEAR


def _marked(ink: np.ndarray, printed: np.ndarray, inside: Window) -> float:
    """The share of a box's bare paper that is covered by strokes which reach its middle."""
    free = 1 - grown(printed)[inside]
    if free.mean() < 0.15:
        free = 1 - printed[inside]
    height, width = free.shape
    rim = min(height, width, FIELDS.box_side) // 4
    middle = np.zeros_like(free)
    middle[rim : height - rim, rim : width - rim] = 1
    blots = Lettering(ink[inside] & free)
    is_mark = (blots.areas > 5) & ((blots.areas_under(middle) > 0) | ~(middle & free).any())
    return float(blots.areas[is_mark].sum() / np.clip(free.sum(), 1, FIELDS.box_side**2))


def _is_crossed(entries: np.ndarray, inside: Window) -> bool:
    """Whether a box lies under a stamp or a long stroke, which comes in from afar and goes on."""
    # The outline has cut any stroke that crosses it aslant.
    blots, (rows, columns) = Lettering(grown(entries)), inside
    box = np.array([columns.start, rows.start, columns.stop, rows.stop])
    is_inside, is_afar = np.zeros_like(entries), np.ones_like(entries)
    is_inside[inside], is_afar[window_of(box, FIELDS.overshoot, FIELDS.overshoot)] = 1, 0
    strokes = blots.mask(np.flatnonzero(blots.areas_under(is_inside) > 5))
    return int((Lettering(strokes & is_afar).areas > 5).sum()) > 1


def read_signature(entries: np.ndarray, zone: np.ndarray) -> Entry:
    lettering = Lettering(entries)
    strokes = lettering.mask(lettering.letters)[window_of(zone)]
    return _verdict(stroke_length(strokes), FIELDS.unsigned, FIELDS.signed)


def _verdict(amount: float, no: float, yes: float) -> Entry:
    if amount <= no:
        return Entry("false", float(1 - amount / no / 2))
    if amount >= yes:
        return Entry("true", float(min(amount / yes / 2, 1)))
    return _UNCLEAR


def _inside(printed: np.ndarray, zone: np.ndarray) -> tuple[Window, bool]:
    """The inside of the box that is printed in a zone, and whether that has straight sides."""
    window = window_of(zone, 4, 4)
    blots, origin = Lettering(printed[window]), origin_of(window)
    sides = np.minimum(blots.widths, blots.heights)
    if sides.max(initial=0) < 1.5 * FIELDS.least_letter:  # a line to tick on
        return window_of(zone), False
    largest = sides.argmax(keepdims=True)
    outline, length = blots.mask(largest), int(0.6 * sides.max())
    level, upright = runs(grown(outline, 1), length + 4, 3), runs(grown(outline, 1), 3, length + 4)
    rows, columns = _widest_gap(level.max(axis=1)), _widest_gap(upright.max(axis=0))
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
