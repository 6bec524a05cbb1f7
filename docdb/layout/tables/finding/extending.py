"""Extends the part of a table that was found first to its header, labels and further rows."""

from bisect import bisect
from dataclasses import dataclass

import numpy as np

from docdb.box import Box
from docdb.layout.geometry import hull
from docdb.layout.tables.columns import Columns, find_columns
from docdb.layout.tables.finding import aligned
from docdb.layout.tables.finding.surroundings import Surroundings, is_aside, reaching_into
from docdb.layout.tables.phrases import PhraseLine, box_of, has_gap, interleaved, is_title
from docdb.layout.tables.rows import is_record, reads_on
from docdb.layout.tables.tolerances import TOLERANCES


@dataclass(frozen=True)
class ExtendingSettings:
    """Lengths are in font sizes."""

    edge_gap: float = 1.5  # of white from a table to its header, or to a row under its last rule
    header_height: float = 10.0  # five lines, and room between them
    header_lines: int = 3  # with more between two rules, those enclose the table, not its header
    overhang: float = 3.0  # by which a row may be wider than the open rows before it
    leading: float = 1.3  # between the baselines of one cell
    full: float = 0.9  # share of a table's width that a rule across all of it has
    touching: float = 0.01  # share of a box that running text in its last column reaches into
    same_size: float = 0.1  # by which the type of one cell's lines may differ
    level: float = 1 / 3  # by which a label's baseline may miss that of its row
    least_labels: int = 4  # fewer are level with rows by chance
    labelled: float = 0.7  # share of rows and of labels that are level with each other


SETTINGS = ExtendingSettings()


def extended(box: Box, page: Surroundings, is_ruled: bool) -> Box:
    """With the header above it and the rows below it that keep to its columns."""
    touching = reaching_into(page.prose, box.grown(0, page.em), SETTINGS.touching)
    for x0, _, x1, _ in () if is_ruled else touching.tolist():
        if x0 > box.x0 + SETTINGS.overhang * page.em:  # the last column may be of sentences
            box = box._replace(x1=max(box.x1, x1))
    if not (lines := page.lines_in(box)):
        return box
    if labels := _labels_beside(box, lines, page):
        box = hull([box, box_of(labels)])
        lines = page.lines_in(box)
    columns = find_columns(lines, page.rules.within(box))
    if len(columns) < 2:
        return box
    lane = box.grown(page.em if is_ruled else SETTINGS.overhang * page.em, 0)
    for gutter in page.gutters:
        if gutter <= box.x0:
            lane = lane._replace(x0=max(lane.x0, gutter))
        elif gutter >= box.x1:
            lane = lane._replace(x1=min(lane.x1, gutter))
    placed = [columns.placed(line) for line in interleaved(lines)[: SETTINGS.header_lines + 1]]
    if not is_ruled or is_record(placed[0]) or _is_open_at_top(box, page):
        box = _with_header(box, lane, lines[0], columns, page)
    is_closed = is_ruled and (len(placed) > SETTINGS.header_lines or any(map(is_record, placed)))
    return _with_rows(box, lane, columns.placed(lines[-1]), columns, page, is_closed)


def _labels_beside(box: Box, lines: list[PhraseLine], page: Surroundings) -> list[PhraseLine]:
    """The labels of its rows, where rules or shading leave the first column out."""
    start = max((x for x in page.gutters if x < box.x0), default=-np.inf)
    beside = page.lines_in(box._replace(x0=start, x1=box.x0))
    if len(beside) < 2 or page.blocks((strip := box_of(beside))._replace(x1=box.x0)):
        return []
    rules = page.rules.within(strip.grown(0, -TOLERANCES.overrun))
    if (rules.level[:, 2] < box.x0 - TOLERANCES.overrun).any():
        return []  # another table's
    rows = np.array([line[0].baseline for line in lines])
    level = sum(np.abs(rows - line[0].baseline).min() < SETTINGS.level * page.em for line in beside)
    if 2 * sum(line[0].is_value for line in lines) >= len(lines):
        most = max(len(beside), len(lines) - SETTINGS.header_lines)
        is_labelled = level >= max(SETTINGS.least_labels, SETTINGS.labelled * most)
    else:  # of groups of rows, which lie close by
        is_labelled = (
            level == len(beside) and box.x0 - strip.x1 < aligned.SETTINGS.row_gap * page.em
        )
        is_labelled &= not page.rules.walls(box.y_centre, box.y_centre)
    return beside if is_labelled else []


def _with_header(
    box: Box, lane: Box, first: PhraseLine, columns: Columns, page: Surroundings
) -> Box:
    reach = SETTINGS.header_height * page.em
    for line in reversed(page.lines_in(lane._replace(y0=box.y0 - reach, y1=box.y0))):
        if first[0].y0 - line[0].y1 > SETTINGS.edge_gap * line[0].size or is_aside(line):
            break
        if is_title(line[0], first[0].size):
            break
        strip = box._replace(y0=line[0].y0, y1=line[0].y1)
        if page.blocks(strip, columns.cuts) or not _heads(line, columns, first, box, page):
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
        if gap > (SETTINGS.edge_gap if is_closed else aligned.SETTINGS.row_gap) or is_aside(line):
            break
        if page.blocks(box._replace(y0=extent.y0, y1=extent.y1), columns.cuts):
            break
        is_next_line = not (is_closed or labels) and _wraps(cells, last)
        is_row = len(cells) > 1 and _keeps_columns(cells, columns)
        if not is_record(cells) and (is_closed or (labels and is_record(last))):
            is_row &= len(cells) == len(columns) and gap < 1 and not labels
        if is_row or is_next_line:
            box, last, is_closed, labels = hull([box, extent]), cells, False, 0
        elif (
            len(cells) > 1
            or cells[0].last > cells[0].first
            or labels == aligned.SETTINGS.most_labels
        ):
            break
        else:
            labels += 1
        bottom = extent.y1
    return box


def _is_open_at_top(box: Box, page: Surroundings) -> bool:
    """Whether no rule runs along the top of a box from end to end."""
    top = page.rules.within(box._replace(y1=box.y0).grown(0, TOLERANCES.overrun)).level
    return bool((top[:, 2] - top[:, 1]).sum() < SETTINGS.full * box.width)


def _heads(
    line: PhraseLine, columns: Columns, below: PhraseLine, box: Box, page: Surroundings
) -> bool:
    """Whether a line over a table belongs to its header."""
    cells = columns.placed(line)
    if len(cells) > 1:
        return has_gap(line) and (len(below) == 1 or aligned.share_gaps(line, below))
    between = page.rules.within(box._replace(y0=line[0].y, y1=below[0].y)).level
    if (between[:, 2] - between[:, 1] > SETTINGS.full * box.width).any():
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
            and lower.baseline - upper.baseline < SETTINGS.leading * lower.size
            and abs(lower.size - upper.size) < SETTINGS.same_size * upper.size
            and upper.is_bold == lower.is_bold
            and not upper.is_value
            for upper in last
        )
        for lower in cells
    )
