"""Takes a scan's long thin lines away from its letters."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from docdb.layout.geometry import opened
from docdb.layout.scan.cleaning import Scan, letters_among
from docdb.layout.scan.contrast import blots_of


@dataclass(frozen=True)
class RuleSettings:
    """Lengths are in the size of a typical letter."""

    upright: float = 4.0  # no letter has a stroke as long
    level: float = 8.0  # nor has a word whose letters have run together
    thickest: float = 0.45
    step: int = 4  # pixels along a rule that are taken as one, which saves most of the time


SETTINGS = RuleSettings()


def without_rules(scan: Scan) -> Scan:
    """A reader takes rules for bars and brackets, and letters that touch one are no blots."""
    size = scan.letter_size
    height, length, thickness = (
        SETTINGS.upright * size,
        SETTINGS.level * size,
        SETTINGS.thickest * size,
    )
    upright, level = _straight(scan.ink, height, 1), _straight(scan.ink, 1, length)
    if not cv2.countNonZero(straight := upright | level):
        return scan
    thin = straight & (1 - opened(scan.ink, thickness, thickness))
    rules = cv2.dilate(thin, np.ones((3, 3), np.uint8))
    ink = scan.ink & (1 - rules)
    scan = replace(scan, letters=letters_among(blots_of(ink)[1], ink.shape))
    if not cv2.countNonZero(upright):  # level lines alone do no harm, and some are underlines
        return scan
    return replace(scan, grey=np.maximum(scan.grey, rules * np.uint8(255)), ink=ink)


def _straight(ink: np.ndarray, rows: float, columns: float) -> np.ndarray:
    """The ink in which a line of so many rows, or so many columns, fits."""
    down, across = (SETTINGS.step if side > 1 else 1 for side in (rows, columns))
    step = np.ones((down, across), np.uint8)
    found = opened(
        cv2.erode(ink, step)[::down, ::across], max(1, rows / down), max(1, columns / across)
    )
    if not cv2.countNonZero(found):
        return np.zeros_like(ink)
    found = cv2.resize(found, ink.shape[::-1], interpolation=cv2.INTER_NEAREST)
    return cv2.dilate(found, np.ones((2 * down - 1, 2 * across - 1), np.uint8)) & ink
