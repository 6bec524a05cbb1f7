"""Looks for many small patches of one image in another, each near its own place."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import as_strided, sliding_window_view

from docdb.forms.geometry import Size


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
        return np.float32(self.corners + np.divide(self.size, 2))

    @property
    def boxes(self) -> np.ndarray:
        return np.hstack([self.corners, self.corners + self.size])

    @property
    def contrast(self) -> np.ndarray:
        """How much each varies down its columns: not at all for bare paper or an upright rule."""
        return self.pixels.std(axis=1, dtype=np.float32).mean(axis=1)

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
    x, y = np.clip(corners + size, 0, np.add(image.shape[::-1], size)).T
    return Patches(corners, sliding_window_view(padded, (height, width))[y, x])


def textured(image: np.ndarray, size: Size, step: Size) -> Patches:
    """The patches of a grid that hold print, which varies both across and down."""
    rows, columns = (np.arange(0, image.shape[a] - size[1 - a] + 1, step[1 - a]) for a in (0, 1))
    patches = cut(image, np.dstack(np.meshgrid(columns, rows)).reshape(-1, 2), size)
    if not len(patches):
        return patches
    contrast = patches.contrast
    return patches[contrast > max(0.8, 0.3 * np.quantile(contrast, 0.98))]


def correlate(patches: Patches, image: np.ndarray, reach: int) -> tuple[np.ndarray, np.ndarray]:
    """Each patch's best normalised correlation within `reach` pixels, and the shift that gives it.

    Both must have no mean to speak of, as after `texture`.
    """
    count, (width, height), span = len(patches), patches.size, 2 * reach + 1
    if not count:
        return np.empty(0, np.float32), np.empty((0, 2), int)
    stride = width + 2 * reach
    windows = np.float32(cut(image, patches.corners - reach, (stride, height + 2 * reach)).pixels)
    # With its rows as long as the window's, a patch at any shift is one run of memory, and so
    # every correlation is a plain dot product: ten times quicker than a matchTemplate a patch.
    length = height * stride - 2 * reach
    runs = np.zeros((count, height, stride), np.float32)
    runs[..., :width] = patches.pixels
    runs = runs.reshape(count, 1, 1, -1)[..., :length]
    shifted = as_strided(windows, (count, span, span, length), (*windows.strides, windows.itemsize))
    products = np.vecdot(shifted, runs)
    energy = cv2.sqrBoxFilter(
        windows.reshape(-1, stride), -1, (width, height), anchor=(0, 0), normalize=False
    ).reshape(windows.shape)[:, :span, :span]
    # The floor keeps the grain of empty paper from being blown up into a match.
    floor = 0.05 * width * height
    scores = products / np.sqrt((np.abs(energy) + floor) * (np.vecdot(runs, runs) + floor))
    scores = scores.reshape(count, -1)
    down, across = np.divmod(scores.argmax(axis=1), span)
    return scores.max(axis=1), np.column_stack([across, down]) - reach
