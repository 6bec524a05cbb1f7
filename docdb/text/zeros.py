"""Takes the slash out of zeros. Tesseract has not learnt them, and reads 8, 6, 9 or @."""

from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np


@dataclass(frozen=True)
class ZeroSettings:
    """A slashed zero has two holes, the upper one on the left. Those of 8 and B are stacked."""

    shared: float = 0.1  # of the lower hole's height: rows that both holes have
    aside: float = 0.1  # of the letter's height, by which their middles lie apart
    tall: float = 0.42  # share of it that both holes span
    wide: float = 1.1  # times that height; what is wider is two letters
    alike: float = 3  # times larger that one may be than the other


SETTINGS = ZeroSettings()
LANGUAGES_WITH_SLASHED_O = frozenset({"dan", "fao", "nor"})


def without_slashes(grey: np.ndarray, height: float) -> np.ndarray:
    """A line whose capitals are `height` pixels tall, with its zeros open."""
    ink = cv2.threshold(grey, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1]
    outlines, family = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    if not outlines:
        return grey
    blots = family[0, :, 3]
    holes = np.flatnonzero((blots >= 0) & ((family[0, :, 0] >= 0) | (family[0, :, 1] >= 0)))
    found = sorted((cv2.boundingRect(outlines[at]), at) for at in holes.tolist())
    grey = grey.copy()
    for (upper, one), (lower, other) in pairwise(found):
        letter = cv2.boundingRect(outlines[blots[one]])
        if blots[one] == blots[other] and _are_halves(upper, lower, letter, height):
            hull = cv2.convexHull(np.vstack([outlines[one], outlines[other]]))
            hole = cv2.fillConvexPoly(np.zeros_like(ink), hull, (1,))
            grey[cv2.erode(hole, np.ones((2, 2), np.uint8)) > 0] = 255
    return grey


def _are_halves(
    upper: cv2.typing.Rect, lower: cv2.typing.Rect, letter: cv2.typing.Rect, height: float
) -> bool:
    (x0, y0, width0, height0), (x1, y1, width1, height1) = upper, lower
    sizes = sorted((width0 * height0, width1 * height1))
    return (
        y1 - y0 > SETTINGS.aside * height / 2
        and y0 + height0 - y1 > SETTINGS.shared * height1 + 1
        and x1 + width1 / 2 - x0 - width0 / 2 > SETTINGS.aside * height
        and y1 + height1 - y0 > SETTINGS.tall * height
        and letter[2] < SETTINGS.wide * height
        and abs(x0 + x1 + width1 - 2 * letter[0] - letter[2]) / 2 < SETTINGS.aside * height
        and sizes[1] < SETTINGS.alike * sizes[0]
    )
