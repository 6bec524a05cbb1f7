"""Finds displayed formulas: mathematics that stands apart from the lines of a paragraph."""

import re
from dataclasses import dataclass

import numpy as np

from docdb.box import Box
from docdb.layout import wording
from docdb.layout.geometry import as_array, groups, hull, near_pairs, shared_areas
from docdb.layout.lines import Line
from docdb.layout.pieces import Kind, PageMetrics, Piece
from docdb.reading.words import MATH


@dataclass(frozen=True)
class FormulaSettings:
    """Lengths are in the page's font size."""

    most_plain: float = 0.5  # share of letters in ordinary words: "for all" and "if" occur
    across: float = 4.5  # between a formula and its side condition
    down: float = 0.75  # between the rows of one formula; text keeps further away
    indent: float = 2.2  # a paragraph's first line is indented less, a formula more
    flush: float = 0.5  # by which a paragraph's short line may miss its margin or its neighbour
    text_reach: float = 12.0  # from a line with words to the prose whose margin it keeps
    some_plain: float = 0.15  # share of letters in ordinary words that makes it such a line
    much_math: float = 0.25  # share in mathematical type, with which a formula may be wordier
    wordiest: float = 0.7  # the share in ordinary words that it may have then
    least_math: float = 0.08  # of any formula's letters
    least_letters: int = 4
    few_words: int = 4  # in lower case, as "for all x in S" is
    longest_bar: float = 8.0  # of a fraction
    tallest_symbol: float = 3.6  # an integral, or a bracket around two rows
    touch: float = 0.8  # between pieces on different levels, or in different columns
    number_gap: float = 0.3  # from a formula down to its number
    small_print: float = 0.75  # the labels of a drawing are smaller, and formulas are not
    text_area: tuple[float, float] = (0.09, 0.93)  # of the page's height, without its margins


SETTINGS = FormulaSettings()
_OPENING_WORD = re.compile(r"(?!max|min|sup|inf|lim|log|exp|arg)[A-Za-z][a-z]{2,},? ")


def find_formulas(
    lines: list[Line], marks: list[Piece], page: PageMetrics
) -> tuple[list[Piece], list[Line], list[Piece]]:
    """The formulas, and the lines and marks that are in none."""
    boxes = as_array(line.box for line in lines)
    prose = boxes[[line.is_prose for line in lines]]
    pieces = [
        Piece(Kind.TEXT, line.box, [line])
        for line in lines
        if _may_be_displayed(line) and not _is_in_paragraph(line, prose, page.em)
    ]
    pieces += [mark for mark in marks if _may_be_symbol(mark, prose, page.em)]
    found = [members for members in _clustered(pieces, page) if _is_formula(members, page)]
    used = {id(each) for members in found for piece in members for each in (piece, *piece.lines)}
    rest = [line for line in lines if id(line) not in used]
    formulas = [Piece.merged(Kind.FORMULA, members) for members in found]
    return formulas, rest, [mark for mark in marks if id(mark) not in used]


def _is_number(piece: Piece) -> bool:
    return bool(piece.lines and wording.EQUATION_NUMBER.match(piece.lines[0].text))


def _is_mathematical(line: Line) -> bool:
    return line.plain < SETTINGS.most_plain or (
        line.math > SETTINGS.much_math and line.plain < SETTINGS.wordiest
    )


def _may_be_displayed(line: Line) -> bool:
    if line.is_sideways or line.mono > 0.5 or wording.CAPTION.match(line.text):
        return False
    return _is_mathematical(line) or (
        line.word_count <= SETTINGS.few_words and line.text[:1].islower()
    )


def _is_in_paragraph(line: Line, prose: np.ndarray, em: float) -> bool:
    """Whether it starts at the margin of the prose around it, or lies within a line of prose."""
    x0, y0, x1, y1 = line.box
    gaps = np.maximum(prose[:, 1], y0) - np.minimum(prose[:, 3], y1)
    facing = (prose[:, 0] < x1) & (prose[:, 2] > x0)
    steps = np.abs(prose[:, 0] - x0)
    if _OPENING_WORD.match(line.text) and not line.first_style & MATH:
        return bool((steps < SETTINGS.indent * em).any())
    if line.plain > SETTINGS.some_plain:
        return bool(
            (facing & (steps < SETTINGS.indent * em) & (gaps < SETTINGS.text_reach * em)).any()
        )
    is_next = np.maximum(steps, gaps) < SETTINGS.flush * em
    return bool((facing & (is_next | (gaps < -em / 10))).any())


def _may_be_symbol(mark: Piece, prose: np.ndarray, em: float) -> bool:
    """Unread ink or a fraction bar, outside the lines of prose."""
    is_bar = mark.is_level_rule and mark.box.width < SETTINGS.longest_bar * em
    is_low = mark.kind is Kind.GRAPHIC and mark.box.height < SETTINGS.tallest_symbol * em
    if not (mark.kind is Kind.SCRAP or is_bar or is_low):
        return False
    return not shared_areas(prose, as_array([mark.box])).any()


def _clustered(pieces: list[Piece], page: PageMetrics) -> list[list[Piece]]:
    """Pieces that lie close together, and equation numbers with the rest of their row."""
    em, first, second = page.em, [], []
    boxes = as_array(piece.box for piece in pieces)
    numbers = [_is_number(piece) for piece in pieces]
    columns = [page.column_of(piece.box) for piece in pieces]
    reach = page.width if any(numbers) else SETTINGS.across * em
    ones, others = near_pairs(boxes, reach, SETTINGS.down * em)
    for one, other in zip(ones.tolist(), others.tolist(), strict=True):
        a, b = pieces[one].box, pieces[other].box
        across, is_level = a.x_gap(b), a.y_gap(b) < 0
        shares_column = (
            columns[one] == columns[other] or page.spans_columns(a) or page.spans_columns(b)
        )
        if numbers[one] != numbers[other]:
            joins = shares_column and a.y_gap(b) < SETTINGS.number_gap * em
        else:
            joins = (
                across < (SETTINGS.across if is_level and shares_column else SETTINGS.touch) * em
            )
        if joins:
            first.append(one)
            second.append(other)
    return [[pieces[at] for at in members] for members in groups(len(pieces), first, second)]


def _is_formula(members: list[Piece], page: PageMetrics) -> bool:
    lines = [line for piece in members for line in piece.lines]
    unread = [piece.box for piece in members if piece.kind in (Kind.SCRAP, Kind.GRAPHIC)]
    if len(members) > 1 and any(map(_is_number, members)):
        return True
    if (
        lines
        and max(line.size for line in lines) < SETTINGS.small_print * page.em
        and len(unread) < 3
    ):
        return False
    is_equation = any("=" in line.text for line in lines)
    if not (is_equation or _is_displayed(hull(piece.box for piece in members), page)):
        return False
    symbols = sum(box.width for box in unread) / page.em if len(members) > 2 else 0
    letters = sum(line.letters for line in lines) + symbols
    math = sum(line.math * line.letters for line in lines) + symbols
    plain = sum(line.plain * line.letters for line in lines)
    return (
        letters >= SETTINGS.least_letters
        and math >= max(1, SETTINGS.least_math * letters)
        and plain < SETTINGS.wordiest * letters
    )


def _is_displayed(box: Box, page: PageMetrics) -> bool:
    """Whether it lies among the text, where logos and the heads of forms do not."""
    top, bottom = SETTINGS.text_area
    return page.has_prose and box.y1 > top * page.height and box.y0 < bottom * page.height
