"""Reduces all that a document breaks to one breach for each cause."""

from collections.abc import Iterator
from dataclasses import dataclass

from docdb.mining.applying.stored_rules import StoredRule
from docdb.mining.language.hierarchy import Hierarchy
from docdb.mining.predicates import LABEL_VALUED

Place = tuple[int | None, int | None]  # a page and a block; neither, for the whole document


@dataclass(frozen=True)
class Breach:
    """Objects of one document that break one rule."""

    rule: StoredRule
    places: list[Place]

    @property
    def expected_labels(self) -> frozenset[str]:
        said = self.rule.consequent
        return frozenset(str(each.value) for each in said if each.predicate in LABEL_VALUED)

    @property
    def sentence(self) -> str:
        rule = self.rule
        where = "here" if len(self.places) == 1 else f"in {len(self.places)} places"
        expected = rule.sentence[0].lower() + rule.sentence[1:-1]
        seen = f"{rule.support_count:,} of {rule.antecedent_count:,}"
        return f"Not so {where}: {expected} (true of {seen} when mined)."


def causes(hierarchy: Hierarchy, breaches: list[Breach]) -> Iterator[Breach]:
    """One document's breaches, without those that a more direct one explains.

    A missing abstract breaks each rule that expects one, or a label above it. A misplaced block
    breaks many rules about itself, and their mirror images.
    """
    missing: set[str] = set()
    blamed: set[object] = set()
    for breach in sorted(breaches, key=lambda each: _directness(hierarchy, each)):
        if not breach.expected_labels.isdisjoint(missing):
            continue
        is_of_pages = hierarchy.at_level(breach.rule.target, 1) == hierarchy.page
        if not is_of_pages:
            missing.update(x for label in breach.expected_labels for x in hierarchy.lineage(label))
        places = [each for each in breach.places if blamed.isdisjoint(_blame(breach, each))]
        blamed.update(key for each in breach.places for key in _blame(breach, each))
        if is_of_pages:  # each filing of a batch has its own fault
            yield from (Breach(breach.rule, [each]) for each in places)
        elif places:
            yield Breach(breach.rule, places)


def _directness(hierarchy: Hierarchy, breach: Breach) -> tuple:
    """A rule about a whole names a cause better than one about its parts; so does a fine label."""
    rule = breach.rule
    return (
        rule.target != hierarchy.document,
        hierarchy.is_of_blocks(rule.target),
        not all(map(hierarchy.is_leaf, breach.expected_labels)),
        len(rule.antecedent),
        -rule.severity,
        -len(rule.consequent),
    )


def _blame(breach: Breach, place: Place) -> set[object]:
    """Breaches that share one of these have the same cause. A page can have several faults."""
    (page, block), rule = place, breach.rule
    if block is None:
        first = rule.consequent[0]
        return {(page, first.predicate, first.subject, first.value)}
    return {block, *((page, frozenset({rule.target, each})) for each in breach.expected_labels)}
