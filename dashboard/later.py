"""Parts of a page that can take a moment, and are fetched once the rest is shown."""

from collections.abc import Callable
from typing import ClassVar

from dash.development.base_component import Component

from docdb.dashboard.visit import here
from docdb.dashboard.widgets import Content, div


class Later:
    """Decorates `function(db, **parameters) -> Content`. The parameters are the page's."""

    functions: ClassVar[dict[str, Callable[..., Content]]] = {}

    def __init__(self, function: Callable[..., Content]) -> None:
        self._name = f"{function.__module__}.{function.__name__}"
        self.functions[self._name] = function

    def placeholder(self, **parameters: object) -> Component:
        identity = {"later": self._name, "address": here(**parameters)}
        return div("later", div("skeleton", role="progressbar"), id=identity)
