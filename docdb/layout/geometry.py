"""Measures many boxes at once, and finds near ones without comparing all with all."""

from collections.abc import Iterable, Sequence
from itertools import chain

import cv2
import numpy as np

from docdb.box import Box

# Boxes that one is compared with, which keeps a heap of them from costing its square.
_MOST_BESIDE = 2000


def hull(boxes: Iterable[Box]) -> Box:
    """The smallest box around some boxes."""
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    return Box(min(x0), min(y0), max(x1), max(y1))


def cropped(image: np.ndarray, box: Box) -> tuple[np.ndarray, np.ndarray]:
    """The pixels in a box, and what to add to a box on them to place it on the whole image."""
    x0, y0, x1, y1 = (max(0, round(edge)) for edge in box)
    return image[y0:y1, x0:x1], np.array([x0, y0, x0, y0])


def as_array(boxes: Iterable[Sequence[float]]) -> np.ndarray:
    return np.fromiter(chain.from_iterable(boxes), float).reshape(-1, 4)


def areas(boxes: np.ndarray) -> np.ndarray:
    return (boxes[:, 2] - boxes[:, 0]) * (boxes[:, 3] - boxes[:, 1])


def shared_areas(these: np.ndarray, those: np.ndarray) -> np.ndarray:
    """The area that each of these boxes shares with each of those."""
    low = np.maximum(these[:, None, :2], those[None, :, :2])
    high = np.minimum(these[:, None, 2:], those[None, :, 2:])
    return (high - low).clip(0).prod(axis=2)


def overlaps(these: np.ndarray, those: np.ndarray) -> np.ndarray:
    """Intersection over union, of each of these boxes with each of those."""
    shared = shared_areas(these, those)
    return shared / np.maximum(areas(these)[:, None] + areas(those) - shared, 1e-12)


def gaps_between(these: np.ndarray, those: np.ndarray) -> np.ndarray:
    """The gaps across and the gaps down between boxes, pair by pair."""
    return (np.maximum(these[:, :2], those[:, :2]) - np.minimum(these[:, 2:], those[:, 2:])).T


def centres(boxes: np.ndarray) -> np.ndarray:
    return (boxes[:, :2] + boxes[:, 2:]) / 2


def centres_in(boxes: np.ndarray, region: Sequence[float]) -> np.ndarray:
    """Which boxes have their centre in a region."""
    points = centres(boxes)
    is_within = (points >= region[:2]) & (points <= region[2:])
    return is_within[:, 0] & is_within[:, 1]


def near_pairs(boxes: np.ndarray, across: float, down: float) -> tuple[np.ndarray, np.ndarray]:
    """Indices of the pairs with gaps of at most `across` and `down`; the first starts higher."""
    order = np.argsort(boxes[:, 1], kind="stable")
    ranked, places = boxes[order], np.arange(len(boxes))
    counts = (np.searchsorted(ranked[:, 1], ranked[:, 3] + down, "right") - places - 1).clip(
        0, _MOST_BESIDE
    )
    first = np.repeat(places, counts)
    second = first + 1 + np.arange(len(first)) - np.repeat(np.cumsum(counts) - counts, counts)
    left, right = ranked[:, 0], ranked[:, 2]
    gaps = np.maximum(left[first], left[second]) - np.minimum(right[first], right[second])
    is_near = gaps <= across
    return order[first[is_near]], order[second[is_near]]


def groups(count: int, first: Iterable[int], second: Iterable[int]) -> list[list[int]]:
    """The sets of indices that the pairs connect, each in ascending order."""
    leaders = list(range(count))

    def leader(member: int) -> int:
        while leaders[member] != member:
            leaders[member] = member = leaders[leaders[member]]
        return member

    for one, other in zip(first, second, strict=True):
        leaders[leader(one)] = leader(other)
    members: dict[int, list[int]] = {}
    for member in range(count):
        members.setdefault(leader(member), []).append(member)
    return list(members.values())


def clusters(boxes: np.ndarray, across: float, down: float) -> list[list[int]]:
    """The sets of boxes that chains of near pairs connect."""
    first, second = near_pairs(boxes, across, down)
    return groups(len(boxes), first.tolist(), second.tolist())


def with_same_ends(ends: Sequence[Sequence[float]], reach: float) -> list[list[int]]:
    """The sets of rules that begin and end within `reach` of each other, the widest first."""
    same: dict[tuple[int, int], list[int]] = {}  # or a ruled page would cost its square
    for at, (start, end) in enumerate(ends):
        same.setdefault((round(start), round(end)), []).append(at)
    kinds = list(same)
    stacks = [
        sorted(at for kind in cluster for at in same[kinds[kind]])
        for cluster in clusters(as_array(kind * 2 for kind in kinds), reach, reach)
    ]
    return sorted(stacks, key=lambda stack: ends[stack[0]][0] - ends[stack[0]][1])


def best_covering(these: np.ndarray, those: np.ndarray, least: float = 0.4) -> list[int | None]:
    """For each of these boxes, the one of those that covers most of it, and at least `least`."""
    if not len(those):
        return [None] * len(these)
    shares = shared_areas(these, those) / np.maximum(areas(these), 1e-12)[:, None]
    best = (shares.round(2) + overlaps(these, those) / 100).argmax(axis=1)  # the tighter of equals
    return [at if shares[row, at] >= least else None for row, at in enumerate(best.tolist())]


def opened(mask: np.ndarray, rows: float, columns: float) -> np.ndarray:
    """The part of a mask that can hold a rectangle of so many pixels."""
    kernel = np.ones((int(rows) | 1, int(columns) | 1), np.uint8)
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, kernel, borderValue=0)


def blot_boxes(mask: np.ndarray) -> np.ndarray:
    """The boxes of the blots in a mask."""
    contours = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    sides = as_array(map(cv2.boundingRect, contours))
    return np.hstack([sides[:, :2], sides[:, :2] + sides[:, 2:]])
