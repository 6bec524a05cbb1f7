"""Finds rows by their text alone: lines whose gaps stand under each other."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import filterfalse, pairwise, takewhile

import numpy as np

from docdb.box import Box
from docdb.layout.geometry import hull
from docdb.layout.tables.finding.surroundings import Surroundings, is_aside
from docdb.layout.tables.phrases import (
    PhraseLine,
    box_of,
    has_gap,
    interleaved,
    is_marker,
)
from docdb.layout.tables.tolerances import TOLERANCES


@dataclass(frozen=True)
class AlignedSettings:
    """Lengths are in font sizes."""

    row_gap: float = 2.4  # of white between two rows: a blank line, and some
    most_labels: int = 4  # lines in a row without a gap: section labels, and cells that wrap
    rows_compared: int = 4  # the last of a run, one of which a row must share its gaps with
    level: float = 0.8  # share of the lines by a gutter that are level, if a table crosses it
    header_height: float = 1.6  # from a rule up to the middle of the line that stands on it
    header_reach: float = 9.0  # from the first line of a caption to the second row of its table
    gutter: float = 2.5  # at its widest
    rule_overhang: float = 2.0  # by which a table's rule may run into the next column
    least_width: float = 12.0  # of a rule under a header


SETTINGS = AlignedSettings()
_EVERYWHERE = Box(-np.inf, -np.inf, np.inf, np.inf)


def aligned_regions(page: Surroundings) -> Iterator[Box]:
    """Each likely table's box: first those across the page's columns, then those in one."""
    doubtful = list(filterfalse(page.parts_text, page.gutters))
    may_cross = doubtful or page.table_captions or len(page.rules.level) > 2
    for box in _runs(page, _EVERYWHERE) if may_cross or not page.gutters else ():
        gutters = page.gutters if _is_announced(box, page) else doubtful
        if not page.gutters or any(_runs_across(page.lines_in(box), x) for x in gutters):
            yield from _parted_by_captions(box, page)
    for left, right in pairwise([-np.inf, *page.gutters, np.inf]) if page.gutters else ():
        yield from _runs(page, _EVERYWHERE._replace(x0=left, x1=right))


def _is_announced(box: Box, page: Surroundings) -> bool:
    """Whether a table's caption stands close above a box, or a rule runs through most of it."""
    above = box._replace(y0=box.y0 - SETTINGS.header_reach * page.em, y1=box.y0)
    _, left, right = page.rules.within(box).level.T
    captions = (each for each in page.table_captions if not _fills_column(each, page))
    return any(map(above.holds, captions)) or (right - left > SETTINGS.level * box.width).any()


def _fills_column(caption: Box, page: Surroundings) -> bool:
    """Whether a caption wraps at a gutter, so that its table is of that column alone."""
    return any(0 < x - caption.x1 < SETTINGS.gutter * page.em for x in page.gutters)


def _parted_by_captions(box: Box, page: Surroundings) -> list[Box]:
    """A box for each of the captions side by side over it, unless a rule ties their columns."""
    above = box._replace(y0=box.y0 - SETTINGS.header_reach * page.em, y1=box.y0)
    captions = sorted(filter(above.holds, page.table_captions))
    _, starts, ends = page.rules.within(box).level.T
    pairs = [(a, b) for a, b in pairwise(captions) if a.x1 < b.x0 and a.y_gap(b) < 0]
    cuts = [_cut_between(left, right, box, page) for left, right in pairs]
    reach = SETTINGS.rule_overhang * page.em
    cuts = [x for x in cuts if not ((starts < x - reach) & (ends > x + reach)).any()]
    if not cuts or len(cuts) < len(captions) - 1:
        return [box]
    sides = (page.lines_in(box._replace(x0=a, x1=b)) for a, b in pairwise([box.x0, *cuts, box.x1]))
    return [box_of(lines) for lines in sides if lines]


def _cut_between(left: Box, right: Box, box: Box, page: Surroundings) -> float:
    """Where the tables under two captions part: at a gutter, or as the captions are aligned."""
    is_flush = left.x0 < box.x0 + page.em
    guess = right.x0 - page.em / 2 if is_flush else (left.x1 + right.x0) / 2
    return next((x for x in page.gutters if left.x1 - page.em < x < right.x0), guess)


