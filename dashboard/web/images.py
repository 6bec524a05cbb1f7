"""The routes that serve pictures."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import flask

from docdb.api import Database
from docdb.box import Box
from docdb.dashboard.web import rendering
from docdb.dashboard.web.parameters import call
from docdb.dashboard.web.request import database
from docdb.db.connection import address_of
from docdb.errors import InputError
from docdb.reading.pose import Pose

Size = Literal["thumbnail", "preview", "reading", "zoomed"]

_SIDES = {"thumbnail": 400, "preview": 800, "reading": 1700, "zoomed": 3400}  # pixels
_UNALIGNED = ((1, 0, 0), (0, 1, 0), (0, 0, 1))

routes = flask.Blueprint("images", __name__, url_prefix="/images")


@dataclass(frozen=True)
class Picture:
    """`key` holds all that decides what `make` gives."""

    key: tuple[object, ...]
    make: Callable[[], bytes]

    def jpeg(self) -> bytes:
        return flask.current_app.extensions["pictures"].get(self.key, self.make)

    def within(self, box: Box | None) -> "Picture":
        if box is None:
            return self
        return Picture((*self.key, box), lambda: rendering.cropped(self.jpeg(), box))


def _route(path: str) -> Callable[[Callable[..., Picture]], None]:
    def register(function: Callable[..., Picture]) -> None:
        def answer(**in_path: str) -> flask.Response:
            return _served(call(function, flask.request.args.to_dict() | in_path, database()))

        routes.add_url_rule(path, function.__name__, answer)

    return register


@_route("/pages/<page_id>")
def page(db: Database, page_id: int, size: Size = "reading", box: Box | None = None) -> Picture:
    row = db.describe_page(page_id)
    pose, place = Pose(row["rotation"], row["skew"]), (row["sha256"], row["page_number"])
    wanted = rendering.PageToDraw(
        address_of(db.connection), row["document_id"], *place, pose, _SIDES[size]
    )
    renderer = flask.current_app.extensions["renderer"]
    return Picture((*place, pose, size), lambda: renderer.render(wanted)).within(box)


@_route("/pages/<page_id>/reference")
def reference(db: Database, page_id: int, box: Box | None = None) -> Picture:
    """A page's template or best guess, laid as the page lies."""
    row, evidence = db.describe_page(page_id), db.evidence(page_id)
    if evidence["template"] is None:
        raise InputError("No template resembles this page.")
    png = db.template_image(evidence["template"], evidence["template_page"])
    scale = _SIDES["reading"] / max(row["width"], row["height"])
    size = max(round(row["width"] * scale), 1), max(round(row["height"] * scale), 1)
    alignment = evidence["alignment"] or _UNALIGNED
    key = (_digest(png), str(alignment), size)
    return Picture(key, lambda: rendering.aligned(png, alignment, size)).within(box)


@_route("/templates/<template_id>")
def template(db: Database, template_id: int, page: int = 1, size: Size = "reading") -> Picture:
    png = db.template_image(db.describe_template(template_id)["name"], page)
    return Picture((_digest(png), size), lambda: rendering.shrunk(png, _SIDES[size]))


def _served(picture: Picture) -> flask.Response:
    """The browser may keep a picture, but asks each time, so the token is always checked."""
    tag = _digest(repr(picture.key).encode())
    if tag in flask.request.if_none_match:
        response = flask.Response(status=304)
    else:
        response = flask.Response(picture.jpeg(), mimetype="image/jpeg")
    response.set_etag(tag)
    response.headers["Cache-Control"] = "private, no-cache"
    return response


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
