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


def form(to: str, *fields: Content, look: str = "fields", also: str | None = None) -> Component:
    """Adds its fields to the address or the action `to`, and follows that.

    `also` is the look of another form, whose fields are sent along as they stand.
    """
    return html.Form(present(fields), className=look, **data(to=to, also=also))


def one_line_form(to: str, field: Content, verb: str, also: str | None = None) -> Component:
    return form(
        to, field, button(verb, look="primary", submits=""), look="inline changes", also=also
    )


def text_input(name: str, value: object = None, *, of: object = "", **props: Any) -> Component:
    """What is typed outlasts a redrawing. `of` tells apart a page's fields of one name."""
    return dmc.TextInput(**_typed(name, value, of, props))


def text_area(name: str, value: object = None, *, of: object = "", **props: Any) -> Component:
    """The same for several lines."""
    return dmc.Textarea(autosize=True, **_typed(name, value, of, props))


def choice(name: str, options: Options, value: object = None, *, label: str) -> Component:
    """A form's list, in the browser's own style."""
    entries = [
        html.Option(text, value=each, selected=each == str(value))
        for each, text in _labels(options).items()
    ]
    draft = f"{name}={value}"
    field = html.Select(entries, name=name, key=draft, **data(draft=draft))
    return html.Label([label, field], className="choice")


def chooser(
    name: str, options: Options, value: object = None, *, to: str, **props: Any
) -> Component:
    """A list that is a form by itself, and is searched by typing. Choosing follows `to` at once."""
    labels = _labels(options)
    if value is not None:
        labels.setdefault(str(value), str(value))
    return dmc.Select(
        id=_choosing(name, value, to),
        data=[{"value": each, "label": label} for each, label in labels.items()],
        value=None if value is None else str(value),
        searchable=True,
        filter={"function": "bestFirst"},  # in assets/main.mjs
        clearSearchOnFocus=True,
        selectFirstOptionOnChange=True,
        allowDeselect=False,
        limit=_MOST_OPTIONS,
        nothingFoundMessage="Nothing of that name",
        # In a portal, the list would lie under an open dialog.
        comboboxProps={"withinPortal": False, "keepMounted": False, "floatingStrategy": "fixed"},
        **_named(name, props),
    )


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


def upload_dialog(name: str, title: str, action: str, verb: str, *fields: Content) -> Component:
    """A dialog whose button asks for files, and posts them with the fields."""
    choosing = button(verb, "upload", look="primary", upload=action, submits="")
    ending = div("controls end", button("Cancel", closes=""), choosing)
    return dialog(name, title, form("", *fields, ending))


def removal(
    thing: str, action: str, loss: str, look: str = "", is_for_good: bool = False
) -> Component:
    """A button that says what would be lost, and asks before it posts to the action."""
    warning = html.P(f"{loss} {'Nothing' if is_for_good else 'History'} can undo this.")
    asking = form_dialog(action, f"Remove this {thing}?", action, "Remove", warning, look="danger")
    return html.Div([button(f"Remove the {thing}", "remove", look=look, opens=action), asking])


def _typed(name: str, value: object, of: object, props: dict[str, Any]) -> dict[str, Any]:
    """assets/drafts.mjs keeps what was typed under `data-draft`: until the value shown changes."""
    text = "" if value is None else str(value)
    marks = data(draft=f"{of}/{name}={text}", shown=text)
    return {"name": name, "value": text, **marks, **_named(name, props)}


def _labels(options: Options) -> dict[str, str]:
    return dict(options) if isinstance(options, Mapping) else {str(o): str(o) for o in options}


def _choosing(name: str, value: object, to: str) -> dict[str, str]:
    """The id by which `chosen`, in assets/main.mjs, hears of a choice and knows what to do."""
    return {"sets": name, "shown": "" if value is None else str(value), "to": to}


def _without(name: str) -> str:
    return here(offset=None, **{name: None})


def _named(name: str, props: dict[str, Any]) -> dict[str, Any]:
    """A screen reader needs a name where no label is shown."""
    return props if "label" in props else {"aria-label": name.title()} | props
