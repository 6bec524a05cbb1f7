"""A whole document's blocks, with what follows from seeing them side by side."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from docdb.layout.blocks import KIND_MEASURES, Block, Measures
from docdb.layout.geometry import as_array
from docdb.layout.pieces import typical_size

NONE = -1  # in an array of neighbours: there is no such block
_OPENING = 300  # characters of a block that are searched for telling words
_LARGER = 1.14  # of the body's size: the next step up, less the noise of a scan
_MOST_COMPARED = 500  # blocks at a time, which bounds the memory on crowded pages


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
        return [text[:_OPENING] for text in self.texts]

    @property
    def top(self) -> np.ndarray:
        return self.boxes[:, 1]

    @property
    def bottom(self) -> np.ndarray:
        return self.boxes[:, 3]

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
        return self.is_text & (self.measure("rows") <= 3) & (self.measure("letters") < 130)

    @property
    def is_wordy(self) -> np.ndarray:
        return self.measure("plain") > 0.4

    @property
    def is_bold(self) -> np.ndarray:
        return self.measure("bold") > 0.6

    @property
    def is_italic(self) -> np.ndarray:
        return self.measure("italic") > 0.6

    @cached_property
    def in_capitals(self) -> np.ndarray:
        return self.having(_is_in_capitals, self.is_short)

    @cached_property
    def stands_out(self) -> np.ndarray:
        """Short text in larger or heavier type, or in capitals."""
        is_marked = self.is_bold | self.in_capitals | (self.sizes > _LARGER)
        return self.is_short & self.is_wordy & is_marked

    @cached_property
    def is_prose(self) -> np.ndarray:
        rows, letters = self.measure("rows"), self.measure("letters")
        is_wordy = (self.measure("plain") > 0.55) & (self.measure("mono") < 0.5)
        return self.is_text & is_wordy & (rows > 1) & (letters > 20 * rows) & (letters > 70)

    @cached_property
    def body_size(self) -> float:
        """The font size of the running text, which is never the small print's."""
        for chosen in (self.is_prose, self.measure("letters") > 0):
            if chosen.any():
                sizes, letters = self.measure("size")[chosen], self.measure("letters")[chosen]
                return max(1.0, typical_size(sizes, letters, share=0.65))
        return 1.0

    @cached_property
    def sizes(self) -> np.ndarray:
        """Font sizes against the body's; 0 without text."""
        return self.measure("size") / self.body_size

    @cached_property
    def line_height(self) -> float:
        """Of the running text, as a share of the page's height."""
        heights = (self.bottom - self.top).clip(1e-4) / self.measure("rows").clip(1)
        return float(np.median(heights[self.is_prose])) if self.is_prose.any() else 0.015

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

    def set_like(self, models: np.ndarray | list[int], tolerance: float = 0.06) -> np.ndarray:
        """The blocks in the size and face that most of some others have."""
        if not len(sizes := self.sizes[models]):
            return self.marking([])
        alike = np.abs(self.sizes - np.median(sizes)) <= tolerance * np.median(sizes)
        for face in (self.is_bold, self.is_italic):
            alike &= face == (face[models].mean() > 0.5)
        return alike

    def gaps(self, neighbours: np.ndarray) -> np.ndarray:
        """The blank space to a neighbour above or below, in lines; 9 at most."""
        other = of_neighbours(self.boxes, neighbours, np.nan)
        gaps = np.maximum(self.top, other[:, 1]) - np.minimum(self.bottom, other[:, 3])
        return np.nan_to_num(gaps / self.line_height, nan=9).clip(0, 9)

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
    return sum(map(str.isupper, text)) > 4 * sum(map(str.islower, text))


def of_neighbours(values: np.ndarray, neighbours: np.ndarray, missing: float = 0) -> np.ndarray:
    """The value, or the row of values, that each block's neighbour has."""
    padding = np.full((1, *values.shape[1:]), missing, values.dtype)
    return np.concatenate([values, padding])[neighbours]
