"""The commands about the database itself."""

from __future__ import annotations

import logging
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from docdb.cli.command import command
from docdb.db.rows import Rows

if TYPE_CHECKING:
    from docdb.api import Database

app = typer.Typer()
logger = logging.getLogger(__name__)


@command(app)
def sql(
    db: Database,
    query: Annotated[str, Argument(help="SQL, or - to read it from standard input.")],
    write: Annotated[
        bool, Option("--write", help="Allow changes, and several statements.")
    ] = False,
) -> Rows:
    """Run SQL, read-only unless --write."""
    if query == "-":
        query = sys.stdin.buffer.read().decode("utf-8-sig", "surrogateescape")
    return db.sql(query, write=write)


@command(app)
def url(
    db: Database,
    tcp: Annotated[
        bool, Option("--tcp", help="Open a lasting port, with a read-only login.")
    ] = False,
    write: Annotated[
        bool, Option("--write", help="With --tcp: the owner's login, for workers.")
    ] = False,
    host: Annotated[str, Option(help="With --tcp: the address to listen on.")] = "127.0.0.1",
    port: Annotated[int | None, Option(help="With --tcp: the port.  [default: a free one]")] = None,
    close: Annotated[bool, Option("--close", help="Close that port again.")] = False,
) -> None:
    """Print the database's address, for psql, pandas and BI tools."""
    if close:
        db.close_port()
    print(db.url(tcp=tcp and not close, write=write, host=host, port=port))


@command(app)
def setup(db: Database) -> None:
    """Fetch ahead all that later commands would."""
    db.setup()
    logger.info("docdb is ready, and needs no network from now on.")


@command(app)
def backup(db: Database, file: Annotated[Path, Argument(help="The file to write.")]) -> None:
    """Write the whole database to one file."""
    db.backup(file)


@command(app)
def restore(
    db: Database,
    file: Annotated[Path, Argument(help="A file that `backup` wrote.")],
    replace: Annotated[bool, Option("--replace", help="Replace what the database holds.")] = False,
) -> None:
    """Load a backup."""
    db.restore(file, replace=replace)


@command(app)
def stop(db: Database) -> None:
    """Stop the embedded server."""
    logger.info("The server has stopped." if db.stop() else "The server was not running.")
