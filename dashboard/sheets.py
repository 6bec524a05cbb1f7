"""A page's picture, and the boxes over it."""

import zlib
from collections.abc import Sequence
from typing import Any

from dash import html
from dash.development.base_component import Component

from docdb.dashboard.controls import button
from docdb.dashboard.images import Size
from docdb.dashboard.visit import Row, link
from docdb.dashboard.widgets import Content, badge, data, div, present
from docdb.dashboard.wording import spoken

# Labels that often meet on a page get hues far apart. Any other label's comes from its name.
_HUES = {
    "title": 350, "author": 45, "affiliation": 195, "abstract": 280, "index_term": 95,
    "section_title": 20, "subsection_title": 320, "paragraph": 215, "caption": 40, "figure": 145,
    "table": 175, "formula": 265, "footnote": 75, "references": 295, "biography": 120,
    "running_head": 185, "page_number": 335,
}  # fmt: skip


def page_image(page_id: int, size: Size, **parameters: object) -> str:
    return link(f"/images/pages/{page_id}", size=size, **parameters)


def thumbnail(page_id: int) -> Component:
    return html.Img(src=page_image(page_id, "thumbnail"), alt="", className="thumbnail")


def sheet(
    page: Row,
    *over: Content,
    size: Size = "reading",
    source: str | None = None,
    title: str | None = None,
) -> Component:
    """The page, or the picture `source` in its shape, with boxes `over` it."""
    address = source or page_image(page["page_id"], size)
    picture = html.Img(src=address, alt=f"Page {page['page_number']}", draggable="false")
    shape = {"--ratio": f"{page['width'] / page['height']:.4f}"}
    return div("sheet", picture, *over, style=shape, **data(name=title))


def box_of(row: Row) -> tuple[float, ...]:
    return tuple(round(row[edge], 4) for edge in ("x0", "y0", "x1", "y1"))


def frame(
    box: Sequence[float],
    classes: str,
    name: str = "",
    href: str | None = None,
    label: str | None = None,
) -> Component:
    """A box from 0 to 1, in the colour of its `label` or else of its classes."""
    x0, y0, x1, y1 = box
    edges = {"left": x0, "top": y0, "width": x1 - x0, "height": y1 - y0}
    props: dict[str, Any] = {
        "className": f"frame {classes}",
        "style": {edge: f"{share:.2%}" for edge, share in edges.items()} | tint(label),
        "data-name": name,
    }
    return (
        html.A(href=href, tabIndex="-1", draggable="false", **props) if href else html.Div(**props)
    )


def tint(label: str | None) -> dict[str, str]:
    """The style that gives a label's colour."""
    if label is None:
        return {}
    if label == "undefined":
        return {"--hue": "215", "--saturation": "10%"}
    return {"--hue": str(_HUES.get(label, zlib.crc32(label.encode()) % 360))}


def label_tag(label: str) -> Component:
    return html.Span(spoken(label), className="tag", style=tint(label))


def answer_badge(page: Row) -> Component:
    """What a page was found to be."""
    if page["template"]:
        return badge(page["template"], "good")
    if page["source"] == "person":
        return badge("not a form")
    return badge(page["status"] or "unknown", "doubt" if page["status"] == "ambiguous" else "plain")


def tile(href: str, picture: Content, title: str, *lines: Content, classes: str = "") -> Component:
    """A link that shows a picture over a few lines."""
    caption = [html.Strong(title, title=title), *present(lines)]
    return html.A([picture, *caption], href=href, className=f"tile {classes}")


def stage(*sheets: Content) -> Component:
    """Shows sheets side by side, as large as they fit, to be zoomed and dragged."""
    zooms = (
        button("Zoom out", "subtract", key="-", look="bare quiet", zoom="out"),
        button("Fit", "fit", key="0", look="bare quiet", zoom="fit"),
        button("Zoom in", "add", key="+", look="bare quiet", zoom="in"),
    )
    return div("stage-room", div(f"stage of-{len(sheets)}", *sheets), div("zooms", *zooms))


def sharper(page_id: int) -> Component:
    """Covers a sheet with more pixels, which the browser fetches only once it is zoomed."""
    return div("sharper", style={"backgroundImage": f"url({page_image(page_id, 'zoomed')})"})


def crop(value: Row) -> Component | None:
    """The pixels that a field's value was read from."""
    if value["x0"] is None:
        return None
    source = page_image(value["page_id"], "reading", box=box_of(value))
    return html.Img(src=source, alt="What the page shows there", className="crop")
