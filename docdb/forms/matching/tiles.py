"""Finds a reference's tiles on an aligned page, whose paper may be stretched, curled or creased."""

import cv2
import numpy as np

from docdb.forms.matching.correlation import Patches, correlate
from docdb.forms.tuning import AUTO

_CELL = 32  # pixels: the warp is smoother than this


class Warp:
    """At any place, the mean shift of the tiles that were found around it."""

    def __init__(self, tiles: Patches, found: np.ndarray, shifts: np.ndarray) -> None:
        cells = (tiles.centres // _CELL).astype(int)
        self._last = cells.max(axis=0, initial=0)
        sums = np.zeros((*self._last[::-1] + 1, 3), np.float32)
        x, y = cells[found].T
        np.add.at(sums, (y, x), np.column_stack([shifts[found], np.ones(len(x))]))
        sums = cv2.GaussianBlur(sums, (11, 11), 1.1, borderType=cv2.BORDER_CONSTANT)
        self._means = sums[..., :2] / (sums[..., 2:] + 1e-9)

    def at(self, places: np.ndarray) -> np.ndarray:
        x, y = np.minimum(np.maximum(places // _CELL, 0), self._last).astype(int).T
        return self._means[y, x]


class TileSearch:
    """Each tile's best correlation so far, and the shift from its own place that gave it."""

    def __init__(self, tiles: Patches, image: np.ndarray) -> None:
        self._tiles, self._image = tiles, image
        self.correlations, self.shifts = correlate(tiles, image, AUTO.tile_reach)

    @property
    def found(self) -> np.ndarray:
        return self.correlations > AUTO.tile_match

    def try_again(self, guesses: np.ndarray, reach: int = AUTO.tile_reach) -> int:
        """Looks for the missing tiles at these shifts. Returns how many more are found."""
        missing = np.flatnonzero(~self.found)
        steps = np.rint(np.broadcast_to(guesses, self.shifts.shape)[missing]).astype(int)
        correlations, nudges = correlate(self._tiles[missing].moved(steps), self._image, reach)
        is_found = correlations > AUTO.tile_match
        self.correlations[missing[is_found]] = correlations[is_found]
        self.shifts[missing[is_found]] = (steps + nudges)[is_found]
        return int(is_found.sum())

    def follow_the_paper(self, enough: float) -> None:
        """Looks for missing tiles where their neighbours have gone, until that share is found."""
        for _ in range(AUTO.warp_rounds):
            if self.found.sum() < AUTO.least_tiles or self.found.mean() >= enough:
                return
            guesses = Warp(self._tiles, self.found, self.shifts).at(self._tiles.centres)
            if self.try_again(guesses, AUTO.tile_reach + 1) < AUTO.least_tiles / 3:
                return
