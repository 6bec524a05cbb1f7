"""Connections, and what their failures mean to the user."""

from functools import cache
from typing import Any
from urllib.parse import quote, urlencode

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from docdb.db.queries import query
from docdb.errors import DatabaseUnavailable, UsageError

Connection = psycopg.Connection[tuple[Any, ...]]

# Users' own schema comes first, so that what they create lands there.
USER_SEARCH_PATH = "docdb_user,docdb,docdb_fields,docdb_collections,public"

_CONNECT_SECONDS = 10
# What a connection's own address gains from docdb and libpq. Older clients refuse some of it.
_NOT_FOR_USERS = {
    "application_name",
    "client_encoding",
    "connect_timeout",
    "hostaddr",
    "sslcertmode",
}


def connect(address: str) -> Connection:
    """An autocommit connection for docdb's own use."""
    conn = log_in(address)
    conn.execute(query("server/prepare_session"))
    return conn


def log_in(address: str, program: str = "docdb") -> Connection:
    """An autocommit connection with nothing set up, which the server lists as `program`."""
    try:
        parameters: dict[str, Any] = {"connect_timeout": _CONNECT_SECONDS}
        parameters |= conninfo_to_dict(address)
        parameters |= {"application_name": program, "client_encoding": "utf8"}
    except psycopg.ProgrammingError:
        # The cause is dropped, because libpq quotes the address with its password.
        raise UsageError(
            "The database address must look like postgresql://user:password@host:5432/name."
        ) from None
    try:
        return psycopg.connect(**parameters, autocommit=True)
    except psycopg.OperationalError as error:
        raise DatabaseUnavailable(_refusal(error)) from error


@cache
def shared_connection(address: str) -> Connection:
    """One connection for all the calls that a child process serves."""
    return connect(address)


def address_of(conn: Connection, **changes: str | int | None) -> str:
    """The address, with its password, under which others reach the same database."""
    return make_conninfo(conn.info.dsn, **{"password": conn.info.password or None, **changes})


def user_url(address: str) -> str:
    """`address` as a URL that psql, SQLAlchemy and pandas take, with docdb on the search path."""
    given = conninfo_to_dict(address).items()
    parts = {key: str(value) for key, value in given if key not in _NOT_FOR_USERS}
    login = quote(parts.pop("user", ""), safe="")
    if password := parts.pop("password", ""):
        login += f":{quote(password, safe='')}"
    place = ""
    if (host := parts.get("host", "/")) and not {"/", ",", ":"} & set(host):
        place = parts.pop("host") + (f":{parts.pop('port')}" if "port" in parts else "")
    name = quote(parts.pop("dbname", ""), safe="")
    parts["options"] = f"{parts.get('options', '')} -csearch_path={USER_SEARCH_PATH}".strip()
    settings = urlencode(parts, quote_via=quote, safe="/,")
    return f"postgresql://{login}{'@' if login else ''}{place}/{name}?{settings}"


def is_outage(error: BaseException) -> bool:
    """Whether the server failed, and not the statement: gone, shutting down, or out of space."""
    if not isinstance(error, psycopg.OperationalError):
        return False
    return error.sqlstate is None or error.sqlstate.startswith(("08", "53", "57P", "58"))


def outage(error: BaseException) -> DatabaseUnavailable:
    """What to tell the user about an error for which `is_outage` holds."""
    is_full = isinstance(error, psycopg.errors.DiskFull)
    remedy = "free some space, then run the command again" if is_full else "run the command again"
    cause = str(error).splitlines()[0].rstrip(".")
    return DatabaseUnavailable(f"The database failed ({cause}); nothing is lost: {remedy}.")


def _refusal(error: psycopg.OperationalError) -> str:
    cause = str(error).splitlines()[0].rpartition("failed: ")[2].removeprefix("FATAL:").strip()
    if "password" in cause:
        return f"PostgreSQL refused the login ({cause}): check the user and password in DOCDB_URL."
    return f"Cannot connect to PostgreSQL ({cause}): check DOCDB_URL, and that the server runs."
