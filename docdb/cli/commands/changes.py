"""The commands that list and undo what people changed."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from docdb.cli.command import command
from docdb.cli.options import Documents
from docdb.db.rows import Rows

if TYPE_CHECKING:
    from docdb.api import Database

app = typer.Typer()

logger = logging.getLogger(__name__)


@command(app)
def changes(
    db: Database,
    documents: Documents = None,
    template: Annotated[str | None, Option(metavar="NAME", help="Only this template's.")] = None,
    made_by: Annotated[str | None, Option(metavar="NAME", help="Only this person's.")] = None,
    limit: Annotated[int, Option(metavar="N", help="The most rows.")] = 100,
) -> Rows:
    """List what people changed, the newest first."""
    return db.changes(documents or None, template=template, made_by=made_by, limit=limit)


@command(app)
def undo(
    db: Database,
    changes: Annotated[list[int], Argument(metavar="CHANGE...", help="As `changes` lists them.")],
) -> None:
    """Take changes back, each with all that was changed in the same step."""
    db.undo(changes)
    logger.info("Undone.")


@command(app)
def purge(db: Database) -> None:
    """Discard the removed templates, runs and properties that are kept for `undo`."""
    logger.info("Changes that can no longer be undone: %d.", db.purge())
