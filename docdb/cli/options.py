"""The arguments and options that several commands take."""

from typing import Annotated

from typer import Argument, Option
from typer.models import OptionInfo

Documents = Annotated[
    list[str] | None, Argument(metavar="[DOCUMENT]...", help="Ids, file names or paths.")
]
Collection = Annotated[str | None, Option(metavar="NAME", help="Only this collection.")]
Workers = Annotated[int | None, Option(min=1, help="Processes.  [default: one a core]")]


def output_option(description: str) -> OptionInfo:
    """Where an export goes."""
    return Option("--output", "-o", metavar="FILE|DIR", help=description)
