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

    shortest: float = 4.0  # no letter has a stroke as long
    thickest: float = 0.45


SETTINGS = RuleSettings()


def without_rules(scan: Scan) -> Scan:
    """A reader takes rules for bars and brackets, and letters that touch one are no blots."""
    length, thickness = SETTINGS.shortest * scan.letter_size, SETTINGS.thickest * scan.letter_size
    upright, level = opened(scan.ink, length, 1), opened(scan.ink, 1, length)
    if not cv2.countNonZero(straight := upright | level):
        return scan
    thin = straight & (1 - opened(scan.ink, thickness, thickness))
    rules = cv2.dilate(thin, np.ones((3, 3), np.uint8))
    ink = scan.ink & (1 - rules)
    scan = replace(scan, letters=letters_among(blots_of(ink)[1], ink.shape))
    if not cv2.countNonZero(upright):  # level lines alone do no harm, and some are underlines
        return scan
    return replace(scan, grey=np.maximum(scan.grey, rules * np.uint8(255)), ink=ink)
