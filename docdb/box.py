"""A rectangle on a page."""

from typing import NamedTuple


class Box(NamedTuple):
    """A rectangle; y runs down the page."""

    x0: float
    y0: float
    x1: float
    y1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def area(self) -> float:
        return (self.x1 - self.x0) * (self.y1 - self.y0)

    @property
    def x_centre(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def y_centre(self) -> float:
        return (self.y0 + self.y1) / 2

    def x_gap(self, other: "Box") -> float:
        """The horizontal distance; negative by as much as the two overlap."""
        return max(self.x0, other.x0) - min(self.x1, other.x1)

    def y_gap(self, other: "Box") -> float:
        return max(self.y0, other.y0) - min(self.y1, other.y1)

    def gap(self, other: "Box") -> float:
        return max(self.x_gap(other), self.y_gap(other))

    def holds(self, other: "Box") -> bool:
        """Whether the other's centre lies in this box."""
        return (
            2 * self.x0 <= other.x0 + other.x1 <= 2 * self.x1
            and 2 * self.y0 <= other.y0 + other.y1 <= 2 * self.y1
        )

    def scaled(self, across: float, down: float) -> "Box":
        return Box(self.x0 * across, self.y0 * down, self.x1 * across, self.y1 * down)

    def within(self, width: float, height: float) -> "Box":
        """The box in shares of a page of that size, cut off at the page's edges."""
        return Box(*(min(max(edge, 0.0), 1.0) for edge in self.scaled(1 / width, 1 / height)))

    def grown(self, across: float, down: float) -> "Box":
        return Box(self.x0 - across, self.y0 - down, self.x1 + across, self.y1 + down)
