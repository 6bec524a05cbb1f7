"""The frequent patterns of a run, kept in families that share a skeleton."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from docdb.mining.counting.spaces import Space
from docdb.mining.language.canonical import Canon, is_identity
from docdb.mining.language.literals import Literal, Pattern, Renaming, joined


@dataclass(eq=False)
class Family:
    """A canonical skeleton at one level, with each set of attributes that is frequent in it."""

    space: Space
    level: int
    skeleton: Pattern
    ancestor: "Family | None"  # at the level above
    symmetries: list[Renaming]  # the other renamings that leave the skeleton as it is
    # By attributes. A symmetric family holds each pattern under all its names.
    counts: dict[Pattern, int] = field(default_factory=dict)
    # The longest sets of attributes so far: for all but the last of them, the last ones.
    frontier: dict[Pattern, list[Literal]] = field(default_factory=dict)

    @property
    def target(self) -> str:
        return self.space.target

    def length(self, attributes: Pattern = ()) -> int:
        """Literals after the first."""
        return len(self.skeleton) + len(attributes) - 1

    def distinct(self, canon: Canon) -> Iterator[tuple[Pattern, int]]:
        """The attributes and count of each pattern, under its canonical name only."""
        for attributes, count in self.counts.items():
            if all(attributes <= canon.renamed(attributes, each) for each in self.symmetries):
                yield attributes, count

    def pattern(self, attributes: Pattern) -> Pattern:
        return joined(self.skeleton, attributes)


class Families(dict[tuple[int, Pattern], Family]):
    """By level and canonical skeleton. The families of one object are at level 1 alone."""

    def __init__(self, canon: Canon) -> None:
        self.canon = canon
        self.candidate_count = 0

    def find(self, level: int, skeleton: Pattern) -> Family | None:
        """The family of a skeleton whose variables may have any names."""
        return self.get((level if len(skeleton) > 1 else 1, self.canon.skeleton(skeleton)))

    def new(self, space: Space, level: int, skeleton: Pattern, ancestor: Family | None) -> Family:
        """A family that is yet to be counted and added."""
        symmetries = [each for each in self.canon.renamings(skeleton) if not is_identity(each)]
        return Family(space, level, skeleton, ancestor, symmetries)

    def cut_to(self, length: int) -> None:
        """Forget the longer patterns."""
        for key, family in list(self.items()):
            room = length - family.length()
            family.counts = {each: n for each, n in family.counts.items() if len(each) <= room}
            if room < 0:
                del self[key]
