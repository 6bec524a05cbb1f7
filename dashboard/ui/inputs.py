"""What people type into and choose from: filters, forms and dialogs."""

from collections.abc import Iterable, Mapping
from typing import Any

import dash_mantine_components as dmc
from dash import html
from dash.development.base_component import Component

from docdb.dashboard.ui.controls import button
from docdb.dashboard.ui.icons import icon
from docdb.dashboard.ui.widgets import Content, data, div, present
from docdb.dashboard.web.request import here, parameters

Options = Mapping[str, str] | Iterable[object]  # values with their labels, or values alone

_MOST_OPTIONS = 100  # shown at a time; typing finds the others


def form(to: str, *fields: Content, look: str = "fields") -> Component:
    """Adds its fields to the address or the action `to`, and follows that."""
    return html.Form(present(fields), className=look, **data(to=to))


def one_line_form(to: str, field: Content, verb: str) -> Component:
    return form(to, field, button(verb, look="primary", submits=""), look="inline changes")


def text_input(name: str, value: object = None, **props: Any) -> Component:
    text = "" if value is None else str(value)
    return dmc.TextInput(name=name, value=text, **_named(name, props))


def select(name: str, options: Options, value: object = None, **props: Any) -> Component:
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
        **_named(name, props),
    )


def chooser(
    name: str, options: Options, value: object = None, *, to: str, **props: Any
) -> Component:
    """A list that is a form by itself: choosing from it follows `to` at once."""
    return select(name, options, value, id=_choosing(name, value, to), **props)


def filter_by(name: str, options: Options) -> Component:
    """A list that narrows the page's rows by the parameter `name`."""
    props: dict[str, Any] = {"placeholder": name.title(), "clearable": True, "className": "filter"}
    return chooser(name, options, parameters().get(name), to=_without(name), **props)


def filter_by_day(name: str) -> Component:
    """The same for a date."""
    shown = parameters().get(name)
    return dmc.DatePickerInput(
        id=_choosing(name, shown, _without(name)),
        value=shown,
        valueFormat="D MMM YYYY",
        clearable=True,
        className="day",
        **_named(name, {"placeholder": name.title()}),
    )


def search(hint: str) -> Component:
    """The same for the parameter `words`."""
    props = {"placeholder": hint, "leftSection": icon("search"), **data(key="/")}
    words = text_input("words", parameters().get("words"), **props)
    return form(_without("words"), words, look="search")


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


def removal(thing: str, action: str, loss: str, look: str = "") -> Component:
    """A button that says what would be lost, and asks before it posts to the action."""
    warning = html.P(f"{loss} This cannot be undone.")
    asking = form_dialog(thing, f"Remove this {thing}?", action, "Remove", warning, look="danger")
    return html.Div([button(f"Remove the {thing}", "remove", look=look, opens=thing), asking])


def _choosing(name: str, value: object, to: str) -> dict[str, str]:
    """The id by which `chosen`, in assets/main.mjs, hears of a choice and knows what to do."""
    return {"sets": name, "shown": "" if value is None else str(value), "to": to}


def _without(name: str) -> str:
    return here(offset=None, **{name: None})


def _named(name: str, props: dict[str, Any]) -> dict[str, Any]:
    """A screen reader needs a name where no label is shown."""
    return props if "label" in props else {"aria-label": name.title()} | props
