"""Finds boxes of which all of a rule's literals hold, as a small mixed-integer program.

An edge of a box is an unknown, a literal is a few inequalities, and two boxes that must not overlap
choose one of four ways to lie apart. Of all solutions, the one nearest to a plain layout is taken.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp

from docdb.box import Box
from docdb.dashboard.web.request import Row

Terms = list[tuple[object, float]]  # a sum of unknowns, each with its factor


@dataclass(frozen=True)
class Proportions:
    """All in parts of the sketch. Pairs are across and down."""

    usual_size: tuple[float, float] = (0.5, 0.14)  # of a box whose literals leave it open
    least_size: float = 0.015  # still visible, and below the height of one line
    gap: float = 0.025  # between boxes, and inside the box that holds them
    facing: float = 0.01  # the least by which neighbours face each other
    leeway: float = 0.005  # of an alignment, which real blocks meet only nearly
    inside_bin: float = 0.002  # keeps a measure off the edges of its bin
    stagger: float = 0.04  # sets apart boxes that the rule does not call aligned


PROPORTIONS = Proportions()

_SKETCH = ""  # the variable of the box that holds all others
# The axis along which the subject and the object lie, and whether the subject comes first.
_NEIGHBOURS = {"on_top": (1, True), "to_right": (0, False), "next_page": (0, True)}
# The axis, and the point of each box that they share: from 0 at its start to 1 at its end.
_ALIGNMENTS = {
    "aligned_left": (0, 0.0), "aligned_centre": (0, 0.5), "aligned_right": (0, 1.0),
    "aligned_top": (1, 0.0), "aligned_middle": (1, 0.5), "aligned_bottom": (1, 1.0),
}  # fmt: skip
_SIZES = {"width": 0, "height": 1}
_CENTRES = {"x_centre": 0, "y_centre": 1}


def arrange(literals: list[Row]) -> dict[str, Box] | None:
    """By variable, from 0 to 1. None if no drawing would be true."""
    variables = sorted(
        {each[end] for each in literals for end in ("subject", "object") if each[end]}
    )
    holders = _holders(variables, literals)
    program = _Program()
    for axis in (0, 1):
        program.require(_point(_SKETCH, axis, 0), 0, 0)
        program.require(_point(_SKETCH, axis, 1), 1, 1)
        for number, variable in enumerate(variables):
            _place_plainly(program, variable, axis, number, holders)
    for literal in literals:
        _require_literal(program, literal, holders[literal["subject"]])
    for one, other in combinations(variables, 2):
        if holders[one] == holders[other]:
            _keep_apart(program, one, other)
    if (edges := program.solve()) is None:
        return None
    return {
        variable: Box(*(edges[variable, axis, end] for end in (0, 1) for axis in (0, 1)))
        for variable in variables
    }


def _holders(variables: list[str], literals: list[Row]) -> dict[str, str]:
    """What each is part of. Neighbours are part of the same."""
    holders = dict.fromkeys(variables, _SKETCH)
    parts = [
        (each["subject"], each["object"]) for each in literals if each["predicate"] == "part_of"
    ]
    for part, whole in parts:
        if (holders[part], whole) not in parts:  # of a page and its document, the page
            holders[part] = whole
    neighbours = [each for each in literals if each["predicate"] in _NEIGHBOURS]
    for each in neighbours * len(neighbours):
        one, other = each["subject"], each["object"]
        holders[one] = holders[other] = holders[one] or holders[other]
    return holders


def _place_plainly(
    program: "_Program", variable: str, axis: int, number: int, holders: dict[str, str]
) -> None:
    holder = holders[variable]
    margin = PROPORTIONS.gap if holder else 0
    program.require(_point(variable, axis, 0) + _point(holder, axis, 0, -1), margin)
    program.require(_point(holder, axis, 1) + _point(variable, axis, 1, -1), margin)
    program.require(_size(variable, axis), PROPORTIONS.least_size)
    usual = 0.92 if variable in holders.values() else PROPORTIONS.usual_size[axis]
    program.prefer(_size(variable, axis), usual, weight=4)
    program.prefer(_point(variable, axis, 0.5), 0.48 + number * PROPORTIONS.stagger, weight=1)


def _require_literal(program: "_Program", literal: Row, page: str) -> None:
    name, subject, other = literal["predicate"], literal["subject"], literal["object"]
    if name in _NEIGHBOURS:
        axis, is_first = _NEIGHBOURS[name]
        first, second = (subject, other) if is_first else (other, subject)
        program.require(_distance(first, second, axis), PROPORTIONS.gap)
        for pair in ((first, second), (second, first)):
            program.require(_distance(*pair, 1 - axis), most=-PROPORTIONS.facing)
    elif name in _ALIGNMENTS:
        apart = _point(subject, *_ALIGNMENTS[name]) + _point(other, *_ALIGNMENTS[name], -1)
        program.require(apart, -PROPORTIONS.leeway, PROPORTIONS.leeway)
        program.prefer(apart, 0, weight=8)
    elif name in _SIZES or name in _CENTRES:
        axis = (_SIZES | _CENTRES)[name]
        centre = _point(subject, axis, 0.5) + _point(page, axis, 0, -1)
        measure = _size(subject, axis) if name in _SIZES else centre
        low, high = max(literal["low"], 0), min(literal["high"], 1)
        inside = min(PROPORTIONS.inside_bin, (high - low) / 2)
        program.require(measure + _size(page, axis, -(low + inside)), least=0)
        program.require(measure + _size(page, axis, -(high - inside)), most=0)
        program.prefer(measure + _size(page, axis, -(low + high) / 2), 0, weight=6)


def _keep_apart(program: "_Program", one: str, other: str) -> None:
    ways = [_distance(*pair, axis) for axis in (0, 1) for pair in ((one, other), (other, one))]
    program.require_one(ways, PROPORTIONS.gap)


def _point(variable: str, axis: int, share: float, factor: float = 1) -> Terms:
    return [((variable, axis, 0), factor * (1 - share)), ((variable, axis, 1), factor * share)]


def _size(variable: str, axis: int, factor: float = 1) -> Terms:
    return [((variable, axis, 0), -factor), ((variable, axis, 1), factor)]


def _distance(first: str, second: str, axis: int) -> Terms:
    """From the end of one to the start of the other."""
    return _point(second, axis, 0) + _point(first, axis, 1, -1)


class _Program:
    """Linear conditions on named unknowns, all from 0 to 1."""

    def __init__(self) -> None:
        self._conditions: list[tuple[Terms, float, float]] = []
        self._costs: dict[object, float] = defaultdict(float)
        self._switches: set[object] = set()  # the unknowns that are 0 or 1

    def require(self, terms: Terms, least: float = -np.inf, most: float = np.inf) -> None:
        self._conditions.append((terms, least, most))

    def require_one(self, sums: list[Terms], least: float) -> None:
        """A sum whose switch is off may fall short by 2, which is more than any can."""
        switches = [object() for _ in sums]
        self._switches.update(switches)
        self.require([(switch, 1) for switch in switches], 1)
        for terms, switch in zip(sums, switches, strict=True):
            self.require([*terms, (switch, -2)], least - 2)

    def prefer(self, terms: Terms, value: float, weight: float) -> None:
        over, under = object(), object()
        self._costs[over] = self._costs[under] = weight
        self.require([*terms, (over, -1), (under, 1)], value, value)

    def solve(self) -> dict[object, float] | None:
        sums, least, most = zip(*self._conditions, strict=True)
        names = list(dict.fromkeys(name for terms in sums for name, _ in terms))
        matrix = np.zeros((len(sums), len(names)))
        for row, terms in zip(matrix, sums, strict=True):
            for name, factor in terms:
                row[names.index(name)] += factor
        found = milp(
            [self._costs[name] for name in names],
            integrality=[name in self._switches for name in names],
            bounds=Bounds(0, 1),
            constraints=LinearConstraint(matrix, least, most),
        )
        return dict(zip(names, found.x.tolist(), strict=True)) if found.success else None
