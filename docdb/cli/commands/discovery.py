"""The commands that find forms among unknown pages. They join the `template` group."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from docdb.cli.command import command
from docdb.cli.commands.templates import template
from docdb.cli.options import Collection, Workers
from docdb.db.rows import Rows
from docdb.errors import UsageError

if TYPE_CHECKING:
    from docdb.api import Database

app = typer.Typer()


@command(template)
def discover(db: Database, collection: Collection = None, workers: Workers = None) -> Rows:
    """Group the unknown pages by their printed form."""
    return db.discover(collection, workers)


@command(template)
def groups(db: Database) -> Rows:
    """List the latest discovery's groups, each with a suggested name."""
    return db.discovered_groups()


@command(template)
def adopt(
    db: Database,
    group: Annotated[
        int | None, typer.Argument(metavar="[GROUP]", help="Its number, from `discover`.")
    ] = None,
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="[default: the suggested one]")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Each, under its suggested name.")] = False,
    workers: Workers = None,
) -> Rows:
    """Turn discovered groups into templates."""
    if every == (group is not None):
        raise UsageError("Give either a group's number or --all.")
    return db.adopt_all_groups(workers) if group is None else db.adopt_group(group, name)
