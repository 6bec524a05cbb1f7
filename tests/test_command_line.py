"""What all commands have in common."""

import errno
import re

import psycopg
import pytest
import typer
from typer.testing import CliRunner

from docdb.api import Database
from docdb.cli import app
from docdb.cli.parsing import built


def invoke(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def commands(group=None, path=()):
    for name, each in (group or typer.main.get_command(app)).commands.items():
        if hasattr(each, "commands"):
            yield from commands(each, (*path, name))
        else:
            yield (*path, name), built(each)


def test_no_command_takes_a_single_value_twice():
    for path, command in commands():
        for option in command.params:
            if option.param_type_name == "option" and not (option.multiple or option.is_flag):
                with pytest.raises(Exception, match="give it only once"):
                    command.make_context(path[-1], [option.opts[0], "1", f"{option.opts[0]}=2"])


@pytest.mark.parametrize("line", ["--log text --log json status", "--log text status --log json"])
def test_nor_does_an_option_before_the_command(line):
    assert "give it only once" in invoke(*line.split()).stderr


def test_a_negative_amount_is_a_value(cli):
    assert "Page 26 has no" in cli("field", "correct", 26, "total", "-306.00", "-q").stderr


def test_help_shows_no_python_types():
    for path, command in commands():
        text = command.get_help(typer.Context(command))
        assert not re.findall(r"<[\w\[\]| ]+>|x[<>]=|\.{6}", text), path


@pytest.mark.parametrize(
    "line", ["search a --limit many", "sql a --format xml", "worker --workers 0"]
)
def test_a_wrong_value_is_explained_without_pydantics_words(line):
    done = invoke(*line.split())
    assert done.exit_code == 2
    assert not re.search("Value error|Input should", done.stderr)


@pytest.mark.parametrize(
    "line", ["search M\udcfcller", "status --collection=M\udcfcller", "search a/M\udcfcller"]
)
def test_an_argument_that_is_not_utf8_is_refused(cli, line):
    done = cli(*line.split())
    assert done.exit_code == 2
    assert "is not UTF-8" in done.stderr


@pytest.mark.parametrize(
    ("error", "place"),
    [(OSError(errno.ENOSPC, "No space"), "(TMPDIR)"), (psycopg.errors.DiskFull("full"), "my-home")],
)
def test_a_full_disk_is_named(monkeypatch, tmp_path, error, place):
    def fail(*_):
        raise error

    monkeypatch.setattr(Database, "status", fail)
    assert place in invoke("--home", tmp_path / "my-home", "status").stderr


@pytest.mark.parametrize("line", [("backup",), ("restore",), ("status", "--home"), ("--home",)])
def test_an_empty_path_is_not_the_current_folder(line):
    assert "A path is empty" in invoke(*line, "").stderr
