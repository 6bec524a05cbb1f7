"""Looks for many small patches of one image in another, each near its own place."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.lib.stride_tricks import as_strided, sliding_window_view

from docdb.forms.matching.geometry import Size

TEXTURE_MARGIN = 6, 2  # pixels across and down on which a pixel's texture depends


@dataclass(frozen=True)
class Patches:
    """Equal rectangles of an image."""

    corners: np.ndarray  # x and y of each top left pixel
    pixels: np.ndarray

    def __len__(self) -> int:
        return len(self.corners)

    def __getitem__(self, chosen: np.ndarray | slice) -> "Patches":
        return Patches(self.corners[chosen], self.pixels[chosen])

    @property
    def size(self) -> Size:
        return self.pixels.shape[2], self.pixels.shape[1]

    @property
    def centres(self) -> np.ndarray:
        return (self.corners + np.divide(self.size, 2)).astype(np.float32)

    @property
    def boxes(self) -> np.ndarray:
        return np.hstack([self.corners, self.corners + self.size])

    @property
    def contrast(self) -> np.ndarray:
        """How much each varies down its columns: not at all for bare paper or an upright rule."""
        (width, height), pixels = self.size, self.pixels.astype(np.float32)
        mean = np.full(height, 1 / height, np.float32)
        variances = mean @ np.square(pixels) - np.square(mean @ pixels)
        return np.sqrt(np.abs(variances)).sum(axis=1) / width

    def moved(self, shifts: np.ndarray) -> "Patches":
        return Patches(self.corners + np.rint(shifts).astype(int), self.pixels)


def texture(grey: np.ndarray) -> np.ndarray:
    """The page without shading, level rules or the mere presence of a line of text.

    Those would make any two pages correlate. The result is signed, in half grey levels.
    """
    smooth = cv2.GaussianBlur(grey, (5, 5), 1.0)
    return cv2.addWeighted(cv2.blur(smooth, (11, 1)), 0.5, smooth, -0.5, 0, dtype=cv2.CV_8S)


def cut(image: np.ndarray, corners: np.ndarray, size: Size) -> Patches:
    """The patches at these corners; what lies outside the image is zero."""
    width, height = size
    padded = cv2.copyMakeBorder(image, height, height, width, width, cv2.BORDER_CONSTANT, value=0)
    x, y = np.minimum(np.maximum(corners + size, 0), np.add(image.shape[::-1], size)).T
    return Patches(corners, sliding_window_view(padded, (height, width))[y, x])


def textured(image: np.ndarray, size: Size) -> Patches:
    """The patches of a grid that hold print, which varies both across and down."""
    rows, columns = (np.arange(0, image.shape[a] - size[1 - a] + 1, size[1 - a]) for a in (0, 1))
    patches = cut(image, np.dstack(np.meshgrid(columns, rows)).reshape(-1, 2), size)
    if not len(patches):
        return patches
    contrast = patches.contrast
    return patches[contrast > max(0.8, 0.3 * np.quantile(contrast, 0.98))]


def correlate(patches: Patches, image: np.ndarray, reach: int) -> tuple[np.ndarray, np.ndarray]:
    """Each patch's best normalised correlation within `reach` pixels, and the shift that gives it.

    Both must have no mean to speak of, as after `texture`.
    """
    width, height = patches.size
    windows = cut(image, patches.corners - reach, (width + 2 * reach, height + 2 * reach))
    return correlate_in(patches, windows.pixels)


def correlate_in(patches: Patches, windows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The same, where each patch has a window of its own."""
    if not len(patches):
        return np.empty(0, np.float32), np.empty((0, 2), int)
    count, (width, height), stride = len(patches), patches.size, windows.shape[2]
    span = stride - width + 1
    # With its rows as long as the window's, a patch at any shift is one run of memory, and so
    # every correlation is a plain dot product: ten times quicker than a matchTemplate a patch.
    length = (height - 1) * stride + width
    runs = np.zeros((count, height, stride), np.float32)
    runs[..., :width] = patches.pixels
    runs = runs.reshape(count, 1, 1, -1)[..., :length]
    floats = windows.astype(np.float32)
    shifted = as_strided(floats, (count, span, span, length), (*floats.strides, floats.itemsize))
    products = np.vecdot(shifted, runs)
    across = np.square(floats).reshape(-1, stride) @ _band(width, span)
    energy = _band(height, span).T @ across.reshape(count, -1, span)
    # The floor keeps the grain of empty paper from being blown up into a match.
    floor = 0.05 * width * height
    scores = products / np.sqrt((energy + floor) * (np.vecdot(runs, runs) + floor))
    scores = scores.reshape(count, -1)
    return scores.max(axis=1), np.column_stack(
        np.divmod(scores.argmax(axis=1), span)[::-1]
    ) - span // 2


@cache
def _band(length: int, span: int) -> np.ndarray:
    """The matrix that sums each of `span` runs of this length."""
    offsets = np.arange(length + span - 1)[:, None] - np.arange(span)
    return ((offsets >= 0) & (offsets < length)).astype(np.float32)
