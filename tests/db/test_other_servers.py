"""What hosted servers and poolers refuse, played by the session's server."""

import psycopg
import pytest

from docdb.db import connection
from docdb.db.queries import scalar


def refuse(monkeypatch, text, error):
    """Statements that hold `text` fail."""
    execute = psycopg.Connection.execute

    def refusing(conn, sql, *arguments, **options):
        if text in str(sql):
            raise error
        return execute(conn, sql, *arguments, **options)

    monkeypatch.setattr(psycopg.Connection, "execute", refusing)


@pytest.mark.parametrize("limit", ["transaction", "statement", "lock", "idle_session"])
def test_an_administrators_time_limits_do_not_cut_jobs_short(db, limit):
    name = db.connection.info.dbname
    db.connection.execute(f"ALTER DATABASE {name} SET {limit}_timeout = '1min'")
    with db.another() as other:
        assert scalar(other.connection, f"SHOW {limit}_timeout") == "0"


def test_a_server_on_windows_need_not_watch_its_clients(db, monkeypatch):
    refuse(monkeypatch, "client_connection_check_interval", psycopg.errors.InvalidParameterValue())
    assert db.sql("SELECT 1 AS one") == [{"one": 1}]


def test_a_server_that_refuses_hashes_gets_the_password_itself(db, monkeypatch):
    refuse(monkeypatch, "SCRAM-SHA-256$", psycopg.errors.InternalError_())
    assert db.reader_sql("TABLE documents") == []


def test_a_pooler_gets_addresses_without_options(db, monkeypatch, caplog):
    connect = psycopg.connect

    def pooler(**parameters):
        if "options" in parameters:
            raise psycopg.OperationalError("unsupported startup parameter")
        return connect(**parameters)

    monkeypatch.setattr(psycopg, "connect", pooler)
    with connection.log_in(db.url()) as owner, connection.log_in(db.url(tcp=True)) as reader:
        assert owner.execute("TABLE docdb.documents").fetchall() == []
        assert reader.execute("TABLE documents").fetchall() == []
    assert "ALTER ROLE" in caplog.text
