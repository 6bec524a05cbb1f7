"""What people operate. A control leads to an address, posts to an action, or opens a dialog."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import dash_mantine_components as dmc
from dash import html
from dash.development.base_component import Component

from docdb.api.listing import Listing
from docdb.dashboard.icons import icon
from docdb.dashboard.visit import here, parameters
from docdb.dashboard.widgets import Content, data, div, muted, present

Options = Mapping[str, str] | Iterable[object]  # values, or values with their labels

_KEY_NAMES = {"ArrowLeft": "←", "ArrowRight": "→", "Enter": "↵", "Escape": "Esc"}
_MOST_OPTIONS = 100  # shown at a time; typing finds the others


def button(
    text: str,
    symbol: str | None = None,
    *,
    key: str | None = None,
    look: str = "",
    href: str | None = None,
    download: str | None = None,
    **does: str | None,
) -> Component:
    """`does` is what assets/ knows: action, upload, opens, closes, submits, returns or zoom.

    With nothing to do it is disabled. The looks are primary, danger, quiet and bare (its icon alone).
    """
    key_name = key and _KEY_NAMES.get(key, key.upper())
    children = [icon(symbol)] if symbol else []
    if "bare" not in look:
        children += present([text, key_name and html.Kbd(key_name)])
    shared: dict[str, Any] = {
        "className": f"button {look}",
        "title": f"{text} ({key_name})" if key else text,
        "aria-label": text,
        **data(key=key, **does),
    }
    if download:
        return html.A(children, href=download, download="", **shared)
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


def back_to(path: str) -> Component:
    """To the list at `path`, as it was left."""
    return button("Back to the list", "back", key="Escape", look="bare quiet", returns=path)


def tabs(name: str, labels: Mapping[str, Content], chosen: str, **reset: None) -> Component:
    """Links that set the parameter `name`."""
    links = [
        html.A(label, href=here(**reset, **{name: value}), className=_chosen(value == chosen))
        for value, label in labels.items()
    ]
    return html.Nav(links, className="tabs")


def sorter(title: str, order: str, first: str, second: str) -> Component:
    """A column's heading, which sorts in one direction and then the other."""
    look = {first: "sorted", second: "sorted back"}.get(order, "")
    return html.A(
        title, href=here(order=second if order == first else first, offset=None), className=look
    )


def pager(listing: Listing, size: int, name: str = "offset", keys: bool = True) -> Component | None:
    """Where a screenful stands in its list, and the way to its neighbours."""
    start, end, total = listing.offset, listing.offset + len(listing.rows), listing.total
    before = here(**{name: max(start - size, 0) or None}) if start else None
    after = here(**{name: end}) if listing.rows and (total is None or end < total) else None
    if not before and not after:
        return None
    place = f"{start + 1:,}\N{EN DASH}{end:,} of {'many' if total is None else f'{total:,}'}"
    return div(
        "pager",
        muted(place if listing.rows else "Past the end"),
        button("Previous", "previous", href=before, key="ArrowLeft" if keys else None, look="bare"),
        button("Next", "next", href=after, key="ArrowRight" if keys else None, look="bare"),
    )


def chooser(
    name: str, options: Options, value: object = None, *, to: str, **props: Any
) -> Component:
    """A list. Choosing from it adds `name` to the address or the action `to`, and follows that."""
    shown = "" if value is None else str(value)
    identity = {"sets": name, "shown": shown, "to": to}
    return select(name, options, value, id=identity, **props)


def filter_by(name: str, title: str, options: Options) -> Component:
    """A list that narrows the page's rows by the parameter `name`."""
    to = here(offset=None, **{name: None})
    props: dict[str, Any] = {"placeholder": title, "clearable": True, "aria-label": title}
    return chooser(name, options, parameters().get(name), to=to, className="filter", **props)


def filter_by_day(name: str, title: str) -> Component:
    """The same for a date."""
    shown = parameters().get(name)
    return dmc.DatePickerInput(
        id={"sets": name, "shown": shown or "", "to": here(offset=None, **{name: None})},
        value=shown,
        valueFormat="D MMM YYYY",
        placeholder=title,
        clearable=True,
        className="filter day",
        **{"aria-label": title},
    )


def select(name: str, options: Options, value: object = None, **props: Any) -> Component:
    """A form's list."""
    labels = dict(options) if isinstance(options, Mapping) else {str(o): str(o) for o in options}
    if value is not None:
        labels.setdefault(str(value), str(value))
    return dmc.Select(
        name=name,
        data=[{"value": each, "label": label} for each, label in labels.items()],
        value=None if value is None else str(value),
        searchable=True,
        clearSearchOnFocus=True,
        selectFirstOptionOnChange=True,
        allowDeselect=False,
        limit=_MOST_OPTIONS,
        nothingFoundMessage="Nothing of that name",
        # In a portal, the list would lie under an open dialog.
        comboboxProps={"withinPortal": False, "keepMounted": False, "floatingStrategy": "fixed"},
        **props,
    )


def text_input(name: str, value: object = None, **props: Any) -> Component:
    """A form's line of text."""
    return dmc.TextInput(name=name, value="" if value is None else str(value), **props)


def search(title: str) -> Component:
    """Sets the parameter `words`."""
    props: dict[str, Any] = {"aria-label": title, "leftSection": icon("search"), **data(key="/")}
    words = text_input("words", parameters().get("words"), placeholder=title, **props)
    return form(here(words=None, offset=None), words, classes="search")


def form(to: str, *fields: Content, classes: str = "fields") -> Component:
    """Adds its fields to the address or the action `to`, and follows that."""
    return html.Form(present(fields), className=classes, **data(to=to))


def dialog(name: str, title: str, *content: Content) -> Component:
    """Hidden until a button `opens` its name."""
    top = div("card-top", html.H2(title), button("Close", "close", look="bare quiet", closes=""))
    return html.Dialog([top, *present(content)], **data(name=name))


def form_dialog(
    name: str, title: str, action: str, verb: str, *fields: Content, look: str = "primary"
) -> Component:
    """A dialog whose button, named `verb`, posts the fields to an action."""
    ending = div("controls end", button("Cancel", closes=""), button(verb, look=look, submits=""))
    return dialog(name, title, form(action, *fields, ending))


def _chosen(is_chosen: bool) -> str:
    return "chosen" if is_chosen else ""
