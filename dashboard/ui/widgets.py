"""The parts that pages are made of. Texts go in as children, which React never reads as HTML."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from dash import html
from dash.development.base_component import Component

from docdb.dashboard.ui.icons import icon
from docdb.dashboard.ui.wording import percent

Content = Any  # what Dash takes as children: a component, a text, None, or a list of these
Tone = Literal["plain", "good", "doubt", "bad"]


@dataclass(frozen=True)
class Screen:
    """What a page shows."""

    title: str
    content: Content
    moved_to: str | None = None  # the address to show instead


def div(look: str, *children: Content, **attributes: Any) -> Component:
    """Children that are None or False are left out."""
    return html.Div(present(children), className=look, **attributes)


def present(children: Iterable[Content]) -> list[Content]:
    return [child for child in children if child is not None and child is not False]


def classes(*always: str, **holds: object) -> str:
    """An element's classes: some always, and others where their condition holds."""
    return " ".join([*always, *(name for name, condition in holds.items() if condition)])


def data(**values: object) -> dict[str, Any]:
    """The data-* attributes by which the scripts in assets/ know an element."""
    return {f"data-{name}": value for name, value in values.items() if value is not None}


def aria(**values: str) -> dict[str, Any]:
    """The aria-* attributes, for screen readers."""
    return {f"aria-{name}": value for name, value in values.items()}


def header(title: str, *controls: Content, note: Content = None, back: Content = None) -> Component:
    heading = div(
        "heading", html.H1(title, title=title), None if note in (None, "") else muted(note)
    )
    return html.Header(present([back, heading, div("controls", *controls)]))


def card(title: str, *content: Content, aside: Content = None, look: str = "") -> Component:
    top = div("card-top", html.H2(title), aside)
    return html.Section([top, *present(content)], className=f"card {look}")


def empty(symbol: str, title: str, advice: str, *controls: Content) -> Component:
    return div("empty", icon(symbol), html.H2(title), html.P(advice), div("controls", *controls))


def notice(text: Content, tone: Tone = "doubt") -> Component:
    return div(f"notice {tone}", icon("alert"), html.Span(text), role="alert")


def muted(text: Content) -> Component:
    return html.Span(text, className="muted")


def clipped(name: str, kept: int = 8) -> Component:
    """Where room is short it loses its middle, since names often differ in their last letters."""
    return html.Span([html.Span(name[:-kept]), name[-kept:]], title=name, className="clipped")


def badge(text: str, tone: Tone = "plain") -> Component:
    return html.Span(text, className=f"badge {tone}", title=text)


def with_count(text: str, count: int | None) -> list[Content]:
    return present([text, None if count is None else html.Span(f"{count:,}", className="count")])


def meter(share: float) -> Component:
    """A share as a number over a thin bar."""
    return html.Span(percent(share), className="meter", style={"--share": f"{share:.3f}"})


def marked(snippet: str) -> list[Content]:
    """A search's snippet, with its «hits» highlighted."""
    parts = re.split("«(.*?)»", snippet)
    return [html.Mark(part) if number % 2 else part for number, part in enumerate(parts)]


def facts(values: Mapping[str, Content]) -> Component:
    """Names and their values. Those that are None are left out."""
    pairs = [(html.Dt(name), html.Dd(value)) for name, value in values.items() if value is not None]
    return html.Dl([each for pair in pairs for each in pair], className="facts")


def table(headings: Sequence[Content], rows: Iterable[Sequence[Content]], look: str) -> Component:
    head = html.Thead(html.Tr([html.Th(heading) for heading in headings]))
    body = html.Tbody([html.Tr([html.Td(cell) for cell in row]) for row in rows])
    return div("table", html.Table([head, body], className=look))
