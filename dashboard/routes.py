"""Which page an address shows."""

from collections.abc import Callable
from urllib.parse import parse_qsl

import flask
from werkzeug.exceptions import HTTPException
from werkzeug.routing import Map, Rule

from docdb.dashboard.controls import button
from docdb.dashboard.later import Later
from docdb.dashboard.pages import (
    document,
    documents,
    overview,
    review,
    rule,
    rules,
    sql,
    template,
    templates,
    violations,
)
from docdb.dashboard.parameters import call
from docdb.dashboard.problems import explain
from docdb.dashboard.visit import database
from docdb.dashboard.widgets import Content, View, empty, notice
from docdb.errors import InputError

_PAGES = {
    "/": overview.show,
    "/documents": documents.show,
    "/documents/<document_id>": document.show,
    "/pages/<page_id>": document.show_page,
    "/review": review.show,
    "/templates": templates.show,
    "/templates/<template_id>": template.show,
    "/rules": rules.show,
    "/rules/violations": violations.show,
    "/rules/<rule_id>": rule.show,
    "/sql": sql.show,
}
_PATHS = Map([Rule(path, endpoint=show) for path, show in _PAGES.items()], strict_slashes=False)


def view_at(address: str) -> View:
    """The page, or what stands in its way."""
    try:
        show, texts = _enter(address)
        return call(show, texts, database())
    except Exception as error:
        ways_out = button("Try again", "retry", href=address), button("Overview", href="/")
        return View("Problem", empty("alert", "This cannot be shown", explain(error), *ways_out))


def later_part(name: str, address: str) -> Content:
    """A part of the page that was left for later."""
    try:
        return call(Later.functions[name], _enter(address)[1], database())
    except Exception as error:
        return notice(explain(error), "bad")


def _enter(address: str) -> tuple[Callable[..., View], dict[str, str]]:
    """Makes an address the one being shown. Returns its page and all its parameters."""
    path, _, search = address.partition("?")
    flask.g.path, flask.g.parameters = path, dict(parse_qsl(search))
    try:
        show, in_path = _PATHS.bind("").match(path)
    except HTTPException:
        raise InputError("There is no page at this address.") from None
    return show, flask.g.parameters | dict(in_path)
