"""The commands for the parts of documents."""

from pathlib import Path
from typing import Annotated

import typer

from docdb.api import Database
from docdb.cli.command import command, group
from docdb.cli.fields import Collection
from docdb.cli.templates import Workers
from docdb.db.rows import Rows

app = typer.Typer()
part = group("Take batches apart into their forms.")
app.add_typer(part, name="part")

Template = Annotated[str | None, typer.Option(metavar="NAME", help="Only this template.")]


@command(part, "list")
def list_(db: Database, template: Template = None, collection: Collection = None) -> Rows:
    """List where each form starts and ends."""
    return db.parts(template, collection)


@command(part)
def export(
    db: Database,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="It gets a folder a template.")],
    template: Template = None,
    collection: Collection = None,
    workers: Workers = None,
) -> Rows:
    """Write each form as a PDF of its own."""
    return db.export_parts(folder, template, collection, workers)
