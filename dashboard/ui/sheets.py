"""A page's picture, and the boxes over it."""

import zlib
from collections.abc import Sequence

from dash import html
from dash.development.base_component import Component

from docdb.dashboard.ui.widgets import Content, badge, data, div, present
from docdb.dashboard.ui.wording import spoken
from docdb.dashboard.web.images import Size
from docdb.dashboard.web.request import Row, link

# Labels that often meet on a page get hues far apart. Any other label's comes from its name.
_HUES = {
    "title": 350, "author": 45, "affiliation": 195, "abstract": 280, "index_term": 95,
    "section_title": 20, "subsection_title": 320, "paragraph": 215, "caption": 40, "figure": 145,
    "table": 175, "formula": 265, "footnote": 75, "references": 295, "biography": 120,
    "running_head": 185, "page_number": 335, "list_item": 235, "code": 110, "toc_entry": 60,
}  # fmt: skip
_STENCIL = (
    "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'"
    " preserveAspectRatio='none'><path d='{}'/></svg>"
)


def page_image(page_id: int, size: Size = "thumbnail", **parameters: object) -> str:
    return link(f"/images/pages/{page_id}", size=size, **parameters)


def template_image(template_id: int, page: int = 1, size: Size = "thumbnail") -> str:
    return link(f"/images/templates/{template_id}", page=page, size=size)


def picture(source: str, look: str = "", alt: str = "") -> Component:
    """Without the key, the last picture would stay under the new name until this one is there."""
    return html.Img(src=source, key=source, alt=alt, className=look, draggable="false")


def thumbnail(source: str) -> Component:
    return picture(source, "thumbnail")


def page_tiles(page_ids: Sequence[int], look: str) -> Component:
    """Thumbnails that lead to the viewer."""
    links = [
        html.A(thumbnail(page_image(each)), href=f"/pages/{each}", className="tile", title="Open")
        for each in page_ids
    ]
    return div(f"tiles {look}", *links)


def sheet(source: str, ratio: float, *over: Content, title: str | None = None) -> Component:
    """A picture of a page that is `ratio` times as wide as high, with boxes `over` it."""
    shape = {"--ratio": f"{ratio:.4f}"}
    return div("sheet", picture(source, alt="The page"), *over, style=shape, **data(name=title))


def page_sheet(page: Row, *over: Content, title: str | None = None) -> Component:
    """A stored page for the stage. The browser fetches its finer picture once it is zoomed."""
    page_id = page["page_id"]
    rough, fine = layer("rough", page_image(page_id)), layer("fine", page_image(page_id, "zoomed"))
    return sheet(page_image(page_id, "reading"), ratio_of(page), rough, fine, *over, title=title)


def layer(look: str, source: str) -> Component:
    """A picture that covers a sheet."""
    return div(f"layer {look}", style={"--picture": f'url("{source}")'})


def shading(boxes: Sequence[Sequence[float]], look: str) -> Component:
    """Hundreds of boxes in one layer, which is much quicker than a frame for each."""
    path = "".join(f"M{x0:.3f} {y0:.3f}H{x1:.3f}V{y1:.3f}H{x0:.3f}z" for x0, y0, x1, y1 in boxes)
    return stencil(path, look)


def stencil(path: str, look: str) -> Component:
    """A layer in the shape of an SVG path from 0 to 1. Its look gives its colour."""
    return layer(f"stencil {look}", _STENCIL.format(path))


def ahead(page_id: int | None) -> Component | None:
    """Has the page that is likely to come next drawn already."""
    return picture(page_image(page_id, "reading"), "ahead") if page_id else None


def ratio_of(page: Row) -> float:
    return page["width"] / page["height"]


def box_of(row: Row) -> tuple[float, ...]:
    return tuple(round(row[edge], 4) for edge in ("x0", "y0", "x1", "y1"))


def frame(
    box: Sequence[float],
    look: str = "",
    name: str = "",
    href: str | None = None,
    label: str | None = None,
) -> Component:
    """A box from 0 to 1, in the colour of its `label` or else of its look."""
    props = {"className": f"frame {look}", "style": placed(box) | tint(label), **data(name=name)}
    if href is None:
        return html.Div(**props)
    return html.A(href=href, tabIndex="-1", draggable="false", **props)


def placed(box: Sequence[float]) -> dict[str, str]:
    """The style that puts an element on a box."""
    x0, y0, x1, y1 = box
    return {"inset": " ".join(f"{share:.2%}" for share in (y0, 1 - x1, 1 - y1, x0))}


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


def tile(href: str, image: Content, title: str, *lines: Content) -> Component:
    """A link that shows a picture over a few lines."""
    caption = [html.Strong(title, title=title), *present(lines)]
    return html.A([image, *caption], href=href, className="tile")


def crop(value: Row) -> Component | None:
    """The pixels that a field's value was read from."""
    if value["x0"] is None:
        return None
    source = page_image(value["page_id"], "reading", box=box_of(value))
    return picture(source, "crop", "What the page shows there")
