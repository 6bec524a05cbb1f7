"""Dashboards on copies of a small office's database, and one browser for all tests."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from docdb.dashboard.server import Server
from docdb.dashboard.web.rendering import Cache
from docdb.errors import UsageError
from tests.dashboard.office import fill, serving
from tests.dashboard.tab import PATIENCE, Tab

_QUIET = "--disable-background-networking --disable-component-update --disable-sync --no-first-run"
_CONTEXT = {"reduced_motion": "reduce", "timezone_id": "Asia/Tokyo", "ignore_https_errors": True}

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def office(make_database, tmp_path_factory):
    """For the tests that change nothing."""
    db = make_database()
    fill(db, tmp_path_factory.mktemp("office"))
    return db


@pytest.fixture
def db(make_database, office):
    with make_database(like=office) as db:
        yield db


@pytest.fixture(scope="module")
def dashboard(make_database, office):
    """One for a whole module, to be asked without a browser."""
    with make_database(like=office) as db, Server(db, port=0) as server:
        yield server


@pytest.fixture(scope="package")
def tab():
    """One for all tests: opening a tab costs more than most of them."""
    with sync_playwright() as playwright:
        path = shutil.which("chromium")
        browser = playwright.chromium.launch(
            executable_path=path, args=[*_QUIET.split(), "--disable-gpu"]
        )
        yield Tab(browser.new_context(**_CONTEXT).new_page())
        browser.close()


@pytest.fixture(scope="package")
def pictures():
    """For all dashboards: most tests show the same pages, and drawing one takes a new process."""
    return Cache()


@pytest.fixture
def visit(db, tab, pictures):
    """Opens a dashboard on `db`. A console error, an alert or a foreign request fails a test."""
    try:  # at the last test's port, the browser has Dash's scripts compiled already
        server = Server(db, port=tab.site.port if tab.site else 0)
    except UsageError:
        server = Server(db, port=0)
    server.app.extensions["pictures"] = pictures

    def open_at(address="/", right="edit"):
        tab.start(server)
        tab.load(f"{address}{'&' if '?' in address else '?'}token={server.tokens[right]}")
        return tab

    with serving(server):
        yield open_at
        faults = list(tab.faults)
        tab.page.evaluate("sessionStorage.clear()")
        tab.page.goto("about:blank")
    assert faults == []
