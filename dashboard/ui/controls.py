"""What people click. A control leads to an address, posts to an action, or opens a dialog."""

from collections.abc import Mapping, Sequence
from typing import Any

from dash import html
from dash.development.base_component import Component

from docdb.api.browsing.listing import Listing
from docdb.dashboard.ui.icons import icon
from docdb.dashboard.ui.widgets import Content, classes, data, div, muted, present
from docdb.dashboard.web.request import here, link, parameters

_KEY_NAMES = {"ArrowLeft": "←", "ArrowRight": "→", "Enter": "↵", "Escape": "Esc"}


def button(
    text: str,
    symbol: str | None = None,
    *,
    key: str | None = None,
    look: str = "",
    href: str | None = None,
    **does: str | None,
) -> Component:
    """`does` is for the scripts: action, upload, opens, closes, submits, returns, sibling or zoom.

    With nothing to do it is disabled. The looks are primary, danger, quiet and bare (no text).
    """
    key_name = key and _KEY_NAMES.get(key, key.title())
    children = [icon(symbol)] if symbol else []
    if "bare" not in look:
        children += present([text, key_name and html.Kbd(key_name)])
    shared: dict[str, Any] = {
        "className": f"button {look}",
        "title": f"{text} ({key_name})" if key else text,
        "aria-label": text,
        **data(key=key, **does),
    }
    if href:
        return html.A(children, href=href, **shared)
    kind = "submit" if "submits" in does else "button"
    return html.Button(children, type=kind, disabled=not data(**does), **shared)


def shortcut(key: str, href: str | None) -> Component:
    """A key that leads to an address, with nothing to see."""
    return html.A(href=href, className="shortcut", tabIndex="-1", **data(key=href and key))


def steps(name: str, values: Sequence[object], chosen: object) -> list[Component]:
    """The keys that take the parameter `name` up and down through its values."""
    place = values.index(chosen) if chosen in values else -1
    return [
        shortcut("ArrowUp", here(**{name: values[max(place - 1, 0)]})),
        shortcut("ArrowDown", here(**{name: values[min(place + 1, len(values) - 1)]})),
    ]


def unfiltered(path: str, *kept: str) -> Component:
    """To the list at `path`, with none of its parameters but those `kept`."""
    address = link(path, **{name: parameters().get(name) for name in kept})
    return button("Clear the filters", "close", href=address, look="bare")


def back_to(path: str) -> Component:
    """To the list at `path`, as it was left."""
    return button("Back to the list", "back", key="Escape", look="bare quiet", returns=path)


def tabs(name: str, labels: Mapping[str, Content], chosen: str, **reset: None) -> Component:
    """Links that set the parameter `name`."""
    links = [
        html.A(
            label, href=here(**reset, **{name: value}), className=classes(chosen=value == chosen)
        )
        for value, label in labels.items()
    ]
    return html.Nav(links, className="tabs")


def sorter(title: str, order: str, up: str, down: str, *, down_first: bool = False) -> Component:
    """A column's heading, which sorts in one direction and then the other."""
    first, second = (down, up) if down_first else (up, down)
    address = here(order=second if order == first else first, offset=None)
    return html.A(title, href=address, className=classes(up=order == up, down=order == down))


def pager(listing: Listing, size: int) -> Component | None:
    """Where a screenful stands in its list, and the way to its neighbours."""
    start, end, total = listing.offset, listing.offset + len(listing.rows), listing.total
    before = here(offset=max(start - size, 0) or None) if start else None
    after = here(offset=end) if listing.rows and (total is None or end < total) else None
    if not before and not after:
        return None
    place = f"{start + 1:,}\N{EN DASH}{end:,} of {'many' if total is None else f'{total:,}'}"
    return div("pager", muted(place if listing.rows else "Past the end"), *arrows(before, after))


def arrows(before: str | None, after: str | None, look: str = "") -> tuple[Component, Component]:
    """The buttons for the left and right keys."""
    return (
        button("Previous", "previous", key="ArrowLeft", look=f"bare {look}", href=before),
        button("Next", "next", key="ArrowRight", look=f"bare {look}", href=after),
    )


def queue_pager(place: int, total: int, before: str | None, after: str | None) -> list[Component]:
    """Goes through a queue one at a time, with either pair of arrow keys."""
    keys = shortcut("ArrowUp", before), shortcut("ArrowDown", after)
    return [muted(f"{place + 1:,} of {total:,}"), *arrows(before, after, "quiet"), *keys]
