"""Weighs several readings of one value against each other. Odds are natural logarithms."""

import math
from collections.abc import Callable, Hashable, Sequence

from docdb.fields.tuning import VOTES

Vote = tuple[str, float]  # a reading, and the reader's confidence in it


def tally(votes: Sequence[Vote], key: Callable[[str], Hashable]) -> list[tuple[float, str]]:
    """Each different reading's odds of being right, the best first. `key` says which are equal."""
    keys = [key(text) for text, _ in votes]
    found = []
    for own in dict.fromkeys(keys):
        agreeing = sorted(
            (vote[::-1] for vote, each in zip(votes, keys, strict=True) if each == own)
        )
        best, text = agreeing.pop()
        odds = VOTES.unsure + (VOTES.sure - VOTES.unsure) * best**3
        odds += VOTES.agreeing * sum(confidence for confidence, _ in agreeing)
        others = (vote[1] ** 2 for vote, each in zip(votes, keys, strict=True) if each != own)
        surest, *rest = sorted(others, reverse=True) or [0]
        odds += VOTES.objection * (surest >= VOTES.objecting**2)
        odds += VOTES.outvoted * (2 * keys.count(own) < len(keys))
        found.append((odds + VOTES.dissenting * (surest + VOTES.echo * sum(rest)), text))
    return sorted(found, reverse=True)


def probability(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))
