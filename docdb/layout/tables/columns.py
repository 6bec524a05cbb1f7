"""Where a table's columns part: at upright rules, and at white space that many lines share."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from docdb.layout.tables.phrases import Phrase, PhraseLine, gap_weight, has_gap, interleaved
from docdb.layout.tables.rules import Rules
from docdb.layout.tables.tolerances import TOLERANCES


@dataclass(frozen=True)
class ColumnSettings:
    """A clear gap between two phrases is one vote for a border there."""

    crossing: float = 0.9  # votes against, of a phrase that runs across: it may span columns
    lone_crossing: float = 0.3  # the same if it is alone on its line, as a title or a label is
    least_votes: float = 0.5  # more than one doubtful gap has
    least_among_rules: float = 1.9  # where rules part most columns, a missing rule speaks against
    share_among_rules: float = 0.5  # and so many of the lines between the two rules must part
    overlap: float = 0.4  # font sizes by which a phrase reaches into a column that it spans
    flush: float = 0.25  # font sizes by which a cell may miss the edge of its column's text
    overhang: float = 2.0  # font sizes by which a header may be wider than its column's text


SETTINGS = ColumnSettings()


@dataclass(frozen=True)
class Columns:
    """`cuts` part the columns, and `extents` are where the text of each starts and ends."""

    cuts: list[float]
    is_ruled: list[bool]  # of each cut
    extents: list[tuple[float, float]]

    def __len__(self) -> int:
        return len(self.extents)

    def placed(self, line: PhraseLine) -> PhraseLine:
        """A line with one phrase for each cell, which knows its columns."""
        cells: PhraseLine = []
        for phrase in self._parted(line) if len(line) > 1 else map(Phrase.copy, line):
            first, last = bisect(self.cuts, phrase.x0), bisect(self.cuts, phrase.x1)
            if first < last:
                home, reach = bisect(self.cuts, phrase.x), SETTINGS.overlap * phrase.size
                first += first < home and phrase.x0 > self._end(first) - reach
                last -= last > home and phrase.x1 < self._start(last) + reach
            phrase.first, phrase.last = first, last
            if cells and cells[-1].last >= first:
                if cells[-1].first < first:  # it only leant into this phrase's column
                    cells[-1].last = first - 1
                elif last > cells[-1].last:
                    phrase.first = cells[-1].last + 1
                else:
                    phrase = cells.pop().followed_by(phrase)
            cells.append(phrase)
        return cells

    def _parted(self, line: PhraseLine) -> Iterator[Phrase]:
        """Copies of the phrases. One is two if a mere space parts cells that keep their columns."""
        for phrase in line:
            column = bisect(self.cuts, phrase.x0)
            while column < bisect(self.cuts, phrase.x1) and (word := self._joint(phrase, column)):
                before, phrase = phrase.cut_before(word)
                column += 1
                yield before
            yield phrase.copy()

    def _joint(self, phrase: Phrase, column: int) -> int:
        """The word with which a phrase starts a cell in the next column; 0 if it spans them."""
        (start, end), (next_start, next_end) = self.extents[column : column + 2]
        near, reach = SETTINGS.flush * phrase.size, SETTINGS.overhang * phrase.size
        for at, (left, right) in enumerate(pairwise(phrase.words), 1):
            if left[2] and right[2] and left[1] < min(end + reach, next_start) and right[0] > end:
                is_flush = min(abs(phrase.x0 - start), abs(left[1] - end)) < near
                ends = (abs(each[1] - next_end) for each in phrase.words[at:])
                is_next_flush = min(abs(right[0] - next_start), *ends) < near
                if is_flush and is_next_flush and not right[2][0].islower():
                    return at
        return 0

    def _start(self, column: int) -> float:
        return self.cuts[column - 1] if self.is_ruled[column - 1] else self.extents[column][0]

    def _end(self, column: int) -> float:
        return self.cuts[column] if self.is_ruled[column] else self.extents[column][1]


def find_columns(lines: list[PhraseLine], rules: Rules) -> Columns:
    lines = interleaved(lines)
    spans = np.array([(phrase.x0, phrase.x1) for line in lines for phrase in line])
    walls = _walls(lines, spans, rules)
    cuts = sorted(walls + _gutters(lines, spans, walls))
    first, last = np.searchsorted(cuts, _shrunk(spans, TOLERANCES.hair).T)
    extents = []
    for column, (left, right) in enumerate(pairwise([spans.min(), *cuts, spans.max()])):
        own = spans[(first == column) & (last == column)]
        extents.append((float(own.min()), float(own.max())) if len(own) else (left, right))
    return Columns(cuts, [cut in walls for cut in cuts], extents)


def _shrunk(spans: np.ndarray, by: float) -> np.ndarray:
    return spans + np.array([by, -by])


def _walls(lines: list[PhraseLine], spans: np.ndarray, rules: Rules) -> list[float]:
    """The upright rules that have text on either side; the longest of those with none between."""
    levels = np.array([line[0].y for line in lines])
    x, top, bottom = rules.upright.T
    passed = ((top[:, None] < levels) & (levels < bottom[:, None])).sum(axis=1)
    starts, ends = _shrunk(spans, TOLERANCES.overrun).T
    is_crossed = (starts < x[:, None]) & (x[:, None] < ends)
    passed[(passed == 1) & (is_crossed.sum(axis=1) > len(lines) / 2)] = 0  # a chance stroke
    before = (spans.mean(axis=1) < x[:, None]).sum(axis=1)
    places = {
        int(before[at]): float(x[at])
        for at in np.argsort(passed).tolist()
        if passed[at] and 0 < before[at] < len(spans)
    }
    walls: list[float] = []
    for wall in sorted(places.values()):
        if not walls or ((starts > walls[-1]) & (ends < wall)).any():
            walls.append(wall)
    return walls


def _gutters(lines: list[PhraseLine], spans: np.ndarray, walls: list[float]) -> list[float]:
    """Takes the place with the most votes again and again. Each gap votes for one border only."""
    pairs = [pair for line in lines for pair in pairwise(line) if pair[0].x1 < pair[1].x0]
    if not pairs:
        return []
    gaps = np.array([(left.x1, right.x0) for left, right in pairs])
    votes = np.array([gap_weight(*pair) for pair in pairs])
    is_walled = np.less(*np.searchsorted(walls, _shrunk(gaps, -TOLERANCES.touch).T))
    is_ruled = votes[is_walled].sum() > votes[~is_walled].sum() / 2
    votes[is_walled] = 0
    edges = np.unique(spans)

    def summed(intervals: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """For each stretch between two edges, the weight of the intervals that cover it."""
        starts, ends = np.searchsorted(edges, intervals.T)
        steps = np.bincount(starts, weights, len(edges)) - np.bincount(ends, weights, len(edges))
        return np.cumsum(steps)[:-1]

    costs = [SETTINGS.crossing if has_gap(line) else SETTINGS.lone_crossing for line in lines]
    against = summed(spans, np.repeat(costs, list(map(len, lines))))
    least = SETTINGS.least_among_rules if is_ruled else SETTINGS.least_votes
    cuts = []
    for _ in pairs:
        balance = (summed(gaps, votes) - against).round(3)
        if (best := balance.max()) < least:
            break
        at = int(np.where(balance == best, np.diff(edges), 0).argmax())
        cut = float(edges[at : at + 2].mean())
        votes[(gaps[:, 0] < cut) & (cut < gaps[:, 1])] = 0
        if not is_ruled or _parts_most_lines(cut, lines, walls):
            cuts.append(cut)
    return cuts


def _parts_most_lines(cut: float, lines: list[PhraseLine], walls: list[float]) -> bool:
    """Whether most lines have text on both sides of a cut, between the rules next to it."""
    bounds = [-np.inf, *walls, np.inf]
    left, right = bounds[bisect(walls, cut) :][:2]
    sides = [{each.x < cut for each in line if left < each.x < right} for line in lines]
    parted = sum(len(side) == 2 for side in sides)
    return parted >= SETTINGS.share_among_rules * sum(map(bool, sides))
