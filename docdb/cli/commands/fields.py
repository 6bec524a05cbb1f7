"""The commands for fields and their values."""

from __future__ import annotations

import logging
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from docdb.cli.command import command, group
from docdb.cli.options import Collection
from docdb.cli.output import Format, print_rows
from docdb.db.rows import Rows
from docdb.errors import UsageError
from docdb.output_files import written_whole

if TYPE_CHECKING:
    from docdb.api import Database

app = typer.Typer()
field = group("Say which values documents hold, and get them.")
app.add_typer(field, name="field")

Template = Annotated[str, typer.Argument(metavar="TEMPLATE", help="The template's name.")]
AnyTemplate = Annotated[str | None, typer.Argument(metavar="[TEMPLATE]", help="[default: all]")]
Name = Annotated[str, typer.Argument(metavar="FIELD", help="The field's name.")]
PageId = Annotated[int, typer.Argument(metavar="PAGE_ID", help="As `field values` lists it.")]
Owner = Annotated[
    str | None, typer.Option("--collection", metavar="NAME", help="This collection's fields.")
]
Kind = Literal["text", "number", "date", "checkbox", "signature", "rows"]

logger = logging.getLogger(__name__)


@command(field)
def learn(
    db: Database,
    collection: Annotated[str, typer.Option(metavar="NAME", help="The collection that gets them.")],
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]", help="CSV or XLSX: documents' names, and a column a field."
        ),
    ] = None,
    preset: Annotated[
        Literal["invoice"] | None,
        typer.Option(help="Needs no examples: seller, number, date, total, tax and items."),
    ] = None,
    kind: Annotated[
        list[str] | None,
        typer.Option(metavar="FIELD=KIND", help="text, number or date.  [default: by the values]"),
    ] = None,
    notation: Annotated[
        list[str] | None,
        typer.Option(metavar="FIELD=NOTATION", help="dmy, mdy, ymd, point or comma, if in doubt."),
    ] = None,
) -> Rows:
    """Learn fields from known values, and read them on all documents of a collection."""
    return db.learn_fields(
        file,
        collection=collection,
        preset=preset,
        kinds=_by_field(kind, "total=number"),
        notations=_by_field(notation, "day=dmy"),
    )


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
        list[str] | None,
        typer.Option(metavar="WORDS", help="Instead: the words next to it. Repeat it for others."),
    ] = None,
    side: Annotated[
        Literal["right", "below", "left", "above"], typer.Option(help="Which side of those.")
    ] = "right",
    under: Annotated[
        str | None, typer.Option(metavar="WORDS", help="With --beside: the head of its column.")
    ] = None,
    pattern: Annotated[
        str | None, typer.Option(metavar="REGEX", help="What it must match. A group picks a piece.")
    ] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME[:KIND][=HEAD],...", help="Of rows: the columns to take."),
    ] = None,
    notation: Annotated[
        Literal["dmy", "mdy", "ymd", "point", "comma"] | None,
        typer.Option(help="A date's order, or a number's decimal mark."),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only show what it would read on a few pages.")
    ] = False,
) -> Rows:
    """Name a zone of a template, or redefine it, and read it on the stored pages."""
    zone: dict[str, Any] = {"box": None if box is None else _numbers(box), "page": page}
    zone |= {"beside": beside, "side": side, "under": under, "pattern": pattern}
    zone |= {"columns": columns, "notation": notation}
    return (
        db.try_field(template, kind, **zone)
        if dry_run
        else db.add_field(template, name, kind, **zone)
    )


@command(field, "list")
def list_(db: Database, template: AnyTemplate = None, collection: Owner = None) -> Rows:
    """List the fields, with how many of their values are read, empty or waiting for review."""
    return db.fields(template, collection=collection)


@command(field)
def rename(
    db: Database,
    names: Annotated[list[str], typer.Argument(metavar="[TEMPLATE] FIELD NEW_NAME")],
    collection: Owner = None,
) -> None:
    """Give a template's field, or a collection's, another name."""
    template = names.pop(0) if collection is None else None
    if len(names) != 2:
        raise UsageError("Give a template or --collection, and then the field and its new name.")
    db.rename_field(template, *names, collection=collection)


@command(field)
def remove(
    db: Database,
    names: Annotated[list[str], typer.Argument(metavar="[TEMPLATE] FIELD...")],
    collection: Owner = None,
) -> None:
    """Forget a template's fields, or a collection's, with their values and corrections."""
    template = names.pop(0) if collection is None else None
    if not names:
        raise UsageError("Give a template or --collection, and then the fields.")
    db.remove_field(template, names, collection=collection)


