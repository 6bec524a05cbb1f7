"""The frame in which one page is looked at closely, with a panel beside it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from dash import html
from dash.development.base_component import Component

from docdb.dashboard.ui.controls import button
from docdb.dashboard.ui.sheets import thumbnail
from docdb.dashboard.ui.widgets import Content, aria, classes, div, present
from docdb.dashboard.web.request import here


@dataclass(frozen=True)
class Bench:
    """What one tab puts on the stage, and in the panel."""

    sheets: Sequence[Content]
    panel: Sequence[Content]


def viewer(strip: Content, tabs: Content, bench: Bench) -> Component:
    panel = div("panel", tabs, div("panel-body scrolls", *bench.panel))
    return div("workbench viewer", strip, stage(*bench.sheets), panel)


def stage(*sheets: Content) -> Component:
    """Shows sheets side by side, as large as they fit, to be zoomed and dragged."""
    zooms = (
        button("Zoom out", "subtract", key="-", look="bare quiet", zoom="out"),
        button("Fit", "fit", key="0", look="bare quiet", zoom="fit"),
        button("Zoom in", "add", key="+", look="bare quiet", zoom="in"),
    )
    return div("stage-room", div(f"stage of-{len(sheets)}", *sheets), div("zooms", *zooms))


def strip(
    sources: Mapping[int, str],
    chosen: int,
    above: Callable[[int], Content] = lambda _: None,
    /,
    **reset: None,
) -> Component:
    """Thumbnails by their page numbers, each under what is `above` it. They set `page`."""
    items = []
    for number, source in sources.items():
        look, address = classes(chosen=number == chosen), here(page=number, **reset)
        items += [above(number), html.A([thumbnail(source), number], href=address, className=look)]
    return html.Nav(present(items), className="strip scrolls", **aria(label="Pages"))
