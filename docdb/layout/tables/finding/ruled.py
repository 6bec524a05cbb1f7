"""Finds where rules frame a table: in a lattice, or between level rules of one width."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby, pairwise
from statistics import median

import numpy as np

from docdb.box import Box
from docdb.layout import wording
from docdb.layout.geometry import areas, as_array, clusters, hull, with_same_ends
from docdb.layout.tables.finding.surroundings import (
    Surroundings,
    is_caption,
    is_note,
    reaching_into,
)
from docdb.layout.tables.phrases import PhraseLine, has_gap, is_title
from docdb.layout.tables.tolerances import TOLERANCES


@dataclass(frozen=True)
class RuledSettings:
    """Lengths are in the page's font size."""

    least_width: float = 6.0  # fraction bars are shorter
    edge: float = 0.9  # by which the rules of one table may differ at their ends
    joint: float = 0.9  # between the pieces of a rule that is drawn column by column
    full: float = 0.9  # share of a lattice's width that a rule across all of it has
    label_height: float = 2.8  # of a row with one phrase; more room than this parts two tables
    blank_height: float = 1.5  # the same for a row with none
    margin: float = 4.0  # from a rule to the nearest line of its rows
    prose: float = 0.22  # share of a band under running text, if it is the columns of a page
    prose_lines: int = 15  # which have more lines than a row of a table
    first_column: float = 0.1  # share of a band's width, within which that column starts
    double_rule: float = 0.5  # between its strokes
    least_lattice: float = 2.0  # height: a lower one is a single row
    parted: float = 0.25  # share of a band's lines with gaps, if they are rows
    crossing: float = 0.25  # share of its phrases that may span the columns of the next band
    title_gap: float = 1.7  # from the baseline of a title under a rule to that of the header


SETTINGS = RuledSettings()


class _Holds(Enum):
    """What lies between two level rules."""

    WALLED = auto()  # cells that upright rules part
    ROWS = auto()  # cells that white space parts
    LABEL = auto()  # a phrase or none, which is a row only among others
    OTHER = auto()


@dataclass(frozen=True)
class _Band:
    box: Box
    lines: list[PhraseLine]
    walls: list[float]
    holds: _Holds
    is_closed: bool  # by rules at its sides, or by having no height


def ruled_regions(page: Surroundings) -> Iterator[tuple[Box, bool]]:
    """Each likely table's box, and whether upright rules part its cells; the widest first."""
    for left, right, levels in _stacks(page):
        bands = [_band(Box(left, a, right, b), page, len(levels)) for a, b in pairwise(levels)]
        for run in _runs(bands):
            box = hull(band.box for band in run)
            yield _below_title(box, run[0], page), any(band.walls for band in run)


def _below_title(box: Box, band: _Band, page: Surroundings) -> Box:
    """Without a heading that stands between a rule and the header, as under a running head."""
    if band.holds is not _Holds.ROWS or len(band.lines) < 2:
        return box
    (title, *beside), header = band.lines[:2]
    is_apart = header[0].baseline - title.baseline > SETTINGS.title_gap * title.size
    is_heading = is_apart and not beside and title.x0 < box.x0 + page.em
    return box._replace(y0=title.y1) if is_heading else box


def _stacks(page: Surroundings) -> list[tuple[float, float, list[float]]]:
    """The ends and the levels of rules that begin and end together. A lattice counts as such."""
    rules = page.rules.level.tolist()  # each also by itself, as tables may stand side by side
    y, left, right = page.rules.level.T
    least = SETTINGS.least_width * page.em
    grids = as_array(box for box in page.lattices if box.width > least and box.height > least / 2)
    for members in clusters(
        np.column_stack([left, y, right, y]), SETTINGS.joint * page.em, TOLERANCES.hair
    ):
        if len(members) > 1:
            level, start, end = y[members[0]], left[members].min(), right[members].max()
            strip = Box(start, level, end, level).grown(0, TOLERANCES.overrun)
            if len(reaching_into(grids, strip, TOLERANCES.graze)) < 2:
                rules.append([level, start, end])
    for box in page.lattices:
        inner = page.rules.within(box.grown(0, TOLERANCES.touch)).level
        full = inner[inner[:, 2] - inner[:, 1] > SETTINGS.full * box.width, 0].tolist()
        rules += [[level, box.x0, box.x1] for level in (box.y0, *full, box.y1) if full]
    rules = [rule for rule in rules if rule[2] - rule[1] > least]
    stacks = []
    for members in with_same_ends([rule[1:] for rule in rules], SETTINGS.edge * page.em):
        levels, lefts, rights = np.array([rules[at] for at in members]).T.tolist()
        stacks.append((min(lefts), max(rights), sorted(set(levels))))
    return stacks


