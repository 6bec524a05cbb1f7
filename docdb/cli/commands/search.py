"""The command `search`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from docdb.cli.command import command
from docdb.cli.options import Collection
from docdb.db.rows import Rows

if TYPE_CHECKING:
    from docdb.api import Database

app = typer.Typer()


@command(app)
def search(
    db: Database,
    words: Annotated[list[str], typer.Argument(help='Words, "a phrase", this or that, -not.')],
    label: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Only blocks with this label, or one under it."),
    ] = None,
    template: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only pages of this template.")
    ] = None,
    collection: Collection = None,
    limit: Annotated[int, typer.Option(metavar="N", help="The most rows to print.")] = 20,
) -> Rows:
    """Find the blocks that hold some words."""
    return db.search(
        " ".join(words), label=label, template=template, collection=collection, limit=limit
    )
