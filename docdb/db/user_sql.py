"""Runs SQL that users wrote."""

import re
import threading
from contextlib import suppress

import psycopg

from docdb.db.connection import USER_SEARCH_PATH, Connection, is_outage, log_in
from docdb.db.queries import Parameters, Rows, rows_of
from docdb.errors import InputError

# A write can fail on the rights, or on a view's kind, before the read-only transaction refuses it.
_REFUSALS = psycopg.errors.ReadOnlySqlTransaction, psycopg.errors.InsufficientPrivilege
# Their errors have no code of their own: several statements, and a view that cannot be written.
_REFUSING_FUNCTIONS = "exec_parse_message", "error_view_not_updatable", "RewriteQuery"


def run_as_owner(conn: Connection, sql: str, parameters: Parameters, *, write: bool) -> Rows:
    """The rows of the last statement. Without `write`, there may be only one, and it only reads.

    That guards the owner against slips; those who are not trusted get `run_as_reader`.
    """
    _check(sql)
    try:
        if write:
            with conn.cursor() as cursor:
                return rows_of(cursor.execute(sql, parameters).set_result(-1))
        return _read(conn, sql, parameters)
    except psycopg.Error as error:
        raise _explained(error, "Without --write, SQL is one read-only statement.") from error


def run_as_reader(address: str, sql: str, *, seconds: float, most_rows: int) -> Rows:
    """At most `most_rows` rows of one query, under the reader's login at `address`."""
    _check(sql)
    with log_in(address, program="docdb sql") as conn:
        # A query can lift its own statement_timeout, but cannot stop the client from cancelling.
        timer = threading.Timer(seconds, conn.cancel_safe)
        timer.start()
        try:
            return _first_rows(conn, sql, most_rows)
        except psycopg.errors.QueryCanceled as error:
            raise InputError(f"The query ran for over {seconds:g} s and was stopped.") from error
        except psycopg.Error as error:
            raise _explained(
                error, "This login only reads the public views, a statement at a time."
            ) from error
        finally:
            timer.cancel()


def user_connection(address: str) -> Connection:
    """A connection of the users' own, so that what they set or leave open never reaches docdb's."""
    conn = log_in(address, program="docdb sql")
    conn.execute(f"SET search_path = {USER_SEARCH_PATH}")
    return conn


def _check(sql: str) -> None:
    # libpq would end the statement at a NUL, before its WHERE perhaps.
    if found := re.search("[\0\ud800-\udfff]", sql):
        raise InputError(f"The SQL is not UTF-8 text: see its character {found.start() + 1}.")


def _read(conn: Connection, sql: str, parameters: Parameters = None) -> Rows:
    with conn.transaction(force_rollback=True):
        conn.execute("SET TRANSACTION READ ONLY")
        # In a pipeline the server takes a single statement, so none can follow a COMMIT.
        with conn.pipeline():
            cursor = conn.execute(sql, parameters)
        return rows_of(cursor)


def _first_rows(conn: Connection, sql: str, count: int) -> Rows:
    with conn.transaction(force_rollback=True), conn.cursor("query") as cursor:
        conn.execute("SET TRANSACTION READ ONLY")
        # A cursor takes only a SELECT. What else can run here, such as EXPLAIN, gives few rows.
        with suppress(psycopg.errors.SyntaxError, psycopg.errors.FeatureNotSupported):
            with conn.transaction():
                cursor.execute(sql.strip().rstrip(";"))
            names = [each.name for each in cursor.description or ()]
            return Rows.of(names, cursor.fetchmany(count))
    rows = _read(conn, sql)
    return Rows(rows[:count], rows.columns)


def _explained(error: psycopg.Error, rule: str) -> Exception:
    """`rule` is added if the SQL wrote, or held several statements."""
    if is_outage(error):
        return error
    message = error.diag.message_primary or str(error)
    if isinstance(error, _REFUSALS) or error.diag.source_function in _REFUSING_FUNCTIONS:
        return InputError(f"SQL error: {message}. {rule}")
    details = filter(None, (error.diag.message_detail, error.diag.message_hint))
    return InputError(" ".join((f"SQL error: {message}.", *details)))
