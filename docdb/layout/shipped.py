"""The model that comes with docdb. `python -m docdb.sample.label_model` rebuilds it."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from docdb.layout.features import as_matrix, block_features
from docdb.layout.forest import Forest
from docdb.layout.outline import Outline

MODEL_FILE = Path(__file__).with_name("shipped.npz")


@dataclass(frozen=True)
class Opinion:
    """For each block of a document, the probability of each of `labels`."""

    labels: np.ndarray
    probabilities: np.ndarray

    @property
    def choices(self) -> np.ndarray:
        return self.labels[self.probabilities.argmax(axis=1)]

    @property
    def confidences(self) -> np.ndarray:
        return self.probabilities.max(axis=1)


def shipped_opinion(outline: Outline) -> Opinion:
    forest = _forest()
    return Opinion(forest.labels, forest.probabilities(as_matrix(block_features(outline))))


@cache
def _forest() -> Forest:
    return Forest.from_bytes(MODEL_FILE.read_bytes())
