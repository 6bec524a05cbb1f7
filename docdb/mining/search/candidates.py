"""The patterns that can be frequent, given those that are shorter or coarser."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations

from docdb.mining.counting.spaces import Space
from docdb.mining.language.literals import (
    ATTRIBUTE,
    LABEL,
    LINK,
    Literal,
    Pattern,
    joined,
    of_kind,
    tree_of,
    variable_of,
)
from docdb.mining.language.vocabulary import Language
from docdb.mining.search.families import Families, Family
from docdb.mining.settings import Settings


class Candidates:
    def __init__(self, language: Language, settings: Settings, families: Families) -> None:
        self._language, self._settings, self._families = language, settings, families
        self._canon = families.canon
        self._limits_of = cache(self._limits)
        self._finer = cache(self._finer_labels)
        self._is_paired = cache(lambda literal: language.predicate(literal).in_pairs_only)

    def coarsest_skeletons(self, length: int) -> Iterator[Family]:
        """At level 1: a frequent skeleton with one more link, or with one more object."""
        seen = set()
        for family in [each for each in self._families.values() if each.level == 1]:
            for added in self._additions(family, length - family.length()):
                grown = joined(family.skeleton, added)
                if self._is_allowed(family.target, grown):
                    skeleton = self._canon.skeleton(grown)
                    if skeleton not in seen:
                        seen.add(skeleton)
                        space = Space(family.target, tree_of(skeleton))
                        yield self._families.new(space, 1, skeleton, None)

    def finer_skeletons(self, ancestor: Family) -> Iterator[Family]:
        """A frequent skeleton with its labels read at the next level."""
        level = ancestor.level + 1
        first, *labels = of_kind(ancestor.skeleton, LABEL)
        links = of_kind(ancestor.skeleton, LINK)
        skeletons: list[Pattern] = [(first,)]
        for label in labels:
            own_links = [each for each in links if variable_of(each) == variable_of(label)]
            skeletons = [
                (*start, *own_links, finer)
                for start in skeletons
                if self._families.find(level, start)
                for finer in self._finer(label)
            ]
        for skeleton in skeletons:
            if not ancestor.symmetries or skeleton == self._canon.skeleton(skeleton):
                yield self._families.new(ancestor.space, level, skeleton, ancestor)

    def first_attributes(self, family: Family, common: Iterable[Literal]) -> list[Literal]:
        """Of the literals that are common in the family's space, those that it may add."""
        attributes = of_kind(common, ATTRIBUTE)
        if family.length():
            attributes = tuple([each for each in attributes if not self._is_paired(each)])
        if family.ancestor:
            coarser = family.ancestor.counts
            attributes = tuple([each for each in attributes if (each,) in coarser])
        return self._within_limits(attributes, self._used_up(family.skeleton))

    def more_attributes(self, family: Family) -> Iterator[tuple[Pattern, list[Literal]]]:
        """Each longest set of attributes, with the later ones that were frequent in its place."""
        linked = of_kind(family.skeleton, LINK)
        for start, lasts in family.frontier.items():
            usable = [each for each in lasts if not (start and self._is_paired(each))]
            allowed: dict[frozenset[str], list[Literal]] = {}
            for last in lasts:
                attributes = (*start, last)
                if start and any(map(self._is_paired, attributes)):
                    continue
                used_up = self._used_up(linked + attributes)
                if used_up not in allowed:
                    allowed[used_up] = self._within_limits(usable, used_up)
                later = allowed[used_up][bisect_right(allowed[used_up], last) :]
                # What must be frequent too: the ancestor, or else the pattern without its first.
                if family.ancestor:
                    rest, frequent = attributes, family.ancestor.counts
                else:
                    rest, frequent = attributes[1:], family.counts
                if added := [each for each in later if (*rest, each) in frequent]:
                    yield attributes, added

    def _additions(self, family: Family, size: int) -> Iterator[Pattern]:
        count = len(family.space.tree) + 1
        if size == 1:
            for pair in combinations(range(count), 2):
                links = self._language.links(*pair)
                yield from ((each,) for each in links if each not in family.skeleton)
        elif size == 2 and count < self._settings.max_objects:
            roots = [each for each in self._language.labels if self._is_root(each)]
            for earlier in range(count):
                for link in self._language.links(earlier, count):
                    yield from ((link, self._language.label(count, each)) for each in roots)

    def _is_root(self, label: str) -> bool:
        return self._language.hierarchy.parents[label] is None

    def _is_allowed(self, target: str, skeleton: Pattern) -> bool:
        links = of_kind(skeleton, LINK)
        if not self._canon.is_connected(links):
            return False
        has_parts = any(self._language.predicate(each).name == "part_of" for each in links)
        if has_parts and self._language.hierarchy.is_of_blocks(target):
            return False
        return all(
            count <= self._settings.limits[name] for name, count in self._uses(links).items()
        )

    def _finer_labels(self, label: Literal) -> list[Literal]:
        language = self._language
        names = language.hierarchy.finer(language.value(label))
        return [language.label(variable_of(label), x) for x in names if x in language.labels]

    def _limits(self, literal: Literal) -> frozenset[str]:
        """The keys of `limits` towards which a literal counts."""
        predicate = self._language.predicate(literal)
        return frozenset(
            {predicate.name, predicate.counts_as, predicate.modality} & self._settings.limits.keys()
        )

    def _uses(self, pattern: Pattern) -> Counter[str]:
        return Counter(name for each in pattern for name in self._limits_of(each))

    def _used_up(self, pattern: Pattern) -> frozenset[str]:
        names = [name for each in pattern for name in self._limits_of(each)]
        return frozenset([x for x in names if names.count(x) >= self._settings.limits[x]])

    def _within_limits(self, literals: Iterable[Literal], used_up: frozenset[str]) -> list[Literal]:
        if not used_up:
            return list(literals)
        return [each for each in literals if used_up.isdisjoint(self._limits_of(each))]
