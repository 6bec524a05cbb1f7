"""What belongs to the request under way: its database, its user and its address."""

import threading
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

import flask
import psycopg

from docdb.api import Database
from docdb.api.team.users import User

Row = dict[str, Any]

USER = "docdb.user"  # the key under which the request's environ holds the token's holder
_ZONE_COOKIE = "docdb_zone"  # assets/main.mjs sets it


class Databases(threading.local):
    """Gives each of the server's threads a database of its own."""

    def __init__(self, first: Database) -> None:
        self.db = first.another()


def database() -> Database:
    """This thread's database."""
    return flask.current_app.extensions["databases"].db


def user() -> User:
    return flask.request.environ[USER]


def use_browsers_time_zone() -> None:
    """Times then come from the database in that zone, and its days begin at midnight."""
    conn, zone = database().connection, flask.request.cookies.get(_ZONE_COOKIE)
    if zone and zone != conn.info.parameter_status("TimeZone"):
        with suppress(psycopg.DataError):  # a zone that the server does not know
            conn.execute("SELECT set_config('TimeZone', %s, false)", [zone])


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


def place_of(violation: Row) -> str:
    """The viewer at a violation's block, or else with the list of what its document breaks."""
    block = violation["block_id"]
    return page_link(violation, block=block, tab=None if block else "details")
