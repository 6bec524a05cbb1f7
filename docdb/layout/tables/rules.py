"""The straight lines of a page, as the borders that tables can have."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from docdb.box import Box
from docdb.layout.geometry import as_array, groups
from docdb.layout.tables.phrases import Phrase


@dataclass(frozen=True)
class RuleSettings:
    """Lengths are in points."""

    same_line: float = 2.2  # between the sides of a heavy rule, or the strokes of a double one
    crack: float = 3.0  # a gap that does not end a rule: a crossing, a dash, a flaw of the scan
    shortest: float = 6.0  # what is shorter is a corner or a tick
    longest_stroke: float = 20.0  # of a letter, or of two in lines that touch
    touch: float = 3.0  # by which a rule may stop short of another that it meets
    underline: tuple[float, float] = (-0.45, 0.25)  # font sizes under the baseline, from and to
    underline_overhang: float = 0.3  # font sizes by which it may be longer than its words
    most: int = 1500  # of one direction: with more, the page is a drawing


SETTINGS = RuleSettings()


@dataclass(frozen=True)
class Rules:
    """A row for each: level ones as (y, x0, x1) from the top, upright ones as (x, y0, y1)."""

    level: np.ndarray
    upright: np.ndarray

    @classmethod
    def of(cls, boxes: Iterable[Box]) -> "Rules":
        """From thin boxes, of which those that continue each other make one rule."""
        x0, y0, x1, y1 = as_array(boxes).T
        is_level = x1 - x0 > y1 - y0
        level = _joined(np.column_stack([(y0 + y1) / 2, x0, x1])[is_level])
        upright = _joined(np.column_stack([(x0 + x1) / 2, y0, y1])[~is_level])
        return cls(level, upright[_can_be_borders(upright, level)])

    def within(self, box: Box) -> "Rules":
        """Those that reach into a box."""
        (y, left, right), (x, top, bottom) = self.level.T, self.upright.T
        return Rules(
            self.level[(box.y0 <= y) & (y <= box.y1) & (left < box.x1) & (right > box.x0)],
            self.upright[(box.x0 <= x) & (x <= box.x1) & (top < box.y1) & (bottom > box.y0)],
        )

    def without_underlines(self, phrases: list[Phrase]) -> "Rules":
        """Without the lines under or through words, which end where the words do."""
        rows = [(each.x0, each.x1, each.baseline, each.size) for each in phrases]
        x0, x1, baseline, size = as_array(rows).T
        y, left, right = self.level.T[:, :, None]
        (highest, lowest), overhang = SETTINGS.underline, SETTINGS.underline_overhang * size
        is_under = (baseline + highest * size < y) & (y < baseline + lowest * size)
        is_under &= (left > x0 - overhang) & (right < x1 + overhang)
        return Rules(self.level[~is_under.any(axis=1)], self.upright)

    def lattices(self) -> list[Box]:
        """The box around each set of rules that cross or meet."""
        (y, left, right), (x, top, bottom) = self.level.T[:, :, None], self.upright.T
        near = SETTINGS.touch
        meets = (left - near < x) & (x < right + near) & (top - near < y) & (y < bottom + near)
        levels, uprights = np.nonzero(meets)
        boxes = np.vstack([self.level[:, [1, 0, 2, 0]], self.upright[:, [0, 1, 0, 2]]])
        return [
            Box(*boxes[members, :2].min(axis=0).tolist(), *boxes[members, 2:].max(axis=0).tolist())
            for members in groups(len(boxes), levels.tolist(), (uprights + len(y)).tolist())
            if len(members) > 1
        ]

    def walls(self, y0: float, y1: float) -> list[float]:
        """Where upright rules run from one level down to another, from the left."""
        x, top, bottom = self.upright.T
        return x[(top < y0) & (y1 < bottom)].tolist()


def _can_be_borders(upright: np.ndarray, level: np.ndarray) -> np.ndarray:
    """Which upright rules are too long for strokes of letters, or run from one rule to another."""
    (x, top, bottom), (y, left, right) = upright.T[:, :, None], level.T
    is_across = (left - SETTINGS.touch < x) & (x < right + SETTINGS.touch)
    ends = [(is_across & (np.abs(y - end) < SETTINGS.touch)).any(axis=1) for end in (top, bottom)]
    return (upright[:, 2] - upright[:, 1] > SETTINGS.longest_stroke) | (ends[0] & ends[1])


def _joined(strokes: np.ndarray) -> np.ndarray:
    """Strokes of one direction, as (place, start, end), joined where they lie on one line."""
    lines: list[list[list[float]]] = []
    for stroke in sorted(strokes.tolist()):
        if lines and stroke[0] - lines[-1][0][0] <= SETTINGS.same_line:
            lines[-1].append(stroke)
        else:
            lines.append([stroke])
    rules: list[list[float]] = []
    for line in lines:
        reach = -np.inf
        for place, start, end in sorted(line, key=lambda stroke: stroke[1]):
            if start > reach + SETTINGS.crack:
                rules.append([place, start, end])
            reach = rules[-1][2] = max(rules[-1][2], end)
    long = sorted(rule for rule in rules if rule[2] - rule[1] >= SETTINGS.shortest)
    return np.array(long if len(long) <= SETTINGS.most else [], float).reshape(-1, 3)
