"""What the verbs that list a screenful at a time share."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

from docdb.api.session import Session
from docdb.db.queries import Rows, rows_of

if TYPE_CHECKING:
    from psycopg.abc import QueryNoTemplate

    from docdb.api import Database


@dataclass(frozen=True)
class Listing:
    """A screenful of a longer list. `total` is None where counting would take long."""

    rows: Rows
    offset: int
    total: int | None

    @classmethod
    def counted(cls, rows: Rows, offset: int) -> Listing:
        """From rows that each hold the `total`."""
        return cls(rows, offset, rows[0]["total"] if rows else 0)

    @classmethod
    def uncounted(cls, rows: Rows, offset: int, limit: int) -> Listing:
        """From rows of a list whose length shows only at its end."""
        return cls(rows, offset, offset + len(rows) if len(rows) < limit else None)


class Browsing(Session):
    @property
    def _database(self) -> Database:
        """For the verbs of the classes that this one is mixed with."""
        return cast("Database", self)

    def _fetch_anew(self, sql: QueryNoTemplate, **values: object) -> Rows:
        """With a plan made for these values, out of which the filters that are not set drop."""
        return rows_of(self.connection.execute(sql, values, prepare=False))
