"""The ways to cut a family's skeleton into an antecedent and a consequent."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

from docdb.mining.language.canonical import Canon
from docdb.mining.language.literals import (
    LABEL,
    LINK,
    Literal,
    Pattern,
    ends_of,
    joined,
    moved,
    of_kind,
    variable_of,
)
from docdb.mining.search.families import Families, Family


class Piece:
    """A connected piece of a skeleton, which is frequent because the whole is."""

    def __init__(self, families: Families, level: int, skeleton: Pattern) -> None:
        family = families.find(level, skeleton)
        assert family is not None
        self.skeleton = skeleton
        self._counts = family.counts
        self._renaming = families.canon.renamings(skeleton)[0]
        self._is_renamed = family.skeleton != skeleton
        self.variables = frozenset(self._renaming)

    def count(self, attributes: Pattern) -> int:
        if self._is_renamed and attributes:
            renaming = self._renaming
            attributes = tuple(sorted([moved(x, renaming[variable_of(x)]) for x in attributes]))
        return self._counts[attributes]


@dataclass(frozen=True)
class Split:
    """The skeletons of a rule's two sides."""

    antecedent: Piece
    consequent: Pattern
    # The antecedent and each smaller one that the consequent fits, without it and with it.
    generalisations: list[tuple[Piece, Piece]]

    def adds_one_object(self) -> bool:
        """Whether the consequent is one new object with its links."""
        new = [variable_of(each) for each in of_kind(self.consequent, LABEL)]
        links = of_kind(self.consequent, LINK)
        return len(new) == 1 and all(new[0] in ends_of(each)[:2] for each in links)

    def baseline(self, given: Pattern, concluded: Pattern, enough: float) -> float:
        """The highest confidence with fewer literals in the antecedent, or one above `enough`.

        `given` and `concluded` are the attributes of the two sides.
        """
        highest = 0.0
        for without, with_consequent in self.generalisations:
            if concluded and not with_consequent.variables.issuperset(map(variable_of, concluded)):
                continue
            usable = given and [each for each in given if variable_of(each) in without.variables]
            for size in range(len(usable) + (without is not self.antecedent)):
                for kept in combinations(usable, size):
                    matches = with_consequent.count(joined(kept, concluded) if kept else concluded)
                    if (confidence := matches / without.count(kept)) > enough:
                        return confidence
                    if confidence > highest:
                        highest = confidence
        return highest


class Splitter:
    def __init__(self, families: Families) -> None:
        self._canon = families.canon
        self._piece = cache(lambda level, skeleton: Piece(families, level, skeleton))
        self._shapes = cache(lambda shape: _connected_pieces(families.canon, shape))

    def splits(self, family: Family) -> list[Split]:
        """One for each connected piece as the antecedent, the whole skeleton among them."""
        links, labels = of_kind(family.skeleton, LINK), of_kind(family.skeleton, LABEL)
        pieces = {}
        for own, variables in self._shapes(links):
            skeleton = joined(tuple(own), tuple([labels[each] for each in variables]))
            pieces[own] = self._piece(family.level, skeleton)
        return [self._split(family, own, pieces) for own in pieces]

    def coarser_baseline(
        self, family: Family, split: Split, given: Pattern, concluded: Pattern
    ) -> float:
        """The highest confidence with coarser labels in the antecedent, and so more objects."""
        highest = 0.0
        if of_kind(split.consequent, LABEL):  # coarser there, it would be another conclusion
            return highest
        own = split.antecedent.count(given)
        ancestor = family.ancestor
        while ancestor:
            skeleton = self._canon.language.at_level(split.antecedent.skeleton, ancestor.level)
            if (total := self._piece(ancestor.level, skeleton).count(given)) > own:
                highest = max(highest, ancestor.counts[joined(given, concluded)] / total)
            ancestor = ancestor.ancestor
        return highest

    @staticmethod
    def _split(
        family: Family, own: frozenset[Literal], pieces: dict[frozenset[Literal], Piece]
    ) -> Split:
        antecedent = pieces[own]
        consequent = tuple([each for each in family.skeleton if each not in antecedent.skeleton])
        rest = frozenset(of_kind(consequent, LINK))
        new_objects = len(consequent) - len(rest)
        generalisations = [
            (piece, whole)
            for smaller, piece in pieces.items()
            if smaller <= own
            and (whole := pieces.get(smaller | rest))
            and len(whole.variables) == len(piece.variables) + new_objects
        ]
        return Split(antecedent, consequent, generalisations)


def _connected_pieces(canon: Canon, links: Pattern) -> list[tuple[frozenset[Literal], set[int]]]:
    """The subsets of the links that make a pattern, with their variables, the smallest first."""
    return [
        (frozenset(piece), {0, *(end for each in piece for end in ends_of(each)[:2])})
        for size in range(len(links) + 1)
        for piece in combinations(links, size)
        if canon.is_connected(piece)
    ]
