"""The command that serves the dashboard."""

from typing import Annotated

import typer
from typer import Option

from docdb import dashboard
from docdb.api import Database
from docdb.cli.command import command

app = typer.Typer()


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
        bool, Option("--new-tokens", help="Replace both tokens: earlier links stop working.")
    ] = False,
) -> None:
    """Serve the dashboard, and print a link that carries its token."""
    if new_tokens:
        db.dashboard_tokens(renew=True)
    dashboard.serve(db, host=host, port=port, open_browser=not no_browser, public_url=public_url)
