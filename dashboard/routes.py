"""Which page an address shows."""

from collections.abc import Callable
from urllib.parse import parse_qsl

import flask
from werkzeug.exceptions import HTTPException
from werkzeug.routing import Map, Rule

from docdb.dashboard.pages import (
    document,
    documents,
    fields,
    history,
    overview,
    review,
    sql,
    table,
    teaching,
    template,
    templates,
    values,
)
from docdb.dashboard.pages.mining import (
    findings,
    outliers,
    predictions,
    properties,
    rule,
    rules,
    runs,
    violations,
)
from docdb.dashboard.ui.controls import button
from docdb.dashboard.ui.deferred import Deferred
from docdb.dashboard.ui.widgets import Content, Screen, empty, notice
from docdb.dashboard.web.parameters import call
from docdb.dashboard.web.problems import explain
from docdb.dashboard.web.request import database
from docdb.errors import InputError

_PAGES = {
    "/": overview.show,
    "/documents": documents.show,
    "/documents/<document_id>": document.show,
    "/pages/<page_id>": document.show_page,
    "/tables/<table_id>": table.show,
    "/review": review.show,
    "/templates": templates.show,
    "/templates/<template_id>": template.show,
    "/values": values.show,
    "/values/fields": fields.show,
    "/values/teach": teaching.show,
    "/rules": rules.show,
    "/rules/runs": runs.show,
    "/rules/violations": violations.show,
    "/rules/<rule_id>": rule.show,
    "/findings": findings.show,
    "/findings/predictions": predictions.show,
    "/findings/outliers": outliers.show,
    "/findings/properties": properties.show,
    "/history": history.show,
    "/sql": sql.show,
}
_PATHS = Map([Rule(path, endpoint=show) for path, show in _PAGES.items()], strict_slashes=False)


def screen_at(address: str) -> Screen:
    """The page, or what stands in its way."""
    try:
        show, texts = _enter(address)
        return call(show, texts, database())
    except Exception as error:
        ways_out = button("Try again", "retry", href=address), button("Overview", href="/")
        return Screen("Problem", empty("alert", "This cannot be shown", explain(error), *ways_out))


def deferred_content(name: str, address: str) -> Content:
    """The content that a placeholder of `Deferred` stands for."""
    try:
        return call(Deferred.functions[name], _enter(address)[1], database())
    except Exception as error:
        return notice(explain(error), "bad")


def _enter(address: str) -> tuple[Callable[..., Screen], dict[str, str]]:
    """Makes an address the one being shown. Returns its page and all its parameters."""
    path, _, search = address.partition("?")
    flask.g.path, flask.g.parameters = path, dict(parse_qsl(search))
    try:
        show, in_path = _PATHS.bind("").match(path)
    except HTTPException:
        raise InputError("There is no page at this address.") from None
    return show, flask.g.parameters | dict(in_path)
