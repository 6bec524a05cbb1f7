"""The command `labels`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from docdb.cli.command import command, group
from docdb.cli.options import Collection
from docdb.db.rows import Rows

if TYPE_CHECKING:
    from docdb.api import Database

app = typer.Typer()
labels = group("Correct the labels of blocks, and learn from the corrections.")
app.add_typer(labels, name="labels")

CocoFile = Annotated[Path, typer.Argument(metavar="FILE", help="A COCO JSON file.")]


@command(labels, "list")
def list_labels(db: Database) -> Rows:
    """Show the hierarchy of labels, and how many blocks have each."""
    return db.labels()


@command(labels)
def define(
    db: Database,
    file: Annotated[
        Path, typer.Argument(help='TOML, with lines like parent = ["child", "other"].')
    ],
) -> None:
    """Replace the hierarchy of labels by your own."""
    db.define_labels(file)


@command(labels, "set")
def set_label(
    db: Database,
    block_id: int,
    label: Annotated[
        str | None, typer.Argument(help="Without one, the correction is undone.")
    ] = None,
) -> None:
    """Correct the label of one block."""
    db.correct_label(block_id, label)


@command(labels, "import")
def import_labels(
    db: Database,
    file: CocoFile,
    collection: Collection = None,
    keep_boxes: Annotated[
        bool, typer.Option("--keep-boxes", help="Make the file's boxes and text the blocks.")
    ] = False,
) -> Rows:
    """Take annotations as corrected labels."""
    return db.import_labels(file, collection=collection, keep_boxes=keep_boxes)


@command(labels)
def export(
    db: Database,
    file: CocoFile,
    images: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write the pages' images here.")
    ] = None,
    collection: Collection = None,
    corrected: Annotated[
        bool, typer.Option("--corrected", help="Only pages with a corrected label.")
    ] = False,
) -> None:
    """Write the blocks and their labels for an annotation tool."""
    db.export_labels(file, images=images, collection=collection, corrected=corrected)


@command(labels)
def train(
    db: Database,
    collection: Collection = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only show what would change.")
    ] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take the last training back.")] = False,
) -> Rows:
    """Learn from the corrected labels, label the blocks like them, and show what changed."""
    return db.train_labels(collection, dry_run=dry_run, undo=undo)
