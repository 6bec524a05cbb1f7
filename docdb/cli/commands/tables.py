"""The commands that list tables and export their cells."""

from __future__ import annotations

import logging
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from docdb.cli.command import command, group
from docdb.cli.options import Collection, Documents, output_option
from docdb.db.formats import as_csv
from docdb.db.rows import Rows
from docdb.errors import UsageError
from docdb.layout import tables

if TYPE_CHECKING:
    from docdb.api import Database

logger = logging.getLogger(__name__)

app = typer.Typer()
table = group("List the tables in documents, and export their cells.")
app.add_typer(table, name="table")


class FileType(StrEnum):
    csv = "csv"
    xlsx = "xlsx"


@command(table, "list")
def list_(db: Database, documents: Documents = None, collection: Collection = None) -> Rows:
    """List tables with their pages, sizes and captions."""
    return db.tables(documents or None, collection=collection)


@command(table)
def show(
    db: Database, table_id: Annotated[int, Argument(metavar="ID", help="From `table list`.")]
) -> Rows:
    """Print a table's rows under the names of its columns."""
    return db.table(table_id)


@command(table)
def export(
    db: Database,
    documents: Documents = None,
    collection: Collection = None,
    table_ids: Annotated[
        list[int] | None, Option("--table", metavar="ID", help="Only this table; repeat for more.")
    ] = None,
    output: Annotated[
        Path | None,
        output_option(
            "A .xlsx or .csv file, or a folder for a file a table.  [default: print CSV]"
        ),
    ] = None,
    file_type: Annotated[
        FileType | None, Option("--as", help="The files in a folder.  [default: csv]")
    ] = None,
) -> Rows | None:
    """Write the cells of tables as CSV or XLSX."""
    chosen, ids = documents or None, table_ids or None
    if output:
        return db.export_tables(
            output, chosen, collection=collection, table_ids=ids, file_type=file_type
        )
    if file_type is FileType.xlsx:
        raise UsageError("A workbook needs a file: add --output tables.xlsx.")
    grids = db.table_grids(chosen, collection=collection, table_ids=ids)
    if not grids:
        logger.warning("No table was found in these documents.")
    sys.stdout.write(as_csv(tables.exporting.stacked(grids.values())))
    return None
