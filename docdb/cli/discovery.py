"""The commands that find forms among unknown pages. They join the `template` group."""

from typing import Annotated

import typer

from docdb.api import Database
from docdb.cli.command import command
from docdb.cli.fields import Collection
from docdb.cli.templates import Name, Workers, template
from docdb.db.rows import Rows

app = typer.Typer()


@command(template)
def discover(db: Database, collection: Collection = None, workers: Workers = None) -> Rows:
    """Group the unknown pages by printed form, the largest group first."""
    return db.discover(collection, workers)


@command(template)
def adopt(
    db: Database,
    group: Annotated[int, typer.Argument(metavar="GROUP", help="Its number, from `discover`.")],
    name: Name,
) -> Rows:
    """Turn a discovered group into a template."""
    return db.adopt_group(group, name)
