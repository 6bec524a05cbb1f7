"""The commands that compare documents by their properties."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from docdb.cli.command import command, group
from docdb.db.rows import Rows

if TYPE_CHECKING:
    from docdb.api import Database

app = typer.Typer()
property_app = group("Facts about documents, from a spreadsheet.")
app.add_typer(property_app, name="property")

Collections = Annotated[
    list[str] | None,
    Option(metavar="NAME", help="Only this collection; repeatable.  [default: all]"),
]


@command(property_app, "import")
def import_properties(
    db: Database,
    file: Annotated[
        Path, Argument(metavar="FILE", help="CSV or XLSX, whose first column names the documents.")
    ],
    collection: Collections = None,
) -> Rows:
    """Give documents the properties in a spreadsheet."""
    return db.import_properties(file, collection=collection)


@command(property_app, "list")
def list_properties(db: Database, collection: Collections = None) -> Rows:
    """List the imported and the built-in properties."""
    return db.properties(collection=collection)


@command(property_app, "remove")
def remove_properties(
    db: Database,
    names: Annotated[list[str], Argument(metavar="PROPERTY...", help="Imported properties.")],
    collection: Collections = None,
) -> None:
    """Remove imported properties."""
    db.remove_properties(names, collection=collection)


@command(app)
def contrast(
    db: Database,
    by: Annotated[
        str | None,
        Option(metavar="PROPERTY", help="A group for each value of a property or field."),
    ] = None,
    value: Annotated[
        list[str] | None, Option(help="With --by: only this value; repeatable.  [default: all]")
    ] = None,
    where: Annotated[
        str | None,
        Option(
            metavar="SQL", help="Those that meet this condition on `documents`, and the others."
        ),
    ] = None,
    collection: Collections = None,
    limit: Annotated[int, Option(min=1, metavar="N", help="The most findings of a group.")] = 25,
) -> Rows:
    """List what tells groups of documents apart, if anything beats chance."""
    return db.contrast(by, values=value, where=where, collection=collection, limit=limit)


@command(app)
def predict(
    db: Database,
    by: Annotated[str, Option(metavar="PROPERTY", help="The property or field to learn.")],
    collection: Collections = None,
) -> Rows:
    """Give a property's likely value, and why, for the documents that lack it."""
    return db.predict(by, collection=collection)


@command(app)
def outliers(
    db: Database,
    collection: Collections = None,
    limit: Annotated[int, Option(min=0, metavar="N", help="At most so many.")] = 20,
) -> Rows:
    """List the documents that are least like the others, and why."""
    return db.outliers(collection, limit=limit)
