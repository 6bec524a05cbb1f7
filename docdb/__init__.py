"""A PostgreSQL database that understands scans and PDFs. Start with `docdb.connect()`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from docdb.errors import DatabaseUnavailable, DocdbError, InputError, UsageError

if TYPE_CHECKING:
    from pathlib import Path

    from docdb.api import Database

__all__ = ["DatabaseUnavailable", "DocdbError", "InputError", "UsageError", "connect"]


def connect(url: str | None = None, home: str | Path | None = None) -> Database:
    """Open the database at `url`, or else the embedded one that keeps its data in `home`.

    With neither, DOCDB_URL and then DOCDB_HOME decide. The first verb makes the connection.
    """
    from docdb.api import Database  # noqa: PLC0415 - `docdb --help` needs none of it

    return Database(url, home)
