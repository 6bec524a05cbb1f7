"""Content that can take a moment, and is fetched once the rest of its page is shown."""

from collections.abc import Callable
from typing import ClassVar

from dash.development.base_component import Component

from docdb.dashboard.ui.widgets import Content, div
from docdb.dashboard.web.request import here


class Deferred:
    """Decorates `function(db, **parameters) -> Content`. The parameters are the page's."""

    functions: ClassVar[dict[str, Callable[..., Content]]] = {}

    def __init__(self, function: Callable[..., Content]) -> None:
        self._name = f"{function.__module__}.{function.__name__}"
        self.functions[self._name] = function

    def placeholder(self, **parameters: object) -> Component:
        identity = {"deferred": self._name, "address": here(**parameters)}
        return div("deferred", div("skeleton", role="progressbar"), id=identity)
