"""Brings a database's schema up to this version of docdb."""

import re

import psycopg

from docdb import db
from docdb.db.connection import PUBLIC_SCHEMAS, Connection, address_of, log_in, prepare_session
from docdb.db.queries import MIGRATIONS_FOLDER, scalar
from docdb.errors import DatabaseUnavailable

SCHEMAS = (*PUBLIC_SCHEMAS, "docdb_store", "docdb_queue")

_OLDEST_SERVER = 15
_OLDEST_PGVECTOR = [0, 5]  # the first with HNSW


def upgrade(conn: Connection) -> None:
    """Apply what migrations are missing. One quick query if there are none."""
    if _is_current(conn):
        return
    # Two first commands must not both migrate; the second finds the work done.
    conn.execute("SELECT pg_advisory_lock(hashtext('docdb migration'))")
    try:
        if not _is_current(conn):
            _require_pgvector(conn)
            with db.migrations.migrating(address_of(conn), "The upgrade") as (_, migrate):
                migrate()
    except psycopg.errors.InsufficientPrivilege as error:
        raise DatabaseUnavailable(
            f"Cannot create docdb's schemas ({error.diag.message_primary}): have an "
            f"administrator run GRANT CREATE ON DATABASE {conn.info.dbname} TO {conn.info.user}."
        ) from error
    finally:
        conn.execute("SELECT pg_advisory_unlock(hashtext('docdb migration'))")
    prepare_session(conn)  # pgvector's schema is known only now


def require_installed(address: str) -> None:
    """Refuse a database in which docdb has never run."""
    with log_in(address) as conn:
        if not scalar(conn, "SELECT to_regnamespace('docdb_store')"):
            raise DatabaseUnavailable(
                f"The database {conn.info.dbname} holds nothing of docdb's: check DOCDB_URL."
            )


def revisions() -> list[str]:
    """The formats that this docdb opens, oldest first."""
    # A migration's file is named for its revision, which spares each command Alembic's import.
    return sorted(path.name[:4] for path in (MIGRATIONS_FOLDER / "versions").glob("[0-9]*.py"))


def revision_of(conn: Connection) -> str:
    """The format of a database."""
    return scalar(conn, "SELECT version_num FROM docdb_store.alembic_version")


def _is_current(conn: Connection) -> bool:
    known = revisions()
    try:
        revision = revision_of(conn)
    except psycopg.errors.UndefinedTable:
        return False
    except psycopg.errors.InsufficientPrivilege as error:
        raise DatabaseUnavailable(
            f"{conn.info.user} does not own this docdb database: use its owner's address, "
            "which `docdb url --tcp --write` prints."
        ) from error
    if revision not in known:
        raise DatabaseUnavailable(
            f"A newer docdb wrote this database (format {revision}; this one reads up to "
            f"{known[-1]}): upgrade docdb."
        )
    return revision == known[-1]


def _require_pgvector(conn: Connection) -> None:
    if (major := conn.info.server_version // 10_000) < _OLDEST_SERVER:
        raise DatabaseUnavailable(f"This is PostgreSQL {major}: use {_OLDEST_SERVER} or later.")
    if (encoding := conn.info.parameter_status("server_encoding")) != "UTF8":
        raise DatabaseUnavailable(f"This database's encoding is {encoding}: use one in UTF8.")
    if not scalar(conn, "SELECT true FROM pg_available_extensions WHERE name = 'vector'"):
        raise DatabaseUnavailable(
            "This PostgreSQL server lacks pgvector: install it there, or unset DOCDB_URL to use "
            "the embedded server."
        )
    try:
        conn.execute("CREATE EXTENSION IF NOT EXISTS vector SCHEMA public")
    except psycopg.errors.InsufficientPrivilege as error:
        raise DatabaseUnavailable(
            f"{conn.info.user} may not enable pgvector: have an administrator run "
            f"CREATE EXTENSION vector in the database {conn.info.dbname}."
        ) from error
    version = scalar(conn, "SELECT extversion FROM pg_extension WHERE extname = 'vector'")
    if [int(part) for part in re.findall(r"\d+", version)[:2]] < _OLDEST_PGVECTOR:
        oldest = ".".join(map(str, _OLDEST_PGVECTOR))
        raise DatabaseUnavailable(f"This is pgvector {version}: update it to {oldest} or later.")
