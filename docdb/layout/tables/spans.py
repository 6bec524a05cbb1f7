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
    off_centre: float = 1.2  # font sizes by which a header may miss the middle of its columns
    leading: float = 1.45  # font sizes between the baselines of one header, at most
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
            is_open = ~walls[start:end].any(axis=0) & (columns.is_ruled if end <= header else usual)
            if is_open.any():
                _widen_between_walls(lines[start:end], is_open.tolist())
    for at in reversed(range(header - 1)):
        below = lines[at + 1 : header]
        for place, phrase in enumerate(lines[at]):
            room = _room(lines[at], place, columns, rules)
            span = _underlined(phrase, lines[at], below[0], columns, rules)
            first, last = span or _centred(phrase, room, below, columns)
            phrase.first = min(phrase.first, max(first, room[0]))
            phrase.last = max(phrase.last, min(last, room[1]))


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
    for wall in rules.walls(phrase.y):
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
        and abs(upper.size - lower.size) < 0.15 * upper.size
        and upper.is_bold == lower.is_bold
    )


def _centred(phrase: Phrase, room: Span, below: list[PhraseLine], columns: Columns) -> Span:
    """The widest run of columns that has the phrase over its middle, if it heads several."""
    own = phrase.first, phrase.last
    under = [each for line in below for each in line]
    texts = [each.text for each in below[-1]]
    is_repeated = len(set(texts)) <= len(texts) / 1.5  # as "No. % No. %" is under two headers
    left, right = columns.extents[phrase.first]
    is_astray = not left <= phrase.x <= right
    is_astray |= bisect(columns.cuts, phrase.x0) < bisect(columns.cuts, phrase.x1)
    is_apart = any(each.first == phrase.first and not _are_alike(phrase, each) for each in below[0])
    if not (own[0] < own[1] or is_repeated or is_astray or is_apart) or not phrase.first:
        return own
    reach = SETTINGS.widest_centred
    firsts = range(max(room[0], own[0] - reach), own[0] + 1)
    lasts = range(own[1], min(room[1], own[1] + reach) + 1)

    def fits(span: Span) -> bool:
        middle = (columns.extents[span[0]][0] + columns.extents[span[1]][1]) / 2
        heads = [each for each in under if each.last >= span[0] and each.first <= span[1]]
        last_heads = [each.text for each in below[-1] if each in heads]
        return (
            abs(middle - phrase.x) < SETTINGS.off_centre * phrase.size
            and all(span[0] <= each.first and each.last <= span[1] for each in heads)
            and (len(below) > 1 or len(set(last_heads)) == len(last_heads))
        )

    fitting = filter(fits, product(firsts, lasts))
    return max(fitting, key=lambda span: span[1] - span[0], default=own)
