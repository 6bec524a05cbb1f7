"""Puts a page's lines in the order of its columns, so that none reads on across a gutter."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from docdb.text.reader import Reading


@dataclass(frozen=True)
class ColumnSettings:
    """Lengths are in the height of a line's words."""

    width: float = 10  # of a line of a column; a table's cells and a list's numbers are narrower
    lines: int = 4  # on either side of a gutter
    flush: float = 0.5  # by which the starts of a column's lines differ
    gutter: tuple[float, float] = (0.9, 10)  # the narrowest, and the widest that is in danger


SETTINGS = ColumnSettings()


def by_columns(lines: Sequence[Reading]) -> list[Reading]:
    """`lines` come row by row, and keep that order within a column."""
    if not lines or not len(starts := _column_starts(lines)):
        return list(lines)
    parts = [part for line in lines for part in _parted(line, starts)]
    return sorted(parts, key=lambda part: int(np.searchsorted(starts, part.boxes[0, 0])))


def _column_starts(lines: Sequence[Reading]) -> np.ndarray:
    """Just before each place where wide lines start, and others on their level have just ended."""
    extents = np.array([(e.boxes[0, 0], e.boxes[-1, 2], e.boxes[0, 3], _height(e)) for e in lines])
    left, right, foot, height = extents[
        extents[:, 1] - extents[:, 0] > SETTINGS.width * extents[:, 3]
    ].T
    gaps = (left[:, None] - right) / height
    is_beside = (gaps > 0) & (gaps < SETTINGS.gutter[1]) & (np.abs(foot[:, None] - foot) < height)
    chosen = is_beside.any(axis=1)
    left, reach = left[chosen], SETTINGS.flush * height[chosen]
    is_shared = (np.abs(left[:, None] - left) < reach).sum(axis=1) >= SETTINGS.lines
    starts = np.sort((left - reach)[is_shared])
    return starts[np.diff(starts, prepend=-np.inf) > SETTINGS.width * reach.max(initial=0)]


def _parted(line: Reading, starts: np.ndarray) -> Iterator[Reading]:
    """A line that runs across a narrow gutter is one line for each column."""
    columns = np.searchsorted(starts, line.boxes[:, 0])
    is_wide = line.boxes[1:, 0] - line.boxes[:-1, 2] > SETTINGS.gutter[0] * _height(line)
    parts = np.append(0, np.cumsum(is_wide & (np.diff(columns) > 0)))
    return (line.where(parts == part) for part in range(parts[-1] + 1))


def _height(line: Reading) -> float:
    return float((line.boxes[:, 3] - line.boxes[:, 1]).mean())
