"""Tells handwriting from type. Tesseract misreads neat handwriting, and is sure of itself."""

import cv2
import numpy as np

from docdb.fields.tuning import FIELDS
from docdb.fields.zones.lettering import Lettering


def is_handwritten(dark: np.ndarray, height: float) -> bool:
    """Whether a line of this height is both thinner and less even than type is."""
    lettering = Lettering((dark > 0.45 * dark.max()).view(np.uint8))
    letters = lettering.letters[lettering.heights[lettering.letters] > 0.55 * height]
    if len(letters) < 2:
        return False
    ink = lettering.mask(letters)
    stroke = ink.sum() / stroke_length(ink) / height
    is_large = height >= FIELDS.hand_height
    _, tops, _, feet = lettering.boxes[letters].T
    unevenness = _unevenness(tops, height) + _unevenness(feet, height)
    return bool(stroke < FIELDS.hand_stroke and unevenness > FIELDS.uneven * (1 if is_large else 2))


def stroke_length(ink: np.ndarray) -> float:
    outlines = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    return sum(cv2.arcLength(outline, closed=True) for outline in outlines) / 2


def _unevenness(levels: np.ndarray, height: float) -> float:
    """The mean step between any two letters. Those of type differ by a pixel, or by a descender."""
    steps = np.abs(levels[:, None] - levels)
    small = np.where(steps > FIELDS.least_step * height, 0, np.maximum(steps - 1, 0))
    return float(small.sum() / (small.size - len(levels)) / height)
