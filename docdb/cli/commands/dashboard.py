"""The commands that serve the dashboard, and give people links to it."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from docdb import dashboard
from docdb.cli.command import command, group
from docdb.db.rows import Rows

if TYPE_CHECKING:
    from docdb.api import Database

Name = Annotated[str, Argument(metavar="NAME", help="The person's name.")]

app = typer.Typer()
user_app = group("Give each person a link to the dashboard.")
app.add_typer(user_app, name="user")

logger = logging.getLogger(__name__)


@command(app, "dashboard")
def serve(
    db: Database,
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int | None, Option(help="The port.  [default: 8050 or the next free one]")
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the link.")] = False,
    public_url: Annotated[
        str | None, Option(metavar="URL", help="Where people reach it, behind a proxy.")
    ] = None,
    new_tokens: Annotated[
        bool, Option("--new-tokens", help="Replace the two shared links.")
    ] = False,
) -> None:
    """Serve the dashboard, and print a link that carries its token."""
    if new_tokens:
        db.dashboard_tokens(renew=True)
    dashboard.serve(db, host=host, port=port, open_browser=not no_browser, public_url=public_url)


@command(user_app, "add")
def add_user(
    db: Database,
    name: Name,
    read_only: Annotated[bool, Option("--read-only", help="They may only look.")] = False,
) -> None:
    """Print a new link, under which this person's changes are recorded."""
    print(db.add_user(name, read_only=read_only))
    logger.info("Send %s this link. It is not shown again.", name)


@command(user_app, "list")
def list_users(db: Database) -> Rows:
    """List the people who have a link of their own."""
    return db.users()


@command(user_app, "remove")
def remove_user(db: Database, name: Name) -> None:
    """Withdraw a person's link, at once."""
    db.remove_user(name)
