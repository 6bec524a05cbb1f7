"""The logins that docdb hands out, and the secrets behind them."""

import secrets
from contextlib import suppress

import psycopg
from psycopg.sql import SQL, Identifier, Literal

from docdb.db.connection import USER_SEARCH_PATH, Connection, address_of, log_in
from docdb.db.queries import query, scalar
from docdb.errors import DatabaseUnavailable, DocdbError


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


def reader_address(conn: Connection) -> str:
    """The address of a login that can read docdb's public schemas and nothing else."""
    # Roles belong to the whole server, and one database's reader must not read another's.
    oid = scalar(conn, "SELECT oid FROM pg_database WHERE datname = current_database()")
    role = "docdb_reader" if conn.info.dbname == "postgres" else f"docdb_reader_{oid}"
    password = secret(conn, "reader password")
    address = address_of(conn, user=role, password=password)
    try:
        with conn.transaction():
            # Two sessions that change one role or grant at once collide.
            conn.execute("SELECT pg_advisory_xact_lock(hashtext('docdb reader'))")
            if not scalar(conn, "SELECT true FROM pg_roles WHERE rolname = %s", [role]):
                conn.execute(SQL("CREATE ROLE {} LOGIN").format(Identifier(role)))
            _set_password(conn, role, password)
            names = {"role": Identifier(role), "search_path": SQL(USER_SEARCH_PATH)}
            conn.execute(SQL(query("server/grant_reading")).format(**names))
        log_in(address).close()
    except psycopg.errors.InsufficientPrivilege as error:
        raise DocdbError(
            "There is no read-only login, because docdb may not create one: have an "
            f"administrator run ALTER ROLE {conn.info.user} CREATEROLE."
        ) from error
    except DatabaseUnavailable as error:
        raise DocdbError(
            f"The server refuses the read-only login {role}: allow it in pg_hba.conf."
        ) from error
    return address


def renew_logins(conn: Connection) -> None:
    """After a restore, let BI tools read again: roles and their rights are not in a backup."""
    if scalar(conn, "SELECT true FROM docdb_store.secrets WHERE name = 'reader password'"):
        with suppress(DocdbError):  # this server allows no reader; asking for one will say so
            reader_address(conn)


def owner_password(conn: Connection) -> str:
    """Give the embedded server's owner a password, which only TCP asks for."""
    password = secret(conn, "owner password")
    _set_password(conn, conn.info.user, password)
    return password


def _set_password(conn: Connection, role: str, password: str) -> None:
    # Hashed here, so that the server's log cannot show it.
    hashed = conn.pgconn.encrypt_password(password.encode(), role.encode(), b"scram-sha-256")
    statement = SQL("ALTER ROLE {} PASSWORD {}")
    conn.execute(statement.format(Identifier(role), Literal(hashed.decode())))
