"""Widens cells over the columns that they head, as rules and centring show."""

from bisect import bisect
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from docdb.layout.tables.columns import Columns
from docdb.layout.tables.phrases import Phrase, PhraseLine
from docdb.layout.tables.rules import Rules


@dataclass(frozen=True)
class SpanSettings:
    off_centre: float = 0.6  # font sizes by which a header may miss the middle of its columns
    leading: float = 1.45  # font sizes between the baselines of one header, at most
    same_size: float = 0.15  # by which the type of those lines may differ
    repeats: float = 1.5  # times that the lowest headers recur, if others stand over groups of them
    widest_centred: int = 12  # columns to either side that centring alone can give a header


SETTINGS = SpanSettings()
Span = tuple[int, int]  # the first column and the last


def widen(
    lines: list[PhraseLine], header: int, columns: Columns, rules: Rules, is_ruled: np.ndarray
) -> None:
    """Set the columns of the phrases that span. The first `header` lines are the header."""
    ends = (np.flatnonzero(is_ruled[:-1].any(axis=1)) + 1).tolist()
    if any(columns.is_ruled):
        walls = _walls_by_line(lines, columns, rules)
        usual = (2 * walls.sum(axis=0) >= len(lines)).tolist()
        for start, end in pairwise([0, *ends, len(lines)]):
            expected = np.array(columns.is_ruled if end <= header else usual)
            is_open = expected & ~walls[start:end].any(axis=0)
            if is_open.any():
                _widen_between_walls(lines[start:end], is_open.tolist())
    for at in reversed(range(header - 1)):
        below = lines[at + 1 : header]
        for place, phrase in enumerate(lines[at]):
            room = _room(lines[at], place, columns, rules)
            span = _underlined(phrase, lines[at], below[0], columns, rules)
            if not span and (is_ruled[at, phrase.first] or _heads_several(phrase, below, columns)):
                span = _centred(phrase, room, below, columns)
            if span:
                phrase.first = min(phrase.first, max(span[0], room[0]))
                phrase.last = max(phrase.last, min(span[1], room[1]))
    _widen_sections(lines[header:], columns, rules)


def _widen_sections(body: list[PhraseLine], columns: Columns, rules: Rules) -> None:
    """A phrase that is alone in the middle of the columns of numbers heads all of them."""
    numeric = {each.first for line in body for each in line if each.is_value and each.first}
    for line in body:
        (phrase, *others), span = line, (min(numeric, default=0), len(columns) - 1)
        if not (others or phrase.is_value) and phrase.first in numeric:
            first, last = _room(line, 0, columns, rules)
            if first <= span[0] and last == span[1] and _is_centred(phrase, span, columns):
                phrase.first, phrase.last = span


def _walls_by_line(lines: list[PhraseLine], columns: Columns, rules: Rules) -> np.ndarray:
    """For each line and cut, whether a rule stands there."""
    x, top, bottom = rules.upright.T
    levels = np.array([[line[0].y] for line in lines])
    middles = np.mean(columns.extents, axis=1)
    is_at_cut = (middles[:-1] < x[:, None]) & (x[:, None] < middles[1:])
    return ((top < levels) & (levels < bottom)) @ is_at_cut


def _widen_between_walls(band: list[PhraseLine], is_open: list[bool]) -> None:
    """Where rules that part other rows are missing, one text has all the room between the rest."""
    starts = [0, *(at + 1 for at, open_ in enumerate(is_open) if not open_), len(is_open) + 1]
    for first, end in pairwise(starts):
        inside = [each for line in band for each in line if first <= each.first <= each.last < end]
        if inside and max(each.x0 for each in inside) < min(each.x1 for each in inside):
            for phrase in inside:
                phrase.first, phrase.last = first, end - 1


def _room(line: PhraseLine, place: int, columns: Columns, rules: Rules) -> Span:
    """The columns that a phrase could take, between its neighbours and upright rules."""
    phrase = line[place]
    first = line[place - 1].last + 1 if place else min(1, phrase.first)
    last = line[place + 1].first - 1 if line[place + 1 :] else len(columns) - 1
    for wall in rules.walls(phrase.y, phrase.y):
        after = sum(left + right < 2 * wall for left, right in columns.extents)
        first, last = (
            (max(first, after), last) if wall < phrase.x else (first, min(last, after - 1))
        )
    return min(first, phrase.first), max(last, phrase.last)


def _underlined(
    phrase: Phrase, line: PhraseLine, below: PhraseLine, columns: Columns, rules: Rules
) -> Span | None:
    """The columns over a rule that runs under this phrase and no other."""
    for y, left, right in rules.level.tolist():
        is_under = phrase.y < y < below[0].y
        if is_under and [each for each in line if left < each.x < right] == [phrase]:
            over = [at for at, (a, b) in enumerate(columns.extents) if left < (a + b) / 2 < right]
            return (over[0], over[-1]) if over else None
    return None


def _are_alike(upper: Phrase, lower: Phrase) -> bool:
    """Whether two lines could be of one cell, by their type and their distance."""
    is_near = lower.baseline - upper.baseline < SETTINGS.leading * upper.size
    return (
        is_near
        and abs(upper.size - lower.size) < SETTINGS.same_size * upper.size
        and upper.is_bold == lower.is_bold
    )


def _heads_several(phrase: Phrase, below: list[PhraseLine], columns: Columns) -> bool:
    """Whether a phrase is more than the first line of one column's header."""
    texts = [each.text for each in below[-1]]
    left, right = columns.extents[phrase.first]
    return (
        len(set(texts)) <= len(texts) / SETTINGS.repeats  # as "No. % No. %" is under two headers
        or not left <= phrase.x <= right
        or bisect(columns.cuts, phrase.x0) < bisect(columns.cuts, phrase.x1)
        or any(each.first == phrase.first and not _are_alike(phrase, each) for each in below[0])
    )


def _is_centred(phrase: Phrase, span: Span, columns: Columns) -> bool:
    """Whether it is over the middle of some columns' text, or of their room."""
    first, last = span
    left, right = columns.extents[first][0], columns.extents[last][1]
    earliest = columns.extents[first - 1][1] if first else left
    latest = columns.extents[last + 1][0] if last + 1 < len(columns) else right
    slack = SETTINGS.off_centre * phrase.size
    return (earliest + right) / 2 - slack < phrase.x < (left + latest) / 2 + slack


def _centred(phrase: Phrase, room: Span, below: list[PhraseLine], columns: Columns) -> Span | None:
    """The widest run of columns that has the phrase over its middle, and no header twice."""
    under, reach = [each for line in below for each in line], SETTINGS.widest_centred
    firsts = range(max(room[0], phrase.first - reach), phrase.first + 1)
    lasts = range(phrase.last, min(room[1], phrase.last + reach) + 1)

    def fits(span: Span) -> bool:
        heads = [each for each in under if each.last >= span[0] and each.first <= span[1]]
        names = [
            " ".join(each.text for each in heads if each.first <= column <= each.last)
            for column in range(span[0], span[1] + 1)
        ]
        is_whole = all(span[0] <= each.first and each.last <= span[1] for each in heads)
        return is_whole and all(names) and len(set(names)) == len(names)

    def worth(span: Span) -> float:
        middle = (columns.extents[span[0]][0] + columns.extents[span[1]][1]) / 2
        return span[1] - span[0] - abs(middle - phrase.x) / phrase.size / 2

    centred = (span for span in product(firsts, lasts) if _is_centred(phrase, span, columns))
    return max(filter(fits, centred), key=worth, default=None) if phrase.first else None
