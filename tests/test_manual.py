"""The demo, and the manual's examples run on its database."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from typer.testing import CliRunner

import docdb
from docdb.cli import app
from docdb.demo import QUERIES, findings, fresh_demo
from docdb.sample.forms_invoices import invoice
from docs import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```(sh|sql|python|toml)(?: (\S+))?\n(.*?)^```", re.M | re.S)
NEVER_ENDS = re.compile(r"docdb (demo|dashboard|worker)\b|--watch|0\.0\.0\.0")


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with fresh_demo(tmp_path_factory.mktemp("demo")) as (db, office):
        found = dict(findings(db, office))
        db.stop()
        yield db.home, office, found


@pytest.fixture
def copy(demo, tmp_path, monkeypatch):
    """A copy of the demo's home as the default one, with the sample as the working directory."""
    home = tmp_path / "home"
    subprocess.run(["cp", "-a", demo[0], home], check=True)  # which keeps the owners
    monkeypatch.setenv("DOCDB_HOME", str(home))
    monkeypatch.chdir(home / "sample")
    with docdb.connect() as db:
        yield db
        db.stop()
    shutil.rmtree(home)


def test_the_demo_finds_what_was_planted(demo, copy):
    _, office, found = demo
    answers, totals, rules, violations = found.values()
    planted = [invoice(1, seed).values["total_due"] for seed in range(2, 5)]
    assert sorted(row["value"] for row in totals) == sorted(planted)
    assert {(row["name"], row["page_number"]): row["template"] for row in answers} == office.truth
    assert "A running head lies in the top margin." in [row["sentence"] for row in rules]
    assert {"paper-007.pdf", "paper-015.pdf"} <= {row["name"] for row in violations}
    assert all(copy.sql(query) for query in QUERIES)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXAMPLE.search(page.read_text())], ids=lambda page: page.name
)
def test_the_examples_run(page, copy):
    names = {"db": copy}
    for kind, file, code in EXAMPLE.findall(page.read_text()):
        if kind == "toml" and file:
            Path(file).write_text(code)
        elif kind == "sql":
            copy.sql(code, write=True)
        elif kind == "python":
            exec(code, names)
        elif kind == "sh":
            for line in re.findall(r"^docdb .*", code.replace("\\\n", " "), re.M):
                if not NEVER_ENDS.search(line):
                    run_line(line)
            copy.close()  # a command may have restarted the server


def run_line(line):
    words = shlex.split(line, comments=True)[1:]
    words = words[: words.index(">")] if ">" in words else words
    words = [str(path) for word in words for path in expanded(word)]
    done = CliRunner().invoke(app, words, catch_exceptions=False)
    assert done.exit_code == 0 or (done.exit_code == 1 and words[0] == "check"), (line, done.stderr)


def expanded(word):
    return sorted(Path().glob(word)) if re.fullmatch(r"[\w./-]*\*[\w./*-]*", word) else [word]


def test_the_reference_pages_are_current(db):
    for name, text in reference.pages(db).items():
        assert (ROOT / "docs" / name).read_text() == text, "run python docs/reference.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text()):
        assert (page.parent / target).exists(), target
