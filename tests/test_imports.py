"""Light commands stay light."""

import subprocess
import sys

import pytest

LIST_MODULES = """
import sys
from docdb.cli import app
try:
    app(sys.argv[1:])
except SystemExit:
    print(*sys.modules, file=sys.stderr)
"""
HEAVY = {"numpy", "cv2", "PIL", "pypdfium2", "procrastinate", "sqlalchemy", "dash", "openpyxl"}


def loaded(*arguments):
    line = [sys.executable, "-c", LIST_MODULES, *map(str, arguments)]
    return set(subprocess.run(line, capture_output=True, text=True).stderr.split())


def test_help_loads_not_even_the_database_driver():
    modules = loaded("--help")
    assert "docdb.cli" in modules
    assert not modules & {*HEAVY, "psycopg"}


@pytest.mark.parametrize("command", ["ingest", "status"])
def test_an_idle_command_loads_nothing_heavy(db, tmp_path, command):
    modules = loaded("--url", db.url(), command, *([tmp_path] if command == "ingest" else []))
    assert "psycopg" in modules
    assert not modules & HEAVY
