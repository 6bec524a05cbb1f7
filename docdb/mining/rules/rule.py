"""A rule with its measures."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from docdb.mining.language.literals import Literal, Pattern, joined

_Z = 1.96  # standard deviations of a 95% interval


class Scope(NamedTuple):
    """The part of a collection to which a rule's matches are confined."""

    attribute: Literal  # of the documents in that part
    is_strict: bool  # or else a few matches lie outside


@dataclass(slots=True, eq=False)
class Rule:
    """Its two sides are in canonical form."""

    target: str
    level: int
    antecedent: Pattern
    consequent: Pattern
    support_count: int
    antecedent_count: int
    baseline: float
    document_count: int = 0
    antecedent_document_count: int = 0
    documents: int = 0  # a bit for each with a match; not with `all_rules`
    antecedent_documents: int = 0
    p_value: float = 1.0
    scope: Scope | None = None

    @property
    def key(self) -> tuple[int, Pattern, Pattern]:
        return self.level, self.antecedent, self.consequent

    @property
    def pattern(self) -> Pattern:
        return joined(self.antecedent, self.consequent)

    @property
    def length(self) -> int:
        """Literals after the first."""
        return len(self.antecedent) + len(self.consequent) - 1

    @property
    def confidence(self) -> float:
        return self.support_count / self.antecedent_count


def independent_trials(is_of_blocks: bool, support_count: int, document_count: int) -> int:
    """The blocks of one document are much alike, but each form in a batch is a case of its own."""
    return document_count if is_of_blocks else support_count


def lower_bound(share: float, trials: int) -> float:
    """The low end of Wilson's interval for a share seen in so many trials."""
    slack = _Z * _Z / trials
    spread = math.sqrt(slack * share * (1 - share) + slack * slack / 4)
    return (share + slack / 2 - spread) / (1 + slack)
