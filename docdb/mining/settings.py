"""A run's thresholds, language bias and budget."""

import math
from dataclasses import dataclass, field
from fractions import Fraction

from docdb.mining.predicates import BINS, MODALITIES, Predicate

LEVEL = 0.05  # of significance, for a whole search
MOST_OBJECTS = 8  # the canonical form tries up to (n - 1)! orders of n variables

# For a binned predicate: the measure at which each named bin ends, or a number of quantiles.
Bins = dict[str, dict[str, float] | int]


@dataclass(frozen=True)
class Side:
    """What one side of a rule may hold. Names are of predicates or modalities."""

    required: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()
    min_literals: int = 0
    max_literals: int | None = None

    def allows(self, predicates: list[Predicate]) -> bool:
        most = math.inf if self.max_literals is None else self.max_literals
        names = {name for each in predicates for name in (each.name, each.counts_as, each.modality)}
        return (
            self.min_literals <= len(predicates) <= most
            and names.issuperset(self.required)
            and names.isdisjoint(self.forbidden)
        )


def _default_bins() -> Bins:
    return {measure: {name: end for name, end, _ in bins} for measure, bins in BINS.items()}


def _default_limits() -> dict[str, int]:
    # One object has dozens of each of these, and their subsets would swamp all else.
    return {"has_term": 1, "field": 2, "unticked": 1, "contains": 2, "comes_with": 2, "part_of": 2}


@dataclass(frozen=True)
class Settings:
    """The fields are the keys of the configuration file and of `runs.settings`."""

    targets: tuple[str, ...] = ()  # none: each leaf label, each template, and documents
    where: str | None = None
    min_support: tuple[float, ...] = (0.3,)  # part of the target; one, or one a level
    min_confidence: tuple[float, ...] = (0.6,)
    min_count: int = 5  # objects; among fewer, every accident is frequent
    min_gain: float = 0.2  # confidence above the baseline that makes a rule worth reading
    all_rules: bool = False

    max_objects: int = 2  # with the reference object
    max_literals: int = 4  # without the first
    modalities: tuple[str, ...] = MODALITIES
    forbidden: tuple[str, ...] = ()
    limits: dict[str, int] = field(default_factory=_default_limits)  # literals a pattern
    antecedent: Side = Side()
    consequent: Side = Side()

    dictionary_labels: tuple[str, ...] | None = None  # None: all
    dictionary_size: int = 50  # terms a label, as in the paper
    dictionary_blocks: int = 5000  # of a label, beyond which its dictionary is taken from a sample
    phrase_count: int = 40  # lines of boilerplate; more are variants of those
    cut_count: int = 2  # points at which each number or date is cut
    bins: Bins = field(default_factory=_default_bins)
    template_groups: dict[str, tuple[str, ...]] = field(default_factory=dict)

    max_seconds: float = 600  # for the whole run
    max_patterns: int = 3_000_000  # each takes about 200 bytes of memory, and of disk
    max_rules: int = 500_000  # each takes about 1 kB
    max_memory_mb: int = 1024  # for the embeddings of one shape
    max_disk_mb: int = 4096  # for all bit strings, in temporary tables

    def allows(self, predicate: Predicate) -> bool:
        """Whether patterns may use it at all."""
        names = {predicate.name, predicate.counts_as, predicate.modality}
        return (
            predicate.modality in self.modalities
            and names.isdisjoint(self.forbidden)
            and all(self.limits.get(name) != 0 for name in names)
        )

    def least_count(self, level: int, reference_count: int) -> int:
        """How many reference objects make a pattern frequent."""
        return max(self.min_count, math.ceil(_at(self.min_support, level) * reference_count))

    def least_confidence(self, level: int) -> Fraction:
        return _at(self.min_confidence, level)


def exactly(threshold: float) -> Fraction:
    """The decimal that the user wrote: 0.28 is 7/25, and not the float just above that."""
    return Fraction(str(threshold))


def _at(thresholds: tuple[float, ...], level: int) -> Fraction:
    return exactly(thresholds[min(level, len(thresholds)) - 1])
