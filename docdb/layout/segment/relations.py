"""Which blocks of a page are neighbours, and how they are aligned."""

from collections.abc import Iterator
from enum import IntEnum

import numpy as np


class Relation(IntEnum):
    """The bits of the table relation_bits."""

    ON_TOP = 1
    TO_RIGHT = 2
    ALIGNED_LEFT = 4
    ALIGNED_RIGHT = 8
    ALIGNED_CENTRE = 16
    ALIGNED_TOP = 32
    ALIGNED_BOTTOM = 64
    ALIGNED_MIDDLE = 128


_STACKED = Relation.ON_TOP, Relation.ALIGNED_LEFT, Relation.ALIGNED_RIGHT, Relation.ALIGNED_CENTRE
_BESIDE = Relation.TO_RIGHT, Relation.ALIGNED_TOP, Relation.ALIGNED_BOTTOM, Relation.ALIGNED_MIDDLE
_ALIGNED = 0.01  # share of the page within which two edges count as one


def find_relations(boxes: np.ndarray, is_line: np.ndarray) -> list[tuple[int, int, int]]:
    """Each block, a neighbour below it or to its left, and the mask of their relations.

    A line has neighbours, but hides none: a running head lies on top of the text under its rule.
    """
    leftwards = np.column_stack([boxes[:, 1], -boxes[:, 2], boxes[:, 3], -boxes[:, 0]])
    masks: dict[tuple[int, int], int] = {}
    for turned, (relation, start, end, centre) in ((leftwards, _BESIDE), (boxes, _STACKED)):
        edges = turned.tolist()
        for one, other in _facing(edges, is_line.tolist()):
            first, last = edges[one][0] - edges[other][0], edges[one][2] - edges[other][2]
            at_start, at_end = abs(first) <= _ALIGNED, abs(last) <= _ALIGNED
            if at_start != at_end:
                masks[one, other] = relation | (start if at_start else end)
            else:
                masks[one, other] = relation | centre * (abs(first + last) / 2 <= _ALIGNED)
    return [(one, other, mask) for (one, other), mask in masks.items()]


def _facing(boxes: list[list[float]], is_line: list[bool]) -> Iterator[tuple[int, int]]:
    """Pairs of an upper and a lower box with no other box in the stretch that they share."""
    order = sorted(range(len(boxes)), key=lambda at: boxes[at][1])
    for place, upper in enumerate(order):
        left, top, right, bottom = boxes[upper]
        passed: list[tuple[float, float]] = []
        lines: list[tuple[float, float]] = []
        for lower in order[place + 1 :]:
            x0, y0, x1, y1 = boxes[lower]
            if x0 >= right or x1 <= left or y0 < (top + bottom) / 2 or (y0 + y1) / 2 < bottom:
                continue
            start, end = max(left, x0), min(right, x1)
            between = passed + lines if is_line[upper] or is_line[lower] else passed
            if not any(a < end and b > start for a, b in between):
                yield upper, lower
            (lines if is_line[lower] else passed).append((start, end))
            if (start, end) == (left, right) and (is_line[upper] or not is_line[lower]):
                break
