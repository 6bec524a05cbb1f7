"""Tells ink from paper, and what was entered from what was printed. Masks hold 0 and 1."""

import cv2
import numpy as np

from docdb.forms.fields.tuning import FIELDS


def darkness(grey: np.ndarray) -> np.ndarray:
    """How much darker each pixel is than the paper around it, from 0 to 255."""
    stroke = _block(FIELDS.widest_stroke, FIELDS.widest_stroke)
    paper = cv2.morphologyEx(cv2.blur(grey, (3, 3)), cv2.MORPH_CLOSE, stroke)
    floor = max(1, FIELDS.darkest_paper * np.quantile(paper[::16, ::16], 0.9))
    return cv2.bitwise_not(cv2.divide(grey, np.maximum(paper, np.uint8(floor)), scale=255))


def ink_level(dark: np.ndarray) -> int:
    """The darkness from which a pixel of this page is ink."""
    inked = dark[::3, ::3][dark[::3, ::3] > FIELDS.faintest_ink]
    level = FIELDS.ink_share * np.quantile(inked, 0.8) if len(inked) else 0
    return max(FIELDS.faintest_ink, int(level))


def ink_of(dark: np.ndarray, level: int | None = None) -> np.ndarray:
    return (dark > (ink_level(dark) if level is None else level)).view(np.uint8)


def grown(mask: np.ndarray, reach: int = FIELDS.tolerance) -> np.ndarray:
    return cv2.dilate(mask, _block(2 * reach + 1, 2 * reach + 1))


def without(mask: np.ndarray, other: np.ndarray) -> np.ndarray:
    return cv2.subtract(mask, other)


def runs(ink: np.ndarray, width: int, height: int) -> np.ndarray:
    """The ink in which a rectangle of this size fits."""
    block = _block(width | 1, height | 1)
    return cv2.morphologyEx(
        ink, cv2.MORPH_OPEN, block, borderType=cv2.BORDER_CONSTANT, borderValue=0
    )


def rules_of(ink: np.ndarray, length: int = FIELDS.rule_length) -> np.ndarray:
    """The level and upright lines, with their ragged edges."""
    return grown(runs(ink, length, 1) | runs(ink, 1, length), 1) & ink


def entered(ink: np.ndarray, printed: np.ndarray) -> np.ndarray:
    """The ink without the print. A stroke that touches or crosses print stays whole."""
    near = grown(printed)
    loose = without(ink, near)
    # What only fringes the print is print, a little bolder or a little off.
    strokes = blots_with(loose, without(loose, grown(near, 1)))
    reach = 4 * FIELDS.tolerance + 3
    crossings = cv2.morphologyEx(strokes, cv2.MORPH_CLOSE, _block(1, reach))
    crossings |= cv2.morphologyEx(strokes, cv2.MORPH_CLOSE, _block(reach, 1)) & near
    margins = without(grown(strokes), printed)
    return ink & (crossings | margins)


def blots_with(mask: np.ndarray, seeds: np.ndarray) -> np.ndarray:
    """The connected pieces of a mask that hold a seed."""
    count, labels = cv2.connectedComponents(mask)
    is_kept = np.zeros(count, np.uint8)
    is_kept[labels[seeds.view(bool)]] = 1
    is_kept[0] = 0
    return is_kept[labels]


def share_shown(printed: np.ndarray, ink: np.ndarray) -> float:
    """How much of the print lies on or near ink; all, if there is none."""
    total = cv2.countNonZero(printed)
    return cv2.countNonZero(printed & grown(ink)) / total if total else 1.0


def _block(width: int, height: int) -> np.ndarray:
    return np.ones((height, width), np.uint8)
