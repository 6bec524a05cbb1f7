"""The commands that bring documents in, read them again and remove them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from docdb.cli.command import command
from docdb.cli.options import Collection, Documents, Workers
from docdb.db.rows import Rows

if TYPE_CHECKING:
    from docdb.api import Database

app = typer.Typer()

NoOcr = Annotated[bool, Option("--no-ocr", help="Leave the text of scans unread.")]
Password = Annotated[
    str | None, Option(envvar="DOCDB_PDF_PASSWORD", help="For PDFs that need one to open.")
]
LANGUAGE = "Tesseract's names, such as eng+deu."
READER = "What reads scans: tesseract, or paddle, which is slower and reads worn print better."


@command(app)
def ingest(
    db: Database,
    paths: Annotated[list[str], Argument(metavar="PATH...", help="Files and folders.")],
    collection: Annotated[str, Option(help="The collection that gets them.")] = "default",
    workers: Workers = None,
    language: Annotated[str, Option(help=LANGUAGE)] = "eng",
    reader: Annotated[str, Option(help=READER)] = "tesseract",
    no_ocr: NoOcr = False,
    replace: Annotated[
        bool, Option("--replace", help="New bytes at a known path supersede the old document.")
    ] = False,
    password: Password = None,
    watch: Annotated[bool, Option("--watch", help="Keep following the paths.")] = False,
) -> None:
    """Store, identify, segment, read and label new files."""
    db.ingest(
        paths,
        collection=collection,
        workers=workers,
        language=language,
        reader=reader,
        ocr=not no_ocr,
        replace=replace,
        password=password,
        watch=watch,
    ).log()


@command(app)
def worker(
    db: Database,
    workers: Workers = None,
    until_empty: Annotated[
        bool, Option("--until-empty", help="End when the queue is empty.")
    ] = False,
) -> None:
    """Work the queue, from any host."""
    db.worker(workers=workers, until_empty=until_empty).log()


@command(app)
def status(db: Database, collection: Collection = None) -> Rows:
    """Show counts, the backlog, and failures with their causes."""
    return db.status(collection)


@command(app)
def retry(
    db: Database,
    documents: Documents = None,
    collection: Collection = None,
    password: Password = None,
    workers: Workers = None,
) -> None:
    """Try failed documents again."""
    db.retry(documents or None, collection=collection, password=password, workers=workers).log()


@command(app)
def reprocess(
    db: Database,
    documents: Documents = None,
    collection: Collection = None,
    step: Annotated[
        list[str] | None,
        Option(help="forms, layout, fields or labels; repeatable.  [default: all]"),
    ] = None,
    language: Annotated[str | None, Option(help=f"{LANGUAGE}  [default: as before]")] = None,
    reader: Annotated[str | None, Option(help=f"{READER}  [default: as before]")] = None,
    no_ocr: NoOcr = False,
    workers: Workers = None,
) -> None:
    """Redo steps from the stored originals, keeping ids and corrections."""
    db.reprocess(
        documents or None,
        collection=collection,
        steps=step,
        language=language,
        reader=reader,
        ocr=not no_ocr,
        workers=workers,
    ).log()


@command(app)
def delete(db: Database, documents: Documents = None, collection: Collection = None) -> Rows:
    """Remove documents, or a collection, with all that derives from them."""
    return db.delete(documents or None, collection=collection)
