"""A dashboard on a copy of a small office's database, and one browser for all tests."""

import shutil
import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.test import Client

from docdb.dashboard.server import Server
from tests.dashboard.office import fill
from tests.dashboard.tab import Tab

_QUIET = "--disable-background-networking --disable-component-update --disable-sync --no-first-run"

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def office(make_database, tmp_path_factory):
    db = make_database()
    fill(db, tmp_path_factory.mktemp("office"))
    return db


@pytest.fixture
def db(make_database, office):
    with make_database(like=office) as db:
        yield db


@pytest.fixture
def dashboard(db):
    with running(db) as server:
        yield server


@pytest.fixture
def client(dashboard):
    """Makes a client that has come in with a right's token, or with none."""

    def make(right="edit"):
        client = Client(dashboard.guard)
        if right:
            client.get(f"/?token={dashboard.tokens[right]}")
        return client

    return make


@pytest.fixture(scope="package")
def browser():
    """One context, so that Dash's scripts are compiled once."""
    with sync_playwright() as playwright:
        path = shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=path, args=_QUIET.split()).new_context()


@pytest.fixture
def open_tab(browser):
    """Opens a dashboard. The test fails on a console error, an alert or a request elsewhere."""
    tabs = []

    def open_at(server, address="/", right="edit"):
        tabs.append(Tab(browser.new_page(), server.site.url))
        tabs[-1].visit(f"{address}{'&' if '?' in address else '?'}token={server.tokens[right]}")
        return tabs[-1]

    yield open_at
    faults = [fault for tab in tabs for fault in tab.faults]
    for tab in tabs:
        tab.page.close()
    assert faults == []


@pytest.fixture
def visit(dashboard, open_tab):
    return lambda address="/", right="edit": open_tab(dashboard, address, right)


@pytest.fixture
def empty_dashboard(make_database):
    with make_database() as db, running(db) as server:
        yield server


@contextmanager
def running(db):
    with Server(db, port=0) as server:
        threading.Thread(target=server.run, daemon=True).start()
        yield server
