"""Finds the tables of a page: it reads each likely region into cells, and judges by those."""

import re
from collections.abc import Container
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from docdb.box import Box
from docdb.layout import wording
from docdb.layout.geometry import areas, as_array, hull, shared_areas
from docdb.layout.table import Table
from docdb.layout.tables.aligned import aligned_regions, box_of, extended
from docdb.layout.tables.cells import read_table
from docdb.layout.tables.phrases import PhraseLine, is_value
from docdb.layout.tables.ruled import ruled_regions
from docdb.layout.tables.surroundings import Surroundings, reaching_into


@dataclass(frozen=True)
class FindingSettings:
    pictured: float = 0.3  # share of a region under pictures that makes it a chart
    least_filled: float = 0.25  # share of a table's places that hold text
    most_spanning: float = 0.45  # share of its cells that span columns; a form's boxes all do
    least_rows: int = 3  # with fewer, and no rules, cells line up by chance
    least_worded_rows: int = 4  # the same for a table without numbers
    worded_filled: float = 0.7  # which must be this full, too
    math: float = 0.3  # share of letters in mathematical type that makes rows a formula
    aligned: float = 0.6  # share of phrases that start, end or are centred as a neighbour is


SETTINGS = FindingSettings()
_STEP = re.compile(r"\d+:(?!\d)")
_MARKER = re.compile(r"\W{1,2}|[(\[]?(?:\d{1,3}(?:\.\d{1,2})*|[A-Za-z]|[ivxIVX]+)[.):\]]?|\[\w+\]")
_CODE = re.compile(r"[={};#]|\w\(|\w_\w")


def find_tables(page: Surroundings, compounds: Container[str]) -> list[tuple[Box, Table]]:
    """The box and the cells of each table, in points."""
    found = []

    def consider(box: Box, is_ruled: bool, is_walled: bool) -> None:
        if len(reaching_into(page.taken, box)) or _is_pictured(box, page):
            return
        box = extended(box, page, is_ruled)
        if len(lines := page.lines_in(box)) < 2:
            return
        box = hull([box, box_of(lines)])
        table = read_table(lines, page.rules.within(box.grown(1, 1)), box, compounds)
        if _is_table(table, lines, is_walled) and (is_ruled or _is_open_table(table, lines, page)):
            found.append((box, table))
            page.take(box)

    for box, is_walled in ruled_regions(page):
        consider(box, True, is_walled)
    for box in aligned_regions(page):
        if not any(len(reaching_into(each, box)) for each in (page.prose, page.listings)):
            consider(box, False, False)
    return found


def _is_pictured(box: Box, page: Surroundings) -> bool:
    """Whether pictures fill it. One that lies behind much more is the page's background."""
    pictures = page.pictures[areas(page.pictures) < 0.7 * page.height**2 / 1.5]
    return bool(shared_areas(pictures, as_array([box])).sum() > SETTINGS.pictured * box.area)


def _is_table(table: Table, lines: list[PhraseLine], is_walled: bool) -> bool:
    """Whether cells make a grid, and are not a form's boxes, a list, contents or code."""
    rows = [[text for text in row if text] for row in table.grid(repeat_down=True)]
    filled = [cell for cell in table.cells if cell.text]
    if sum(len(row) > 1 for row in rows) < 2:
        return False
    covered = sum(cell.row_span * cell.column_span for cell in filled)
    body = [cell for cell in filled if not cell.is_header and cell.column]
    if covered < SETTINGS.least_filled * len(rows) * table.column_count and len(rows) < 8:
        return False
    if sum(cell.column_span > 1 for cell in body) > SETTINGS.most_spanning * len(body):
        return False
    return is_walled or not (_is_list(table) or _is_contents(table) or _is_code(lines))


