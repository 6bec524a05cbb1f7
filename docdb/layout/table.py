"""A table as a grid of cells."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from docdb.box import Box


class Cell(NamedTuple):
    """Rows and columns count from 0. The box is the cell's place in the grid, not its text's."""

    row: int
    column: int
    row_span: int
    column_span: int
    is_header: bool
    text: str
    box: Box


@dataclass(frozen=True)
class Table:
    """Its cells go row by row, and cover each place of the grid once; empty ones have no text."""

    cells: tuple[Cell, ...]
    is_header_assumed: bool = False  # nothing but its place says that the first row is a header

    @property
    def row_count(self) -> int:
        return max(cell.row + cell.row_span for cell in self.cells)

    @property
    def column_count(self) -> int:
        return sum(cell.column_span for cell in self.cells if cell.row == 0)

    @property
    def header_rows(self) -> int:
        return max((cell.row + 1 for cell in self.cells if cell.is_header), default=0)

    @property
    def fullness(self) -> float:
        """The share of the grid's places that lie in cells with text."""
        filled = sum(cell.row_span * cell.column_span for cell in self.cells if cell.text)
        return filled / (self.row_count * self.column_count)

    def grid(self, repeat_down: bool = False) -> list[list[str]]:
        """The texts, row by row. A cell that spans stands in its first place, or in each row."""
        count = self.column_count
        grid = [[""] * count for _ in range(self.row_count)]
        for cell in self.cells:
            for row in grid[cell.row : cell.row + (cell.row_span if repeat_down else 1)]:
                row[cell.column] = cell.text
        return grid

    def column_names(self) -> list[str]:
        """The headers over each column, joined from the top; empty where there are none."""
        names: list[list[str]] = [[] for _ in range(self.column_count)]
        for cell in self.cells:
            if cell.is_header and cell.text:
                for name in names[cell.column : cell.column + cell.column_span]:
                    name.append(cell.text)
        return [" / ".join(name) for name in names]

    def within(self, width: float, height: float) -> "Table":
        """With its boxes in shares of a page of that size."""
        boxes = (np.array([cell.box for cell in self.cells]) / ((width, height) * 2)).clip(0, 1)
        placed = zip(self.cells, boxes.tolist(), strict=True)
        return Table(
            tuple(Cell(*cell[:-1], Box(*box)) for cell, box in placed), self.is_header_assumed
        )
