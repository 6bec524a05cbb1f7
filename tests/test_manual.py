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
EXAMPLE = re.compile(r"^```(sh|sql|python|toml|csv|output)(?: (\S+))?\n(.*?)^```", re.M | re.S)
NEVER_ENDS = re.compile(r"docdb (demo|dashboard|worker)\b|--watch|0\.0\.0\.0")
FINDS_ROWS = {"search", "rules", "classify", "contrast", "outliers", "predict", "status"}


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
    answers, totals, rules, violations, contrasts = found.values()
    planted = [invoice(1, seed).values["total_due"] for seed in range(2, 5)]
    assert sorted(row["value"] for row in totals) == sorted(planted)
    assert {(row["name"], row["page_number"]): row["template"] for row in answers} == office.truth
    assert "A page number lies in the bottom margin." in [row["sentence"] for row in rules]
    assert {"paper-007.pdf", "paper-015.pdf"} <= {row["name"] for row in violations}
    assert (contrasts[0]["group"], contrasts[0]["sentence"]) == (
        "invited",
        "A document has a biography.",
    )
    assert all(copy.sql(query) for query in QUERIES)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXAMPLE.search(page.read_text())], ids=lambda page: page.name
)
def test_the_examples_run(page, copy):
    """Queries have to find rows, and an `output` block to show what the commands above print."""
    names, printed = {"db": copy}, ""
    for kind, file, code in EXAMPLE.findall(page.read_text()):
        if kind in ("toml", "csv") and file:
            Path(file).write_text(code)
        elif kind == "sql":
            rows = copy.sql(code, write=True)
            assert rows or not rows.columns or page.name == "cookbook.md", code
        elif kind == "python":
            exec(code, names)
        elif kind == "sh":
            lines = re.findall(r"^docdb .*", code.replace("\\\n", " "), re.M)
            printed = "".join(run_line(line) for line in lines if not NEVER_ENDS.search(line))
            copy.close()  # a command may have restarted the server
        elif kind == "output":
            for line in code.replace("...", "\n").splitlines():
                assert " ".join(line.split()) in " ".join(printed.split()), printed


def run_line(line):
    words = shlex.split(line, comments=True)[1:]
    words = words[: words.index(">")] if ">" in words else words
    words = [str(path) for word in words for path in expanded(word)]
    done = CliRunner().invoke(app, words, catch_exceptions=False)
    assert done.exit_code == 0 or (done.exit_code == 1 and words[0] == "check"), (line, done.stderr)
    if words[0] in FINDS_ROWS:
        assert len(done.stdout.splitlines()) > 2, line  # more than a header
    return done.output


def expanded(word):
    return sorted(Path().glob(word)) if re.fullmatch(r"[\w./-]*\*[\w./*-]*", word) else [word]


def test_the_reference_pages_are_current(db):
    for name, text in reference.pages(db).items():
        assert (ROOT / "docs" / name).read_text() == text, "run python docs/reference.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text()):
        assert (page.parent / target).exists(), target
