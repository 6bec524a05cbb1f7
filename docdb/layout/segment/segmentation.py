"""Cuts a page into blocks, from its words and its other marks. Scans and PDFs share this path."""

from collections.abc import Container
from dataclasses import dataclass, replace
from itertools import compress

from docdb.box import Box
from docdb.layout.blocks import Block
from docdb.layout.geometry import areas, as_array, centres_in, shared_areas
from docdb.layout.lines import Line, find_lines
from docdb.layout.pieces import Kind, PageMetrics, Piece
from docdb.layout.segment import floats, listings
from docdb.layout.segment.contents import take_contents
from docdb.layout.segment.formulas import find_formulas
from docdb.layout.segment.fragments import absorb_fragments
from docdb.layout.segment.paragraphs import find_paragraphs
from docdb.layout.segment.reading_order import reading_order
from docdb.layout.segment.run_ins import split_run_ins
from docdb.layout.tables.cells import table_in
from docdb.layout.tables.finding.search import find_tables
from docdb.layout.tables.rules import Rules
from docdb.reading.words import Words
from docdb.text.spelling import compounds_among


@dataclass(frozen=True)
class SegmentationSettings:
    """Lengths are in the page's font size."""

    least_line: float = 4.0  # a shorter rule is a dash or a fraction bar, not a block
    least_picture: float = 2.5  # on its longer side
    thinnest_picture: float = 1.2  # on its shorter side
    framed_prose: float = 0.18  # share of a drawing's area that prose must fill to make it a frame
    framed_code: float = 0.05  # the same for code, whose lines are short
    background: float = 0.8  # share of the page that its background covers
    background_lines: int = 5  # with no more lines on it, it is a picture with some words
    band_margin: float = 0.1  # share of the page's height, in which a running head's band lies
    band_shape: float = 8.0  # times its height, that such a band is wide
    border: float = 0.4  # by which a table's own rules and shading may lie outside of it


SETTINGS = SegmentationSettings()


def segment(words: Words, marks: list[Piece], width: float, height: float) -> list[Block]:
    """The blocks of a page of that size, in reading order."""
    lines, compounds = find_lines(words), compounds_among(words.texts)
    page = PageMetrics.of(width, height, lines)
    entries, words, lines = take_contents(words, lines)
    marks = _sorted_out(marks, lines, page)
    tables, lines, marks = _take_tables(words, lines, marks, page, compounds)
    formulas, lines, marks = find_formulas(lines, marks, page)
    pieces = (
        absorb_fragments([*find_paragraphs(lines, marks, page), *formulas, *marks], page) + tables
    )
    for step in (
        floats.find_captions,
        listings.join_tinted_listings,
        listings.join_ruled_listings,
        floats.join_captioned,
        floats.join_uncaptioned,
    ):
        pieces = step(pieces, page)
    for piece in pieces:
        if piece.kind is Kind.TABLE and not piece.table:  # only its caption says that it is one
            strokes = Rules.of(mark.box for mark in marks if mark.kind is Kind.RULE)
            piece.table = table_in(piece.box, words, strokes)
    pieces = split_run_ins(pieces, words) + entries
    blocks = [
        Block.of(piece, width, height, compounds) for piece in pieces if _is_block(piece, page)
    ]
    return [blocks[at] for at in reading_order([block.box for block in blocks])]


def _sorted_out(marks: list[Piece], lines: list[Line], page: PageMetrics) -> list[Piece]:
    """Tell pictures from scraps, which are small, and from frames, which are full of text."""
    boxes = as_array(line.box for line in lines)

    def kind_of(mark: Piece) -> Kind:
        box = mark.box
        shorter, longer = sorted((box.width / page.em, box.height / page.em))
        if longer < SETTINGS.least_picture or shorter < SETTINGS.thinnest_picture:
            return Kind.SCRAP
        inside = list(compress(lines, centres_in(boxes, box)))
        prose = sum(line.box.area for line in inside if line.is_prose) / box.area
        code = sum(line.box.area * line.mono for line in inside) / box.area
        is_behind_all = box.area > SETTINGS.background * page.width * page.height
        if is_behind_all and len(inside) > SETTINGS.background_lines and prose + code:
            return Kind.FRAME
        if inside and _is_band(box, page):
            return Kind.FRAME
        if code > max(prose, SETTINGS.framed_code):
            return Kind.LISTING
        return Kind.FRAME if prose > SETTINGS.framed_prose else mark.kind

    straight = (Kind.RULE, Kind.EDGE)
    return [mark if mark.kind in straight else Piece(kind_of(mark), mark.box) for mark in marks]


def _is_band(box: Box, page: PageMetrics) -> bool:
    """Whether it is a strip along the page's top or bottom, as behind a running head."""
    is_outer = min(box.y1, page.height - box.y0) < SETTINGS.band_margin * page.height
    return is_outer and box.width > max(page.width / 2, SETTINGS.band_shape * box.height)


def _take_tables(
    words: Words,
    lines: list[Line],
    marks: list[Piece],
    page: PageMetrics,
    compounds: Container[str],
) -> tuple[list[Piece], list[Line], list[Piece]]:
    """The tables, and the lines and marks that are in none."""
    found = find_tables(words, lines, marks, page, compounds)
    marks, tables = [mark for mark in marks if mark.kind is not Kind.EDGE], []
    for box, table in found:
        is_inside = centres_in(as_array(line.box for line in lines), box)
        piece = Piece.merged(Kind.TABLE, [Piece(Kind.TABLE, box, list(compress(lines, is_inside)))])
        tables.append(replace(piece, table=table))
        lines = list(compress(lines, ~is_inside))
        boxes = as_array(mark.box.grown(0.5, 0.5) for mark in marks)
        outer = as_array([box.grown(SETTINGS.border * page.em, SETTINGS.border * page.em)])
        marks = list(compress(marks, 2 * shared_areas(boxes, outer)[:, 0] < areas(boxes)))
    return tables, lines, marks


def _is_block(piece: Piece, page: PageMetrics) -> bool:
    if piece.kind is Kind.RULE:
        return max(piece.box.width, piece.box.height) > SETTINGS.least_line * page.em
    if piece.kind in (Kind.TEXT, Kind.LISTING):
        return any(line.text for line in piece.lines)
    return piece.kind not in (Kind.SCRAP, Kind.FRAME)
