"""Finds rows by their text alone: lines whose gaps stand under each other."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import filterfalse, pairwise, takewhile

import numpy as np

from docdb.box import Box
from docdb.layout.geometry import hull
from docdb.layout.tables.columns import Columns, find_columns
from docdb.layout.tables.phrases import PhraseLine, has_gap, interleaved, is_marker, is_title
from docdb.layout.tables.rows import is_record, reads_on
from docdb.layout.tables.surroundings import Surroundings, is_caption, is_note, reaching_into


@dataclass(frozen=True)
class AlignedSettings:
    """Lengths are in font sizes."""

    row_gap: float = 2.4  # of white between two rows: a blank line, and some
    edge_gap: float = 1.5  # the same from a table to a row that it gains at its top or bottom
    most_labels: int = 4  # lines in a row without a gap: section labels, and cells that wrap
    least_labels: int = 4  # fewer are level with rows by chance
    most_header_lines: int = 5
    header_reach: float = 9.0  # from the first line of a caption to the second row of its table
    least_width: float = 12.0  # of a rule under a header


SETTINGS = AlignedSettings()
_EVERYWHERE = Box(-np.inf, -np.inf, np.inf, np.inf)


def box_of(lines: list[PhraseLine]) -> Box:
    return hull((each.x0, each.y0, each.x1, each.y1) for line in lines for each in line)


def aligned_regions(page: Surroundings) -> Iterator[Box]:
    """Each likely table's box: first those across the page's columns, then those in one."""
    doubtful = list(filterfalse(page.parts_text, page.gutters))
    for box in _runs(page, _EVERYWHERE) if doubtful or not page.gutters else ():
        if not page.gutters or any(_runs_across(page.lines_in(box), x) for x in doubtful):
            yield box
    for left, right in pairwise([-np.inf, *page.gutters, np.inf]) if page.gutters else ():
        yield from _runs(page, _EVERYWHERE._replace(x0=left, x1=right))


def _runs_across(lines: list[PhraseLine], gutter: float) -> bool:
    """Whether the lines on both sides of a gutter are level with each other."""
    left, right = (
        [line for line in lines if test(line)]
        for test in (lambda line: line[0].x < gutter, lambda line: line[-1].x > gutter)
    )
    both = sum(line[0].x < gutter < line[-1].x for line in lines)
    return both > 0.8 * min(len(left), len(right)) > 0


def headed_regions(page: Surroundings) -> Iterator[Box]:
    """The first rows under each table's caption, and those around a rule under a header."""
    reach = SETTINGS.header_reach * page.em
    for caption in page.table_captions:
        below = _EVERYWHERE._replace(y0=caption.y1, y1=caption.y1 + reach)
        lane = bisect(page.gutters, caption.x0)
        left, right = [-np.inf, *page.gutters, np.inf][lane : lane + 2]
        is_narrow = any(x1 < right + page.em for x1 in page.prose[:, 2]) and caption.x1 < right
        lines = interleaved(
            page.lines_in(below._replace(x0=left, x1=right) if is_narrow else below)
        )
        if len(rows := _first_rows(lines)) > 1:
            yield box_of(rows)
    for y, left, right in page.rules.level.tolist():
        is_long = right - left > SETTINGS.least_width * page.em
        above = page.lines_in(Box(left, y - 1.6 * page.em, right, y))[-1:] if is_long else []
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
    return is_near and _share_gaps(upper, lower) and not _is_aside(lower)


def _runs(page: Surroundings, lane: Box) -> Iterator[Box]:
    run: list[PhraseLine] = []
    labels: list[PhraseLine] = []  # lines without a gap since the last row
    for line in interleaved(page.lines_in(lane, without_prose=True)):
        if run and not _follows(line, run, labels, page):
            yield from _ended(run)
            run, labels = [], []
        if has_gap(line) and not _is_aside(line) and (run or not _is_item(line)):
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


def _is_aside(line: PhraseLine) -> bool:
    return bool(is_caption(f"{line[0].text} {line[-1].text}") or is_note(line))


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


