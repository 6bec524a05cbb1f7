"""Writes commands.md, python.md and sql.md from the product itself: `python docs/reference.py`."""

import inspect
import re
import tempfile
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import typer

import docdb
from docdb.api import Database
from docdb.cli import app
from docdb.cli.parsing import built

_NOTICE = "<!-- Written by docs/reference.py. Change the source and run it. -->"

_COMMANDS_OPENING = """# Commands

Rows go to stdout, and messages to stderr. A PATH is a file, or a folder that is searched to any
depth. Commands that print rows take `--format table|json|csv`; a table may leave out columns that
JSON and CSV have. In CSV, text that a spreadsheet would run as a formula gets a leading `'`.
Every command takes these options, before or after its name:
"""
_PYTHON_OPENING = """# The Python API

```python
import docdb

with docdb.connect() as db:
    print(db.status())
```

`docdb.connect(url=None, home=None)`: {}

Rows are lists of dicts, which `pandas.DataFrame` takes. Expected errors are `InputError`,
`UsageError` and `DatabaseUnavailable`, all kinds of `docdb.DocdbError`. Messages go to the logger
`docdb`. Where a verb takes `documents`, each is an id, a file's name or a path."""

_COLUMNS = """
    SELECT relname AS name, obj_description(attrelid) AS about, attname,
        format_type(atttypid, NULL) AS type, col_description(attrelid, attnum) AS meaning
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid AND attnum > 0
    WHERE relnamespace = 'docdb'::regnamespace AND relkind IN ('r', 'v')
    ORDER BY relname, attnum
"""
_FUNCTIONS = """
    SELECT proname, pg_get_function_arguments(oid) AS takes, pg_get_function_result(oid) AS gives,
        obj_description(oid) AS about
    FROM pg_proc
    WHERE pronamespace = 'docdb'::regnamespace
    ORDER BY proname
"""
_FOR_THE_DASHBOARD = {
    "act_as",
    "plan_undo",
    "makers",
    "is_under_way",
    "changes_of",
    "user_of",
    "note_dashboard_address",
}


def pages(db: Database) -> dict[str, str]:
    """Each page's text by its file's name."""
    parts = {"commands.md": _commands(), "python.md": _verbs(), "sql.md": _schema(db)}
    return {name: "\n".join([_NOTICE, *lines]) + "\n" for name, lines in parts.items()}


def _commands() -> Iterator[str]:
    root = typer.main.get_command(app)
    shared = {parameter.name for parameter in root.params}
    yield _COMMANDS_OPENING
    yield from _options([each for each in root.params if each.name != "version"])
    for name, command in _leaves(root, "docdb"):
        own = [each for each in command.params if each.name not in {*shared, "row_format"}]
        arguments = [_argument(each) for each in own if each.param_type_name == "argument"]
        yield f"\n## `{' '.join([name, *arguments])}`\n\n{inspect.cleandoc(command.help)}"
        if options := [each for each in own if each.param_type_name == "option"]:
            yield ""
            yield from _options(options)


def _leaves(command: Any, name: str) -> Iterator[tuple[str, Any]]:
    if not hasattr(command, "commands"):
        yield name, built(command)
    for part, child in getattr(command, "commands", {}).items():
        yield from _leaves(child, f"{name} {part}")


def _argument(parameter: Any) -> str:
    if parameter.metavar:
        return parameter.metavar
    name = parameter.name.upper() + ("..." if parameter.nargs == -1 else "")
    return name if parameter.required else f"[{name}]"


def _options(parameters: list[Any]) -> Iterator[str]:
    yield "| Option | Meaning |\n|---|---|"
    for each in parameters:
        value = "" if each.is_flag else f" {each.metavar or each.name.upper()}"
        default = "" if each.is_flag or each.default is None else f" [default: {each.default}]"
        meaning = " ".join(f"{each.help or ''}{default}".split())
        yield _row(f"`{each.opts[0]}{value}`", meaning)


def _verbs() -> Iterator[str]:
    yield _PYTHON_OPENING.format(inspect.getdoc(docdb.connect))
    # The browsing verbs serve the dashboard's pages, and change with them.
    for verbs in (each for each in Database.__mro__ if "Browsing" not in each.__name__):
        for name, verb in vars(verbs).items():
            if inspect.isfunction(verb) and _is_for_users(name) and verb.__doc__:
                yield f"\n## `{name}{_signature(verb)}`\n\n{inspect.getdoc(verb)}"


def _is_for_users(name: str) -> bool:
    return not name.startswith("_") and name not in _FOR_THE_DASHBOARD


def _signature(verb: Any) -> str:
    _, *parameters = inspect.signature(verb).parameters.values()
    return str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters]))


def _schema(db: Database) -> Iterator[str]:
    yield "# SQL\n"
    yield "The schema `docdb`, which is on the search path of `docdb sql` and `docdb url`."
    for (name, about), columns in groupby(db.sql(_COLUMNS), itemgetter("name", "about")):
        yield f"\n## `{name}`\n\n{about}\n\n| Column | Type | Meaning |\n|---|---|---|"
        for each in columns:
            yield _row(f"`{each['attname']}`", each["type"], each["meaning"])
    for each in db.sql(_FUNCTIONS):
        yield f"\n## `{each['proname']}({each['takes']})`\n\n{each['about']}\n"
        yield f"Returns `{each['gives']}`."


def _row(*cells: str) -> str:
    return "| " + " | ".join(re.sub(r"[|<]", r"\\\g<0>", cell) for cell in cells) + " |"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, docdb.connect(home=home) as db:
        try:
            for file, text in pages(db).items():
                Path(__file__).with_name(file).write_text(text, encoding="utf-8")
        finally:
            db.stop()