def _runs_across(lines: list[PhraseLine], gutter: float) -> bool:
    """Whether the lines on both sides of a gutter are level with each other."""
    left = sum(line[0].x < gutter for line in lines)
    right = sum(line[-1].x > gutter for line in lines)
    both = sum(line[0].x < gutter < line[-1].x for line in lines)
    return both > SETTINGS.level * min(left, right) > 0


def headed_regions(page: Surroundings) -> Iterator[Box]:
    """The first rows under each table's caption, and those around a rule under a header."""
    reach = SETTINGS.header_reach * page.em
    for caption in page.table_captions:
        under = _EVERYWHERE._replace(y0=caption.y1, y1=caption.y1 + reach)
        lane = bisect(page.gutters, caption.x0)
        left, right = [-np.inf, *page.gutters, np.inf][lane : lane + 2]
        is_narrow = any(x1 < right + page.em for x1 in page.prose[:, 2]) and caption.x1 < right
        lines = interleaved(
            page.lines_in(under._replace(x0=left, x1=right) if is_narrow else under)
        )
        if len(rows := _first_rows(lines)) > 1:
            yield box_of(rows)
    for y, left, right in page.rules.level.tolist():
        is_long = right - left > SETTINGS.least_width * page.em
        above = (
            page.lines_in(Box(left, y - SETTINGS.header_height * page.em, right, y))[-1:]
            if is_long
            else []
        )
        if any(map(has_gap, above)):
            below = interleaved(page.lines_in(Box(left, y, right, y + reach / 2)))
            if len(rows := _first_rows(above + below)) > 1 and rows[0] in above:
                yield hull([box_of(rows), Box(left, y, right, y)])


def _first_rows(lines: list[PhraseLine]) -> list[PhraseLine]:
    """The first lines with gaps, for as long as those stand under each other."""
    rows = list(filter(has_gap, lines))
    pairs = takewhile(lambda pair: _are_rows(*pair), pairwise(rows))
    return rows[: 1 + len(list(pairs))]


def _are_rows(upper: PhraseLine, lower: PhraseLine) -> bool:
    is_near = lower[0].y0 - upper[0].y1 < 2 * SETTINGS.row_gap * lower[0].size
    return is_near and share_gaps(upper, lower) and not is_aside(lower)


def _runs(page: Surroundings, lane: Box) -> Iterator[Box]:
    run: list[PhraseLine] = []
    labels: list[PhraseLine] = []  # lines without a gap since the last row
    for line in interleaved(page.lines_in(lane, without_prose=True)):
        if run and not _follows(line, run, labels, page):
            yield from _ended(run)
            run, labels = [], []
        if has_gap(line) and not is_aside(line) and (run or not _is_item(line)):
            run, labels = [*run, *labels, line], []
        elif run:
            labels.append(line)
    yield from _ended(run)


def _ended(run: list[PhraseLine]) -> Iterator[Box]:
    if len(run) > 1:
        yield box_of(run)


def _is_item(line: PhraseLine) -> bool:
    """Whether it is a bullet or a number before some text, which no table begins with."""
    return len(line) == 2 and is_marker(line[0].text) and not line[1].is_value


def _follows(
    line: PhraseLine, run: list[PhraseLine], labels: list[PhraseLine], page: Surroundings
) -> bool:
    last, size = (labels or run)[-1], line[0].size
    if line[0].y0 - last[0].y1 > SETTINGS.row_gap * size or is_aside(line):
        return False
    if not has_gap(line):
        return len(labels) < SETTINGS.most_labels
    both = box_of([run[-1], line])
    if page.blocks(
        both._replace(y0=run[-1][0].y1, y1=max(line[0].y0, run[-1][0].y1 + TOLERANCES.touch))
    ):
        return False
    is_header = bool(labels) and _is_numeric(run[-1]) and not any(each.is_value for each in line)
    return not is_header and any(
        share_gaps(line, row) for row in run[-SETTINGS.rows_compared :] if len(row) > 1
    )


def _is_numeric(line: PhraseLine) -> bool:
    return any(each.is_value for each in line[1:])


def share_gaps(one: PhraseLine, other: PhraseLine) -> bool:
    """Whether most gaps of the line with fewer lie over white space of the other."""
    few, many = sorted((one, other), key=len)
    slack = TOLERANCES.touch
    clear = sum(
        not any(each.x0 <= left.x1 + slack and right.x0 - slack <= each.x1 for each in many)
        for left, right in pairwise(few)
    )
    return 3 * clear >= 2 * (len(few) - 1) and few[0].x0 < many[-1].x1 and many[0].x0 < few[-1].x1
