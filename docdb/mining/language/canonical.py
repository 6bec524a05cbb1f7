"""One way to write each pattern and rule, however its variables were named."""

from collections.abc import Iterator
from functools import cache

from docdb.mining.language.literals import (
    ATTRIBUTE,
    LABEL,
    LINK,
    Pattern,
    Renaming,
    ends_of,
    kind_of,
    moved,
    of_kind,
    skeleton_of,
    variable_of,
)
from docdb.mining.language.vocabulary import Language


class Canon:
    """The canonical skeleton has the least links, then the least labels, coarse levels first.

    So a skeleton and its ancestor at the level above name their variables alike.
    """

    def __init__(self, language: Language) -> None:
        self.language = language
        self.renamings = cache(self._renamings)
        self._shape_renamings = cache(self._least_shape)
        self._rule_renamings = cache(self._least_rule)

    def renamed(self, pattern: Pattern, renaming: Renaming) -> Pattern:
        result = []
        for each in pattern:
            if kind_of(each) == LINK:
                relation, subject, other = self.language.arguments(each)
                result.append(self.language.link(relation, renaming[subject], renaming[other]))
            else:
                result.append(moved(each, renaming[variable_of(each)]))
        return tuple(sorted(result))

    def skeleton(self, skeleton: Pattern) -> Pattern:
        return self.renamed(skeleton, self.renamings(skeleton)[0])

    def rule(self, antecedent: Pattern, consequent: Pattern) -> tuple[Pattern, Pattern]:
        """The antecedent in its canonical form; the consequent's own objects follow."""
        renamings = self._rule_renamings(skeleton_of(antecedent), skeleton_of(consequent))
        if len(renamings) == 1 and is_identity(renamings[0]):
            return antecedent, consequent
        forms = [(self.renamed(antecedent, r), self.renamed(consequent, r)) for r in renamings]
        return min(forms, key=lambda form: (of_kind(form[0], ATTRIBUTE), form[1]))

    def ancestor(
        self, antecedent: Pattern, consequent: Pattern, level: int
    ) -> tuple[Pattern, Pattern]:
        """The two sides of a rule at a coarser level."""
        at_level = self.language.at_level
        return self.rule(at_level(antecedent, level), at_level(consequent, level))

    def is_connected(self, links: Pattern) -> bool:
        """Whether the links join all their objects to A, and no qualifier stands alone."""
        if any(self.language.qualified(each) not in (None, *links) for each in links):
            return False
        return any(_orders(links, [0]))

    def _renamings(self, skeleton: Pattern) -> list[Renaming]:
        """All that give the canonical form: more than one if the skeleton is symmetric."""
        renamings = self._shape_renamings(of_kind(skeleton, LINK))
        if len(renamings) == 1:
            return renamings
        levels = range(1, self.language.hierarchy.depth + 1)
        labels = [self.language.at_level(of_kind(skeleton, LABEL), level) for level in levels]
        return _least(renamings, [[self.renamed(each, r) for each in labels] for r in renamings])

    def _least_shape(self, links: Pattern) -> list[Renaming]:
        renamings = [_renaming(order) for order in _orders(links, [0])]
        return _least(renamings, [self.renamed(links, each) for each in renamings])

    def _least_rule(self, antecedent: Pattern, consequent: Pattern) -> list[Renaming]:
        links = of_kind(antecedent + consequent, LINK)
        renamings = [
            _renaming(order)
            for start in self.renamings(antecedent)
            for order in _orders(links, list(start))
        ]
        return _least(renamings, [self.renamed(consequent, each) for each in renamings])


def is_identity(renaming: Renaming) -> bool:
    return all(old == new for old, new in renaming.items())


def _orders(links: Pattern, start: list[int]) -> Iterator[list[int]]:
    """Each way to list the variables after `start` so that every one has a link to an earlier."""
    open_ends = [{*ends_of(each)[:2]}.difference(start) for each in links]
    if not any(open_ends):
        yield start
    for variable in sorted({min(ends) for ends in open_ends if len(ends) == 1}):
        yield from _orders(links, [*start, variable])


def _renaming(order: list[int]) -> Renaming:
    return {old: new for new, old in enumerate(order)}


def _least(renamings: list[Renaming], keys: list) -> list[Renaming]:
    least = min(keys)
    return [each for each, key in zip(renamings, keys, strict=True) if key == least]
