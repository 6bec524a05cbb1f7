"""Runs Alembic, whose import only a command with something to migrate pays for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import sqlalchemy
from alembic import command
from alembic.config import Config

from docdb.db.connection import Connection, connect
from docdb.db.locks import impatient_transaction
from docdb.db.logins import open_new_schemas
from docdb.db.queries import MIGRATIONS_FOLDER, SQL_FOLDER, query

Migrate = Callable[[], None]


@contextmanager
def migrating(address: str, change: str) -> Iterator[tuple[Connection, Migrate]]:
    """A new connection in a transaction, and a function that brings its schema up to date.

    `change` names the transaction if it has to give up on a lock.
    """
    conn = connect(address)
    conn.autocommit = False
    engine = sqlalchemy.create_engine(
        "postgresql+psycopg://", creator=lambda: conn, poolclass=sqlalchemy.NullPool
    )

    def migrate() -> None:
        """The tables, then the views and functions over them."""
        conn.execute("CREATE SCHEMA IF NOT EXISTS docdb_store")
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS_FOLDER).replace("%", "%%"))
        try:
            command.upgrade(config, "head")
        except sqlalchemy.exc.DBAPIError as error:
            raise error.orig or error from None  # callers know psycopg's errors
        for path in sorted((SQL_FOLDER / "schema").glob("*.sql")):
            conn.execute(query(f"schema/{path.stem}"))
        open_new_schemas(conn)

    with engine.begin() as connection, impatient_transaction(conn, change):
        yield conn, migrate
