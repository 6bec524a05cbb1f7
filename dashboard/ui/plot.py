"""Rules by support and confidence. A box drawn on the plot narrows the table."""

from dataclasses import dataclass

from dash import html

from docdb.api.browsing.rules import CELLS
from docdb.box import Box
from docdb.dashboard.ui.sheets import frame, stencil
from docdb.dashboard.ui.widgets import Content, card, data, div, muted
from docdb.dashboard.web.request import Row, here

_RADII = 0.011, 0.03  # of the dot of one rule and of the fullest cell, in parts of the plot
_MARGIN = 0.06  # of an axis, so that no dot is cut
_TICK = CELLS // 5  # cells between the lines of the grid


@dataclass(frozen=True)
class Axis:
    """From a line of the grid up to 100%."""

    first: int  # in cells

    @classmethod
    def around(cls, cells: list[int]) -> "Axis":
        return cls(min([CELLS - 2 * _TICK, *cells]) // _TICK * _TICK)

    @property
    def ends(self) -> tuple[float, float]:
        low = self.first / CELLS
        return low - _MARGIN * (1 - low), 1 + _MARGIN * (1 - low)

    def place(self, share: float) -> float:
        """From 0 to 1 along the axis."""
        low, high = self.ends
        return min(max((share - low) / (high - low), 0), 1)

    def ticks(self, name: str) -> list[Content]:
        shares = [cell / CELLS for cell in range(self.first, CELLS + 1, _TICK)]
        return [
            div(
                f"tick-{name}",
                html.Span(f"{share:.0%}"),
                style={"--at": f"{self.place(share):.1%}"},
            )
            for share in shares
        ]


def plot(cells: list[Row], box: Box | None) -> Content:
    """A dot stands for all the rules of its cell."""
    x, y = (Axis.around([cell[name] for cell in cells]) for name in "xy")
    (left, right), (bottom, top) = x.ends, y.ends
    unboxed = here(box=None, offset=None)
    area = div(
        "plot",
        *x.ticks("x"),
        *y.ticks("y"),
        *(stencil(_dots(cells, x, y, kind), f"dots {kind}") for kind in ("outside", "inside")),
        box and frame((x.place(box[0]), 1 - y.place(box[3]), x.place(box[2]), 1 - y.place(box[1]))),
        div("surface", **data(draws=unboxed, spans=f"{left},{top},{right},{bottom}", clicks="")),
    )
    aside = html.A("Select all", href=unboxed) if box else muted("drag to select")
    return card("Support and confidence", area, aside=aside)


def _dots(cells: list[Row], x: Axis, y: Axis, kind: str) -> str:
    """The path of those inside the box, or outside it."""
    (least, most), fullest = _RADII, max([1, *(cell["rules"] for cell in cells)])
    path = []
    for cell in cells:
        if cell["is_chosen"] == (kind == "inside"):
            r = least + (most - least) * ((cell["rules"] - 1) / fullest) ** 0.5
            start = f"M{x.place(cell['x'] / CELLS):.3f} {1 - y.place(cell['y'] / CELLS) - r:.3f}"
            path.append(f"{start}a{r:.3f} {r:.3f} 0 1 0 .001 0z")
    return "".join(path)
