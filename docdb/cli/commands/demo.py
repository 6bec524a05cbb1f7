"""The `demo` command."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from docdb import dashboard
from docdb import demo as showcase
from docdb.cli.command import command
from docdb.cli.output import Format, print_rows

if TYPE_CHECKING:
    from docdb.api import Database

app = typer.Typer()


@command(app)
def demo(
    db: Database,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the link.")] = False,
    no_dashboard: Annotated[bool, Option("--no-dashboard", help="End after the findings.")] = False,
) -> None:
    """Run everything on a generated sample, apart from your data."""
    with showcase.fresh_demo(db.home) as (sample, office):
        for heading, rows in showcase.findings(sample, office):
            print(f"\n{heading}\n")
            print_rows(rows, Format.table)
        print("\nQueries to try\n", *showcase.commands_to_try(sample), "", sep="\n", flush=True)
        if not no_dashboard:
            dashboard.serve(sample, host="127.0.0.1", port=0, open_browser=not no_browser)
