"""Finds the tables of a page: it reads each likely region into cells, and judges by those."""

from collections.abc import Container, Iterator
from itertools import pairwise

from docdb.box import Box
from docdb.layout.geometry import hull
from docdb.layout.lines import Line
from docdb.layout.pieces import Kind, PageMetrics, Piece
from docdb.layout.table import Table
from docdb.layout.tables import phrases
from docdb.layout.tables.cells import read_table
from docdb.layout.tables.finding.aligned import aligned_regions, headed_regions
from docdb.layout.tables.finding.extending import extended
from docdb.layout.tables.finding.lookalikes import (
    Sign,
    is_form,
    is_other_matter,
    is_pictured,
    is_table,
)
from docdb.layout.tables.finding.ruled import ruled_regions
from docdb.layout.tables.finding.surroundings import Surroundings, reaching_into
from docdb.layout.tables.tolerances import TOLERANCES
from docdb.reading.words import Words


def find_tables(
    words: Words,
    lines: list[Line],
    marks: list[Piece],
    metrics: PageMetrics,
    compounds: Container[str],
) -> list[tuple[Box, Table]]:
    """The box and the cells of each table, in points."""
    if not _may_hold_tables(lines, marks, metrics):
        return []
    page = Surroundings(words, lines, marks, metrics)
    found, refused = [], list[tuple[Box, Sign]]()
    for seed, sign in _regions(page):
        is_refused = any(sign is was is Sign.HEADER and box.holds(seed) for box, was in refused)
        if is_refused or len(reaching_into(page.taken, seed)) or is_pictured(seed, sign, page):
            continue
        box = extended(seed, page, is_ruled=sign >= Sign.LEVEL_RULES)
        if read := _table_at(box, sign, page, compounds):
            found.append(read)
            page.take(read[0])
        else:
            refused.append((box, sign))
    return found


def _may_hold_tables(lines: list[Line], marks: list[Piece], page: PageMetrics) -> bool:
    """Whether rules or short lines side by side make the search worth its time."""
    short = sum(not line.is_prose for line in lines)
    if short > 1 and sum(mark.kind in (Kind.RULE, Kind.EDGE) for mark in marks) > 2:
        return True
    is_split = len(page.gutters) == 1 and 2 * short < len(lines)
    places = sorted(
        (page.column_of(line.box) * is_split, line.baseline, line.size) for line in lines
    )
    return (
        sum(
            a[0] == b[0] and b[1] - a[1] < phrases.SETTINGS.half_line * b[2]
            for a, b in pairwise(places)
        )
        > 1
    )


def _table_at(
    box: Box, sign: Sign, page: Surroundings, compounds: Container[str]
) -> tuple[Box, Table] | None:
    lines = page.lines_in(box)
    if (
        len(lines) < 2
        or len(reaching_into(page.taken, box, TOLERANCES.graze))
        or is_other_matter(box, lines, sign, page)
    ):
        return None
    box = hull([box, phrases.box_of(lines)])
    table = read_table(
        lines, page.rules.within(box.grown(TOLERANCES.touch, TOLERANCES.touch)), box, compounds
    )
    if sign is Sign.UPRIGHT_RULES and is_form(table):
        page.take(box)  # or some of its boxes would pass for tables
        return None
    return (box, table) if is_table(table, box, lines, sign, page) else None


def _regions(page: Surroundings) -> Iterator[tuple[Box, Sign]]:
    """Where tables may be, the surest first. Each search sees what those before it have left."""
    for box, is_walled in ruled_regions(page):
        yield box, Sign.UPRIGHT_RULES if is_walled else Sign.LEVEL_RULES
    for box in aligned_regions(page):
        if not len(reaching_into(page.body, box)):
            yield box, Sign.ALIGNMENT
    for box in headed_regions(page):
        yield box, Sign.HEADER
