"""Fisher's exact test, one-sided: whether a group holds more than its share of some documents."""

from functools import lru_cache

import numpy as np
from scipy.special import gammaln


def log_p_values(matches: int, group: int, size: int) -> np.ndarray:
    """For each count from 0 to `matches`, the log of the chance that so many or more of them fall
    into a group drawn by lot from `size` documents."""
    factorials = _log_factorials(size)
    inside = np.arange(max(0, matches + group - size), min(matches, group) + 1)
    cells = inside, matches - inside, group - inside, size - matches - group + inside
    margins = factorials[[matches, size - matches, group, size - group]].sum() - factorials[size]
    chances = np.full(matches + 1, -np.inf)
    chances[inside] = margins - sum(factorials[each] for each in cells)
    return np.minimum(np.logaddexp.accumulate(chances[::-1])[::-1], 0)


def p_value(inside: int, matches: int, group: int, size: int) -> float:
    return float(np.exp(log_p_values(matches, group, size)[inside]))


@lru_cache(maxsize=8)
def _log_factorials(size: int) -> np.ndarray:
    return gammaln(np.arange(size + 1) + 1)
