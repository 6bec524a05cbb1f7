"""A forest of decision trees as plain arrays. scikit-learn grows it; NumPy alone asks it."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Forest:
    """The nodes of all trees, one after another. A leaf is its own child on both sides."""

    labels: np.ndarray
    roots: np.ndarray
    features: np.ndarray
    thresholds: np.ndarray
    children: np.ndarray  # nodes x 2: for values up to the threshold, and above
    votes: np.ndarray  # nodes x labels, out of 255

    def probabilities(self, rows: np.ndarray) -> np.ndarray:
        """For each row, the share of the votes that each of `labels` gets."""
        nodes, each_row = np.tile(self.roots, (len(rows), 1)), np.c_[: len(rows)]
        while True:
            is_above = rows[each_row, self.features[nodes]] > self.thresholds[nodes]
            reached = self.children[nodes, is_above.view(np.uint8)]
            if np.array_equal(reached, nodes):
                break
            nodes = reached
        votes = self.votes[nodes].sum(axis=1, dtype=float)
        return votes / votes.sum(axis=1, keepdims=True)
