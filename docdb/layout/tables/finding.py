"""Finds the tables of a page: it reads each likely region into cells, and judges by those."""

from collections.abc import Container, Iterator

from docdb.box import Box
from docdb.layout.geometry import hull
from docdb.layout.table import Table
from docdb.layout.tables.aligned import aligned_regions, box_of, extended, headed_regions
from docdb.layout.tables.cells import read_table
from docdb.layout.tables.lookalikes import Sign, is_other_matter, is_table
from docdb.layout.tables.ruled import ruled_regions
from docdb.layout.tables.surroundings import Surroundings, reaching_into


def find_tables(page: Surroundings, compounds: Container[str]) -> list[tuple[Box, Table]]:
    """The box and the cells of each table, in points."""
    found = []
    for seed, sign in _regions(page):
        if len(reaching_into(page.taken, seed)):
            continue
        box = extended(seed, page, is_ruled=sign >= Sign.LEVEL_RULES)
        lines = page.lines_in(box)
        if len(lines) < 2 or is_other_matter(box, lines, sign, page):
            continue
        box = hull([box, box_of(lines)])
        table = read_table(lines, page.rules.within(box.grown(1, 1)), box, compounds)
        if is_table(table, box, lines, sign, page):
            found.append((box, table))
            page.take(box)
    return found


def _regions(page: Surroundings) -> Iterator[tuple[Box, Sign]]:
    """Where tables may be, the surest first. Each search sees what those before it have left."""
    for box, is_walled in ruled_regions(page):
        yield box, Sign.UPRIGHT_RULES if is_walled else Sign.LEVEL_RULES
    for box in headed_regions(page):
        yield box, Sign.HEADER
    for box in aligned_regions(page):
        if not len(reaching_into(page.prose, box)):
            yield box, Sign.ALIGNMENT
