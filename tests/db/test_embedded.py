import os
import shutil
import signal
import socket
import stat
import subprocess
from urllib.parse import urlsplit

import psycopg
import pytest
import sqlalchemy

import docdb
from docdb.db.connection import log_in
from tests.processes import run, start


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Too long for a socket, full of what shells and libpq trip on, and closed to others."""
    home = tmp_path_factory.mktemp("private") / ('my "data", $HOME é ' * 5).strip()
    commands = [start("--home", home, "sql", "SELECT 1 AS one", "--format=csv") for _ in range(2)]
    assert [command.communicate()[0] for command in commands] == ["one\n1\n"] * 2
    yield home
    docdb.connect(home=home).stop()


def test_the_data_is_private_and_no_port_is_open(home):
    assert stat.S_IMODE(home.stat().st_mode) == 0o700
    assert stat.S_IMODE(home.parent.stat().st_mode) == 0o700
    assert docdb.connect(home=home).sql("SHOW listen_addresses") == [{"listen_addresses": ""}]


def test_it_starts_again_after_a_stop_and_after_a_kill(home):
    with docdb.connect(home=home) as db:
        db.sql("CREATE TABLE kept AS SELECT 7 AS number", write=True)
        assert db.stop()
        assert not db.stop()
        assert db.sql("TABLE kept") == [{"number": 7}]
    os.kill(int((home / "postgresql" / "postmaster.pid").read_text().split()[0]), signal.SIGKILL)
    assert docdb.connect(home=home).sql("TABLE kept") == [{"number": 7}]


def test_the_url_serves_sqlalchemy_with_docdb_on_the_search_path(home):
    url = run("--home", home, "url").stdout.strip()
    engine = sqlalchemy.create_engine(url.replace("postgresql:", "postgresql+psycopg:"))
    with engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM documents").scalar() == 0


def test_the_port_lasts_asks_for_a_password_and_only_reads(home):
    with docdb.connect(home=home) as db:
        url = db.url(tcp=True)
        db.stop()
        assert db.url(tcp=True) == url
        assert "@127.0.0.1:" in url
        with psycopg.connect(url, autocommit=True) as reader:
            assert reader.execute("SELECT count(*) FROM documents").fetchone() == (0,)
            reader.execute("SET default_transaction_read_only = off")
            for forbidden in ("TABLE docdb_store.secrets", "CREATE TABLE docdb_user.mine ()"):
                with pytest.raises(psycopg.errors.InsufficientPrivilege):
                    reader.execute(forbidden)

        wrong = run("--url", url.replace("@", "x@", 1), "status")
        assert wrong.returncode == 3
        assert wrong.stderr.count("\n") == 1
        assert "check the user and password" in wrong.stderr
        assert "does not own" in run("--url", url, "status").stderr
        assert run("--url", db.url(tcp=True, write=True), "status").returncode == 0

        db.close_port()
        with pytest.raises(psycopg.OperationalError):
            psycopg.connect(url)


def test_a_failed_fetch_says_what_to_do(tmp_path, monkeypatch):
    async def no_network(*_):
        raise OSError("Network is unreachable")

    monkeypatch.setattr("docdb.db.programs._download", no_network)
    monkeypatch.setenv("DOCDB_PROGRAMS", str(tmp_path / "programs"))
    with pytest.raises(docdb.DatabaseUnavailable, match=r"check the network.*or set DOCDB_URL"):
        docdb.connect(home=tmp_path / "home").status()


def test_its_memory_outlasts_a_logout(home):
    with docdb.connect(home=home) as db:
        assert db.sql("SELECT current_setting('dynamic_shared_memory_type') AS s")[0]["s"] == "mmap"


@pytest.mark.parametrize("named", ["nobody", "a stranger", "another server"])
def test_a_stale_lock_file_blocks_no_start_and_gets_no_process_stopped(home, server, named):
    lock_file = home / "postgresql" / "postmaster.pid"
    owner = (home / "postgresql").stat().st_uid
    with (
        docdb.connect(home=home) as db,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE, user=owner) as stranger,
    ):
        db.sql("SELECT")
        stale = {
            "nobody": "",
            "a stranger": f"{stranger.pid}\n" + lock_file.read_text().partition("\n")[2],
            "another server": (server.home / "postgresql" / "postmaster.pid").read_text(),
        }[named]
        db.stop()
        lock_file.write_text(stale)
        assert not db.stop()
        lock_file.write_text(stale)
        assert db.sql("SELECT 1 AS one") == [{"one": 1}]
        assert stranger.poll() is None
    log_in(server.address).close()


def test_a_port_that_someone_has_taken_does_not_keep_it_from_starting(home, caplog):
    with docdb.connect(home=home) as db:
        port = urlsplit(db.url(tcp=True)).port
        assert port < 32768
        db.stop()
        with socket.create_server(("127.0.0.1", port)):
            assert db.sql("SELECT 1 AS one") == [{"one": 1}]
            assert f"without its port {port}" in caplog.text
            with pytest.raises(docdb.UsageError, match=f"port {port}"):
                db.url(tcp=True, port=port)
            with psycopg.connect(db.url(tcp=True)) as reader:
                assert reader.info.port != port
                assert reader.execute("TABLE documents").fetchall() == []
        db.close_port()


def test_it_comes_back_when_its_socket_was_cleared_away(home):
    with docdb.connect(home=home) as db:
        folder = db.connection.info.host
    shutil.rmtree(folder)  # in /tmp, since this home's path is too long
    with docdb.connect(home=home) as db:
        assert db.sql("SELECT 1 AS one") == [{"one": 1}]
