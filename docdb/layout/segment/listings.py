"""Finds code and algorithms by the tint or the rules around them, and text in a ruled box."""

import re
from dataclasses import dataclass
from itertools import pairwise

from docdb.box import Box
from docdb.layout import wording
from docdb.layout.geometry import as_array, centres_in, hull, with_same_ends
from docdb.layout.pieces import Kind, PageMetrics, Piece, in_rows, replaced


@dataclass(frozen=True)
class ListingSettings:
    """Lengths are in the page's font size."""

    least_width: float = 6.0  # of a rule; fraction bars are shorter
    edge: float = 0.8  # by which the rules of one listing may differ at their ends
    number_margin: float = 2.5  # before a tint, where line numbers stand
    overhang: float = 0.3  # by which a piece's centre may lie outside of its rules or tint
    typed: float = 0.7  # share of letters in typewriter type that makes text code
    title_rows: int = 3  # of an algorithm's title, which has a band of its own


SETTINGS = ListingSettings()
_STEP = re.compile(r"\d+:(?!\d)")


def join_tinted_listings(pieces: list[Piece], page: PageMetrics) -> list[Piece]:
    """Give each tint behind code what lies on it, and the line numbers before it."""
    overhang = SETTINGS.overhang * page.em
    for tint in [piece for piece in pieces if piece.kind is Kind.LISTING]:
        wide = tint.box.grown(SETTINGS.number_margin * page.em, 0)
        near = tint.box.grown(overhang, overhang)
        members = [
            piece
            for piece in pieces
            if piece.kind not in (Kind.CAPTION, Kind.TABLE)
            and (wide if _is_line_numbers(piece) else near).holds(piece.box)
        ]
        if members:
            pieces = replaced(pieces, [(Piece.merged(Kind.LISTING, members), members)])
    return pieces


def _is_line_numbers(piece: Piece) -> bool:
    return bool(piece.lines) and all(line.text.isdigit() for line in piece.lines)


def join_ruled_listings(pieces: list[Piece], page: PageMetrics) -> list[Piece]:
    """Join the code between two rules into one text, and mark other boxes as frames."""
    boxes, overhang = as_array(piece.box for piece in pieces), SETTINGS.overhang * page.em
    uprights = [each.box for each in pieces if each.kind is Kind.RULE and not each.is_level_rule]
    taken: set[Piece] = set()
    merges: list[tuple[Piece, list[Piece]]] = []
    for stack in _stacks(pieces, page):
        follows_title = False
        for band in map(hull, pairwise(stack)):
            inside = centres_in(boxes, band.grown(overhang, overhang)).nonzero()[0]
            members = [pieces[at] for at in inside if pieces[at] not in taken]
            rows = in_rows(line for piece in members for line in piece.lines)
            is_title = bool(rows and wording.ALGORITHM.match(rows[0][0].text))
            if rows and not is_title and (follows_title or _is_code(members)):
                merges.append((Piece.merged(Kind.LISTING, members), members))
                taken.update(members)
            elif _is_boxed(band, uprights, page):
                merges.append((Piece(Kind.FRAME, band), []))
            follows_title = is_title and len(rows) <= SETTINGS.title_rows
    return replaced(pieces, merges)


def _stacks(pieces: list[Piece], page: PageMetrics) -> list[list[Box]]:
    """Level rules that begin and end together, from the top; the widest stack first."""
    rules = [piece.box for piece in pieces if piece.is_level_rule]
    rules = [rule for rule in rules if rule.width > SETTINGS.least_width * page.em]
    rules.sort(key=lambda rule: rule.y0)
    stacks = with_same_ends([(rule.x0, rule.x1) for rule in rules], SETTINGS.edge * page.em)
    return [[rules[at] for at in stack] for stack in stacks]


def _is_code(pieces: list[Piece]) -> bool:
    """Whether its steps are numbered, or it is in typewriter type."""
    if any(
        each.kind in (Kind.CAPTION, Kind.LISTING, Kind.TABLE) or each.is_prose for each in pieces
    ):
        return False
    lines = [line for piece in pieces for line in piece.lines]
    rows = in_rows(lines)
    steps = sum(bool(_STEP.match(row[0].text)) for row in rows)
    typed = sum(line.mono * line.letters for line in lines)
    letters = sum(line.letters for line in lines)
    return steps > max(2, len(rows) / 2) or typed > SETTINGS.typed * letters


def _is_boxed(band: Box, uprights: list[Box], page: PageMetrics) -> bool:
    sides = [rule.x0 for rule in uprights if rule.y0 < band.y_centre < rule.y1]
    return all(any(abs(x - edge) < page.em for x in sides) for edge in (band.x0, band.x1))
