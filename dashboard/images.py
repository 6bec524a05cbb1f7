"""The routes that serve pictures."""

import hashlib
from collections.abc import Callable
from typing import Literal

import flask

from docdb.api import Database
from docdb.dashboard import rendering
from docdb.dashboard.parameters import call
from docdb.dashboard.visit import Row, database
from docdb.db.connection import address_of
from docdb.errors import InputError, UsageError

Size = Literal["thumbnail", "preview", "reading", "zoomed"]

_SIDES = {"thumbnail": 400, "preview": 800, "reading": 1700, "zoomed": 3400}  # pixels

routes = flask.Blueprint("images", __name__, url_prefix="/images")


@routes.get("/pages/<int:page_id>")
def page(page_id: int) -> flask.Response:
    """A page or, with `box`, a part of it."""
    return call(_page, flask.request.args, database(), page_id)


@routes.get("/pages/<int:page_id>/reference")
def reference(page_id: int) -> flask.Response:
    """A page's template or best guess, laid as the page lies."""
    db = database()
    row, evidence = _described(db, page_id), db.evidence(page_id)
    if evidence["template"] is None:
        raise InputError("No template resembles this page.")
    picture = db.template_image(evidence["template"], evidence["template_page"])
    scale = _SIDES["reading"] / max(row["width"], row["height"])
    size = max(round(row["width"] * scale), 1), max(round(row["height"] * scale), 1)
    alignment = evidence["alignment"] or [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
    key = (hashlib.sha256(picture).hexdigest(), str(alignment), size)
    return _served(key, lambda: rendering.aligned(picture, alignment, size))


@routes.get("/templates/<int:template_id>")
def template(template_id: int) -> flask.Response:
    return call(_template, flask.request.args, database(), template_id)


def _page(
    db: Database, page_id: int, size: Size = "reading", box: list[float] | None = None
) -> flask.Response:
    row = _described(db, page_id)
    # Ids come again in another database, and reading a page again can turn it.
    key = (row["sha256"], row["page_number"], row["rotation"], row["skew"], size)

    def whole() -> bytes:
        renderer = flask.current_app.extensions["renderer"]
        return renderer.render(address_of(db.connection), page_id, _SIDES[size])

    if box is None:
        return _served(key, whole)
    if len(box) != 4:
        raise UsageError("A box has four numbers.")
    return _served((*key, *box), lambda: rendering.cropped(_cached(key, whole), box))


def _template(
    db: Database, template_id: int, page: int = 1, size: Size = "reading"
) -> flask.Response:
    if (name := db.template_names().get(template_id)) is None:
        raise InputError(f"There is no template {template_id}.")
    picture = db.template_image(name, page)
    key = (hashlib.sha256(picture).hexdigest(), size)
    return _served(key, lambda: rendering.shrunk(picture, _SIDES[size]))


def _described(db: Database, page_id: int) -> Row:
    for row in db.describe_pages([page_id]):
        return row
    raise InputError(f"There is no page {page_id}.")


def _served(key: tuple[object, ...], make: Callable[[], bytes]) -> flask.Response:
    """The browser may keep a picture, but asks each time, so the token is always checked."""
    tag = hashlib.sha256(repr(key).encode()).hexdigest()[:32]
    if tag in flask.request.if_none_match:
        response = flask.Response(status=304)
    else:
        response = flask.Response(_cached(key, make), mimetype="image/jpeg")
    response.set_etag(tag)
    response.headers["Cache-Control"] = "private, no-cache"
    return response


def _cached(key: tuple[object, ...], make: Callable[[], bytes]) -> bytes:
    return flask.current_app.extensions["pictures"].get(key, make)
