"""Passes vectors to PostgreSQL in pgvector's binary form."""

from collections.abc import Iterable
from typing import Any

from pgvector import Vector
from pgvector.psycopg import register_vector

from docdb.db.connection import Connection


def as_vectors(conn: Connection, rows: Iterable[Any]) -> list[Vector]:
    """The rows of a matrix as one parameter of `conn`, for `unnest(%b::vector[])`."""
    if conn.adapters.types.get("vector") is None:  # four queries, which most connections are spared
        register_vector(conn)
    return [Vector(row) for row in rows]
