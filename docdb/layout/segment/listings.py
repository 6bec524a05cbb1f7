"""Finds tables by their own looks: stacked rules around cells, or cells that line up."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from docdb.box import Box
from docdb.layout import wording
from docdb.layout.geometry import as_array, centres_in, clusters, hull
from docdb.layout.lines import Line
from docdb.layout.pieces import PICTURES, Kind, PageMetrics, Piece, in_rows, replaced


@dataclass(frozen=True)
class TableSettings:
    """Lengths are in the page's font size."""

    least_width: float = 6.0  # fraction bars are shorter
    edge: float = 0.8  # by which the rules of one table may differ at their ends
    empty_band: float = 2.5  # more blank space between two rules pieces two tables
    cell_gap: float = 25.0  # between the columns of a table without rules
    row_gap: float = 1.0  # between its rows
    least_rows: int = 3  # with fewer, and no rules, cells line up by chance


SETTINGS = TableSettings()
_STEP = re.compile(r"\d+:(?!\d)")


def join_tinted_listings(pieces: list[Piece], page: PageMetrics) -> list[Piece]:
    """Give each tint behind code what lies on it, and the line numbers before it."""
    for tint in [piece for piece in pieces if piece.kind is Kind.LISTING]:
        wide = tint.box.grown(2.5 * page.em, 0)
        members = [
            piece
            for piece in pieces
            if piece.kind is not Kind.CAPTION
            and (wide if _is_line_numbers(piece) else tint.box.grown(3, 3)).holds(piece.box)
        ]
        pieces = replaced(
            pieces, [(Piece.merged(Kind.LISTING, members), members)] if members else []
        )
    return pieces


def _is_line_numbers(piece: Piece) -> bool:
    return bool(piece.lines) and all(line.text.isdigit() for line in piece.lines)


def join_ruled_tables(pieces: list[Piece], page: PageMetrics) -> list[Piece]:
    """Join what stands between stacked rules: cells as a table, code as one text."""
    boxes = as_array(piece.box for piece in pieces)
    taken: set[Piece] = set()

    def within(region: Box) -> list[Piece]:
        inside = centres_in(boxes, region.grown(0.3 * page.em, 0.2 * page.em)).nonzero()[0]
        return [pieces[at] for at in inside if pieces[at] not in taken]

    uprights = [
        piece.box for piece in pieces if piece.kind is Kind.RULE and not piece.is_level_rule
    ]
    merges = []
    for stack in _stacks(pieces, page):
        for kind, region in _regions(
            [hull(pair) for pair in pairwise(stack)], within, uprights, page
        ):
            members = [] if kind is Kind.FRAME else within(region)
            if members or kind is Kind.FRAME:
                merges.append(
                    (Piece.merged(kind, members) if members else Piece(kind, region), members)
                )
                taken.update(members)
    return replaced(pieces, merges)


def _regions(
    bands: list[Box], within: Callable[[Box], list[Piece]], uprights: list[Box], page: PageMetrics
) -> Iterator[tuple[Kind, Box]]:
    """The tables, listings and framed texts that the bands between a stack's rules make."""
    run: list[Box] = []
    is_listing = False
    for band in [*bands, None]:
        inside = within(band) if band else []
        lines = [line for piece in inside for line in piece.lines]
        is_title = bool(lines and wording.ALGORITHM.match(in_rows(lines)[0][0].text))
        is_code = is_listing or _is_code(inside, lines)
        if band and not (is_title or is_code) and _may_be_rows(band, inside, page):
            run.append(band)
            continue
        if run and _has_cells([line for piece in within(hull(run)) for line in piece.lines], 2):
            yield Kind.TABLE, hull(run)
        if band and is_code and not is_title:
            yield Kind.LISTING, band
        elif band and _is_boxed(band, uprights, page):
            yield Kind.FRAME, band
        run, is_listing = [], is_title and len(in_rows(lines)) < 4


