"""The logins that docdb hands out, and the secrets behind them."""

import re
import secrets
from contextlib import suppress

import psycopg
from psycopg.sql import SQL, Identifier, Literal

from docdb.db.connection import (
    PUBLIC_SCHEMAS,
    USER_SEARCH_PATH,
    Connection,
    address_of,
    is_outage,
    log_in,
)
from docdb.db.queries import column, query, scalar
from docdb.errors import DatabaseUnavailable, DocdbError

READER_NAME = re.compile(r"docdb_reader(_\d+)?")


def secret(conn: Connection, name: str, *, renew: bool = False) -> str:
    """The random secret of this name, made on first use and kept until it is renewed."""
    with conn.transaction():
        if renew:
            conn.execute("DELETE FROM docdb_store.secrets WHERE name = %s", [name])
        conn.execute(
            "INSERT INTO docdb_store.secrets VALUES (%s, %s) ON CONFLICT DO NOTHING",
            [name, secrets.token_urlsafe(24)],
        )
        return scalar(conn, "SELECT secret FROM docdb_store.secrets WHERE name = %s", [name])


def reader_role(conn: Connection) -> str:
    """Roles belong to the whole server, and one database's reader must not read another's."""
    oid = scalar(conn, "SELECT oid FROM pg_database WHERE datname = current_database()")
    return "docdb_reader" if conn.info.dbname == "postgres" else f"docdb_reader_{oid}"


def make_reader(conn: Connection) -> None:
    """Create the reader's role, without rights or a password, if it is missing and we may."""
    role = reader_role(conn)
    with suppress(psycopg.errors.InsufficientPrivilege), conn.transaction():
        _lock_roles(conn)
        if not scalar(conn, "SELECT to_regrole(%s)", [role]):
            conn.execute(f"CREATE ROLE {role} LOGIN")


def open_new_schemas(conn: Connection) -> None:
    """Let the reader, if there is one, read the public schemas that it has never had."""
    role = reader_role(conn)
    wanted = {"schemas": list(PUBLIC_SCHEMAS), "role": role}
    with conn.transaction():
        _lock_roles(conn)
        for schema in column(conn, query("server/unopened_schemas"), wanted):
            grant = SQL(query("server/grant_reading"))
            conn.execute(grant.format(role=Identifier(role), schema=Identifier(schema)))


def reader_address(conn: Connection) -> str:
    """The address of a login that can read docdb's public schemas and nothing else."""
    role, password = reader_role(conn), secret(conn, "reader password")
    address = address_of(conn, user=role, password=password)
    try:
        make_reader(conn)
        with conn.transaction():
            _lock_roles(conn)
            conn.execute(f"ALTER ROLE {role} SET search_path = {USER_SEARCH_PATH}")
            conn.execute(f"ALTER ROLE {role} SET default_transaction_read_only = on")
        _set_password(conn, role, password)
        open_new_schemas(conn)
        log_in(address).close()
    except (psycopg.errors.InsufficientPrivilege, psycopg.errors.UndefinedObject) as error:
        raise DocdbError(
            "There is no read-only login, because docdb may not create one: have an "
            f"administrator run ALTER ROLE {conn.info.user} CREATEROLE."
        ) from error
    except DatabaseUnavailable as error:
        raise DocdbError(
            f"The server refuses the read-only login {role}: allow it in pg_hba.conf, and in "
            "the pooler if there is one."
        ) from error
    return address


def renew_logins(conn: Connection) -> None:
    """After a restore, let BI tools log in again: roles are not in a backup."""
    if scalar(conn, "SELECT true FROM docdb_store.secrets WHERE name = 'reader password'"):
        with suppress(DocdbError):  # this server allows no reader; asking for one will say so
            reader_address(conn)


def owner_password(conn: Connection) -> str:
    """Give the embedded server's owner a password, which only TCP asks for."""
    password = secret(conn, "owner password")
    _set_password(conn, conn.info.user, password)
    return password


def _lock_roles(conn: Connection) -> None:
    """Two sessions that change one role or grant at once collide."""
    conn.execute("SELECT pg_advisory_xact_lock(hashtext('docdb reader'))")


def _set_password(conn: Connection, role: str, password: str) -> None:
    """Send it hashed, so that the server's log cannot show it, unless the server refuses that.

    Neon does, and only at the commit.
    """

    def send(text: str) -> None:
        with conn.transaction():
            _lock_roles(conn)
            conn.execute(SQL("ALTER ROLE {} PASSWORD {}").format(Identifier(role), Literal(text)))

    hashed = conn.pgconn.encrypt_password(password.encode(), role.encode(), b"scram-sha-256")
    try:
        send(hashed.decode())
    except psycopg.Error as error:
        if is_outage(error) or isinstance(error, psycopg.errors.InsufficientPrivilege):
            raise
        send(password)
