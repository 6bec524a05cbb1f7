"""Turns a function of a database into a command, with the options that all commands share."""

from __future__ import annotations

import errno
import functools
import inspect
import logging
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from docdb import connect, db
from docdb.cli.messages import LogFormat, messages_shown
from docdb.cli.output import Format, print_rows
from docdb.cli.parsing import Command, Group
from docdb.errors import DocdbError, UsageError

if TYPE_CHECKING:
    from docdb.api import Database

Verb = Callable[..., Any]

Url = Annotated[
    str | None, typer.Option("--url", metavar="URL", help="A PostgreSQL server. [env: DOCDB_URL]")
]
Home = Annotated[
    Path | None,
    typer.Option("--home", metavar="DIR", help="The embedded server's data. [env: DOCDB_HOME]"),
]
Quiet = Annotated[bool, typer.Option("--quiet", "-q", help="Say only what goes wrong.")]
Verbose = Annotated[bool, typer.Option("--verbose", "-v", help="Show details and generated SQL.")]
Log = Annotated[
    LogFormat | None, typer.Option("--log", metavar="text|json", help="The form of messages.")
]
RowFormat = Annotated[Format, typer.Option("--format", help="The form of rows.")]

_SHARED = {
    "url": (Url, None),
    "home": (Home, None),
    "quiet": (Quiet, False),
    "verbose": (Verbose, False),
    "log": (Log, None),
}

logger = logging.getLogger(__name__)


def group(description: str) -> typer.Typer:
    """A set of commands. Help is plain text, which spares it the import of Rich."""
    return typer.Typer(
        cls=Group,
        help=description,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )


def command(app: typer.Typer, name: str | None = None) -> Callable[[Verb], Verb]:
    """Register `verb(db, ...)`. If it is declared to return Rows, they are printed."""

    def register(verb: Verb) -> Verb:
        # Typer would build the parameters of all commands at each start, a third of its time.
        def listed() -> None: ...

        def build() -> Any:
            alone = typer.Typer(add_completion=False, rich_markup_mode=None)
            alone.command(name, cls=Command)(_with_shared_options(verb))
            return typer.main.get_command(alone)

        listed.__name__, listed.__doc__ = verb.__name__, verb.__doc__
        listed.build = build  # type: ignore[attr-defined]
        app.command(name)(listed)
        return verb

    return register


def _with_shared_options(verb: Verb) -> Verb:
    signature = inspect.signature(verb, eval_str=True, locals={"Database": Any})
    prints_rows = "Rows" in str(signature.return_annotation)
    added = ({"row_format": (RowFormat, Format.table)} if prints_rows else {}) | _SHARED

    @functools.wraps(verb)
    def run(context: typer.Context, **arguments: Any) -> None:
        before_command = context.find_root().params
        shared: dict[str, Any] = {
            key: arguments.pop(key) or before_command.get(key) for key in _SHARED
        }
        row_format = arguments.pop("row_format", None)
        with (
            messages_shown(shared["quiet"], shared["verbose"], shared["log"]) as messages,
            connect(shared["url"], shared["home"]) as database,
            _errors_reported(database),
        ):
            rows = verb(database, **arguments)
            messages.end_progress()
            if rows is not None:
                print_rows(rows, row_format)
        if messages.has_errors:
            raise typer.Exit(1)

    keyword = inspect.Parameter.KEYWORD_ONLY
    parameters = [
        inspect.Parameter("context", keyword, annotation=typer.Context),
        *(each.replace(kind=keyword) for each in list(signature.parameters.values())[1:]),
        *(
            inspect.Parameter(key, keyword, annotation=annotation, default=default)
            for key, (annotation, default) in added.items()
        ),
    ]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run


@contextmanager
def _errors_reported(database: Database) -> Iterator[None]:
    """The one place where an expected error becomes a message and an exit status."""
    try:
        yield
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        logger.warning("Stopped.")
        raise typer.Exit(130) from None
    except Exception as error:
        if not (expected := _explained(error, database)):
            raise
        logger.debug("Where it happened:", exc_info=True)
        logger.error("%s", expected)
        raise typer.Exit(expected.exit_status) from None


def _explained(error: Exception, database: Database) -> DocdbError | None:
    """What to tell the user; None for a fault of docdb's."""
    match error:
        case DocdbError():
            return error
        case OSError(errno=errno.ENOSPC | errno.EDQUOT):
            # Files that users name have errors of their own, so one without a name is temporary.
            place = error.filename or f"{tempfile.gettempdir()} (TMPDIR)"
            return DocdbError(f"There is no space left for {place}: free some, and try again.")
        case OSError():
            return DocdbError(str(error))
        case UnicodeEncodeError():
            return UsageError(f"{error.object[:200]!a} is not UTF-8 text.")
    return database._outage(error) if db.connection.is_outage(error) else None
