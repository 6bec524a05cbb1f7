"""A whole document's blocks, with what follows from seeing them side by side."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from docdb.layout.blocks import KIND_MEASURES, Block, Measures
from docdb.layout.geometry import as_array
from docdb.layout.pieces import typical_size

NONE = -1  # in an array of neighbours: there is no such block
_WORD = re.compile(r"[^\W\d_]{4}")
_MOST_COMPARED = 500  # blocks at a time, which bounds the memory on crowded pages


@dataclass(frozen=True)
class TypeSettings:
    """Sizes are against the body's, and shares are of a block's letters."""

    opening: int = 300  # characters of a block that are searched for telling words
    larger: float = 1.14  # the next step up, less the noise of a scan
    same_size: float = 0.06  # by which two sizes may differ
    heading_rows: int = 3
    heading_letters: int = 150
    face: float = 0.6  # the share from which a block is bold, italic or in typewriter type
    distinct: float = 0.9  # the same for a typeface or colour of its own
    typescript: float = 0.75  # share of a document's words in typewriter type, if it was typed
    wordy: float = 0.4  # share in ordinary words
    prose: float = 0.55  # the same for running text
    prose_letters: tuple[int, int] = (20, 70)  # a row, and in all
    capitals: int = 4  # for each small letter, in text that is set in capitals
    body: float = 0.65  # share of the prose that is no larger than the body, small print included
    line_height: float = 0.015  # share of the page, where no prose shows it
    widest_gap: float = 9  # lines; wider ones all mean the same


SETTINGS = TypeSettings()


@dataclass(frozen=True)
class Document:
    """`blocks` are in reading order, page after page; `pages` holds each one's page number."""

    blocks: list[Block]
    pages: np.ndarray
    page_count: int

    def __len__(self) -> int:
        return len(self.blocks)

    @cached_property
    def texts(self) -> list[str]:
        return [block.text for block in self.blocks]

    @cached_property
    def boxes(self) -> np.ndarray:
        return as_array(block.box for block in self.blocks)

    @cached_property
    def openings(self) -> list[str]:
        return [text[: SETTINGS.opening] for text in self.texts]

    @property
    def top(self) -> np.ndarray:
        return self.boxes[:, 1]

    @property
    def bottom(self) -> np.ndarray:
        return self.boxes[:, 3]

    @property
    def middle(self) -> np.ndarray:
        """From left to right."""
        return (self.boxes[:, 0] + self.boxes[:, 2]) / 2

    @cached_property
    def word_counts(self) -> np.ndarray:
        """Of the openings."""
        return np.array([text.count(" ") + 1 for text in self.openings])

    @cached_property
    def _measures(self) -> dict[str, np.ndarray]:
        rows = np.array([block.measures for block in self.blocks], float)
        return dict(zip(Measures._fields, rows.reshape(-1, len(Measures._fields)).T, strict=True))

    def measure(self, name: str) -> np.ndarray:
        """One of `Measures`, for all blocks."""
        return self._measures[name]

    @cached_property
    def has_text(self) -> np.ndarray:
        return np.array(list(map(bool, self.texts)))

    @cached_property
    def is_text(self) -> np.ndarray:
        """Which blocks are upright words that segmentation made nothing special of."""
        special = sum(map(self.measure, (*KIND_MEASURES, "sideways")))
        return self.has_text & (special < 0.5)

    @cached_property
    def is_short(self) -> np.ndarray:
        """Text that is short enough for a heading."""
        has_few_rows = self.measure("rows") <= SETTINGS.heading_rows
        return self.is_text & has_few_rows & (self.measure("letters") < SETTINGS.heading_letters)

    @property
    def is_wordy(self) -> np.ndarray:
        return self.measure("plain") > SETTINGS.wordy

    @property
    def is_bold(self) -> np.ndarray:
        return self.measure("bold") > SETTINGS.face

    @property
    def is_italic(self) -> np.ndarray:
        return self.measure("italic") > SETTINGS.face

    @cached_property
    def in_capitals(self) -> np.ndarray:
        return self.having(_is_in_capitals, self.is_short)

    @property
    def is_larger(self) -> np.ndarray:
        return self.sizes > SETTINGS.larger

    @cached_property
    def is_distinct(self) -> np.ndarray:
        """In a typeface or colour of its own, and not because it is italic, code or small print."""
        is_other = (
            self.is_italic | (self.measure("mono") > 0) | (self.sizes < 1 - SETTINGS.same_size / 2)
        )
        is_distinct = self.measure("distinct") > SETTINGS.distinct
        # On a page that is mostly code or tables, it is the running text that differs.
        has_usual_prose = np.isin(self.pages, self.pages[self.is_prose & ~is_distinct])
        return is_distinct & has_usual_prose & ~is_other

    @cached_property
    def stands_out(self) -> np.ndarray:
        """Short text in larger, heavier or other type, in capitals, or underlined."""
        is_strong = self.is_bold | self.is_larger
        is_marked = self.in_capitals | self.is_distinct | (self.measure("underlined") > 0)
        is_legible = self.is_wordy | self.having(_WORD.search, self.is_short & is_strong)
        return self.is_short & is_legible & (is_strong | is_marked)

    @cached_property
    def styles(self) -> np.ndarray:
        """A number for each block, which is the same for blocks of one size and face."""
        faces = (self.is_bold, self.is_italic, self.in_capitals, self.measure("underlined") > 0)
        return 2 ** len(faces) * self.measure("size").round() + 2 ** np.arange(len(faces)) @ faces

    @cached_property
    def is_typescript(self) -> bool:
        """Whether most of its words are in typewriter type, which then marks no code."""
        words = self.measure("letters") * self.measure("plain")
        return bool(words @ self.measure("mono") > SETTINGS.typescript * words.sum())

    @cached_property
    def is_prose(self) -> np.ndarray:
        rows, letters = self.measure("rows"), self.measure("letters")
        a_row, in_all = SETTINGS.prose_letters
        is_wordy = self.measure("plain") > SETTINGS.prose
        is_wordy &= (self.measure("mono") < SETTINGS.face) | self.is_typescript
        return self.is_text & is_wordy & (rows > 1) & (letters > a_row * rows) & (letters > in_all)

    @cached_property
    def body_size(self) -> float:
        """The font size of the running text, which is never the small print's."""
        for chosen in (self.is_prose, self.measure("letters") > 0):
            if chosen.any():
                sizes, letters = self.measure("size")[chosen], self.measure("letters")[chosen]
                return max(1.0, typical_size(sizes, letters, SETTINGS.body))
        return 1.0

    @cached_property
    def sizes(self) -> np.ndarray:
        """Font sizes against the body's; 0 without text."""
        return self.measure("size") / self.body_size

    @cached_property
    def line_height(self) -> float:
        """Of the running text, as a share of the page's height."""
        heights = (self.bottom - self.top).clip(1e-4) / self.measure("rows").clip(1)
        return (
            float(np.median(heights[self.is_prose]))
            if self.is_prose.any()
            else SETTINGS.line_height
        )

    @cached_property
    def page_slices(self) -> list[slice]:
        starts = np.flatnonzero(np.diff(self.pages, prepend=0)).tolist()
        return [slice(start, end) for start, end in pairwise([*starts, len(self)])]

    @cached_property
    def above(self) -> np.ndarray:
        """The index of the nearest block above each, lines apart."""
        return self._nearest(self.boxes * (1, -1, 1, -1), (0, 3, 2, 1))

    @cached_property
    def below(self) -> np.ndarray:
        return self._nearest(self.boxes, (0, 1, 2, 3))

    @cached_property
    def left(self) -> np.ndarray:
        return self._nearest(self.boxes * (-1, 1, -1, 1), (1, 2, 3, 0))

    def having(self, test: Callable[[str], object], among: np.ndarray | bool = True) -> np.ndarray:
        """Which text blocks, of all or of some, pass a test of their opening."""
        found = self.is_text & among
        found[found] = [bool(test(self.openings[at])) for at in np.flatnonzero(found).tolist()]
        return found

    def marking(self, places: Iterable[int]) -> np.ndarray:
        """The mask of some blocks."""
        marked = np.zeros(len(self), bool)
        marked[[at for at in places if at != NONE]] = True
        return marked

    def set_like(
        self, models: np.ndarray | list[int], tolerance: float = SETTINGS.same_size
    ) -> np.ndarray:
        """The blocks in the size and face that most of some others have."""
        if not len(sizes := self.sizes[models]):
            return self.marking([])
        alike = np.abs(self.sizes - np.median(sizes)) <= tolerance * np.median(sizes)
        for face in (self.is_bold, self.is_italic):
            alike &= face == (face[models].mean() > 0.5)
        return alike

    def gaps(self, neighbours: np.ndarray) -> np.ndarray:
        """The blank space to a neighbour above or below, in lines."""
        other = of_neighbours(self.boxes, neighbours, np.nan)
        gaps = np.maximum(self.top, other[:, 1]) - np.minimum(self.bottom, other[:, 3])
        return np.nan_to_num(gaps / self.line_height, nan=np.inf).clip(0, SETTINGS.widest_gap)

    def _nearest(self, boxes: np.ndarray, edges: tuple[int, int, int, int]) -> np.ndarray:
        """The nearest block below each, once the boxes' edges are taken in another order."""
        nearest = np.full(len(self), NONE)
        for page in self.page_slices:
            x0, y0, x1, y1 = boxes[page][:, edges].T
            is_solid = self.measure("is_line")[page] == 0
            for start in range(0, len(x0), _MOST_COMPARED):
                own = np.s_[start : start + _MOST_COMPARED, None]
                faces = (x0 < x1[own]) & (x1 > x0[own]) & (y0 > (y0[own] + y1[own]) / 2) & is_solid
                found = np.where(faces, y0, np.inf).argmin(axis=1) + page.start
                nearest[page][own[0]] = np.where(faces.any(axis=1), found, NONE)
        return nearest


def _is_in_capitals(text: str) -> bool:
    return sum(map(str.isupper, text)) > SETTINGS.capitals * sum(map(str.islower, text))


def of_neighbours(values: np.ndarray, neighbours: np.ndarray, missing: float = 0) -> np.ndarray:
    """The value, or the row of values, that each block's neighbour has."""
    padding = np.full((1, *values.shape[1:]), missing, values.dtype)
    return np.concatenate([values, padding])[neighbours]
