"""A real PostgreSQL for the session, and a fresh database on it for each test."""

import itertools
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from psycopg.conninfo import make_conninfo
from typer.testing import CliRunner

import docdb
from docdb.cli import app
from docdb.db.connection import log_in
from docdb.db.embedded import EmbeddedServer

MEMORY = Path("/dev/shm")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _away_from_the_users_data(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("DOCDB_URL", raising=False)
        patch.setenv("DOCDB_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def server():
    """The session's server. Its data need not survive a power cut."""
    # Writing and removing some hundred databases takes minutes on a disk.
    has_room = MEMORY.is_dir() and shutil.disk_usage(MEMORY).free > 12 << 30
    with tempfile.TemporaryDirectory(dir=MEMORY if has_room else None) as home:
        server = EmbeddedServer(home)
        server.start()
        with log_in(server.address) as admin:
            admin.execute("ALTER SYSTEM SET fsync = off")
            admin.execute("SELECT pg_reload_conf()")
        yield server
        server.stop()


@pytest.fixture(scope="session")
def make_database(server):
    """Makes an empty database, or with `like` a copy of another. Its owner is no superuser."""
    numbers = itertools.count()
    made = []

    def make(like=None):
        name, pattern = f"test_{next(numbers)}", "template1"
        if source := like or (made[0] if made else None):
            pattern = source.connection.info.dbname
            source.close()
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {pattern} OWNER tester")
        made.append(docdb.connect(make_conninfo(server.address, dbname=name, user="tester")))
        return made[-1]

    with log_in(make_conninfo(server.address, dbname="template1")) as template:
        template.execute("CREATE EXTENSION vector")
    with log_in(server.address) as admin:
        admin.execute("CREATE ROLE tester LOGIN CREATEROLE")
        make()  # migrated once; the others are copies
        yield make
    for db in made:
        db.close()


@pytest.fixture
def db(make_database):
    with make_database() as db:
        yield db


@pytest.fixture
def conn(db):
    return db.connection


@pytest.fixture
def cli(db):
    """`cli("sql", "select 1")` gives a result with exit_code, stdout and stderr."""

    def run(*arguments, **options):
        line = ["--url", db.url(), *map(str, arguments)]
        return CliRunner().invoke(app, line, catch_exceptions=False, **options)

    return run
