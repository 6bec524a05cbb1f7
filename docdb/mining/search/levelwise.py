"""Finds every frequent pattern: length after length, and within a length level after level."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

from docdb import progress
from docdb.mining.budget import Budget, OverBudget, Shortfall
from docdb.mining.counting.counter import Counter, Extension, open_counter
from docdb.mining.counting.spaces import Space
from docdb.mining.facts.snapshot import Snapshot
from docdb.mining.language.canonical import Canon
from docdb.mining.language.literals import Literal, Pattern
from docdb.mining.language.vocabulary import Language
from docdb.mining.search.candidates import Candidates
from docdb.mining.search.families import Families, Family
from docdb.mining.settings import Settings


def find_patterns(
    snapshot: Snapshot, settings: Settings, targets: dict[str, int], budget: Budget
) -> tuple[Families, Shortfall | None]:
    """`targets` has the number of objects of each."""
    language = snapshot.language
    literals = cache(lambda size: _all_literals(language, size))

    def floor(space: Space) -> int:
        levels = range(1, language.hierarchy.depth + 1)
        return min(settings.least_count(level, targets[space.target]) for level in levels)

    with open_counter(snapshot, budget, lambda x: literals(len(x.tree) + 1), floor) as counter:
        search = _Search(snapshot.language, settings, targets, counter, budget)
        for length in range(1, settings.max_literals + 1):
            try:
                search.extend_to(length)
            except OverBudget as limit:
                search.families.cut_to(length - 1)
                return search.families, Shortfall(length - 1, str(limit))
            if search.is_exhausted(length):
                break
    return search.families, None


def _all_literals(language: Language, object_count: int) -> set[Literal]:
    variables = range(object_count)
    links = [each for pair in combinations(variables, 2) for each in language.links(*pair)]
    return {*links, *(each for x in variables for each in language.literals_of(x))}


class _Search:
    def __init__(
        self,
        language: Language,
        settings: Settings,
        targets: dict[str, int],
        counter: Counter,
        budget: Budget,
    ) -> None:
        self._settings, self._counter, self._budget = settings, counter, budget
        self._levels = range(1, language.hierarchy.depth + 1)
        self._least = {
            (target, level): settings.least_count(level, count)
            for target, count in targets.items()
            for level in self._levels
        }
        self.families = Families(Canon(language))
        self._candidates = Candidates(language, settings, self.families)
        self._pattern_count = len(targets)
        self._longest = 0
        for target, count in targets.items():
            self._add(
                self.families.new(Space(target, ()), 1, (language.label(0, target),), None), count
            )

    def extend_to(self, length: int) -> None:
        for level in self._levels:
            done = (length - 1) * len(self._levels) + level - 1
            progress.report(
                "Finding patterns", done, self._settings.max_literals * len(self._levels)
            )
            known = list(self.families.values())
            for extension, counts in self._counter.count(self._extensions(known, length, level)):
                self._keep_frequent(extension, counts, length)
                self._budget.check(patterns=self._pattern_count)

    def is_exhausted(self, length: int) -> bool:
        """Whether no longer pattern can be frequent. A new object adds two literals at once."""
        return self._longest < length - 1

    def _extensions(self, known: list[Family], length: int, level: int) -> Iterator[Extension]:
        """Each one's key is its family and the parent's attributes, or None for a new skeleton."""
        for family in self._new_skeletons(known, length, level):
            *parent, last = family.skeleton
            yield Extension(family.space, tuple(parent), [last], (family, None))
        extensions: list[tuple[Pattern, list[Literal]]]
        for family in known:
            if family.level != level:
                continue
            if family.length() == length - 1:
                common = self._counter.literals(family.space)
                extensions = [((), self._candidates.first_attributes(family, common))]
            else:
                extensions = list(self._candidates.more_attributes(family))
            family.frontier = {}
            for attributes, added in extensions:
                yield Extension(
                    family.space, family.skeleton + attributes, added, (family, attributes)
                )

    def _new_skeletons(self, known: list[Family], length: int, level: int) -> Iterator[Family]:
        if level == 1:
            yield from self._candidates.coarsest_skeletons(length)
        for ancestor in known:
            if (ancestor.level, ancestor.length()) == (level - 1, length):
                yield from self._candidates.finer_skeletons(ancestor)

    def _keep_frequent(self, extension: Extension, counts: list[int], length: int) -> None:
        family, attributes = extension.key
        self.families.candidate_count += len(counts)
        least = self._least[family.target, family.level]
        frequent = [
            (each, n) for each, n in zip(extension.added, counts, strict=True) if n >= least
        ]
        if not frequent:
            return
        self._pattern_count += len(frequent)
        self._longest = length
        if attributes is None:
            self._add(family, counts[0])
        else:
            family.frontier[attributes] = [each for each, _ in frequent]
            family.counts.update({(*attributes, each): n for each, n in frequent})

    def _add(self, family: Family, count: int) -> None:
        family.counts[()] = count
        self.families[family.level, family.skeleton] = family
