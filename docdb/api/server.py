"""The verbs about the database itself: SQL, addresses, backups and the embedded server."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from docdb.api.search import SearchVerbs
from docdb.db.queries import Parameters, Rows
from docdb.errors import UsageError

if TYPE_CHECKING:
    from docdb.db.connection import Connection


class ServerVerbs(SearchVerbs):
    _user_connection: Connection | None = None

    def sql(self, query: str, parameters: Parameters = None, *, write: bool = False) -> Rows:
        """Run one read-only statement or, with `write`, any SQL. Parameters are psycopg's."""
        from docdb.db.connection import address_of
        from docdb.db.user_sql import run_as_owner, user_connection

        if self._user_connection is None or self._user_connection.closed:
            self._user_connection = user_connection(address_of(self.connection))
        return run_as_owner(self._user_connection, query, parameters, write=write)

    def reader_sql(self, query: str, *, seconds: float = 30, most_rows: int = 10_000) -> Rows:
        """Run a query from someone who is not trusted, under the read-only login and limits."""
        from docdb.db.user_sql import run_as_reader

        return run_as_reader(self._reader_address, query, seconds=seconds, most_rows=most_rows)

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
        import socket

        from docdb.db.connection import address_of, user_url
        from docdb.db.logins import owner_password, reader_address

        conn = self.connection
        if not tcp or (write and self._url):
            return user_url(self._address)
        if self._url:
            return user_url(reader_address(conn))
        from psycopg.conninfo import make_conninfo

        login = address_of(conn, password=owner_password(conn)) if write else reader_address(conn)
        self.close()  # opening a port restarts the server
        port = self._server.listen(host, port)
        name = socket.gethostname() if host in ("0.0.0.0", "::") else host
        return user_url(make_conninfo(login, host=name, port=port))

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
        from docdb.db import programs
        from docdb.text.languages import language_folder

        programs.fetch("postgresql")  # backups need its pg_dump, whatever the server
        language_folder()
        self.sql("SELECT")

    def backup(self, file: str | Path) -> None:
        """Write everything to one file: originals, results, corrections and users' own views."""
        from docdb.db.backups import back_up

        back_up(self.connection, Path(file), whole_database=not self._url)

    def restore(self, file: str | Path, *, replace: bool = False) -> None:
        """Load a backup into an empty database or, with `replace`, in place of what is there."""
        from docdb.db.backups import restore
        from docdb.db.logins import renew_logins

        restore(self.connection, Path(file), replace=replace)
        self.close()  # the next connection migrates an older backup
        renew_logins(self.connection)

    def close(self) -> None:
        super().close()
        vars(self).pop("_reader_address", None)
        if self._user_connection is not None:
            self._user_connection.close()

    @cached_property
    def _reader_address(self) -> str:
        from docdb.db.logins import reader_address

        return reader_address(self.connection)

    def _require_embedded(self) -> None:
        if self._url:
            raise UsageError(
                "DOCDB_URL names a server that docdb does not run, so it is left alone."
            )
