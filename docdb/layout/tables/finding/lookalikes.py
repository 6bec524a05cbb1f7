"""Tells tables from what else stands in columns: charts, lists, contents, code, formulas, forms."""

import re
from collections import Counter
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import pairwise
from statistics import median

import numpy as np

from docdb.box import Box
from docdb.layout import wording
from docdb.layout.geometry import as_array, shared_areas
from docdb.layout.table import Table
from docdb.layout.tables.finding.charts import has_axis
from docdb.layout.tables.finding.surroundings import Surroundings, reaching_into
from docdb.layout.tables.phrases import PhraseLine, is_marker, is_title, is_value
from docdb.layout.tables.rows import is_data
from docdb.layout.tables.tolerances import TOLERANCES


class Sign(IntEnum):
    """What suggests that a region is a table, from the weakest."""

    ALIGNMENT = auto()
    HEADER = auto()  # a caption over its first row, or a rule under it
    LEVEL_RULES = auto()
    UPRIGHT_RULES = auto()


@dataclass(frozen=True)
class LookalikeSettings:
    """Shares are of a region's area, or of its cells, rows or letters."""

    pictured: float = 0.3  # under pictures, which makes it a chart
    caption_gap: float = 3.0  # font sizes from a figure to its caption
    prose: float = 0.5  # under running text that fills its width
    first_column: float = 2.0  # font sizes from its left, within which running text is no cell
    listed: float = 0.8  # under the tint of a listing
    least_filled: float = 0.25  # of a small table's places; a large one may be a sparse matrix
    whole_page: float = 0.8  # of the page: around prose, such a box is its frame or its tint
    large: int = 8  # rows
    well_filled: float = 0.65  # what a table needs that lies on a drawing, or has only words
    most_spanning: float = 0.4  # of the letters in a table's rows, which stand in cells that span
    line_number: int = 3  # characters, as in the "12a" of a form; longer values are amounts
    amounts: float = 0.125  # of the cells; with more it is a table, however irregular
    least_rows: int = 3  # with fewer, and no rules, cells line up by chance
    least_worded_rows: int = 4  # the same for a table without numbers
    most_author_rows: int = 6  # of names side by side, with their addresses under them
    math: float = 0.3  # in mathematical type, which makes rows a formula
    numbered_math: float = 0.075  # the same beside an equation's number
    equation: float = 0.5  # of a phrase with an equals sign, which counts as such type
    code_signs: float = 1 / 3  # of typed lines, which have a program's signs
    falling_pages: float = 0.125  # of the page numbers in contents, which may be misread
    aligned: float = 0.6  # of phrases, which start, end or are centred as another is
    flush: float = 0.2  # font sizes by which such edges may differ
    node_width: float = 2.0  # of a diagram's box at most, in mean widths of a column
    node_sides: int = 3  # short rules a row; underlined cells and the lines over sums are fewer
    most: float = 0.7  # of its rows, which have the mark of a list, of contents or of code


SETTINGS = LookalikeSettings()
_STEP = re.compile(r"\d+:(?!\d)")
_CODE = re.compile(r"[={};#]|\w\(|\w_\w")
_WORD = re.compile(r"[^\W\d_]{3}")
_PAGE_HEADS = ("page", "pages", "seite")


def is_pictured(box: Box, sign: Sign, page: Surroundings) -> bool:
    """Whether a region is a picture. The more rules it has, the likelier that is its shading."""
    pictures = {Sign.UPRIGHT_RULES: page.charts, Sign.LEVEL_RULES: page.pictures}
    return _share_under(pictures.get(sign, page.drawings), box) > SETTINGS.pictured


def is_other_matter(box: Box, lines: list[PhraseLine], sign: Sign, page: Surroundings) -> bool:
    """Whether a region shows as a picture, text, code or a formula before its cells are read."""
    if is_pictured(box, sign, page) or _is_gallery(box, lines, page):
        return True
    if _share_under(page.paragraphs_across(box), box) > SETTINGS.prose:
        return True
    if sign is Sign.UPRIGHT_RULES:
        return False
    prose = reaching_into(page.prose, box, TOLERANCES.contact)
    is_cut = (prose[:, 1] < box.y0 - page.em) | (prose[:, 3] > box.y1 + page.em)
    is_first = prose[:, 0] < box.x0 + SETTINGS.first_column * page.em
    if sign < Sign.LEVEL_RULES and (is_cut | is_first).any():
        return True
    values = sum(each.is_value for line in lines for each in line)
    is_listed = _share_under(page.listings, box) > SETTINGS.listed and values < len(lines)
    return is_listed or _is_code(lines) or _is_formula(lines)


