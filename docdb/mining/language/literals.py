"""Literals as integers, and patterns as sorted tuples of them.

A literal's bits are its variable (0 is A), its kind and a payload, so that a sorted pattern is in
the order in which it is written: for each object its links to earlier ones, its label, and its
attributes. A pattern without attributes is a skeleton.
"""

from collections.abc import Iterable, Mapping

Literal = int
Pattern = tuple[Literal, ...]
Renaming = Mapping[int, int]  # old variable to new

LINK, LABEL, ATTRIBUTE = range(3)

_VARIABLE_SHIFT, _KIND_SHIFT, _EARLIER_SHIFT = 26, 24, 8
_PAYLOAD = (1 << _KIND_SHIFT) - 1


def link(earlier: int, variable: int, bit: int) -> Literal:
    """Says that the pair (earlier, variable) has this bit in its mask."""
    return variable << _VARIABLE_SHIFT | earlier << _EARLIER_SHIFT | bit


def label(variable: int, property_id: int) -> Literal:
    return variable << _VARIABLE_SHIFT | LABEL << _KIND_SHIFT | property_id


def attribute(variable: int, property_id: int) -> Literal:
    return variable << _VARIABLE_SHIFT | ATTRIBUTE << _KIND_SHIFT | property_id


def variable_of(literal: Literal) -> int:
    """For a link, the later of its two."""
    return literal >> _VARIABLE_SHIFT


def kind_of(literal: Literal) -> int:
    return literal >> _KIND_SHIFT & 3


def property_of(literal: Literal) -> int:
    return literal & _PAYLOAD


def ends_of(literal: Literal) -> tuple[int, int, int]:
    """The arguments from which `link` made it."""
    earlier, bit = divmod(literal & _PAYLOAD, 1 << _EARLIER_SHIFT)
    return earlier, literal >> _VARIABLE_SHIFT, bit


def moved(literal: Literal, variable: int) -> Literal:
    """The same label or attribute, said of another variable."""
    return literal & (1 << _VARIABLE_SHIFT) - 1 | variable << _VARIABLE_SHIFT


def of_kind(pattern: Iterable[Literal], kind: int) -> Pattern:
    return tuple([each for each in pattern if each >> _KIND_SHIFT & 3 == kind])


def skeleton_of(pattern: Iterable[Literal]) -> Pattern:
    return tuple([each for each in pattern if each >> _KIND_SHIFT & 3 != ATTRIBUTE])


def joined(first: Pattern, second: Pattern) -> Pattern:
    return tuple(sorted(first + second))


def tree_of(pattern: Pattern) -> Pattern:
    """For each variable after A, its first link to an earlier one."""
    firsts: dict[int, Literal] = {}
    for each in of_kind(pattern, LINK):
        firsts.setdefault(variable_of(each), each)
    return tuple(firsts.values())
