"""Blocks, and the measures of each that are kept for labelling."""

from collections.abc import Container
from dataclasses import dataclass
from operator import attrgetter, mul
from typing import NamedTuple

from docdb.box import Box
from docdb.layout.pieces import PICTURES, Kind, Piece, in_rows
from docdb.layout.table import Table
from docdb.reading.words import BOLD, ITALIC
from docdb.text.spelling import joined

KIND_MEASURES = ("is_formula", "is_caption", "is_table", "is_picture", "is_line", "has_caption")
_SHARES = attrgetter("bold", "italic", "mono", "math", "plain", "is_sideways", "distinct")


class Measures(NamedTuple):
    """What only the page can tell of a block. They are stored by name, unless they are 0."""

    is_formula: float = 0
    is_caption: float = 0
    is_table: float = 0
    is_picture: float = 0
    is_line: float = 0
    has_caption: float = 0
    size: float = 0  # of its font, in points
    rows: float = 0
    cells: float = 0  # lines a row
    letters: float = 0
    bold: float = 0  # this and the next five: shares of its letters
    italic: float = 0
    mono: float = 0
    math: float = 0
    plain: float = 0
    sideways: float = 0
    has_lead: float = 0  # whether its first word is bold or italic
    indent: float = 0  # of the first row against the second, in font sizes
    room: float = 0  # after the last row, up to the longest row's end, in font sizes
    distinct: float = 0  # share of its letters in a typeface or colour other than the page's usual
    underlined: float = 0  # whether its last row is
    has_bullet: float = 0  # as a character or drawn
    is_listing: float = 0  # it stands on a tint or between rules, as code and algorithms do
    is_entry: float = 0  # of a table of contents
    runs_in: float = 0  # it is a heading, and its paragraph starts in the same row
    bookmark_level: float = 0  # from 1, of the PDF's bookmark that names it
    tagged_level: float = 0  # from 1, if the PDF tags it as a heading
    tagged_title: float = 0  # this and the next three: whether the PDF tags it so
    tagged_item: float = 0
    tagged_entry: float = 0  # of a table of contents
    tagged_code: float = 0


@dataclass(frozen=True)
class Block:
    box: Box  # 0 to 1 on the upright page
    block_type: str
    text: str
    measures: Measures
    table: Table | None = None  # its cells, if it was just found to be one; not loaded with it

    @classmethod
    def of(cls, piece: Piece, width: float, height: float, compounds: Container[str]) -> "Block":
        """The block for a piece of a page of that size."""
        text = joined((line.text for line in piece.lines), compounds)
        table = piece.table and piece.table.within(width, height)
        return cls(
            piece.box.within(width, height), _block_type(piece), text, _measures(piece), table
        )


def _block_type(piece: Piece) -> str:
    if piece.kind is Kind.RULE:
        return "horizontal_line" if piece.is_level_rule else "vertical_line"
    return piece.kind.name.lower() if piece.kind in PICTURES else "text"


def _measures(piece: Piece) -> Measures:
    kind, lines = piece.kind, piece.lines
    found = Measures(
        is_formula=kind is Kind.FORMULA,
        is_caption=kind is Kind.CAPTION,
        is_table=kind is Kind.TABLE,
        is_picture=kind in PICTURES,
        is_line=kind is Kind.RULE,
        has_caption=piece.has_caption,
    )
    if not lines:
        return found
    counts = [line.letters for line in lines]
    rows, letters = in_rows(lines), max(1, sum(counts))
    size = sorted(line.size for line in lines if 3 * len(lines) * line.letters >= letters) or [0]
    bold, italic, mono, math, plain, sideways, distinct = (
        sum(map(mul, shares, counts)) / letters for shares in zip(*map(_SHARES, lines), strict=True)
    )
    return found._replace(
        size=size[len(size) // 2],
        rows=len(rows),
        cells=len(lines) / len(rows),
        letters=letters,
        bold=bold,
        italic=italic,
        mono=mono,
        math=math,
        plain=plain,
        sideways=sideways,
        has_lead=bool(lines[0].first_style & (BOLD | ITALIC)),
        indent=(rows[0][0].box.x0 - rows[1][0].box.x0) / lines[0].size if rows[1:] else 0,
        distinct=distinct,
        underlined=lines[-1].is_underlined,
        has_bullet=lines[0].has_bullet,
        is_listing=kind is Kind.LISTING,
        is_entry=lines[0].is_entry,
        runs_in=lines[0].runs_in,
        room=(piece.box.x1 - rows[-1][-1].box.x1) / lines[-1].size,
    )
