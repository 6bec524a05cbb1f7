"""The `docdb` command. It parses arguments and prints; the work is the API's."""

import atexit
import gc
import io
import sys
from typing import Annotated

import typer

from docdb.cli.command import Home, Log, Quiet, Url, Verbose, group
from docdb.cli.commands import (
    changes,
    dashboard,
    demo,
    discovery,
    documents,
    fields,
    findings,
    labels,
    parts,
    rules,
    search,
    server,
    structure,
    tables,
    templates,
)

app = group("Turns a folder of scans and PDFs into a PostgreSQL database that understands them.")
for module in (
    demo,
    documents,
    templates,
    discovery,
    parts,
    fields,
    labels,
    tables,
    structure,
    rules,
    findings,
    search,
    dashboard,
    changes,
    server,
):
    app.add_typer(module.app)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version  # noqa: PLC0415 - a tenth of the start

        print(f"docdb {version('docdb')}")
        raise typer.Exit


@app.callback()
def _before_command(
    url: Url = None,
    home: Home = None,
    quiet: Quiet = False,
    verbose: Verbose = False,
    log: Log = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """The shared options may stand before a command too; `command` reads them from here."""


def main() -> None:
    """The entry point."""
    # Searching imported modules for garbage, above all at exit, takes a third of a short command.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Whatever cron's locale is, and whatever bytes a file's name has.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    app(prog_name="docdb")
