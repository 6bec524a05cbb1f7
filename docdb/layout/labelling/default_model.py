"""The model that comes with docdb: a weight for each cue of each label, and a prior.

`python -m docdb.sample.label_model` fits the weights to generated documents.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from docdb.layout.labelling.cues import find_cues
from docdb.layout.outline.outline import Outline

MODEL_FILE = Path(__file__).with_name("default_model.json")
PRIOR = "prior"  # the cue that every block shows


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
    names, rows = cue_rows(outline)
    weights = [[of_label.get(name, 0) for of_label in _weights().values()] for name in names]
    return Opinion(np.array(list(_weights())), softmax(rows @ np.array(weights)))


def cue_rows(outline: Outline) -> tuple[list[str], np.ndarray]:
    """The cues' names, and for each block a row that says which it shows."""
    cues = {PRIOR: np.ones(len(outline.document))} | find_cues(outline)
    return list(cues), np.column_stack(list(cues.values()))


def softmax(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


@cache
def _weights() -> dict[str, dict[str, float]]:
    return json.loads(MODEL_FILE.read_bytes())
