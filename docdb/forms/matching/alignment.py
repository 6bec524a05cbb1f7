"""Lays a reference over a page by the features that they share."""

import math
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

from docdb.forms.matching.features import Features
from docdb.forms.matching.geometry import UNIT_SQUARE, shifting, transform
from docdb.forms.tuning import AUTO

_MOST_PARTS = 5  # of a page, that have slipped each by another length
_LEAST_IN_PART = 4  # matches


@dataclass(frozen=True)
class Alignment:
    to_page: np.ndarray  # from the reference's frame to the page's
    matches: int
    # Where length varies, as on a receipt, lower parts lie this much further down the frame.
    slips: tuple[float, ...] = ()


def align(reference: Features, page: Features, least: int = AUTO.least_matches) -> Alignment | None:
    """The map on which at least `least` pairs of like features agree, if there is one."""
    if min(len(reference), len(page)) < least:
        return None
    likeness = page.descriptors @ reference.descriptors.T
    nearest = likeness.argmax(axis=1)
    best = np.argsort(-likeness[np.arange(len(page)), nearest])
    # Rows of like boxes would all pair with the same one.
    best = best[np.sort(np.unique(nearest[best], return_index=True)[1])]
    if len(best) < least:
        return None
    source, target = reference.points[nearest[best]], page.points[best]
    likeliest = slice(AUTO.points // 3)
    rough, agree = cv2.estimateAffinePartial2D(
        source[likeliest],
        target[likeliest],
        ransacReprojThreshold=AUTO.match_tolerance,
        maxIters=250,
        refineIters=0,
    )
    if rough is None or agree.sum() < least:
        return None
    to_page = refit(np.vstack([rough, (0, 0, 1)]), source, target, 1.5 * AUTO.match_tolerance)
    if not _is_plausible(to_page):
        return None
    return _from_the_top(to_page, source, target)


def refit(guess: np.ndarray, source: np.ndarray, target: np.ndarray, slack: float) -> np.ndarray:
    """The map that fits the pairs near the guess, as freely as their spread allows.

    An affine fit narrows them down. A perspective one is taken only where it is clearly better.
    """
    homogeneous = np.column_stack([source, np.ones(len(source))])
    for reach in slack, slack / 2:
        near = _errors(guess, source, target) < reach
        rows, goals = homogeneous[near], target[near]
        if len(rows) < AUTO.least_matches or (spread := _spread(rows)) < AUTO.frame_width / 25:
            return guess
        guess = np.vstack([np.linalg.solve(rows.T @ rows, rows.T @ goals).T, (0, 0, 1)])
    near = (errors := _errors(guess, source, target)) < slack
    error = errors[near].mean()
    is_founded = len(rows) >= 2 * AUTO.least_matches and spread >= AUTO.frame_width / 7
    if not is_founded or error < AUTO.close_fit:
        return guess
    perspective = cv2.findHomography(source[near], target[near])[0]
    if perspective is None or _errors(perspective, source, target)[near].mean() > 0.8 * error:
        return guess
    return perspective


def _spread(rows: np.ndarray) -> float:
    """The standard deviation of points (x, y, 1) in the direction where it is least."""
    (xx, xy, x), (_, yy, y), _ = (rows.T @ rows / len(rows)).tolist()
    xx, xy, yy = xx - x * x, xy - x * y, yy - y * y
    return math.sqrt(max((xx + yy) / 2 - math.hypot((xx - yy) / 2, xy), 0))


def _errors(matrix: np.ndarray, source: np.ndarray, target: np.ndarray) -> np.ndarray:
    return np.hypot(*(transform(matrix, source) - target).T)


def _is_plausible(to_page: np.ndarray) -> bool:
    """Frames are level and about equally wide, so a true map is not far from a shift."""
    corners = transform(to_page, UNIT_SQUARE * AUTO.frame_width) / AUTO.frame_width
    across, down = corners[1] - corners[0], corners[3] - corners[0]
    return bool(0.55 < across[0] < 1.8 and 0.55 < down[1] < 1.8 and abs(across[1]) < 0.4)


def _from_the_top(to_page: np.ndarray, source: np.ndarray, target: np.ndarray) -> Alignment:
    """Finds the parts that have slipped up or down, and anchors the map on the highest."""
    across, down = (transform(np.linalg.inv(to_page), target) - source).T
    in_line = np.abs(across) < 1.5 * AUTO.match_tolerance
    down, heights = down[in_line], source[in_line, 1]
    left = np.abs(down) > AUTO.match_tolerance / 2
    matches = int((~left).sum())
    parts = [(median(heights[~left].tolist()) if matches else np.inf, 0.0)]
    while len(parts) < _MOST_PARTS and left.any():
        down, heights = down[left], heights[left]
        together = np.abs(down[:, None] - down) < AUTO.match_tolerance / 2
        group = together[together.sum(axis=1).argmax()]
        if group.sum() < _LEAST_IN_PART:
            break
        slip = median(down[group].tolist())
        # Only a well-attested part may become the anchor.
        is_firm = group.sum() >= max(AUTO.least_matches, matches / 3)
        parts.append((median(heights[group].tolist()) if is_firm else np.inf, slip))
        left = ~group
    anchor = min(parts)[1]
    slips = tuple(slip - anchor for _, slip in parts if slip != anchor)
    return Alignment(to_page @ shifting(0, anchor), matches, slips)