def _is_list(table: Table) -> bool:
    """Whether bullets or numbers stand before one column of text, with no header over them."""
    grid = table.grid()
    leads = [row[0] for row in grid if row[0]]
    rest = [[text for text in row[1:] if text] for row in grid]
    is_one_text = sum(len(row) > 1 for row in rest) < len(grid) / 2
    has_values = sum(any(map(is_value, row)) for row in rest) > len(grid) / 2
    marked = sum(bool(_MARKER.fullmatch(lead)) for lead in leads)
    is_headed = bool(grid[0][0] and rest[0] and not _MARKER.fullmatch(grid[0][0]))
    return is_one_text and marked > 0.7 * len(leads) and not (has_values or is_headed)


def _is_contents(table: Table) -> bool:
    """Whether titles stand before page numbers that go up."""
    grid = table.grid()
    ends = [row[-1] for row in grid if row[-1] and row[-1].lower() not in ("page", "seite")]
    pages = [int(end) for end in ends if end.isdecimal() and len(end) < 5]
    if len(pages) < 2 or not all(map(wording.PAGE_NUMBER.fullmatch, ends[:1] + ends[-1:])):
        return False
    is_titled = sum(not is_value(" ".join(row[:-1]).strip()) for row in grid) > 0.8 * len(grid)
    numbers = sum(is_value(text) for row in grid for text in row[1:-1])
    rising = sum(a <= b for a, b in pairwise(pages))
    return is_titled and numbers < len(grid) / 2 and rising >= 0.9 * (len(pages) - 1)


def _is_code(lines: list[PhraseLine]) -> bool:
    """Whether its steps are numbered, or it is typewriter type full of a program's signs."""
    typed = [line for line in lines if line[-1].mono > 0.5]
    signs = sum(any(_CODE.search(each.text) for each in line) for line in typed)
    steps = sum(bool(_STEP.match(line[0].text)) for line in lines)
    return 2 * steps > len(lines) or (len(typed) > 0.7 * len(lines) and 3 * signs > len(lines))


def _is_open_table(table: Table, lines: list[PhraseLine], page: Surroundings) -> bool:
    """Without rules it takes more: columns of numbers, or many short cells that line up well."""
    grid = [row for row in table.grid() if sum(map(bool, row)) > 1]
    phrases = [each for line in lines for each in line]
    letters = sum(len(each.text) for each in phrases)
    math = sum(len(each.text) * (1 if "=" in each.text else each.math) for each in phrases)
    if math > SETTINGS.math * letters or _aligned_share(lines) < SETTINGS.aligned:
        return False
    if len(grid) < SETTINGS.least_rows:
        return False
    if 2 * sum(any(text.endswith(":") for text in row[:-1]) for row in grid) > len(grid):
        return False  # the names and values of a form
    values = max(
        sum(is_value(text) and not wording.EQUATION_NUMBER.match(text) for text in column)
        for column in list(zip(*grid, strict=True))[1:]
    )
    if values >= max(SETTINGS.least_rows - (table.column_count > 2), len(grid) / 3):
        return True
    filled = sum(bool(text) for row in table.grid() for text in row)
    is_full = filled > SETTINGS.worded_filled * table.row_count * table.column_count
    is_addressed = any(wording.EMAIL.search(each.text) for each in phrases) and len(grid) < 7
    is_large = table.column_count > 2 and len(grid) >= SETTINGS.least_worded_rows
    return is_full and is_large and not is_addressed


def _aligned_share(lines: list[PhraseLine]) -> float:
    """The share of phrases that start, end or are centred as one in a line near them is."""
    rows = [
        (at, each.x0, each.x, each.x1, each.size) for at, line in enumerate(lines) for each in line
    ]
    numbers = np.array(rows)
    is_aligned = np.zeros(len(rows), bool)
    for edge in (1, 2, 3):
        order = np.argsort(numbers[:, edge])
        is_same = np.diff(numbers[order, edge]) < 0.2 * numbers[order[1:], 4]
        is_aligned[order[1:][is_same]] = is_aligned[order[:-1][is_same]] = True
    return float(is_aligned.mean())
