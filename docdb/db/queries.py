"""Loads the fixed queries in sql/, and runs queries for their rows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import docdb.sql
from docdb.db.rows import Rows

if TYPE_CHECKING:
    from psycopg import Connection, Cursor
    from psycopg.abc import QueryNoTemplate

__all__ = [
    "MIGRATIONS_FOLDER",
    "SQL_FOLDER",
    "Parameters",
    "Rows",
    "column",
    "fetch",
    "query",
    "rows_of",
    "scalar",
]

Parameters = Sequence[Any] | Mapping[str, Any] | None

SQL_FOLDER = Path(docdb.sql.__file__).parent
MIGRATIONS_FOLDER = SQL_FOLDER.with_name("alembic")


@cache
def query(name: str) -> str:
    """The text of sql/<name>.sql."""
    return (SQL_FOLDER / f"{name}.sql").read_text(encoding="utf-8")


def fetch(conn: Connection, sql: QueryNoTemplate, parameters: Parameters = None) -> Rows:
    """All the rows of a query."""
    return rows_of(conn.execute(sql, parameters))


def column(conn: Connection, sql: QueryNoTemplate, parameters: Parameters = None) -> list[Any]:
    """The first value of each row."""
    return [row[0] for row in conn.execute(sql, parameters)]


def scalar(conn: Connection, sql: QueryNoTemplate, parameters: Parameters = None) -> Any:
    """The first value of the first row, or None without a row."""
    row = conn.execute(sql, parameters).fetchone()
    return row[0] if row else None


def rows_of(cursor: Cursor[tuple[Any, ...]]) -> Rows:
    """The rows of a cursor's result; none if its statement returns none."""
    if cursor.description is None:
        return Rows()
    return Rows.of([each.name for each in cursor.description], cursor.fetchall())