def is_table(
    table: Table, box: Box, lines: list[PhraseLine], sign: Sign, page: Surroundings
) -> bool:
    """Whether the cells of a region make a table. The weaker the sign, the more it takes."""
    grid = table.grid(repeat_down=True)
    rows = [row for row in grid if sum(map(bool, row)) > 1]
    fullness = table.fullness
    is_full = fullness > SETTINGS.well_filled
    if len(rows) < 2 or (has_axis(grid) and not is_full):
        return False
    is_whole_page = box.area > SETTINGS.whole_page * page.area
    if is_whole_page and len(page.prose) and len(rows) < SETTINGS.large:
        return False
    if fullness < SETTINGS.least_filled and len(rows) < SETTINGS.large:
        return False
    if _share_under(page.drawings, box) > SETTINGS.pictured and not (
        is_full and (len(rows) > 2 or table.header_rows == 1)
    ):
        return False
    usual = median(each.size for line in lines for each in line)
    is_letterhead = any(is_title(each, usual) for each in lines[0]) and not any(map(is_data, lines))
    if is_letterhead or is_form(table):
        return False
    if sign is Sign.UPRIGHT_RULES:
        return True
    if _is_list(grid) or _is_contents(grid):
        return False
    if sign is Sign.LEVEL_RULES:  # which may be the bars of fractions
        return is_full or _aligned_share(lines) >= SETTINGS.aligned
    return _is_open_table(rows, lines, is_full, sign) and not _is_diagram(rows, box, page)


def _share_under(boxes: np.ndarray, box: Box) -> float:
    return float(shared_areas(boxes, as_array([box])).sum() / max(1, box.area))


def _is_gallery(box: Box, lines: list[PhraseLine], page: Surroundings) -> bool:
    """Whether small pictures outweigh the words that name them, next to a figure's caption."""
    near = box.grown(0, SETTINGS.caption_gap * page.em)
    if not any(caption.gap(near) < 0 for caption in page.figure_captions):
        return False
    words = sum(each.box.area for line in lines for each in line)
    return _share_under(page.all_drawings, box) * box.area > words


def is_form(table: Table) -> bool:
    """Whether its boxes keep to no columns, and hold wording where a table has amounts."""
    filled = [cell for cell in table.cells if cell.text and not cell.is_header]
    counts = Counter(cell.row for cell in filled)
    body = [cell for cell in filled if counts[cell.row] > 1]
    spanning = sum(len(cell.text) for cell in body if cell.column_span > 1)
    if spanning <= SETTINGS.most_spanning * sum(len(cell.text) for cell in body):
        return False
    values = [cell.text for cell in body if is_value(cell.text)]
    amounts = sum(len(text) > SETTINGS.line_number for text in values)
    return amounts < SETTINGS.amounts * len(body) and len(values) < SETTINGS.most * len(body)


def _is_code(lines: list[PhraseLine]) -> bool:
    """Whether its steps are numbered, or it is typewriter type full of a program's signs."""
    typed = [line for line in lines if line[-1].mono > 0.5]
    signs = sum(any(_CODE.search(each.text) for each in line) for line in typed)
    steps = sum(bool(_STEP.match(line[0].text)) for line in lines)
    is_typed = len(typed) > SETTINGS.most * len(lines)
    return 2 * steps > len(lines) or (is_typed and signs > SETTINGS.code_signs * len(lines))


def _is_formula(lines: list[PhraseLine]) -> bool:
    """Whether it is mostly mathematics, or has some beside an equation's number."""
    phrases = [each for line in lines for each in line]
    letters = sum(len(each.text) for each in phrases)
    math = sum(
        len(each.text) * max(each.math, SETTINGS.equation * ("=" in each.text)) for each in phrases
    )
    is_numbered = any(wording.EQUATION_NUMBER.match(line[-1].text) for line in lines)
    symbolic = sum(each.math > 0 and not each.is_value for each in phrases)
    least = SETTINGS.numbered_math if is_numbered else SETTINGS.math
    equations = sum(any("=" in each.text for each in line) for line in lines)
    if equations > (0 if is_numbered else SETTINGS.math * len(lines)) and not any(
        map(is_data, lines[1:])
    ):
        return True  # as on a scan, whose type says nothing
    return math > least * letters or symbolic > least * len(phrases)


