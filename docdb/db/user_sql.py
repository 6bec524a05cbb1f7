"""Runs SQL that users wrote."""

import threading

import psycopg

from docdb.db.connection import USER_SEARCH_PATH, Connection, is_outage, log_in
from docdb.db.queries import Parameters, Rows, rows_of
from docdb.errors import InputError


def run_as_owner(conn: Connection, sql: str, parameters: Parameters, *, write: bool) -> Rows:
    """The rows of the last statement. Without `write`, there may be only one, and it only reads.

    That guards the owner against slips; those who are not trusted get `run_as_reader`.
    """
    try:
        if write:
            with conn.cursor() as cursor:
                return rows_of(cursor.execute(sql, parameters).set_result(-1))
        # In a pipeline the server takes a single statement, so none can follow a COMMIT.
        with conn.transaction(force_rollback=True):
            conn.execute("SET TRANSACTION READ ONLY")
            with conn.pipeline():
                cursor = conn.execute(sql, parameters)
            return rows_of(cursor)
    except psycopg.Error as error:
        raise _explained(error) from error


def run_as_reader(address: str, sql: str, *, seconds: float, most_rows: int) -> Rows:
    """At most `most_rows` rows of one query, under the reader's login at `address`."""
    with log_in(address, program="docdb sql") as conn:
        # A query can lift its own statement_timeout, but cannot stop the client from cancelling.
        timer = threading.Timer(seconds, conn.cancel_safe)
        timer.start()
        try:
            with conn.transaction(force_rollback=True), conn.cursor("query") as cursor:
                cursor.execute(sql.strip().rstrip(";"))
                names = [each.name for each in cursor.description or ()]
                return Rows.of(names, cursor.fetchmany(most_rows))
        except psycopg.errors.QueryCanceled as error:
            raise InputError(f"The query ran for over {seconds:g} s and was stopped.") from error
        except psycopg.Error as error:
            raise _explained(error) from error
        finally:
            timer.cancel()


def user_connection(address: str) -> Connection:
    """A connection of the users' own, so that what they set or leave open never reaches docdb's."""
    conn = log_in(address, program="docdb sql")
    conn.execute(f"SET search_path = {USER_SEARCH_PATH}")
    return conn


def _explained(error: psycopg.Error) -> Exception:
    if is_outage(error):
        return error
    message = error.diag.message_primary or str(error)
    if isinstance(error, psycopg.errors.ReadOnlySqlTransaction) or "multiple commands" in message:
        return InputError(f"SQL error: {message}. Without --write, SQL is one read-only statement.")
    details = filter(None, (error.diag.message_detail, error.diag.message_hint))
    return InputError(" ".join((f"SQL error: {message}.", *details)))
