"""Cuts a page into blocks, from its words and its other marks. Scans and PDFs share this path."""

from docdb.layout.blocks import Block
from docdb.layout.geometry import as_array, centres_in
from docdb.layout.lines import Line, find_lines
from docdb.layout.pieces import Kind, PageMetrics, Piece
from docdb.layout.segment import floats
from docdb.layout.segment import listings as tables
from docdb.layout.segment.formulas import find_formulas
from docdb.layout.segment.fragments import absorb_strays
from docdb.layout.segment.paragraphs import find_paragraphs
from docdb.layout.segment.reading_order import reading_order
from docdb.reading.words import Words
from docdb.text.spelling import compounds_among

_LEAST_LINE = 4.0  # font sizes: a shorter rule is a dash or a fraction bar, not a block
_LEAST_PICTURE = 2.5  # font sizes, on its longer side
_FRAMED_PROSE = 0.18  # share of a drawing's area that prose must fill to make it a frame
_FRAMED_CODE = 0.05  # the same for code, whose lines are short


def segment(words: Words, marks: list[Piece], width: float, height: float) -> list[Block]:
    """The blocks of a page of that size, in reading order."""
    lines = find_lines(words)
    page = PageMetrics.of(width, height, lines)
    marks = _sorted_out(marks, lines, page)
    formulas, lines, marks = find_formulas(lines, marks, page)
    rules = [mark.box for mark in marks if mark.is_level_rule]
    pieces = [*find_paragraphs(lines, rules, page), *formulas, *marks]
    for step in (
        absorb_strays,
        floats.find_captions,
        tables.join_tinted_listings,
        tables.join_ruled_tables,
        floats.join_captioned,
        floats.join_uncaptioned,
        tables.join_open_tables,
    ):
        pieces = step(pieces, page)
    compounds = compounds_among(words.texts)
    blocks = [
        Block.of(piece, width, height, compounds) for piece in pieces if _is_block(piece, page)
    ]
    return [blocks[at] for at in reading_order([block.box for block in blocks])]


def _sorted_out(marks: list[Piece], lines: list[Line], page: PageMetrics) -> list[Piece]:
    """Tell pictures from scraps, which are small, and from frames, which are full of text."""
    boxes = as_array(line.box for line in lines)

    def kind_of(mark: Piece) -> Kind:
        box = mark.box
        if (
            max(box.width, box.height) < _LEAST_PICTURE * page.em
            or min(box.width, box.height) < 1.2 * page.em
        ):
            return Kind.SCRAP
        inside = [lines[at] for at in centres_in(boxes, box).nonzero()[0]]
        prose = sum(line.box.area for line in inside if line.is_prose) / box.area
        code = sum(line.box.area * line.mono for line in inside) / box.area
        if box.area > 0.8 * page.width * page.height and len(inside) > 5 and prose + code:
            return Kind.FRAME  # the page's background
        if code > max(prose, _FRAMED_CODE):
            return Kind.LISTING
        return Kind.FRAME if prose > _FRAMED_PROSE else mark.kind

    return [
        Piece(kind_of(mark), mark.box) if mark.kind is not Kind.RULE else mark for mark in marks
    ]


def _is_block(piece: Piece, page: PageMetrics) -> bool:
    if piece.kind is Kind.RULE:
        return max(piece.box.width, piece.box.height) > _LEAST_LINE * page.em
    if piece.kind in (Kind.TEXT, Kind.LISTING):
        return any(line.text for line in piece.lines)
    return piece.kind not in (Kind.SCRAP, Kind.FRAME)
