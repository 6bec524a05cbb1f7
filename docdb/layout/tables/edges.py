"""Finds the straight edges in a picture of a page: rules, and the sides of shaded cells."""

from dataclasses import dataclass

import cv2
import numpy as np

from docdb.layout.geometry import areas, blot_boxes, opened


@dataclass(frozen=True)
class EdgeSettings:
    """Lengths are in points."""

    contrast: int = 9  # grey levels across an edge; the palest stripes have a dozen
    shortest_level: float = 15.0  # the narrowest cell
    shortest_upright: float = 9.0  # the lowest cell
    thickest: float = 5.0  # what is thicker is a slope of grey, as in a photograph
    longest_stem: float = 16.0  # of a letter in a table
    stem_margin: int = 2  # pixels to either side of an edge that are around it
    beside_words: float = 0.2  # share of the pixels around a short edge that words may have
    in_words: float = 0.75  # share of an edge within words that makes it a part of their letters


SETTINGS = EdgeSettings()


def find_edges(grey: np.ndarray, scale: float, words: np.ndarray) -> np.ndarray:
    """Their boxes in points, at `scale` pixels a point. `words` is a mask of the text."""
    covered = cv2.integral(words)

    def share_in_words(boxes: np.ndarray) -> np.ndarray:
        x0, y0, x1, y1 = boxes.clip(0, words.shape[::-1] * 2).T
        inside = covered[y1, x1] - covered[y0, x1] - covered[y1, x0] + covered[y0, x0]
        return inside / areas(boxes)

    level = _runs(_steps(grey[:-2], grey[2:]), 1, SETTINGS.shortest_level * scale) + (0, 1) * 2
    level = level[share_in_words(level) < SETTINGS.in_words]
    steps = [step & (1 - words[:, 1:-1]) for step in _steps(grey[:, :-2], grey[:, 2:])]
    upright = _runs(steps, SETTINGS.shortest_upright * scale, 1) + (1, 0) * 2
    # The side of a word's first or last stem can show just outside of the mask.
    around = upright + SETTINGS.stem_margin * np.array([-1, 0, 1, 0])
    is_clear = share_in_words(around) < SETTINGS.beside_words
    upright = upright[is_clear | (upright[:, 3] - upright[:, 1] > SETTINGS.longest_stem * scale)]
    edges = np.vstack([level, upright]) / scale
    return edges[(edges[:, 2:] - edges[:, :2]).min(axis=1) < SETTINGS.thickest]


def _steps(before: np.ndarray, after: np.ndarray) -> list[np.ndarray]:
    """Masks of where the page gets darker, and of where it gets lighter."""
    changes = cv2.subtract(before, after), cv2.subtract(after, before)
    return [cv2.threshold(each, SETTINGS.contrast, 1, cv2.THRESH_BINARY)[1] for each in changes]


def _runs(masks: list[np.ndarray], rows: float, columns: float) -> np.ndarray:
    return np.vstack([blot_boxes(opened(mask, rows, columns)) for mask in masks]).astype(int)
