"""Finds the tables of a page: it reads each likely region into cells, and judges by those."""

from collections.abc import Container, Iterator

from docdb.box import Box
from docdb.layout.geometry import hull
from docdb.layout.table import Table
from docdb.layout.tables.aligned import aligned_regions, box_of, extended, headed_regions
from docdb.layout.tables.cells import read_table
from docdb.layout.tables.lookalikes import Sign, is_other_matter, is_pictured, is_table
from docdb.layout.tables.ruled import ruled_regions
from docdb.layout.tables.surroundings import Surroundings, reaching_into


def find_tables(page: Surroundings, compounds: Container[str]) -> list[tuple[Box, Table]]:
    """The box and the cells of each table, in points."""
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


def _table_at(
    box: Box, sign: Sign, page: Surroundings, compounds: Container[str]
) -> tuple[Box, Table] | None:
    lines = page.lines_in(box)
    if len(lines) < 2 or is_other_matter(box, lines, sign, page):
        return None
    box = hull([box, box_of(lines)])
    table = read_table(lines, page.rules.within(box.grown(1, 1)), box, compounds)
    return (box, table) if is_table(table, box, lines, sign, page) else None


def _regions(page: Surroundings) -> Iterator[tuple[Box, Sign]]:
    """Where tables may be, the surest first. Each search sees what those before it have left."""
    for box, is_walled in ruled_regions(page):
        yield box, Sign.UPRIGHT_RULES if is_walled else Sign.LEVEL_RULES
    for box in aligned_regions(page):
        if not len(reaching_into(page.prose, box)):
            yield box, Sign.ALIGNMENT
    for box in headed_regions(page):
        yield box, Sign.HEADER