def _is_diagram(rows: list[list[str]], box: Box, page: Surroundings) -> bool:
    """Whether words stand in boxes of their own, whose sides line up into no table's rules."""
    _, left, right = page.rules.within(box).level.T
    sides = (right - left < box.width / len(rows[0]) * SETTINGS.node_width).sum()
    worded = sum(bool(_WORD.search(text)) for row in rows for text in row[1:])
    return bool(sides > SETTINGS.node_sides * len(rows) and worded > len(rows))


def _is_list(grid: list[list[str]]) -> bool:
    """Whether bullets or numbers stand before one column of text, with no header over them."""
    leads = [row[0] for row in grid if row[0]]
    rest = [[text for text in row[1:] if text] for row in grid]
    is_one_text = sum(len(row) > 1 for row in rest) < len(grid) / 2
    has_values = sum(any(map(is_value, row)) for row in rest) > len(grid) / 2
    is_marked = sum(map(is_marker, leads)) > SETTINGS.most * len(leads)
    is_headed = bool(grid[0][0] and rest[0] and not is_marker(grid[0][0]))
    return is_one_text and is_marked and not (has_values or is_headed)


def _is_contents(grid: list[list[str]]) -> bool:
    """Whether titles stand before page numbers that go up, with no other header over those."""
    ends = [row[-1] for row in grid if row[-1] and row[-1].lower() not in _PAGE_HEADS]
    pages = [int(end) for end in ends if end.isdecimal() and len(end) < 5]
    if len(pages) < 2 or not all(map(wording.PAGE_NUMBER.fullmatch, (ends[0], ends[-1]))):
        return False
    titles = sum(not is_value(" ".join(row[:-1]).strip()) for row in grid)
    numbers = sum(is_value(text) for row in grid for text in row[1:-1])
    falls = sum(later < page for page, later in pairwise(pages))
    goes_up = falls < SETTINGS.falling_pages * len(pages)
    return titles > SETTINGS.most * len(grid) and 2 * numbers < len(grid) and goes_up


def _is_open_table(
    rows: list[list[str]], lines: list[PhraseLine], is_full: bool, sign: Sign
) -> bool:
    """Without rules it takes a column of numbers, or many cells, and they must line up well."""
    if len(rows) < SETTINGS.least_rows or _aligned_share(lines) < SETTINGS.aligned:
        return False
    if 2 * sum(any(text.endswith(":") for text in row[:-1]) for row in rows) > len(rows):
        return False  # the names and values of a form
    _, *columns = zip(*rows, strict=True)
    values = max(sum(map(is_value, column)) for column in columns)
    least = SETTINGS.least_rows - (is_full and len(columns) > 1)
    if values >= max(least, len(rows) / (3 if is_full else 2)):
        return True
    texts = [text for row in rows for text in row if text]
    is_wordy = 2 * sum(bool(_WORD.search(text)) for text in texts) > len(texts)
    if not is_wordy and any(map(wording.RELATION.search, texts)):
        return False  # the fractions of formulas on a scan, whose type says nothing
    has_address = any(wording.EMAIL.search(text) for row in rows[1:] for text in row[:1])
    if has_address and len(rows) <= SETTINGS.most_author_rows:
        return False
    is_headed = all(each.is_bold for each in lines[0]) and not any(
        line[-1].is_bold for line in lines[2:]
    )
    is_long = len(rows) >= SETTINGS.least_worded_rows
    return is_full and (sign is Sign.HEADER or (is_long and (len(columns) > 1 or is_headed)))


def _aligned_share(lines: list[PhraseLine]) -> float:
    """The share of phrases that start, end or are centred where another is."""
    places = as_array((each.x0, each.x, each.x1, each.size) for line in lines for each in line)
    is_aligned = np.zeros(len(places), bool)
    for edges in places.T[:3]:
        order = np.argsort(edges)
        is_same = np.diff(edges[order]) < SETTINGS.flush * places[order[1:], 3]
        is_aligned[order[1:][is_same]] = is_aligned[order[:-1][is_same]] = True
    return float(is_aligned.mean())
