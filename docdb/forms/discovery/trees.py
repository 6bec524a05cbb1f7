"""Approximate search among descriptors, in memory."""

from typing import Any

import cv2
import numpy as np

_KD_TREES: dict[str, Any] = {"algorithm": 1, "trees": 2}
_LEAVES = {"checks": 48}


class Tree:
    def __init__(self, descriptors: np.ndarray) -> None:
        cv2.setRNGSeed(0)  # the same pages give the same groups
        self._index: Any = cv2.flann.Index(descriptors, _KD_TREES)

    def nearest(self, probes: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        """For each probe, the likeness and the places of so many descriptors."""
        places, distances = self._index.knnSearch(probes, count, params=_LEAVES)
        return 1 - distances / 2, places
