"""A forest of decision trees as plain arrays. scikit-learn grows it; NumPy alone asks it."""

import io
from dataclasses import asdict, dataclass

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

    @classmethod
    def grown(
        cls, rows: np.ndarray, labels: np.ndarray, weights: np.ndarray, trees: int, breadth: float
    ) -> "Forest":
        """Each split chooses among the share `breadth` of the features."""
        from sklearn.ensemble import ExtraTreesClassifier

        fitted = ExtraTreesClassifier(trees, max_features=breadth, random_state=0)
        grown = [estimator.tree_ for estimator in fitted.fit(rows, labels, weights).estimators_]
        sizes = [tree.node_count for tree in grown]
        roots = np.cumsum([0, *sizes[:-1]])
        children = np.vstack([np.c_[tree.children_left, tree.children_right] for tree in grown])
        is_leaf = children[:, :1] < 0
        children = np.where(
            is_leaf, np.c_[: len(children)], children + np.c_[np.repeat(roots, sizes)]
        )
        votes = np.vstack([tree.value[:, 0] for tree in grown]) * is_leaf
        return cls(
            labels=fitted.classes_.astype(str),
            roots=roots,
            features=np.concatenate([tree.feature for tree in grown]).clip(0).astype(np.int16),
            thresholds=np.concatenate([tree.threshold for tree in grown]).astype(np.float32),
            children=children.astype(np.int32),
            votes=np.rint(255 * votes).astype(np.uint8),
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> "Forest":
        return cls(**np.load(io.BytesIO(data), allow_pickle=False))

    def to_bytes(self) -> bytes:
        stream = io.BytesIO()
        np.savez_compressed(stream, **asdict(self))
        return stream.getvalue()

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
