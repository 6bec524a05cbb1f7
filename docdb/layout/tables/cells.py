"""Reads the lines of a table into cells: columns, rows, spans and the header."""

from collections.abc import Container
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from docdb.box import Box
from docdb.layout.geometry import centres_in
from docdb.layout.table import Cell, Table
from docdb.layout.tables.columns import Columns, find_columns
from docdb.layout.tables.phrases import Phrase, PhraseLine, find_phrases, in_lines
from docdb.layout.tables.rows import (
    SETTINGS,
    find_rows,
    header_lines,
    is_data,
    reads_on,
    rules_under,
    with_corner_gathered,
)
from docdb.layout.tables.rules import Rules
from docdb.layout.tables.spans import widen
from docdb.reading.words import Words
from docdb.text.spelling import compounds_among, joined


@dataclass(slots=True, eq=False)
class _Draft:
    """A cell with text, from its first row and column to its last."""

    top: int
    bottom: int
    first: int
    last: int
    phrases: list[Phrase] = field(default_factory=list)


def table_in(box: Box, words: Words, rules: Rules) -> Table | None:
    """The cells of a box that is known to be a table; None if no words lie in it."""
    words = words.where(centres_in(words.boxes, box))
    phrases, _ = find_phrases(words, rules.upright)
    if not (lines := in_lines(phrases, rules.upright)):
        return None
    rules = rules.within(box).without_underlines(phrases)
    return read_table(lines, rules, box, compounds_among(words.texts))


def read_table(lines: list[PhraseLine], rules: Rules, box: Box, compounds: Container[str]) -> Table:
    """The table that some lines make, with the rules in its box. Boxes are in points."""
    columns = find_columns(lines, rules)
    lines = [columns.placed(line) for line in lines]
    header = header_lines(lines, rules_under(lines, columns, rules))
    heads = with_corner_gathered(lines[:header])
    lines, header = heads + lines[header:], len(heads)
    is_ruled = rules_under(lines, columns, rules)
    widen(lines, header, columns, rules, is_ruled)
    rows = [[line] for line in lines[:header]]
    rows += find_rows(lines[header:], columns, is_ruled[header:])
    is_ruled = is_ruled[np.cumsum([len(row) for row in rows]) - 1]
    places = [_drafts(at, row, len(columns)) for at, row in enumerate(rows)]
    is_open = _openings(is_ruled, header, columns)
    _join_down(places, is_open.tolist(), header)
    _join_up(places, (is_open & _under_a_rule(is_open, is_ruled, header)).tolist())
    drafts = list(dict.fromkeys(draft for row in places for draft in row if draft))
    heading, is_assumed = _header_rows(rows, drafts, header)
    edges = [box.x0, *columns.cuts, box.x1], [box.y0, *_row_cuts(rows, rules), box.y1]
    return Table(_cells(drafts, heading, *edges, compounds), is_assumed)


def _drafts(at: int, row: list[PhraseLine], count: int) -> list[_Draft | None]:
    """For each column of a row, the cell with text that lies there."""
    drafts: list[_Draft] = []
    for phrase in sorted((each for line in row for each in line), key=lambda each: each.first):
        if not drafts or drafts[-1].last < phrase.first:
            drafts.append(_Draft(at, at, phrase.first, phrase.last))
        drafts[-1].last = max(drafts[-1].last, phrase.last)
        drafts[-1].phrases.append(phrase)
    places: list[_Draft | None] = [None] * count
    for draft in drafts:
        draft.phrases.sort(key=lambda phrase: phrase.baseline)
        places[draft.first : draft.last + 1] = [draft] * (draft.last - draft.first + 1)
    return places


def _openings(is_ruled: np.ndarray, header: int, columns: Columns) -> np.ndarray:
    """For each row and column, whether a cell can go on into the next row.

    It can within the header, and where a rule that parts the other columns is left out.
    """
    is_open = ~is_ruled & is_ruled.any(axis=1, keepdims=True)
    if not any(columns.is_ruled):  # a short rule in an open table is the line over a sum
        is_open &= is_ruled[:, -1:] & (is_ruled.sum(axis=1, keepdims=True) > 2)
    if header:
        is_open[: header - 1] = ~is_ruled[: header - 1]
        is_open[header - 1] = False
    return is_open


def _under_a_rule(is_open: np.ndarray, is_ruled: np.ndarray, header: int) -> np.ndarray:
    """For each row and column, whether a cell that went on upwards would end at a border."""
    is_bounded = np.ones_like(is_open)
    for at in range(header + 1, len(is_open)):
        is_bounded[at] = is_ruled[at - 1] | (is_open[at - 1] & is_bounded[at - 1])
    return is_bounded


