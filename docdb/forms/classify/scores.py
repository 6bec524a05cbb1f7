"""How well a method did: the figures of the paper's table 1, and those of its own rejections."""

import math
from collections import Counter
from dataclasses import dataclass
from statistics import fmean, pvariance

from docdb.errors import InputError

_LEAST_VARIANCE = 1e-4  # so that reliabilities that are all alike give a finite divergence


@dataclass(frozen=True)
class Score:
    """One method's answer for one page."""

    method: str
    file: str
    truth: str | None  # None for a page of no registered class
    status: str
    candidate: str | None
    confidence: float
    runner_up: str | None
    seconds: float

    @property
    def is_right(self) -> bool:
        return self.truth is not None and self.candidate == self.truth


def summary(scores: list[Score]) -> dict[str, object]:
    """Of one method's scores."""
    known = [score for score in scores if score.truth is not None]
    if not known:
        raise InputError("No page of a registered class could be tested.")
    right = [score.confidence for score in scores if score.is_right]
    wrong = [score.confidence for score in scores if not score.is_right]
    accepted = [score for score in scores if score.status == "accepted"]
    confused = Counter(
        f"{score.truth} -> {score.candidate or 'none'}" for score in known if not score.is_right
    )
    shares = {
        "accuracy": len(right) / len(known),
        "accepted_right": sum(score.is_right for score in accepted) / len(known),
        "wrong_accepts": sum(not score.is_right for score in accepted) / len(scores),
        "recall_at_100_precision": sum(c > max(wrong, default=-1) for c in right) / len(known),
    }
    return {
        "method": scores[0].method,
        "known_pages": len(known),
        "unknown_pages": len(scores) - len(known),
        **{name: round(share, 4) for name, share in shares.items()},
        "kl_divergence": round(divergence(right, wrong), 1) if right and wrong else None,
        "pages_a_second": round(len(scores) / sum(score.seconds for score in scores), 1),
        "confused": ", ".join(f"{pair} ({count})" for pair, count in confused.most_common()),
    }


def divergence(first: list[float], second: list[float]) -> float:
    """The smaller of the two Kullback-Leibler divergences between normal fits of the samples."""
    distance = (fmean(first) - fmean(second)) ** 2
    variances = [max(pvariance(sample), _LEAST_VARIANCE) for sample in (first, second)]
    return min(
        (math.log(q / p) + (p + distance) / q - 1) / 2 for p, q in (variances, variances[::-1])
    )
