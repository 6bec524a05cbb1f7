"""P-values that hold for a whole search, with documents as the trials.

Each feature gets Fisher's exact p-value. Shuffling the groups and taking the best p-value of each
shuffle then says how often so good a one arises anywhere by chance (Westfall and Young). Where no
shuffle does as well, or shuffling would take too long, Bonferroni's bound stands in.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from docdb.mining.findings.features import Features, Kind
from docdb.mining.fisher import log_p_values
from docdb.mining.settings import LEVEL


@dataclass(frozen=True)
class Correction:
    # The parts of the level that each family of features may spend. Without them, thousands of
    # words in labelled blocks would drown a plain difference among sixty documents.
    shares: tuple[tuple[tuple[Kind, ...], float], ...] = (
        ((Kind.FACT, Kind.PASSAGE), 0.3),
        ((Kind.WORD,), 0.33),
        ((Kind.RELATION, Kind.GEOMETRY), 0.25),
        ((Kind.LABELLED_WORD,), 0.1),
    )
    pair_share: float = 0.02
    # Shuffles: enough to place a p-value of 0.005, the least share of the level.
    shuffles: int = 999
    # Multiplications for the shuffles of one family, about two seconds' worth.
    most_work: float = 1e11
    # Cells of the table of features and documents that are unpacked at once.
    cells_a_step: int = 4_000_000


CORRECTION = Correction()


@dataclass(frozen=True)
class Claim:
    """That a group holds more of a feature than the others do or, with `is_lack`, less."""

    members: np.ndarray  # a mask of the documents
    group: int
    is_lack: bool

    @property
    def favoured(self) -> np.ndarray:
        """The documents that are said to hold more."""
        return ~self.members if self.is_lack else self.members


def raw_log_p_values(bits: np.ndarray, members: np.ndarray) -> np.ndarray:
    """For each row of packed documents, that the members hold so many of them."""
    supports = np.bitwise_count(bits).sum(axis=1, dtype=np.int64)
    counts = np.bitwise_count(bits & np.packbits(members)).sum(axis=1, dtype=np.int64)
    logs = np.zeros(len(bits))
    for support, rows in _by_support(supports):
        logs[rows] = log_p_values(support, int(members.sum()), len(members))[counts[rows]]
    return logs


def corrected_p_values(features: Features, claims: list[Claim], logs: np.ndarray) -> np.ndarray:
    """`logs` has the raw ones, with a row for each claim and a column for each feature."""
    p_values = np.ones_like(logs)
    for kinds, share in CORRECTION.shares:
        columns = np.isin(features.kinds, kinds)
        family = _testable(features.bits[columns], claims, LEVEL * share)
        own = logs[:, columns]
        if own.size and own.min() <= np.log(LEVEL * share):
            chances = np.exp(own) * len(family) * len(claims)
            work = CORRECTION.shuffles * len(family) * features.size * len(claims)
            if work <= CORRECTION.most_work:
                best = np.sort(_best_of_shuffles(family, claims))
                as_good = np.searchsorted(best, own + 1e-9, side="right")
                chances = np.minimum(chances, (1 + as_good) / (1 + len(best)))
            p_values[:, columns] = np.where(own <= np.log(LEVEL * share), chances / share, 1)
    return np.clip(p_values, np.finfo(float).tiny, 1)


def _testable(bits: np.ndarray, claims: list[Claim], level: float) -> np.ndarray:
    """The different rows, without those too rare or too common ever to reach a level (Tarone)."""
    bits = np.unique(bits.view(f"V{bits.shape[1]}")).view(np.uint8).reshape(-1, bits.shape[1])
    groups, size = {int(each.favoured.sum()) for each in claims}, len(claims[0].members)
    is_testable = np.zeros(len(bits), bool)
    for support, rows in _by_support(np.bitwise_count(bits).sum(axis=1, dtype=np.int64)):
        least = min(log_p_values(support, each, size)[min(support, each)] for each in groups)
        is_testable[rows] = least <= np.log(level)
    return bits[is_testable]


def _best_of_shuffles(bits: np.ndarray, claims: list[Claim]) -> np.ndarray:
    """The log of the least p-value in each shuffle. The same question gets the same shuffles."""
    size = len(claims[0].members)
    places = np.tile(np.arange(size, dtype=np.int32), (CORRECTION.shuffles, 1))
    orders = np.random.default_rng(0).permuted(places, axis=1).T
    supports = np.bitwise_count(bits).sum(axis=1, dtype=np.int64)
    order = np.argsort(supports)
    best = np.zeros(CORRECTION.shuffles)
    step = 1 + CORRECTION.cells_a_step // max(size, CORRECTION.shuffles)
    for claim in claims:
        shuffled, group = claim.favoured[orders].astype(np.float32), int(claim.favoured.sum())
        for start in range(0, len(order), step):
            rows = order[start : start + step]
            counts = np.unpackbits(bits[rows], axis=1, count=size).astype(np.float32) @ shuffled
            for support, alike in _by_support(supports[rows]):
                highest = counts[alike].max(axis=0).astype(np.int64)
                best = np.minimum(best, log_p_values(support, group, size)[highest])
    return best


def _by_support(supports: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
    order = np.argsort(supports, kind="stable")
    values, starts = np.unique(supports[order], return_index=True)
    return zip(values.tolist(), np.split(order, starts[1:]), strict=False)