def _join_down(places: list[list[_Draft | None]], is_open: list[list[bool]], header: int) -> None:
    """Let cells take the empty places under them, and the rest of their text."""
    for at, (above, row) in enumerate(pairwise(places)):
        if not any(is_open[at]):
            continue
        for draft in dict.fromkeys(filter(None, above)):
            span = slice(draft.first, draft.last + 1)
            lower, *others = set(row[span])
            if others or not all(is_open[at][span]):
                continue
            if lower:
                if (lower.first, lower.last) != (draft.first, draft.last):
                    continue
                if at >= header and not _is_one_text(draft.phrases[-1], lower.phrases[0]):
                    continue
                draft.phrases += lower.phrases
            draft.bottom, row[span] = at + 1, above[span]


def _join_up(places: list[list[_Draft | None]], is_open: list[list[bool]]) -> None:
    """Let cells take the empty places above them."""
    for at in reversed(range(len(places) - 1)):
        for draft in dict.fromkeys(filter(None, places[at + 1] if any(is_open[at]) else ())):
            span = slice(draft.first, draft.last + 1)
            if all(is_open[at][span]) and not any(places[at][span]):
                draft.top, places[at][span] = at, places[at + 1][span]


def _is_one_text(upper: Phrase, lower: Phrase) -> bool:
    """Whether two lines that no rule parts are of one cell, though a rule runs beside them."""
    is_close = lower.baseline - upper.baseline < SETTINGS.leading * lower.size
    return not (upper.is_value and lower.is_value) and (is_close or reads_on(upper, lower))


def _header_rows(
    rows: list[list[PhraseLine]], drafts: list[_Draft], header: int
) -> tuple[int, bool]:
    """How many rows head the table, and whether that is a mere assumption."""
    count = max(header, 1)
    top = [phrase for row in rows[:count] for line in row for phrase in line]
    body = [phrase for row in rows[count:] for line in row for phrase in line if phrase.first]
    if not body:
        return 0, False
    is_bold = all(each.is_bold for each in top) and not all(each.is_bold for each in body)
    if count == 1 and not is_bold:
        line = rows[0][0]
        if is_data(line) or line[0].text.endswith(":"):
            return 0, False
    while count < len(rows) - 1 and any(
        draft.top < count <= draft.bottom
        or (draft.bottom == count - 1 and 0 < draft.first < draft.last and _heads(rows[count]))
        for draft in drafts
    ):
        count += 1
    words = {each.first for each in top if not each.is_value}
    heads_values = any(each.is_value and each.first in words for each in body)
    return count, not (is_bold or heads_values or count > 1)


def _heads(row: list[PhraseLine]) -> bool:
    return row[0][-1].first > 0 and not any(map(is_data, row))


def _row_cuts(rows: list[list[PhraseLine]], rules: Rules) -> list[float]:
    """Where rows part: at a rule between them, or else halfway."""
    levels, cuts = rules.level[:, 0], []
    for above, below in pairwise(rows):
        upper, lower = above[-1][0].y, below[0][0].y
        at = int(np.searchsorted(levels, upper))
        is_ruled = at < len(levels) and levels[at] < lower
        cuts.append(float(levels[at]) if is_ruled else (upper + lower) / 2)
    return cuts


def _cells(
    drafts: list[_Draft], header: int, xs: list[float], ys: list[float], compounds: Container[str]
) -> tuple[Cell, ...]:
    """The whole grid, without the rows and columns in which no text starts."""
    tops, firsts = sorted({each.top for each in drafts}), sorted({each.first for each in drafts})
    row_of = np.searchsorted(tops, range(len(ys))).tolist()
    column_of = np.searchsorted(firsts, range(len(xs))).tolist()
    ys = [ys[0], *(ys[top] for top in tops[1:]), ys[-1]]
    xs = [xs[0], *(xs[first] for first in firsts[1:]), xs[-1]]
    starts = {(row_of[each.top], column_of[each.first]): each for each in drafts}
    cells, taken = [], set[tuple[int, int]]()
    for row in range(len(tops)):
        for column in range(len(firsts)):
            if (row, column) in taken:
                continue
            below, beyond, text = row + 1, column + 1, ""
            if draft := starts.get((row, column)):
                below, beyond = row_of[draft.bottom + 1], column_of[draft.last + 1]
                text = joined((phrase.text for phrase in draft.phrases), compounds)
                taken.update((a, b) for a in range(row, below) for b in range(column, beyond))
            box = Box(xs[column], ys[row], xs[beyond], ys[below])
            cells.append(
                Cell(row, column, below - row, beyond - column, tops[row] < header, text, box)
            )
    return tuple(cells)
