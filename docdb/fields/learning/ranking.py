"""Fits the weights by which candidates are ranked: a softmax over each example's candidates."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import optimize, sparse

from docdb.fields.learning.roles import Weights, changed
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

    def best(self, weights: Weights) -> np.ndarray:
        """A mask of the rows that are right, or that these weights rank high in their example."""
        order = np.lexsort((-(self.matrix @ self.vector(weights)), self.examples))
        ranks = np.argsort(order) - np.searchsorted(self.examples, self.examples)
        return np.asarray(self.is_right | (ranks < LEARNING.shortlist))

    def cost(self, weights: Weights) -> float:
        """How badly these weights predict the right rows: a negative log-likelihood."""
        if not len(self.examples):
            return 0.0
        _, right = self.shares(self.matrix @ self.vector(weights))
        return float(-np.log(right + LEARNING.mistyped).sum())

    def shares(self, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The probability of each row in its example, and that of each example's right rows."""
        firsts, owners = self.groups
        odds = np.exp(np.maximum(scores - np.maximum.reduceat(scores, firsts)[owners], -200))
        shares = odds / np.add.reduceat(odds, firsts)[owners]
        return shares, np.add.reduceat(shares * self.is_right, firsts)

    @cached_property
    def groups(self) -> tuple[np.ndarray, np.ndarray]:
        """Each example's first row, and each row's place among the examples."""
        return np.unique(self.examples, return_index=True, return_inverse=True)[1:]

    def vector(self, weights: Weights) -> np.ndarray:
        return np.array([weights.get(name, 0.0) for name in self.names])


def fit_with_folds(choices: Choices, start: Weights) -> tuple[Weights, list[Weights]]:
    """The changes that all examples ask for, and those without each fold of them.

    Twenty examples can overrule a role that is wrong, but their chance features only blur one that
    is right. So the weights change little, unless more freedom predicts the folds better.
    """
    free = fit(choices, start)[0]
    short = choices.where(choices.best(start) | choices.best(changed(start, free)))
    folds = [short.examples % LEARNING.folds == fold for fold in range(LEARNING.folds)]
    splits = [(short.where(~fold), short.where(fold)) for fold in folds]

    def validated(freedom: float) -> tuple[float, list[Weights]]:
        fitted = [fit(taught, start, freedom)[0] for taught, _ in splits]
        pairs = zip(splits, fitted, strict=True)
        return sum(tested.cost(changed(start, each)) for (_, tested), each in pairs), fitted

    tight_cost, tight = validated(LEARNING.least_freedom)
    free_cost, by_fold = validated(1)
    if free_cost + LEARNING.freedom_cost < tight_cost:
        return free, by_fold
    return fit(short, start, LEARNING.least_freedom)[0], tight


def fit(choices: Choices, start: Weights, freedom: float = 1) -> tuple[Weights, float]:
    """The likeliest changes to the starting weights, and a cost that is low for a good fit.

    `freedom` scales how far the weights are expected to change.
    """
    if not len(choices.examples):
        return {}, 0.0
    is_place = [name.startswith(("place:", "page:")) for name in choices.names]
    spreads = freedom * np.where(is_place, LEARNING.place_spread, LEARNING.spread)
    _, owners = choices.groups
    base, across = choices.matrix @ choices.vector(start), choices.matrix.T.tocsr()

    def cost(steps: np.ndarray, mistyped: float) -> tuple[float, np.ndarray]:
        shares, right = choices.shares(base + choices.matrix @ (steps * spreads))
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
