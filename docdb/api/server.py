"""The verbs about the database itself: SQL, addresses, backups and the embedded server."""

from __future__ import annotations

import logging
import socket
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from docdb import db, text
from docdb.api.session import Session
from docdb.db.queries import Parameters, Rows
from docdb.errors import DatabaseUnavailable, UsageError

if TYPE_CHECKING:
    from docdb.db.connection import Connection

logger = logging.getLogger(__name__)


class ServerVerbs(Session):
    _user_connection: Connection | None = None

    def sql(self, query: str, parameters: Parameters = None, *, write: bool = False) -> Rows:
        """Run one read-only statement or, with `write`, any SQL. Parameters are psycopg's."""
        if self._user_connection is None or self._user_connection.closed:
            self._user_connection = db.user_sql.user_connection(
                db.connection.address_of(self.connection)
            )
        return db.user_sql.run_as_owner(self._user_connection, query, parameters, write=write)

    def reader_sql(self, query: str, *, seconds: float = 30, most_rows: int = 10_000) -> Rows:
        """Run a query from someone who is not trusted, under the read-only login and limits."""
        return db.user_sql.run_as_reader(
            self._reader_address, query, seconds=seconds, most_rows=most_rows
        )

    def url(
        self,
        *,
        tcp: bool = False,
        write: bool = False,
        host: str = "127.0.0.1",
        port: int | None = None,
    ) -> str:
        """The address for psql and pandas.

        With `tcp` it is for BI tools: a read-only login with a password, on a port that the
        embedded server keeps open. Workers on other hosts need `write` too.
        """
        conn = self.connection
        if not tcp or (write and self._url):
            return self._owner_url(self._address)
        login = (
            db.connection.address_of(conn, password=db.logins.owner_password(conn))
            if write
            else db.logins.reader_address(conn)
        )
        if self._url:
            return db.connection.user_url(login, sets_path=False)  # the reader's role has it
        self.close()  # opening a port restarts the server
        port = self._server.listen(host, port)
        name = socket.gethostname() if host in ("0.0.0.0", "::") else host
        return db.connection.user_url(login, sets_path=write, host=name, port=port)

    def close_port(self) -> None:
        """Undo `url(tcp=True)`."""
        self._require_embedded()
        self.close()
        self._server.close_port()

    def stop(self) -> bool:
        """Stop the embedded server, and say whether it ran. The next verb starts it again."""
        self._require_embedded()
        self.close()
        return self._server.stop()

    def setup(self) -> None:
        """Fetch all that later verbs would, so that they work without a network."""
        db.programs.fetch("postgresql")  # backups need its pg_dump, whatever the server
        text.languages.language_folder()
        self.sql("SELECT")

    def backup(self, file: str | Path) -> None:
        """Write everything to one file: originals, results, corrections and users' own views."""
        self._require_database()
        db.backups.back_up(self.connection, Path(file), whole_database=not self._url)

    def restore(self, file: str | Path, *, replace: bool = False) -> None:
        """Load a backup into an empty database or, with `replace`, in place of what is there."""
        address = db.connection.address_of(self.connection)
        self.close()  # a transaction left open by `sql` would be in the way
        db.backups.restore(address, Path(file), replace=replace)
        db.logins.renew_logins(self.connection)

    def close(self) -> None:
        super().close()
        vars(self).pop("_reader_address", None)
        if self._user_connection is not None:
            self._user_connection.close()

    @cached_property
    def _reader_address(self) -> str:
        return db.logins.reader_address(self.connection)

    def _owner_url(self, address: str) -> str:
        url = db.connection.user_url(address, sets_path=True)
        try:
            db.connection.log_in(url).close()
        except DatabaseUnavailable:  # PgBouncer refuses a search path in the address
            logger.warning(
                "This server takes no search path in an address: write docdb.documents and so "
                "on, or run ALTER ROLE CURRENT_USER SET search_path = %s.",
                db.connection.USER_SEARCH_PATH,
            )
            return db.connection.user_url(address, sets_path=False)
        return url

    def _require_embedded(self) -> None:
        if self._url:
            raise UsageError(
                "DOCDB_URL names a server that docdb does not run, so it is left alone."
            )
