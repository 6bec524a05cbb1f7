"""Connections, and what their failures mean to the user."""

import getpass
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any
from urllib.parse import quote, urlencode

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from docdb.db.queries import query
from docdb.errors import DatabaseUnavailable, InputError, UsageError

Connection = psycopg.Connection[tuple[Any, ...]]

# Users' own schema comes first, so that what they create lands there.
PUBLIC_SCHEMAS = ("docdb_user", "docdb", "docdb_fields", "docdb_collections")
USER_SEARCH_PATH = ",".join((*PUBLIC_SCHEMAS, "public"))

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
    prepare_session(conn)
    # So a killed client's locks are free within a second. Servers on Windows cannot do it.
    with suppress(psycopg.errors.InvalidParameterValue):
        conn.execute("SET client_connection_check_interval = '1s'")
    return conn


def prepare_session(conn: Connection) -> None:
    """Give a connection docdb's search path and settings."""
    try:
        person = getpass.getuser().encode(errors="replace").decode()
    except (KeyError, OSError):  # a container's user may have no name
        person = ""
    conn.execute(query("server/prepare_session"), {"person": person})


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


def user_url(address: str, *, sets_path: bool, **changes: str | int) -> str:
    """`address` as a URL that psql, SQLAlchemy and pandas take, which may set the search path."""
    given = conninfo_to_dict(address, **changes).items()
    parts = {key: str(value) for key, value in given if key not in _NOT_FOR_USERS}
    login = quote(parts.pop("user", ""), safe="")
    if password := parts.pop("password", ""):
        login += f":{quote(password, safe='')}"
    place = ""
    if (host := parts.get("host", "/")) and not {"/", ",", ":"} & set(host):
        place = parts.pop("host") + (f":{parts.pop('port')}" if "port" in parts else "")
    name = quote(parts.pop("dbname", ""), safe="")
    if sets_path:
        parts["options"] = f"{parts.get('options', '')} -csearch_path={USER_SEARCH_PATH}".strip()
    settings = urlencode(parts, quote_via=quote, safe="/,")
    return f"postgresql://{login}{'@' if login else ''}{place}/{name}?{settings}".removesuffix("?")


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


@contextmanager
def naming(what: str) -> Iterator[None]:
    """Turn the failure of a statement into an InputError that begins with `what`."""
    try:
        yield
    except psycopg.Error as error:
        if is_outage(error) or isinstance(error, psycopg.errors.QueryCanceled):
            raise
        cause = filter(None, (error.diag.message_primary or str(error), error.diag.message_detail))
        raise InputError(f"{what} ({': '.join(cause).rstrip('.')}).") from error


def _refusal(error: psycopg.OperationalError) -> str:
    cause = str(error).splitlines()[0].rpartition("failed: ")[2].removeprefix("FATAL:").strip()
    if error.pgconn and (error.pgconn.needs_password or error.pgconn.used_password):
        return (
            f"PostgreSQL refused the login ({cause}): check the user and password, and the "
            "database's name, in DOCDB_URL."
        )
    return f"Cannot connect to PostgreSQL ({cause}): check DOCDB_URL, and that the server runs."
