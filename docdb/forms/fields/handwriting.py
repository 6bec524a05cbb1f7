"""Tells handwriting from type. Tesseract misreads neat handwriting, and is sure of itself."""

import cv2
import numpy as np

from docdb.forms.fields.lettering import Lettering
from docdb.forms.fields.tuning import FIELDS


def is_handwritten(dark: np.ndarray, height: float) -> bool:
    """Whether a line of this height is both thinner and less even than type is."""
    lettering = Lettering((dark > 0.45 * dark.max()).view(np.uint8))
    letters = lettering.letters[lettering.heights[lettering.letters] > 0.55 * height]
    if not len(letters):
        return False
    ink = lettering.mask(letters)
    stroke = ink.sum() / stroke_length(ink) / height
    is_large = height >= FIELDS.hand_height
    if is_large and len(letters) < 4:  # too few to show their unevenness
        return bool(stroke < FIELDS.hand_stroke)
    _, tops, _, feet = lettering.boxes[letters].T
    wobble = np.minimum(np.abs(feet - np.median(feet)), 0.15 * height).mean()  # descenders apart
    unevenness = (wobble + _scatter(tops) + _scatter(feet - tops)) / height
    # In small type one pixel, or a lower-case letter, counts for much: only the feet can tell.
    is_uneven = unevenness > FIELDS.uneven if is_large else wobble > FIELDS.wobble * height
    return bool(stroke < FIELDS.hand_stroke and is_uneven)


def stroke_length(ink: np.ndarray) -> float:
    outlines = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    return sum(cv2.arcLength(outline, closed=True) for outline in outlines) / 2


def _scatter(values: np.ndarray) -> float:
    """How far a typical value is from the third of all that are nearest. Type has few levels."""
    distances = np.sort(np.abs(values[:, None] - values), axis=1)
    return float(np.median(distances[:, len(values) // 3]))
