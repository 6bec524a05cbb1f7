"""The command that exports documents with their structure."""

from __future__ import annotations

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from docdb.cli.command import command
from docdb.cli.options import Collection, Documents, output_option
from docdb.db.rows import Rows
from docdb.errors import UsageError

if TYPE_CHECKING:
    from docdb.api import Database

app = typer.Typer()


class FileType(StrEnum):
    markdown = "markdown"
    json = "json"
    pdf = "pdf"


@command(app)
def export(
    db: Database,
    documents: Documents = None,
    collection: Collection = None,
    file_type: Annotated[
        FileType | None, Option("--as", help="[default: by the file's name, else markdown]")
    ] = None,
    output: Annotated[
        Path | None,
        output_option("A .md, .json or .pdf file, or a folder.  [default: print]"),
    ] = None,
) -> Rows | None:
    """Write documents as Markdown, as JSON, or as searchable PDFs."""
    if not documents and collection is None:
        raise UsageError("Name the documents to export, or give --collection.")
    if output:
        return db.export(documents or None, output, file_type=file_type, collection=collection)
    if file_type is FileType.pdf:
        if sys.stdout.isatty() or collection is not None or not documents or documents[1:]:
            raise UsageError("PDFs need a place: add --output FILE.pdf, or a folder.")
        sys.stdout.buffer.write(db.export_document(documents[0], file_type))
        return None
    kind = file_type or FileType.markdown
    for at, text in enumerate(db.export_texts(documents or None, kind, collection=collection)):
        sys.stdout.buffer.write(b"\n---\n\n" + text if at and kind is FileType.markdown else text)
    return None
