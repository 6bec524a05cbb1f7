"""Everything that changes anything: functions that the pages' buttons and forms post to."""

from collections.abc import Callable
from dataclasses import asdict, dataclass

import flask

from docdb.dashboard.web.parameters import call
from docdb.dashboard.web.problems import explain
from docdb.dashboard.web.request import database, link

routes = flask.Blueprint("actions", __name__)


@dataclass(frozen=True)
class Outcome:
    """What the browser is to do after an action, besides showing the page afresh."""

    message: str = ""
    go: str | None = None  # the address to show
    undo: str | None = None  # the action that takes this one back
    is_problem: bool = False
    task: int | None = None  # the work goes on, and this task will have the real outcome


class Action:
    """Decorates `function(db, **parameters) -> Outcome`."""

    def __init__(self, function: Callable[..., Outcome]) -> None:
        self._function = function
        self._path = f"/actions/{function.__name__}"
        routes.add_url_rule(self._path, function.__name__, self._answer, methods=["POST"])

    def at(self, **parameters: object) -> str:
        """The address to post to. A form adds its fields to these parameters."""
        return link(self._path, **parameters)

    def _answer(self) -> flask.Response:
        texts = flask.request.values.to_dict()
        try:
            outcome = call(self._function, texts, database())
        except Exception as error:
            outcome = Outcome(explain(error), is_problem=True)
        return flask.jsonify(asdict(outcome))