@command(field, "assert")
def assert_(
    db: Database,
    condition: Annotated[
        str | None,
        typer.Argument(metavar="[CONDITION]", help="SQL, as in 'sum(items.amount) = total'."),
    ] = None,
    collection: Owner = None,
    template: Annotated[
        str | None, typer.Option(metavar="NAME", help="This template's fields.")
    ] = None,
) -> Rows:
    """State what must hold among fields, or list that. What fails waits for review."""
    if condition is None:
        return db.assertions(collection=collection, template=template)
    return db.assert_fields(condition, collection=collection, template=template)


@command(field)
def retract(
    db: Database, assertion_id: Annotated[int, typer.Argument(metavar="ASSERTION_ID")]
) -> None:
    """Remove an assertion."""
    db.retract_assertion(assertion_id)


@command(field)
def export(
    db: Database,
    template: Annotated[
        str | None, typer.Argument(metavar="[TEMPLATE]", help="[default: all of the collection]")
    ] = None,
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="The same as --output.")
    ] = None,
    collection: Collection = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="CSV or XLSX.  [default: standard output]"
        ),
    ] = None,
    form: Annotated[Format, typer.Option("--format", help="The form of rows.")] = Format.csv,
) -> None:
    """Write one table, with a row for each part or document and a column for each field."""
    if file and output:
        raise UsageError("Name one file to write, not two.")
    if not (output := output or file):
        print_rows(db.field_table(template, collection), form)
    elif form == Format.json:
        text = db.field_table(template, collection).as_json()
        with written_whole(output) as stream:
            stream.write(text.encode())
    else:
        db.export_fields(output, template, collection=collection)


@command(field)
def rows(db: Database, template: AnyTemplate = None, collection: Collection = None) -> Rows:
    """List the line items of a template or a collection."""
    return db.field_rows(template, collection=collection)


@command(field)
def values(
    db: Database,
    template: AnyTemplate = None,
    name: Annotated[str | None, typer.Argument(metavar="[FIELD]", help="[default: all]")] = None,
    status: Annotated[
        Literal["read", "empty", "unreadable", "corrected"] | None, typer.Option(help="Only these.")
    ] = None,
    collection: Collection = None,
    only: Annotated[
        str | None,
        typer.Option("--field", metavar="FIELD", help="Only this one, without a template."),
    ] = None,
    crops: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write a picture of each value there.")
    ] = None,
) -> Rows:
    """List values, each with its confidence or the reason why it could not be read."""
    return db.field_values(
        template, name or only, status=status, collection=collection, crops=crops
    )


@command(field)
def correct(
    db: Database,
    page_id: PageId,
    name: Name,
    value: Annotated[str, typer.Argument(metavar="VALUE", help="'' if no such value is there.")],
    row: Annotated[int | None, typer.Option(metavar="N", help="Of line items: the row.")] = None,
    column: Annotated[str | None, typer.Option(metavar="NAME", help="And the column.")] = None,
) -> None:
    """Say what a field holds on a page. A learnt field learns from it."""
    correction_id = db.correct_value(page_id, name, value, row=row, column=column)
    logger.info("`docdb field undo %d` takes it back.", correction_id)


@command(field, "add-row")
def add_row(
    db: Database,
    page_id: PageId,
    name: Name,
    cells: Annotated[list[str], typer.Argument(metavar="COLUMN=VALUE...", help="Its values.")],
) -> None:
    """Add a line item that was missed, after the others."""
    values = dict(_split(each, "amount=12.50", str.partition) for each in cells)
    ids = db.add_row(page_id, name, values)
    logger.info("`docdb field undo %s` takes it back.", " ".join(map(str, ids)))


@command(field, "remove-row")
def remove_row(
    db: Database, page_id: PageId, name: Name, row: Annotated[int, typer.Argument(metavar="ROW")]
) -> None:
    """Remove a row that is no line item."""
    logger.info("`docdb field undo %d` takes it back.", db.remove_row(page_id, name, row))


@command(field)
def undo(
    db: Database, correction_ids: Annotated[list[int], typer.Argument(metavar="CORRECTION_ID...")]
) -> None:
    """Take corrections back."""
    for each in correction_ids:
        db.undo_correction(each)


def _by_field(options: list[str] | None, example: str) -> dict[str, str]:
    return dict(_split(each, example, str.rpartition) for each in options or ())


def _split(
    pair: str, example: str, partition: Callable[[str, str], tuple[str, str, str]]
) -> tuple[str, str]:
    name, sign, value = partition(pair, "=")
    if not sign:
        raise UsageError(f"Give a name, = and a value, as in {example}, unlike {pair!r}.")
    return name, value


def _numbers(text: str) -> list[float]:
    try:
        return [float(each) for each in text.replace(",", " ").split()]
    except ValueError:
        raise UsageError(
            f"A box is four numbers, as in 0.1,0.2,0.5,0.25, unlike {text!r}."
        ) from None