def _band(box: Box, page: Surroundings, rule_count: int) -> _Band:
    if box.height <= SETTINGS.double_rule * page.em:
        return _Band(box, [], [], _Holds.LABEL, is_closed=True)
    if len(reaching_into(page.taken, box)) or len(reaching_into(page.body, box)):
        return _Band(box, [], [], _Holds.OTHER, is_closed=False)
    lines = page.lines_in(box)
    # A rule from the first line to the last, though under a header that spans it may start later.
    top, bottom = [lines[at][0].y if lines else box.y_centre for at in (len(lines) // 4, -1)]
    inner = box.grown(-page.em, 0)
    uprights = page.rules.walls(top, bottom)
    reach = SETTINGS.joint * page.em
    meeting = page.rules.walls(box.y0 + reach, bottom) + page.rules.walls(top, box.y1 - reach)
    walls = [x for x in uprights if inner.x0 < x < inner.x1 and x in meeting]
    is_closed = any(abs(x - box.x0) < page.em for x in uprights)
    return _Band(box, lines, walls, _holds(box, lines, walls, page, rule_count), is_closed)


def _holds(
    box: Box, lines: list[PhraseLine], walls: list[float], page: Surroundings, rule_count: int
) -> _Holds:
    if lines and page.cuts_text(box):
        return _Holds.OTHER
    if _is_around_lattice(box, lines, page) or (
        lines and wording.ALGORITHM.match(lines[0][0].text)
    ):
        return _Holds.OTHER
    prose = reaching_into(page.prose, box)
    if _is_columns_of_text(prose, box, lines):
        return _Holds.OTHER
    if walls:
        return _Holds.WALLED
    if not lines:
        return _Holds.LABEL if box.height < SETTINGS.blank_height * page.em else _Holds.OTHER
    if (
        any(len(reaching_into(each, box)) for each in (page.captions, page.pictures))
        or len(page.paragraphs_across(box))
        or (len(prose) and rule_count < 3)
        or max(lines[0][0].y0 - box.y0, box.y1 - lines[-1][0].y1) > SETTINGS.margin * page.em
        or any(map(is_note, lines))
    ):
        return _Holds.OTHER
    parted = sum(map(has_gap, lines))
    if parted and (parted >= SETTINGS.parted * len(lines) or _has_gutter(lines)):
        return _Holds.ROWS
    if len(lines) > 1 and _has_gutter(lines):  # cells that are centred in their row's height
        return _Holds.ROWS
    return _Holds.LABEL if box.height < SETTINGS.label_height * page.em else _Holds.OTHER


def _is_around_lattice(box: Box, lines: list[PhraseLine], page: Surroundings) -> bool:
    """Whether a narrower lattice holds its rows, as between the rules that underline headings."""
    for lattice in page.lattices:
        is_tall = lattice.height > SETTINGS.least_lattice * page.em
        if is_tall and box.x0 + page.em < lattice.x0 and box.holds(lattice):
            level = [line for line in lines if lattice.y0 < line[0].y < lattice.y1]
            if level and all(lattice.x0 < line[0].x and line[-1].x < lattice.x1 for line in level):
                return True
    return False


def _is_columns_of_text(prose: np.ndarray, box: Box, lines: list[PhraseLine]) -> bool:
    """Whether it is a good part of a page, with running text in its first column."""
    is_first = prose[:, 0] < box.x0 + SETTINGS.first_column * box.width
    is_wordy = areas(prose).sum() > SETTINGS.prose * box.area
    return bool(
        len(lines) > SETTINGS.prose_lines
        and is_wordy
        and areas(prose[is_first]).sum() > SETTINGS.prose * box.area / 2
    )


def _has_gutter(lines: list[PhraseLine]) -> bool:
    """Whether white space runs down through all the lines, with text on either side."""
    phrases = sorted((each for line in lines for each in line), key=lambda each: each.x0)
    reach = np.maximum.accumulate([each.x1 for each in phrases]).tolist()
    return any(each.x0 > end + each.size for each, end in zip(phrases[1:], reach, strict=False))


def _runs(bands: list[_Band]) -> Iterator[list[_Band]]:
    """The bands that make one table each, without the titles and notes that its frame holds."""
    for is_other, grouped in groupby(_parted(bands), lambda band: band is None):
        run = [] if is_other else [band for band in grouped if band]
        while run and run[-1].holds is _Holds.LABEL:
            run.pop()
        while run and _opens_with_title(run):
            run.pop(0)
        if any(band.lines for band in run):
            yield run


def _parted(bands: list[_Band]) -> Iterator[_Band | None]:
    """The bands, with None for those that no table has, such as the gap between two lattices."""
    rows = [at for at, band in enumerate(bands) if band.holds is not _Holds.LABEL]
    for at, band in enumerate(bands):
        before, after = rows[: bisect_left(rows, at)][-1:], rows[bisect_right(rows, at) :][:1]
        walled = [bands[each] for each in before + after if bands[each].holds is _Holds.WALLED]
        has_sides = all(each.is_closed for each in walled) or not band.lines
        if band.holds is _Holds.OTHER:
            yield None
        elif band.holds is _Holds.ROWS and walled:
            yield band if any(_keeps_to(band.lines, each.walls) for each in walled) else None
        elif band.holds is _Holds.LABEL and len(walled) == 2 and has_sides and not band.is_closed:
            yield None
        else:
            yield band


def _keeps_to(lines: list[PhraseLine], walls: list[float]) -> bool:
    """Whether text stays within the columns that upright rules make above or below it."""
    phrases = [each for line in lines for each in line]
    slack = TOLERANCES.overrun
    crossing = sum(any(each.x0 + slack < x < each.x1 - slack for x in walls) for each in phrases)
    return crossing <= SETTINGS.crossing * len(phrases)


def _opens_with_title(run: list[_Band]) -> bool:
    """Whether the first band is a caption or in large type, or a phrase that heads no numbers."""
    first, lines = run[0], [line for band in run for line in band.lines]
    if not first.lines:
        return first.holds is _Holds.LABEL
    usual = median(line[0].size for line in lines)
    is_large = any(is_title(each, usual) for line in first.lines for each in line)
    if (is_large or is_caption(first.lines[0][0].text)) and len(first.lines[0]) < len(lines[-1]):
        return True
    if first.holds is not _Holds.LABEL or len(lines) < 2:
        return False
    numbers = sum(each.is_value for each in lines[1][1:])
    return not (2 * numbers > len(lines[1]) - 1 and lines[0][0].x0 < lines[1][0].x1)
