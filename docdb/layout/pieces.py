"""The pieces that segmentation joins into blocks, and what it knows of their page."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

import numpy as np

from docdb.box import Box
from docdb.layout import wording
from docdb.layout.geometry import as_array, hull
from docdb.layout.lines import Line
from docdb.layout.table import Table


@dataclass(frozen=True)
class PageSettings:
    """Lengths are in font sizes."""

    same_row: float = 0.55  # between baselines; an exponent's is nearer, the next line's further
    lines_a_page: int = 80  # which gives a font size to a page without text
    flush: float = 0.3  # by which the starts of a column's lines may differ
    column_lines: int = 3  # fewer start together by chance
    first_column: float = 0.3  # share of the page's width; an indented quotation starts earlier
    narrowest_column: float = 10.0
    gutter: float = 0.4  # from a column's margin back to a place in the white before it


SETTINGS = PageSettings()


class Kind(Enum):
    TEXT = auto()
    FORMULA = auto()
    CAPTION = auto()
    TABLE = auto()
    LISTING = auto()  # code or an algorithm between rules
    GRAPHIC = auto()
    IMAGE = auto()
    RULE = auto()
    EDGE = auto()  # of a rule or a shading, as seen in pixels; only tables ask for these
    FRAME = auto()  # a border or a tint around text
    SCRAP = auto()  # a little ink that is no word: a symbol that was not read, an arrow, a tick


PICTURES = (Kind.GRAPHIC, Kind.IMAGE)
SOLIDS = (*PICTURES, Kind.TABLE, Kind.LISTING, Kind.FRAME)  # what a float can be built around


@dataclass(eq=False)
class Piece:
    kind: Kind
    box: Box
    lines: list[Line] = field(default_factory=list)
    has_caption: bool = False
    table: Table | None = None  # its cells, in points

    @classmethod
    def of_lines(cls, kind: Kind, lines: list[Line]) -> "Piece":
        return cls(kind, hull(line.box for line in lines), lines)

    @classmethod
    def merged(cls, kind: Kind, pieces: Sequence["Piece"]) -> "Piece":
        """One piece of many, with their lines row by row."""
        lines = in_rows(line for piece in pieces for line in piece.lines)
        return cls(
            kind, hull(piece.box for piece in pieces), [line for row in lines for line in row]
        )

    @property
    def is_level_rule(self) -> bool:
        return self.kind is Kind.RULE and self.box.width > self.box.height

    @property
    def announces(self) -> str | None:
        """Whether it is the caption of a "figure" or of a "table"."""
        lead = self.kind is Kind.CAPTION and wording.CAPTION.match(self.lines[0].text)
        return next((kind for kind in ("figure", "table") if lead and lead[kind]), None)

    @cached_property
    def is_prose(self) -> bool:
        """Whether it is running text of several lines."""
        full = sum(line.is_prose and line.mono < 0.5 for line in self.lines)
        return self.kind is Kind.TEXT and len(self.lines) > 1 and 2 * full >= len(self.lines)


def in_rows(lines: Iterable[Line]) -> list[list[Line]]:
    """Lines by their level from the top, and from the left within a level."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if rows and line.baseline - rows[-1][0].baseline < SETTINGS.same_row * line.size:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.box.x0) for row in rows]


def replaced(pieces: list[Piece], merges: Iterable[tuple[Piece, Sequence[Piece]]]) -> list[Piece]:
    """`pieces`, with each whole in the place of its members."""
    merges = list(merges)
    gone = {member for _, members in merges for member in members}
    return [piece for piece in pieces if piece not in gone] + [whole for whole, _ in merges]


def typical_size(
    sizes: Sequence[float] | np.ndarray, letters: Sequence[float] | np.ndarray, share: float = 0.5
) -> float:
    """The size that `share` of all letters do not exceed; by default, their median."""
    order = np.argsort(sizes)
    running = np.cumsum(np.asarray(letters)[order])
    return float(sizes[order[np.searchsorted(running, share * running[-1])]])


@dataclass(frozen=True)
class PageMetrics:
    """A page's size, the font size of its running text, and the gutters between its columns."""

    width: float
    height: float
    em: float
    has_prose: bool
    gutters: list[float]

    @classmethod
    def of(cls, width: float, height: float, lines: list[Line]) -> "PageMetrics":
        prose = [line for line in lines if line.is_prose]
        if not (sample := prose or lines):
            return cls(width, height, height / SETTINGS.lines_a_page, False, [])
        em = typical_size([line.size for line in sample], [line.letters for line in sample])
        return cls(
            width,
            height,
            em,
            sum(line.text[:1].islower() for line in prose) > 1,
            _gutters(as_array(line.box for line in prose), width, em),
        )

    def column_of(self, box: Box) -> int:
        return bisect(self.gutters, box.x_centre)

    def spans_columns(self, box: Box) -> bool:
        return any(box.x0 + self.em < gutter < box.x1 - self.em for gutter in self.gutters)


def _gutters(prose: np.ndarray, width: float, em: float) -> list[float]:
    """A gutter lies where more lines of prose start than pass, well inside the page."""
    lefts = np.sort(prose[:, 0])
    starting = np.searchsorted(lefts, lefts + SETTINGS.flush * em) - np.arange(len(lefts))
    passing = np.searchsorted(lefts, lefts - em) - np.searchsorted(np.sort(prose[:, 2]), lefts)
    gutters: list[float] = []
    is_margin = (starting >= SETTINGS.column_lines) & (starting > passing / 2)
    for left in lefts[is_margin & (lefts > SETTINGS.first_column * width)].tolist():
        if not gutters or left > gutters[-1] + SETTINGS.narrowest_column * em:
            gutters.append(left - SETTINGS.gutter * em)
    return gutters
