"""The commands for the parts of documents."""

from __future__ import annotations

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from docdb.cli.command import command, group
from docdb.cli.options import Collection, Workers
from docdb.db.rows import Rows

if TYPE_CHECKING:
    from docdb.api import Database

app = typer.Typer()
part = group("Take batches apart into their forms.")
app.add_typer(part, name="part")

Template = Annotated[str | None, typer.Option(metavar="NAME", help="Only this template.")]
Document = Annotated[str, typer.Argument(metavar="DOCUMENT", help="Its id, file name or path.")]
PageNumber = Annotated[int, typer.Argument(metavar="PAGE", help="Its number in the document.")]

logger = logging.getLogger(__name__)


@command(part, "list")
def list_(
    db: Database,
    template: Template = None,
    collection: Collection = None,
    doubtful: Annotated[
        bool, typer.Option("--doubtful", help="Only those that may belong to the part before.")
    ] = False,
) -> Rows:
    """List where each form starts and ends."""
    return db.parts(template, collection, doubtful=doubtful)


@command(part)
def split(db: Database, document: Document, page: PageNumber) -> None:
    """Start a new part at this page."""
    number = db.split_part(document, page)
    logger.info("Page %d starts a part. `docdb undo %d` takes that back.", page, number)


@command(part)
def join(db: Database, document: Document, page: PageNumber) -> None:
    """Join the part that starts at this page to the one before."""
    number = db.join_part(document, page)
    logger.info(
        "Page %d belongs to the part before it. `docdb undo %d` takes that back.", page, number
    )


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
