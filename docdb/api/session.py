"""The connection that all verbs share."""

from __future__ import annotations

import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from docdb import db, ingest, jobs
from docdb.db.queries import column, scalar
from docdb.errors import DatabaseUnavailable, InputError, suggestion

if TYPE_CHECKING:
    from docdb.db.connection import Connection
    from docdb.db.embedded import EmbeddedServer
    from docdb.jobs.pending import Batch


class Session:
    """One connection to one database, for one thread."""

    def __init__(self, url: str | None = None, home: str | Path | None = None) -> None:
        self._url = url or (None if home else os.environ.get("DOCDB_URL"))
        self._home = home
        self._batch_name: str | None = None
        self._connection: Connection | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def connection(self) -> Connection:
        """The psycopg connection, in autocommit mode; made anew if it was lost."""
        if self._connection is None or self._connection.closed:
            if not self._url:
                self._server.start()
            conn = db.connection.connect(self._address)
            try:
                db.schema.upgrade(conn)
            except BaseException:
                conn.close()
                raise
            self._connection = conn
        return self._connection

    @property
    def home(self) -> Path:
        """Where the embedded server keeps its data, whether or not it is in use."""
        return self._server.home

    def another(self) -> Self:
        """The same database with a connection of its own, for another thread."""
        return type(self)(self._url, None if self._url else self.home)

    def close(self) -> None:
        """Close the connection. The embedded server keeps running."""
        if self._connection is not None:
            self._connection.close()

    @property
    def _address(self) -> str:
        return self._url or self._server.address

    @cached_property
    def _server(self) -> EmbeddedServer:
        return db.embedded.EmbeddedServer(self._home)

    def _outage(self, error: BaseException) -> DatabaseUnavailable:
        """What to tell the user about a failure of the server, with the disk if that is full."""
        message = str(db.connection.outage(error))
        if not self._url:
            message += self._server.space_warning() or f" Its data is in {self.home}."
        return DatabaseUnavailable(message)

    def _require_database(self) -> None:
        """Refuse to make a database: an empty one's backup or export would replace a good file."""
        if self._connection is not None and not self._connection.closed:
            return
        if self._url:
            db.schema.require_installed(self._url)
        else:
            self._server.require_made()

    def _require_collection(self, collection: str | None) -> None:
        """Refuse a collection that does not exist. None stands for all."""
        if collection is None:
            return
        self._require_database()
        holds = "SELECT true FROM docdb_store.documents WHERE collection = %s LIMIT 1"
        if not scalar(self.connection, holds, [collection]):
            known = column(self.connection, "SELECT DISTINCT collection FROM docdb_store.documents")
            raise InputError(
                f"There is no collection {collection!r}.{suggestion(collection, known)}"
            )

    def _revisit(self, wait: bool = True) -> None:
        """Do the work that a change has left pending or, without `wait`, queue it."""
        if ingest.queueing.queue_changes(self.connection) and wait:
            ingest.worker.work_off(self.connection, self._batch())

    def _batch(self) -> Batch:
        """For the work that a verb waits for. A task's keeps its name when the task runs again."""
        return jobs.pending.Batch(self._batch_name) if self._batch_name else jobs.pending.Batch()