def _is_code(pieces: list[Piece], lines: list[Line]) -> bool:
    """Whether its steps are numbered, or it is in typewriter type and not in columns."""
    if any(piece.kind in (Kind.CAPTION, Kind.LISTING) or piece.is_prose for piece in pieces):
        return False
    typed, letters = (
        sum(line.mono * line.letters for line in lines),
        sum(line.letters for line in lines),
    )
    rows = in_rows(lines)
    if sum(bool(_STEP.match(row[0].text)) for row in rows) > max(2, len(rows) / 2):
        return True
    return typed > 0.7 * letters and (
        len(rows) < 2 or sum(len(row) > 2 for row in rows) < 0.8 * len(rows)
    )


def _is_boxed(band: Box, uprights: list[Box], page: PageMetrics) -> bool:
    sides = [rule.x0 for rule in uprights if rule.y0 < band.y_centre < rule.y1]
    return all(any(abs(x - edge) < page.em for x in sides) for edge in (band.x0, band.x1))


def join_open_tables(pieces: list[Piece], page: PageMetrics) -> list[Piece]:
    """Tables with neither rules nor a caption: three or more columns of short cells."""
    cells = [
        piece
        for piece in pieces
        if piece.kind is Kind.TEXT
        and not any(line.is_prose or line.is_sideways for line in piece.lines)
    ]
    boxes = as_array(piece.box for piece in cells)
    boxes[:, ::2] += [[page.width * page.column_of(piece.box)] for piece in cells] or 0
    tables = []
    for cluster in clusters(boxes, SETTINGS.cell_gap * page.em, SETTINGS.row_gap * page.em):
        members = [cells[at] for at in cluster]
        rows = in_rows(line for piece in members for line in piece.lines)
        full = [row for row in rows if len(row) >= 3]
        numeric = sum(
            any(line.plain < 0.3 and any(map(str.isdigit, line.text)) for line in row[1:])
            for row in full
        )
        if numeric >= SETTINGS.least_rows and len(full) >= 0.6 * len(rows):
            region = hull(piece.box for piece in members)
            members = [
                piece for piece in pieces if piece in members or _lies_in(piece, region, page)
            ]
            tables.append((Piece.merged(Kind.TABLE, members), members))
            pieces = [piece for piece in pieces if piece not in members]
    return pieces + [table for table, _ in tables]


def _lies_in(piece: Piece, region: Box, page: PageMetrics) -> bool:
    return hull([piece.box, region.grown(page.em, 0)]) == region.grown(page.em, 0)


def _stacks(pieces: list[Piece], page: PageMetrics) -> list[list[Box]]:
    """Level rules that begin and end together, from the top; the widest stack first."""
    rules = [piece.box for piece in pieces if piece.is_level_rule]
    rules = [rule for rule in rules if rule.width > SETTINGS.least_width * page.em]
    ends = as_array((rule.x0, rule.x1, rule.x0, rule.x1) for rule in rules)
    edge = SETTINGS.edge * page.em
    stacks = [[rules[at] for at in members] for members in clusters(ends, edge, edge)]
    stacks.sort(key=lambda stack: -stack[0].width)
    return [sorted(stack, key=lambda rule: rule.y0) for stack in stacks]


def _may_be_rows(band: Box, inside: list[Piece], page: PageMetrics) -> bool:
    """Whether what lies between two rules can be rows of one table."""
    texts = [piece for piece in inside if piece.lines]
    if any(
        piece.kind is Kind.LISTING or (piece.kind in PICTURES and piece.box.height > 4 * page.em)
        for piece in inside
    ):
        return False
    if not texts:
        return band.height < SETTINGS.empty_band * page.em
    for piece in texts:
        sticks_out = piece.box.x0 < band.x0 - page.em or piece.box.x1 > band.x1 + page.em
        fills = piece.box.width > 0.8 * band.width or (
            page.spans_columns(band)
            and piece.box.width > 0.45 * band.width
            and len(piece.lines) > 4
        )
        if sticks_out or piece.kind is Kind.CAPTION or (piece.is_prose and fills):
            return False
    lines = [line for piece in texts for line in piece.lines]
    return band.height < 4 * page.em or _has_cells(lines, least_rows=1)


def _has_cells(lines: list[Line], least_rows: int) -> bool:
    rows = in_rows(lines)
    return sum(len(row) > 1 for row in rows) >= max(least_rows, 0.3 * len(rows))
