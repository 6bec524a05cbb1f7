"""Local features: blobs of print, each described by the low frequencies of the patch around it."""

from dataclasses import dataclass

import cv2
import numpy as np

from docdb.forms.matching.geometry import Size, halve
from docdb.forms.matching.sheet import Frame, strokes
from docdb.forms.tuning import AUTO

DIMENSIONS = AUTO.frequencies**2 - 1
_DOWN, _ACROSS = np.divmod(np.arange(1, DIMENSIONS + 1), AUTO.frequencies)


@dataclass(frozen=True)
class Features:
    """Points of a frame, the most telling first, and their descriptors, of length one."""

    points: np.ndarray
    descriptors: np.ndarray

    def __len__(self) -> int:
        return len(self.points)

    @property
    def whole_descriptors(self) -> np.ndarray:
        """Of length 127, as they are stored."""
        return np.rint(self.descriptors * 127).astype(np.int8)

    def __getitem__(self, chosen: slice) -> "Features":
        return Features(self.points[chosen], self.descriptors[chosen])

    def upside_down(self, size: Size) -> "Features":
        """Half a turn only changes the sign of the odd cosines."""
        signs = np.float32((-1) ** (_DOWN + _ACROSS))
        return Features(np.array(size, np.float32) - self.points, self.descriptors * signs)


def joined(parts: list[Features]) -> Features:
    return Features(
        np.vstack([part.points for part in parts]), np.vstack([part.descriptors for part in parts])
    )


def find_features(frame: Frame, scale: float = 1.0) -> Features:
    ink = halve(strokes(frame.image(2 * scale), 11)).astype(np.float32)
    points = _blobs(ink)
    if not len(points):
        return Features(points, np.empty((0, DIMENSIONS), np.float32))
    smooth = cv2.GaussianBlur(ink, (0, 0), AUTO.patch_pitch / 2)
    patches = cv2.remap(smooth, points[:, :1] + _GRID_X, points[:, 1:] + _GRID_Y, cv2.INTER_LINEAR)
    # The root evens out bold and faint print.
    descriptors = np.sqrt(patches + 1) @ _BASIS
    descriptors /= np.linalg.norm(descriptors, axis=1, keepdims=True) + 1e-6
    return Features((points + 0.5) / scale, descriptors)


def _blobs(ink: np.ndarray) -> np.ndarray:
    """Peaks of the Hessian's determinant, which ruled lines do not raise."""
    smooth = cv2.GaussianBlur(ink, (0, 0), AUTO.point_blur)
    xx, yy, xy = (cv2.Sobel(smooth, -1, *order) for order in [(2, 0), (0, 2), (1, 1)])
    response = xx * yy - xy * xy
    is_peak = (response == cv2.dilate(response, np.ones((5, 5), np.uint8))) & (response > 1)
    is_peak[[0, -1]] = is_peak[:, [0, -1]] = False
    y, x = np.divmod(np.flatnonzero(is_peak), ink.shape[1])
    strongest = np.argsort(-response[y, x])[: 3 * AUTO.points]
    x, y = x[strongest], y[strongest]
    chosen = _spread(x, y, np.sqrt(response[y, x]))
    x, y = x[chosen], y[chosen]

    def summit(before: np.ndarray, after: np.ndarray) -> np.ndarray:
        return (after - before) / (2 * (2 * response[y, x] - before - after) + 1e-6)

    return np.column_stack(
        [
            x + summit(response[y, x - 1], response[y, x + 1]),
            y + summit(response[y - 1, x], response[y + 1, x]),
        ]
    ).astype(np.float32)


def _spread(x: np.ndarray, y: np.ndarray, strength: np.ndarray) -> np.ndarray:
    """The indices of the best points, each marked down for the stronger ones in its cell.

    The points come strongest first.
    """
    if not len(x):
        return x
    cell = y // AUTO.spread_cell * 1000 + x // AUTO.spread_cell
    order = np.argsort(cell, kind="stable")
    rank = np.arange(len(order)) - np.searchsorted(cell[order], cell[order])
    best = order[np.argsort(-strength[order] / (1 + rank), kind="stable")[: AUTO.points]]
    return best[strength[best] > 0.15 * strength[min(20, len(strength) - 1)]]


def _cosine_basis() -> np.ndarray:
    """Windowed cosines: what PCA finds on patches of print, but with nothing to fit or to store."""
    places = (np.arange(AUTO.patch_side) + 0.5) / AUTO.patch_side
    window = np.exp(-0.5 * ((places - 0.5) / 0.45) ** 2)
    waves = np.cos(np.pi * np.outer(np.arange(AUTO.frequencies), places)) * window
    waves /= np.linalg.norm(waves, axis=1, keepdims=True)
    basis = (waves[_DOWN, :, None] * waves[_ACROSS, None, :]).reshape(DIMENSIONS, -1)
    flat = np.outer(window, window).ravel()
    basis -= np.outer(basis.sum(axis=1), flat / flat.sum())
    # All text has lines, so waves along one axis say less; fine waves are weak but say more.
    weights = np.hypot(_DOWN, _ACROSS) ** 0.4 * np.where(_DOWN * _ACROSS, 1, 0.7)
    return (basis.T * weights).astype(np.float32)


_BASIS = _cosine_basis()
_STEPS = np.float32((np.arange(AUTO.patch_side) - (AUTO.patch_side - 1) / 2) * AUTO.patch_pitch)
_GRID_X, _GRID_Y = (axis.ravel() for axis in np.meshgrid(_STEPS, _STEPS))
