"""The commands for fields and their values."""

import logging
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Literal

import typer

from docdb.api import Database
from docdb.cli.command import command, group
from docdb.cli.output import Format, print_rows
from docdb.db.rows import Rows
from docdb.errors import UsageError

app = typer.Typer()
field = group("Name zones of a template, and get what is filled in there.")
app.add_typer(field, name="field")

Template = Annotated[str, typer.Argument(metavar="TEMPLATE", help="The template's name.")]
AnyTemplate = Annotated[str | None, typer.Argument(metavar="[TEMPLATE]", help="[default: all]")]
Name = Annotated[str, typer.Argument(metavar="FIELD", help="The field's name.")]
Collection = Annotated[str | None, typer.Option(metavar="C", help="Only this collection.")]
Kind = Literal["text", "number", "date", "checkbox", "signature"]

logger = logging.getLogger(__name__)


@command(field)
def add(
    db: Database,
    template: Template,
    name: Name,
    kind: Annotated[Kind, typer.Option(help="What it holds.")] = "text",
    box: Annotated[
        str | None,
        typer.Option(metavar="X0,Y0,X1,Y1", help="Its place, from 0 to 1 from the top left."),
    ] = None,
    page: Annotated[int, typer.Option(metavar="N", help="The template's page with the box.")] = 1,
    beside: Annotated[
        str | None,
        typer.Option(metavar="WORDS", help="Instead: the words next to it, on any page."),
    ] = None,
    side: Annotated[
        Literal["right", "below", "left", "above"], typer.Option(help="Which side of those.")
    ] = "right",
    notation: Annotated[
        Literal["dmy", "mdy", "ymd", "point", "comma"] | None,
        typer.Option(help="A date's order, or a number's decimal mark."),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only show what it would read on a few pages.")
    ] = False,
) -> Rows:
    """Name a zone of a template, or redefine it, and read it on the stored pages."""
    corners = None if box is None else _numbers(box)
    if dry_run:
        return db.try_field(
            template, kind, box=corners, page=page, beside=beside, side=side, notation=notation
        )
    return db.add_field(
        template, name, kind, box=corners, page=page, beside=beside, side=side, notation=notation
    )


@command(field, "list")
def list_(db: Database, template: AnyTemplate = None) -> Rows:
    """List the fields."""
    return db.fields(template)


@command(field)
def rename(
    db: Database,
    template: Template,
    name: Name,
    new_name: Annotated[str, typer.Argument(metavar="NEW_NAME")],
) -> None:
    """Give a field another name."""
    db.rename_field(template, name, new_name)


@command(field)
def remove(
    db: Database,
    template: Template,
    names: Annotated[list[str], typer.Argument(metavar="FIELD...")],
) -> None:
    """Forget fields, with their values and corrections."""
    db.remove_field(template, names)


@command(field)
def export(
    db: Database,
    template: Template,
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="[default: standard output]")
    ] = None,
    collection: Collection = None,
    form: Annotated[Format, typer.Option("--format", help="The form of rows.")] = Format.csv,
) -> None:
    """Write CSV with a row for each filled-in form and a column for each field."""
    rows = db.field_table(template, collection)
    if file is None:
        print_rows(rows, form)
        return
    # Excel takes a CSV file for UTF-8 only if it starts with a byte order mark.
    encoding = "utf-8-sig" if form == Format.csv else "utf-8"
    with file.open("w", encoding=encoding, newline="") as stream, redirect_stdout(stream):
        print_rows(rows, form)


@command(field)
def values(
    db: Database,
    template: AnyTemplate = None,
    name: Annotated[str | None, typer.Argument(metavar="[FIELD]", help="[default: all]")] = None,
    status: Annotated[
        Literal["read", "empty", "unreadable", "corrected"] | None, typer.Option(help="Only these.")
    ] = None,
    collection: Collection = None,
    crops: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write a picture of each value there.")
    ] = None,
) -> Rows:
    """List values, each with its confidence or the reason why it could not be read."""
    return db.field_values(template, name, status=status, collection=collection, crops=crops)


@command(field)
def correct(
    db: Database,
    page_id: Annotated[int, typer.Argument(metavar="PAGE_ID")],
    name: Name,
    value: Annotated[str, typer.Argument(metavar="VALUE", help="'' if nothing is legible.")],
) -> None:
    """Say what a field holds on a page."""
    logger.info("`docdb field undo %d` takes it back.", db.correct_value(page_id, name, value))


@command(field)
def undo(
    db: Database, correction_id: Annotated[int, typer.Argument(metavar="CORRECTION_ID")]
) -> None:
    """Take a correction back."""
    db.undo_correction(correction_id)


def _numbers(text: str) -> list[float]:
    try:
        return [float(each) for each in text.replace(",", " ").split()]
    except ValueError:
        raise UsageError(
            f"A box is four numbers, as in 0.1,0.2,0.5,0.25, unlike {text!r}."
        ) from None
