"""Actions: the functions that buttons and forms post to, and the only ones that change anything."""

import secrets
from collections.abc import Callable
from dataclasses import asdict, dataclass

import flask

from docdb.dashboard.web.parameters import call
from docdb.dashboard.web.problems import explain
from docdb.dashboard.web.request import database, link, user

routes = flask.Blueprint("actions", __name__)


@dataclass(frozen=True)
class Outcome:
    """What the browser is to do after an action, besides showing the page afresh."""

    message: str = ""
    go: str | None = None  # the address to show
    is_problem: bool = False
    stays: bool = False  # the message is too long to read in passing
    task: int | None = None  # the work goes on, and this task will have the real outcome


class Action:
    """Decorates `function(db, **parameters) -> Outcome`.

    The answer names the `changes` that it made, so that the browser can offer to undo them. It
    also says whether documents are being read again, after which the page is drawn once more.
    """

    def __init__(self, function: Callable[..., Outcome]) -> None:
        self._function = function
        self._path = f"/actions/{function.__name__}"
        routes.add_url_rule(self._path, function.__name__, self._answer, methods=["POST"])

    def at(self, **parameters: object) -> str:
        """The address to post to. A form's fields are added to these parameters, or replace one."""
        return link(self._path, **parameters)

    def _answer(self) -> flask.Response:
        texts = flask.request.args.to_dict() | flask.request.form.to_dict()
        db, name = database(), secrets.token_hex(8)
        try:
            db.act_as(user().name, name)
            outcome = call(self._function, texts, db)
            news = {
                "changes": name if db.changes_of(name) else None,
                "is_updating": db.documents_to_update() > 0,
            }
        except Exception as error:
            outcome, news = Outcome(explain(error), is_problem=True), {}
        return flask.jsonify(asdict(outcome) | news)