def _is_blocked(box: Box, page: Surroundings, columns: Columns | None = None) -> bool:
    """Whether a caption, a table or running text lies there. Text within one column is a cell."""
    prose = page.prose
    if columns:
        first, last = np.searchsorted(columns.cuts, prose[:, ::2] + (page.em, -page.em)).T
        prose = prose[(first < last) | (last == 0)]
    return any(len(reaching_into(each, box, 0.1)) for each in (prose, page.captions, page.taken))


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
    for x0, _, x1, _ in reaching_into(page.prose, box.grown(0, page.em), 0.01).tolist():
        if not is_ruled and x0 > box.x0 + 3 * page.em:  # the last column may be of sentences
            box = box._replace(x1=max(box.x1, x1))
    if not (lines := page.lines_in(box)):
        return box
    if labels := _labels_beside(box, lines, page):
        box = hull([box, box_of(labels)])
        lines = page.lines_in(box)
    columns = find_columns(lines, page.rules.within(box))
    if len(columns) < 2:
        return box
    lane = box.grown(page.em if is_ruled else 3 * page.em, 0)
    for gutter in page.gutters:
        if gutter <= box.x0:
            lane = lane._replace(x0=max(lane.x0, gutter))
        elif gutter >= box.x1:
            lane = lane._replace(x1=min(lane.x1, gutter))
    placed = [columns.placed(line) for line in interleaved(lines)[:4]]
    if not is_ruled or is_record(placed[0]) or _is_open_at_top(box, page):
        box = _with_header(box, lane, lines[0], columns, page)
    is_closed = is_ruled and (len(placed) > 3 or any(map(is_record, placed)))
    return _with_rows(box, lane, columns.placed(lines[-1]), columns, page, is_closed)


def _labels_beside(box: Box, lines: list[PhraseLine], page: Surroundings) -> list[PhraseLine]:
    """The labels of its rows, where rules or shading leave the first column out."""
    start = max((x for x in page.gutters if x < box.x0), default=-np.inf)
    beside = page.lines_in(box._replace(x0=start, x1=box.x0))
    if len(beside) < 2 or _is_blocked((strip := box_of(beside))._replace(x1=box.x0), page):
        return []
    if (page.rules.within(strip.grown(0, -2)).level[:, 2] < box.x0 - 2).any():
        return []  # another table's
    rows = np.array([line[0].baseline for line in lines])
    level = sum(np.abs(rows - line[0].baseline).min() < page.em / 3 for line in beside)
    if 2 * sum(line[0].is_value for line in lines) >= len(lines):
        is_labelled = level >= SETTINGS.least_labels and level > 0.7 * max(
            len(beside), len(lines) - 2
        )
    else:  # of groups of rows, which lie close by
        is_labelled = level == len(beside) and box.x0 - strip.x1 < SETTINGS.row_gap * page.em
        is_labelled &= not page.rules.walls(box.y_centre, box.y_centre)
    return beside if is_labelled else []


def _with_header(
    box: Box, lane: Box, first: PhraseLine, columns: Columns, page: Surroundings
) -> Box:
    reach = 2 * SETTINGS.most_header_lines * page.em
    for line in reversed(page.lines_in(lane._replace(y0=box.y0 - reach, y1=box.y0))):
        if first[0].y0 - line[0].y1 > SETTINGS.edge_gap * line[0].size or _is_aside(line):
            break
        if is_title(line[0], first[0].size):
            break
        strip = box._replace(y0=line[0].y0, y1=line[0].y1)
        if _is_blocked(strip, page, columns) or not _heads(line, columns, first, box, page):
            break
        box, first = hull([box, box_of([line])]), line
    return box


def _with_rows(
    box: Box, lane: Box, last: PhraseLine, columns: Columns, page: Surroundings, is_closed: bool
) -> Box:
    """Under a rule that closes a table, only a whole row can follow."""
    bottom, labels = box.y1, 0
    for line in interleaved(page.lines_in(lane._replace(y0=box.y1, y1=np.inf))):
        extent, cells = box_of([line]), columns.placed(line)
        gap = (extent.y0 - bottom) / line[0].size
        if gap > (SETTINGS.edge_gap if is_closed else SETTINGS.row_gap) or _is_aside(line):
            break
        if _is_blocked(box._replace(y0=extent.y0, y1=extent.y1), page, columns):
            break
        is_next_line = not (is_closed or labels) and _wraps(cells, last)
        is_row = len(cells) > 1 and _keeps_columns(cells, columns)
        if not is_record(cells) and (is_closed or (labels and is_record(last))):
            is_row &= len(cells) == len(columns) and gap < 1 and not labels
        if is_row or is_next_line:
            box, last, is_closed, labels = hull([box, extent]), cells, False, 0
        elif len(cells) > 1 or cells[0].last > cells[0].first or labels == SETTINGS.most_labels:
            break
        else:
            labels += 1
        bottom = extent.y1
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
    """Whether a line holds the next lines of cells in the last row."""
    return all(
        any(
            upper.first == lower.first == lower.last
            and lower.baseline - upper.baseline < 1.3 * lower.size
            and abs(lower.size - upper.size) < 0.1 * upper.size
            and upper.is_bold == lower.is_bold
            and not upper.is_value
            for upper in last
        )
        for lower in cells
    )
