"""What belongs to the request under way: its database and its address."""

import threading
from typing import Any
from urllib.parse import urlencode

import flask

from docdb.api import Database

Row = dict[str, Any]


class Databases(threading.local):
    """Gives each of the server's threads a database of its own."""

    def __init__(self, first: Database) -> None:
        self.db = first.another()


def database() -> Database:
    """This thread's database."""
    return flask.current_app.extensions["databases"].db


def link(path: str, /, **parameters: object) -> str:
    """An address. Parameters that are None or empty are left out."""
    texts = {
        name: ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        for name, value in parameters.items()
        if value is not None
    }
    search = urlencode({name: text for name, text in texts.items() if text}, safe=",")
    return f"{path}?{search}" if search else path


def here(path: str | None = None, /, **changes: object) -> str:
    """The address being shown, with some parameters changed, and perhaps at another path."""
    return link(path or flask.g.path, **parameters() | changes)


def parameters() -> dict[str, str]:
    """Those of the address being shown."""
    return flask.g.parameters


def page_link(page: Row, **parameters: object) -> str:
    """The viewer at a row's `document_id` and `page_number`."""
    return link(f"/documents/{page['document_id']}", page=page["page_number"], **parameters)
