"""Holds length constant: a long document contains more of everything."""

from dataclasses import dataclass

import numpy as np
from scipy.special import gammainc

from docdb.db.queries import column, query
from docdb.mining.findings.features import Features, Kind


@dataclass(frozen=True)
class Allowance:
    # Standard deviations from which the ranks of two groups' lengths differ.
    least_difference: float = 2.0
    # The factor from which lengths differ enough to matter. One more word in each of two hundred
    # letters is significant, and explains nothing.
    least_factor: float = 1.1
    # Deviations by which a count must pass what length predicts: one in 75,000, as words are many.
    least_excess: float = 4.2
    # Lengths are rounded to steps of a tenth, so that the work does not grow with the documents.
    step: float = 0.1


ALLOWANCE = Allowance()


class Lengths:
    """Takes a feature for a thing that turns up at a steady rate for each word of a document."""

    def __init__(self, features: Features) -> None:
        self._features = features
        words = np.array(column(features.snapshot.conn, query("mining/findings/lengths"))) + 1
        self._logs = np.log(words)
        _, places, repeats = np.unique(words, return_inverse=True, return_counts=True)
        self._ranks = (np.cumsum(repeats) - repeats / 2)[places]
        steps, self._steps = np.unique(np.round(self._logs / ALLOWANCE.step), return_inverse=True)
        self._lengths = np.exp(steps * ALLOWANCE.step)

    def differ(self, members: np.ndarray) -> bool:
        """By Mann and Whitney's test, and by enough to matter."""
        size, inside = len(members), members.sum()
        spread = self._ranks.std() * np.sqrt(inside * (size - inside) / (size - 1))
        excess = self._ranks[members].sum() - inside * self._ranks.mean()
        factor = np.exp(abs(self._logs[members].mean() - self._logs[~members].mean()))
        return (
            factor >= ALLOWANCE.least_factor and abs(excess) > ALLOWANCE.least_difference * spread
        )

    def explain(self, rows: tuple[int, ...], holders: np.ndarray, favoured: np.ndarray) -> bool:
        """Whether their length is why the favoured documents hold some features so often."""
        needs = [self._occurrences(row) for row in rows]
        if not any(needs):
            return False
        if min(needs) < 0:  # "fewer than", which is the other documents' "at least"
            holders, favoured = ~holders, ~favoured
        sizes = np.bincount(self._steps)
        inside = np.bincount(self._steps, favoured)
        chances = self._chances(sum(map(abs, needs)), sizes, int(holders.sum()))
        expected, variances = inside @ chances, chances * (1 - chances)
        if expected <= holders.sum() * favoured.mean():
            return False
        own, others = inside @ variances, (sizes - inside) @ variances
        spread = np.sqrt(own * others / (own + others + 1e-9))
        excess = (holders & favoured).sum() - expected - 0.5
        return bool(excess <= ALLOWANCE.least_excess * spread)

    def _occurrences(self, row: int) -> int:
        """How many a feature asks for; negative for "fewer than", and 0 if it counts nothing."""
        language, feature = self._features.snapshot.language, self._features.items[row]
        if said := feature.comparison(language):
            if said.counted in ("page", "word") or not language.hierarchy.is_countable(
                said.counted
            ):
                return 0
            return int(said.value) * (-1 if said.operator == "<" else 1)
        if feature.kind == Kind.FACT and not language.hierarchy.is_of_blocks(feature.label):
            return 0
        return feature.times

    def _chances(self, occurrences: int, sizes: np.ndarray, holders: int) -> np.ndarray:
        """For each length, at the rate that gives as many holders as there are."""
        low, high = -30.0, 15.0
        for _ in range(25):
            middle = (low + high) / 2
            chances = gammainc(occurrences, np.exp(middle) * self._lengths)
            low, high = (middle, high) if sizes @ chances < holders else (low, middle)
        return chances
