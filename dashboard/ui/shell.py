"""What surrounds every page: the navigation, the theme and the tasks under way."""

import dash_mantine_components as dmc
from dash import dcc, html
from dash.development.base_component import Component

from docdb.dashboard.ui.controls import button
from docdb.dashboard.ui.icons import icon
from docdb.dashboard.ui.widgets import aria, data, div, muted, present

_SECTIONS = {
    "overview": ("Overview", "/"),
    "documents": ("Documents", "/documents"),
    "review": ("Review", "/review"),
    "templates": ("Templates", "/templates"),
    "values": ("Values", "/values"),
    "rules": ("Rules", "/rules"),
    "findings": ("Findings", "/findings"),
    "history": ("History", "/history"),
    "sql": ("SQL", "/sql"),
}
_TEALS = "#e3f6f4 #c9ece9 #9bdbd6 #69c9c2 #3fb6ae #1ea098 #0b7a75 #096a66 #0f857f #064946"
_GREYS = "#dfe4e8 #b9c1c9 #949ea8 #707b86 #39424c #2b333b #1d242b #161b21 #11151a #0c0f13"
_THEME = {
    "primaryColor": "teal",
    "colors": {"teal": _TEALS.split(), "dark": _GREYS.split()},
    "defaultRadius": "7px",
    "fontFamily": "var(--font)",
    "fontFamilyMonospace": "var(--monospace)",
}
_TASK_MILLISECONDS = 500


def shell() -> Component:
    stores = [dcc.Store(name) for name in ("address", "shown", "changed", "task-news")]
    clock = dcc.Interval("task-clock", _TASK_MILLISECONDS, disabled=True)
    frame = html.Div([_sidebar(), html.Main(id="page")], id="shell")
    return dmc.MantineProvider([frame, clock, *stores], theme=_THEME, defaultColorScheme="auto")


def task_card(
    title: str, step: str, done: int | None, total: int | None, cancel: str | None
) -> Component:
    count = muted(f"{done:,} of {total:,}") if total and total > 1 else None
    bar = html.Progress(value=str(done) if done and total else None, max=total)
    cross = cancel and button("Cancel", "close", look="bare quiet", action=cancel)
    return div("task", div("spread", html.Strong(title), cross), muted(step), count, bar)


def _sidebar() -> Component:
    logo = html.A([html.Img(src="/assets/logo.svg", alt=""), "docdb"], href="/", className="logo")
    theme = dmc.ColorSchemeToggle(
        lightIcon=icon("sun"), darkIcon=icon("moon"), color="gray", **aria(label="Theme")
    )
    foot = div(
        "foot",
        theme,
        html.Span(id="user", className="muted"),
        html.Span("read-only", className="badge read-only-mark"),
    )
    sections = html.Nav([_section(name) for name in _SECTIONS])
    return html.Aside([logo, sections, html.Div(id="tasks"), foot])


def _section(name: str) -> Component:
    title, path = _SECTIONS[name]
    waiting = html.Span(id="waiting", className="count") if name == "review" else None
    children = present([icon(name), html.Span(title, className="name"), waiting])
    return html.A(children, href=path, title=title, **data(section=name), **aria(label=title))
