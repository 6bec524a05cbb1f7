"""Finds rows by their text alone: lines whose gaps stand under each other."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from docdb.box import Box
from docdb.layout.geometry import hull
from docdb.layout.tables.columns import Columns, find_columns
from docdb.layout.tables.phrases import PhraseLine, has_gap
from docdb.layout.tables.rows import is_record, reads_on
from docdb.layout.tables.surroundings import Surroundings, is_caption, reaching_into


@dataclass(frozen=True)
class AlignedSettings:
    """Lengths are in font sizes."""

    row_gap: float = 2.4  # of white between two rows: a blank line, and some
    edge_gap: float = 1.5  # the same from a table to a row that it gains at its top or bottom
    most_labels: int = 4  # lines in a row without a gap: section labels, and cells that wrap
    most_header_lines: int = 5


SETTINGS = AlignedSettings()
_NOTE = re.compile(r"(?i)(sources?|notes?|key|legend|quelle|anmerkung)\b ?[:.]?")
_EVERYWHERE = Box(-np.inf, -np.inf, np.inf, np.inf)


def box_of(lines: list[PhraseLine]) -> Box:
    return hull((each.x0, each.y0, each.x1, each.y1) for line in lines for each in line)


def aligned_regions(page: Surroundings) -> Iterator[Box]:
    """Each likely table's box: first those across the page's columns, then those in one."""
    for box in _runs(page, _EVERYWHERE):
        if not page.gutters or any(box.x0 < gutter < box.x1 for gutter in page.gutters):
            yield box
    for left, right in pairwise([-np.inf, *page.gutters, np.inf]) if page.gutters else ():
        yield from _runs(page, _EVERYWHERE._replace(x0=left, x1=right))


def _runs(page: Surroundings, lane: Box) -> Iterator[Box]:
    run: list[PhraseLine] = []
    labels: list[PhraseLine] = []  # lines without a gap since the last row
    for line in page.lines_in(lane, without_prose=True):
        if run and not _follows(line, run, labels, page):
            yield from _ended(run)
            run, labels = [], []
        if has_gap(line) and not _is_aside(line):
            run, labels = [*run, *labels, line], []
        elif run:
            labels.append(line)
    yield from _ended(run)


def _ended(run: list[PhraseLine]) -> Iterator[Box]:
    if len(run) > 1:
        yield box_of(run)


def _is_aside(line: PhraseLine) -> bool:
    return bool(is_caption(f"{line[0].text} {line[-1].text}") or _NOTE.match(line[0].text))


def _follows(
    line: PhraseLine, run: list[PhraseLine], labels: list[PhraseLine], page: Surroundings
) -> bool:
    last, size = (labels or run)[-1], line[0].size
    if line[0].y0 - last[0].y1 > SETTINGS.row_gap * size or _is_aside(line):
        return False
    if not has_gap(line):
        return len(labels) < SETTINGS.most_labels
    both = box_of([run[-1], line])
    if _is_blocked(both._replace(y0=run[-1][0].y1, y1=max(line[0].y0, run[-1][0].y1 + 1)), page):
        return False
    is_header = bool(labels) and _is_numeric(run[-1]) and not any(each.is_value for each in line)
    return not is_header and any(_share_gaps(line, row) for row in run[-4:] if len(row) > 1)


def _is_numeric(line: PhraseLine) -> bool:
    return any(each.is_value for each in line[1:])


def _is_blocked(box: Box, page: Surroundings) -> bool:
    obstacles = (page.prose, page.captions, page.taken)
    return any(len(reaching_into(boxes, box, 0.1)) for boxes in obstacles)


def _share_gaps(one: PhraseLine, other: PhraseLine) -> bool:
    """Whether most gaps of the line with fewer lie over white space of the other."""
    few, many = sorted((one, other), key=len)
    clear = sum(
        not any(each.x0 <= left.x1 + 1 and right.x0 - 1 <= each.x1 for each in many)
        for left, right in pairwise(few)
    )
    return 3 * clear >= 2 * (len(few) - 1) and few[0].x0 < many[-1].x1 and many[0].x0 < few[-1].x1


def extended(box: Box, page: Surroundings, is_ruled: bool) -> Box:
    """With the header above it and the rows below it that keep to its columns."""
    if not (lines := page.lines_in(box)):
        return box
    columns = find_columns(lines, page.rules.within(box))
    if len(columns) < 2:
        return box
    lane = box.grown(page.em if is_ruled else 3 * page.em, 0)
    has_header = is_ruled and not is_record(columns.placed(lines[0]))
    reach = 2 * SETTINGS.most_header_lines * page.em
    above = page.lines_in(lane._replace(y0=box.y0 - reach, y1=box.y0))[::-1]
    for line in [] if has_header and not _is_open_at_top(box, page) else above:
        edge = box._replace(y0=line[0].y0, y1=box.y0)
        if box.y0 - line[0].y1 > SETTINGS.edge_gap * line[0].size or _is_blocked(edge, page):
            break
        if _is_aside(line) or not _heads(line, columns, lines[0], box, page):
            break
        box, lines = hull([box, box_of([line])]), [line, *lines]
    is_header_only = not any(is_record(columns.placed(line)) for line in lines) and len(lines) < 4
    last, bottom = columns.placed(lines[-1]), box.y1
    for line in page.lines_in(lane._replace(y0=box.y1, y1=np.inf)):
        edge, size = box._replace(y0=box.y1, y1=line[0].y1), line[0].size
        if line[0].y0 - bottom > SETTINGS.edge_gap * size or _is_aside(line):
            break
        cells, bottom = columns.placed(line), line[0].y1
        if _is_blocked(edge, page) or (len(cells) > 1 and not _keeps_columns(cells, columns)):
            break
        if is_ruled and not is_header_only and not is_record(cells) and len(cells) < len(columns):
            break
        if len(cells) > 1 or _wraps(cells, last):
            box, last, is_ruled = hull([box, box_of([line])]), cells, False
        elif line[0].y0 - box.y1 > SETTINGS.most_labels * size or cells[0].last > cells[0].first:
            break
    return box


def _is_open_at_top(box: Box, page: Surroundings) -> bool:
    """Whether no rule runs along the top of a box from end to end."""
    top = page.rules.within(box._replace(y0=box.y0 - 2, y1=box.y0 + 2)).level
    return bool((top[:, 2] - top[:, 1]).sum() < 0.9 * box.width)


def _heads(
    line: PhraseLine, columns: Columns, below: PhraseLine, box: Box, page: Surroundings
) -> bool:
    """Whether a line over a table belongs to its header."""
    cells = columns.placed(line)
    if len(cells) > 1:
        return has_gap(line) and _share_gaps(line, below) if len(below) > 1 else has_gap(line)
    between = page.rules.within(box._replace(y0=line[0].y, y1=below[0].y)).level
    if (between[:, 2] - between[:, 1] > 0.9 * box.width).any():
        return False
    if cells[0].first == cells[0].last == 0:  # the first line of a label, or of the first header
        return below[0].x0 < columns.cuts[0] and reads_on(line[0], below[0])
    is_centred_title = abs(line[0].x - box.x_centre) < page.em and cells[0].last > cells[0].first
    return bisect(columns.cuts, line[0].x0 + page.em) > 0 and not is_centred_title


def _keeps_columns(cells: PhraseLine, columns: Columns) -> bool:
    inside = sum(each.first == each.last for each in cells)
    return inside >= len(cells) - (len(columns) > 3) and has_gap(cells)


def _wraps(cells: PhraseLine, last: PhraseLine) -> bool:
    """Whether a lone phrase is the next line of a cell in the last row."""
    (lower,) = cells
    return any(
        upper.first == lower.first == lower.last
        and lower.baseline - upper.baseline < 1.4 * lower.size
        and not upper.is_value
        and (reads_on(upper, lower) or lower.first > 0)
        for upper in last
    )
