"""Finds the straight edges in a picture of a page: rules, and the sides of shaded cells."""

from dataclasses import dataclass

import cv2
import numpy as np

from docdb.layout.geometry import blot_boxes, opened


@dataclass(frozen=True)
class EdgeSettings:
    """Lengths are in points."""

    contrast: int = 9  # grey levels across an edge; the palest stripes have a dozen
    shortest_level: float = 15.0  # the narrowest cell
    shortest_upright: float = 9.0  # the lowest cell
    thickest: float = 5.0  # what is thicker is a slope of grey, as in a photograph
    in_words: float = 0.75  # share of an edge within words that makes it a part of their letters


SETTINGS = EdgeSettings()


def find_edges(grey: np.ndarray, scale: float, words: np.ndarray) -> np.ndarray:
    """Their boxes in points, at `scale` pixels a point. `words` is a mask of the text."""
    covered = cv2.integral(words)
    found = []
    for axis, length in enumerate((SETTINGS.shortest_level, SETTINGS.shortest_upright)):
        before, after = (grey[:-2], grey[2:]) if axis == 0 else (grey[:, :-2], grey[:, 2:])
        shape = (length * scale, 1) if axis else (1, length * scale)
        for step in (cv2.subtract(before, after), cv2.subtract(after, before)):
            is_edge = cv2.threshold(step, SETTINGS.contrast, 1, cv2.THRESH_BINARY)[1]
            if axis:  # the stems of letters would pass for borders
                is_edge &= 1 - words[:, 1:-1]
            runs = blot_boxes(opened(is_edge, *shape)).astype(int)
            boxes = runs + np.array([axis, 1 - axis] * 2)  # an edge lies between its two pixels
            x0, y0, x1, y1 = boxes.T
            inside = covered[y1, x1] - covered[y0, x1] - covered[y1, x0] + covered[y0, x0]
            is_thin = np.minimum(x1 - x0, y1 - y0) < SETTINGS.thickest * scale
            found.append(boxes[is_thin & (inside < SETTINGS.in_words * (x1 - x0) * (y1 - y0))])
    return np.vstack(found) / scale
