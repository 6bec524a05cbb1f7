"""Grows a forest with scikit-learn, which is slow to import and so is loaded only for training."""

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier

from docdb.layout.labelling.forest import Forest


def grow_forest(
    rows: np.ndarray, labels: np.ndarray, weights: np.ndarray, trees: int, breadth: float
) -> Forest:
    """Each split chooses among the share `breadth` of the features."""
    fitted = ExtraTreesClassifier(trees, max_features=breadth, random_state=0)
    grown = [estimator.tree_ for estimator in fitted.fit(rows, labels, weights).estimators_]
    sizes = [tree.node_count for tree in grown]
    roots = np.cumsum([0, *sizes[:-1]])
    children = np.vstack([np.c_[tree.children_left, tree.children_right] for tree in grown])
    is_leaf = children[:, :1] < 0
    children = np.where(is_leaf, np.c_[: len(children)], children + np.c_[np.repeat(roots, sizes)])
    votes = np.vstack([tree.value[:, 0] for tree in grown]) * is_leaf
    return Forest(
        labels=fitted.classes_.astype(str),
        roots=roots,
        features=np.concatenate([tree.feature for tree in grown]).clip(0).astype(np.int16),
        thresholds=np.concatenate([tree.threshold for tree in grown]).astype(np.float32),
        children=children.astype(np.int32),
        votes=np.rint(255 * votes).astype(np.uint8),
    )
