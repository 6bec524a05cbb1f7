"""Fits the weights by which candidates are ranked: a softmax over each example's candidates."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import optimize, sparse

from docdb.fields.tuning import LEARNING


@dataclass(frozen=True)
class Choices:
    """The candidates of all examples, a row each, and the features that they have."""

    names: list[str]
    matrix: sparse.csr_array
    examples: np.ndarray  # to which each row belongs, in ascending order
    is_right: np.ndarray

    @classmethod
    def of(cls, examples: Sequence[tuple[list[list[str]], list[bool]]]) -> "Choices":
        """From each example's candidates' features, and which candidates are right."""
        columns: dict[str, int] = {}
        rows = [names for features, _ in examples for names in features]
        indices = [columns.setdefault(name, len(columns)) for names in rows for name in names]
        starts = np.cumsum([0, *map(len, rows)])
        matrix = sparse.csr_array(
            (np.ones(len(indices)), indices, starts), (len(rows), len(columns))
        )
        owners = np.repeat(np.arange(len(examples)), [len(marks) for _, marks in examples])
        is_right = np.array([mark for _, marks in examples for mark in marks], bool)
        return cls(list(columns), matrix, owners, is_right)

    def where(self, chosen: np.ndarray) -> "Choices":
        """Some rows, with only the features that those have."""
        matrix = self.matrix[np.flatnonzero(chosen)]
        used = np.unique(matrix.indices)
        names = [self.names[at] for at in used]
        return Choices(names, matrix[:, used], self.examples[chosen], self.is_right[chosen])

    def best(self, weights: dict[str, float]) -> np.ndarray:
        """A mask of the rows that are right, or that these weights rank high in their example."""
        order = np.lexsort((-(self.matrix @ self.vector(weights)), self.examples))
        ranks = np.argsort(order) - np.searchsorted(self.examples, self.examples)
        return np.asarray(self.is_right | (ranks < LEARNING.shortlist))

    def vector(self, weights: dict[str, float]) -> np.ndarray:
        return np.array([weights.get(name, 0.0) for name in self.names])


def fit(choices: Choices, start: dict[str, float], freedom: float = 1) -> tuple[dict[str, float], float]:
    """The likeliest changes to the starting weights, and a cost that is low for a good fit.

    `freedom` scales how far the weights are expected to change.
    """
    if not len(choices.examples):
        return {}, 0.0
    is_place = [name.startswith(("place:", "page:")) for name in choices.names]
    spreads = freedom * np.where(is_place, LEARNING.place_spread, LEARNING.spread)
    _, firsts, owners = np.unique(choices.examples, return_index=True, return_inverse=True)
    base, across = choices.matrix @ choices.vector(start), choices.matrix.T.tocsr()

    def cost(steps: np.ndarray, mistyped: float) -> tuple[float, np.ndarray]:
        scores = base + choices.matrix @ (steps * spreads)
        odds = np.exp(np.maximum(scores - np.maximum.reduceat(scores, firsts)[owners], -200))
        shares = odds / np.add.reduceat(odds, firsts)[owners]
        right = np.add.reduceat(shares * choices.is_right, firsts)
        likelihoods = right + mistyped
        slopes = shares * (right[owners] - choices.is_right) / likelihoods[owners]
        return steps @ steps / 2 - np.log(likelihoods).sum(), steps + spreads * (across @ slopes)

    # Allowing for mistyped examples from the start would write off all that the role gets wrong.
    steps = np.zeros(len(spreads))
    for mistyped in 0.0, LEARNING.mistyped:
        found = optimize.minimize(
            cost, steps, (mistyped,), "L-BFGS-B", jac=True, options={"ftol": 1e-4, "maxcor": 5}
        )
        steps = found.x
    changes = zip(choices.names, (steps * spreads).round(3).tolist(), strict=True)
    return {name: change for name, change in changes if abs(change) >= 0.01}, float(found.fun)
