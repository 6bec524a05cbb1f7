"""Puts the Dash app together. Its callbacks only read; changes go through `actions`."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import flask
from dash import ALL, MATCH, ClientsideFunction, Dash, Input, Output, html
from werkzeug import Response

from docdb.api.team.users import SHARED_LINK
from docdb.dashboard.commands.changes import cancel_task
from docdb.dashboard.routes import deferred_content, screen_at
from docdb.dashboard.ui.shell import shell, task_card
from docdb.dashboard.ui.widgets import Content, data
from docdb.dashboard.ui.wording import counted
from docdb.dashboard.web import actions, downloads, images
from docdb.dashboard.web.problems import explain, refusal
from docdb.dashboard.web.rendering import Cache, Renderer
from docdb.dashboard.web.request import Databases, Row, database, here, use_browsers_time_zone, user
from docdb.dashboard.web.tasks import Task
from docdb.errors import DocdbError, UsageError

# The browser itself refuses any request to another host, and any script that is not ours.
_POLICY = (
    "default-src 'self'; script-src 'self' {hashes}; style-src 'self' 'unsafe-inline';"
    " img-src 'self' data:; font-src 'self' data:; object-src 'none'; base-uri 'none';"
    " form-action 'self'; frame-ancestors 'none'"
)


def make_app(databases: Databases, renderer: Renderer) -> Dash:
    server = flask.Flask(__name__, static_folder=None)
    server.extensions.update(databases=databases, renderer=renderer, pictures=Cache())
    for module in (actions, downloads, images):
        server.register_blueprint(module.routes)
    server.before_request(use_browsers_time_zone)
    server.register_error_handler(DocdbError, _refuse)
    app = Dash(
        __name__,
        server=False,
        assets_folder=str(Path(__file__).with_name("assets")),
        assets_ignore=r"(?<!^main)\.mjs$",  # main.mjs imports the others
        index_string=Path(__file__).with_name("index.html").read_text(encoding="utf-8"),
        update_title=None,
        suppress_callback_exceptions=True,  # pages come and go
        add_log_handler=False,
        use_async=False,  # or each callback gets a new thread, and so a new connection
    )
    app.layout = shell()
    app.renderer = 'addEventListener("DOMContentLoaded", () => new DashRenderer());'  # after main
    app.init_app(server)
    _connect_server(app)
    _connect_browser(app)
    _add_headers(server, _POLICY.format(hashes=" ".join(app.csp_hashes())))
    return app


def _connect_server(app: Dash) -> None:
    @app.callback(
        Output("page", "children"),
        Output("shell", "className"),
        Output("shown", "data"),
        Input("address", "data"),
    )
    def show_page(asked: dict[str, Any]) -> tuple[Content, str, dict[str, Any]]:
        screen = screen_at(asked["address"])
        right = "" if user().right == "edit" and not asked.get("isReadOnly") else "read-only"
        # The key keeps React from handing one page's scrolling, zoom and dialogs to another.
        content = html.Div(
            screen.content, key=flask.g.path, className="page", **data(path=flask.g.path)
        )
        news = {"title": screen.title, "movedTo": screen.moved_to, "fullAddress": here()}
        return content, right, asked | news

    placeholder = {"deferred": MATCH, "address": MATCH}

    @app.callback(Output(placeholder, "children"), Input(placeholder, "id"))
    def show_deferred(identity: dict[str, str]) -> Content:
        return deferred_content(identity["deferred"], identity["address"])

    @app.callback(Output("user", "children"), Input("shell", "id"))
    def show_user(_: object) -> str | None:
        return None if user().name == SHARED_LINK else user().name

    @app.callback(
        Output("waiting", "children"), Input("changed", "data"), prevent_initial_call=True
    )
    def count_waiting(_: object) -> str | None:
        count = sum(database().review_counts().values())
        return f"{count:,}" if count else None

    @app.callback(
        Output("tasks", "children"),
        Output("task-clock", "disabled"),
        Output("task-news", "data"),
        Input("task-clock", "n_intervals"),
        Input("changed", "data"),
        prevent_initial_call=True,
    )
    def show_tasks(_: object, changed: Row | None) -> tuple[Content, bool, Row]:
        """`changed` names the tasks whose outcomes this tab waits for."""
        db, awaited = database(), (changed or {}).get("awaited", [])
        running = [task for task in db.tasks() if not task["ended_at"]]
        cards = [_task_card(task) for task in running]
        task_ids: list[object] = [task["task_id"] for task in running]
        if count := db.documents_to_update():
            cards.append(task_card("Reading again", counted(count, "document"), None, None, None))
            task_ids.append("updates")
        ended = {
            task_id: next((asdict(Task.outcome_of(task)) for task in db.tasks(task_id)), {})
            for task_id in set(awaited) - set(task_ids)
        }
        return cards, not cards, {"running": task_ids, "ended": ended}


def _task_card(task: Row) -> Content:
    step, cancel = task["step"] or task["status"].title(), cancel_task.at(task_id=task["task_id"])
    whose = "" if task["person"] == user().name else f" ({task['person']})"
    return task_card(task["title"] + whose, step, task["done"], task["total"], cancel)


def _connect_browser(app: Dash) -> None:
    """The functions are in assets/main.mjs."""
    chooser = {"sets": ALL, "shown": ALL, "to": ALL}
    connections: dict[str, list[Any]] = {
        "start": [Output("address", "data"), Input("shell", "id")],
        "shown": [Input("shown", "data")],
        "taskNews": [Input("task-news", "data")],
        "chosen": [Input(chooser, "value")],
    }
    for name, ends in connections.items():
        app.clientside_callback(ClientsideFunction("docdb", name), *ends)


def _add_headers(server: flask.Flask, policy: str) -> None:
    @server.after_request
    def add_headers(response: flask.Response) -> flask.Response:
        response.headers["Content-Security-Policy"] = policy
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers.setdefault("Cache-Control", "no-store")
        return response


def _refuse(error: Exception) -> Response:
    return refusal(
        400 if isinstance(error, UsageError) else 404, "This cannot be had", explain(error)
    )
