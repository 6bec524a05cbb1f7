"""The commands for templates, and `classify`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from docdb.api import Database
from docdb.cli.command import command, group
from docdb.db.rows import Rows

app = typer.Typer()
template = group("Teach docdb your forms.")
app.add_typer(template, name="template")

Name = Annotated[str, typer.Argument(metavar="NAME", help="The template's name.")]
Folder = Annotated[Path, typer.Argument(metavar="DIR", help="A subfolder or a file for each form.")]
PageNumber = Annotated[int | None, typer.Option(metavar="N", help="Only this page of each file.")]
Workers = Annotated[int | None, typer.Option(metavar="N", help="Processes. [default: all cores]")]
Password = Annotated[str | None, typer.Option(help="For PDFs that need one.")]


@command(app)
def classify(
    db: Database,
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files or folders.")],
    page: PageNumber = None,
    method: Annotated[
        Literal["auto", "vote", "cross"], typer.Option(help="vote and cross are the paper's.")
    ] = "auto",
    workers: Workers = None,
    password: Password = None,
) -> Rows:
    """Say which template each page is, without storing it."""
    return db.classify(paths, page, method, workers, password)


@command(template)
def add(
    db: Database,
    name: Name,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="An example each.")],
    page: PageNumber = None,
    password: Password = None,
) -> Rows:
    """Learn a template from blank or filled-in examples, or extend it."""
    return db.add_template(name, files, page, password)


@command(template, "import")
def import_(db: Database, folder: Folder, page: PageNumber = None, workers: Workers = None) -> Rows:
    """Learn a template from each subfolder, and each file, of a folder."""
    return db.import_templates(folder, page, workers)


@command(template, "list")
def list_(db: Database) -> Rows:
    """List the templates."""
    return db.templates()


@command(template)
def rename(
    db: Database, name: Name, new_name: Annotated[str, typer.Argument(metavar="NEW_NAME")]
) -> None:
    """Give a template another name."""
    db.rename_template(name, new_name)


@command(template)
def remove(db: Database, name: Name) -> None:
    """Forget a template. Its stored pages are looked at again."""
    db.remove_template(name)
