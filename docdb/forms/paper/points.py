"""Reference points: the sub-images of most variance, less those that are mere edges."""

import cv2
import numpy as np

from docdb.forms.matching.correlation import Patches, cut
from docdb.forms.matching.sheet import Sheet
from docdb.forms.paper.tuning import PaperTuning

_A4_AT_300_DPI = 2480 * 3508  # pixels
_GREY_LEVELS = 8  # of the co-occurrence matrix


def normalised(sheet: Sheet, turn: int, tuning: PaperTuning) -> np.ndarray:
    """The whole page, level, at the standard area."""
    return sheet.whole(turn, _A4_AT_300_DPI * tuning.scale**2).image(1)


def reference_points(page: np.ndarray, tuning: PaperTuning, count: int, apart: float) -> Patches:
    """The best sub-images in order, each the best within `apart` of a window's size."""
    window, step = (tuning.window_width, tuning.window_height), tuning.subsampling
    rows, columns = page.shape[0] - window[1] + 1, page.shape[1] - window[0] + 1
    if min(rows, columns) < 1:
        return cut(page, np.empty((0, 2), int), window)

    def mean(image: np.ndarray) -> np.ndarray:
        means = cv2.boxFilter(image, cv2.CV_32F, window, anchor=(0, 0))
        return means[:rows:step, :columns:step]

    grey = page.astype(np.float32) - 128
    level = mean(grey)
    variance = mean(grey * grey) - level**2
    covariance = np.maximum(*(mean(grey * np.roll(grey, -2, axis)) for axis in (0, 1))) - level**2
    shares = np.array([mean(mask) for mask in _difference_masks(page)])
    entropy = -(shares * np.log2(shares.clip(1e-6))).sum(axis=0)
    is_telling = (entropy >= tuning.min_entropy) & (
        covariance <= tuning.max_autocorrelation * variance
    )
    # Smoothing puts one peak on the plateau that a word makes while it is wholly in the window.
    merit = cv2.GaussianBlur(variance, (0, 0), 3 / step) * is_telling
    around = np.ones([int(side * apart / step) * 2 + 1 for side in window[::-1]], np.uint8)
    y, x = np.nonzero((merit == cv2.dilate(merit, around)) & (merit > 1))
    best = np.argsort(-merit[y, x], kind="stable")[:count]
    return cut(page, np.column_stack([x, y])[best] * step, window)


def _difference_masks(page: np.ndarray) -> list[np.ndarray]:
    """Where neighbours differ by each number of levels: Haralick's difference distribution."""
    stretched = cv2.normalize(page, page.copy(), 0, 255, cv2.NORM_MINMAX)
    levels = stretched // (256 // _GREY_LEVELS)
    difference = cv2.absdiff(levels, np.roll(levels, -1, axis=1))
    return [(difference == each).view(np.uint8) for each in range(_GREY_LEVELS)]
