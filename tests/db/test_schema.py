from concurrent.futures import ThreadPoolExecutor

import pytest
from psycopg.conninfo import make_conninfo

import docdb
from docdb.db.connection import address_of
from docdb.db.queries import column
from docdb.db.schema import SCHEMAS
from tests.processes import run


def test_two_first_commands_migrate_once_and_touch_only_their_own_schemas(blank):
    with blank as admin:
        admin.execute("CREATE SCHEMA elsewhere; CREATE EXTENSION vector SCHEMA elsewhere")
        admin.execute("CREATE TABLE public.documents (theirs text)")
        with ThreadPoolExecutor() as threads:
            commands = list(
                threads.map(lambda _: run("--url", address_of(blank), "status"), range(2))
            )
        assert [(command.returncode, command.stderr) for command in commands] == [(0, "")] * 2
        others = column(
            admin,
            "SELECT relname FROM pg_class WHERE relnamespace::regnamespace::text <> ALL(%s)",
            [[*SCHEMAS, "pg_catalog", "pg_toast", "information_schema"]],
        )
        assert others == ["documents"]


def test_a_user_who_may_not_enable_pgvector_is_told_who_can(blank):
    with pytest.raises(docdb.DatabaseUnavailable, match="run CREATE EXTENSION vector in the"):
        docdb.connect(make_conninfo(address_of(blank), user="tester")).status()


def test_a_database_from_a_newer_docdb_is_refused(db):
    db.connection.execute("UPDATE docdb_store.alembic_version SET version_num = '9999'")
    with pytest.raises(docdb.DatabaseUnavailable, match="upgrade docdb"):
        db.another().status()


def test_a_mistyped_address_does_not_show_its_password():
    done = run("--url", "postgres:/user:sesame@nowhere", "status")
    assert done.returncode == 2
    assert "sesame" not in done.stderr


def test_every_public_view_and_column_has_a_comment(conn):
    uncommented = column(
        conn,
        """
        SELECT relname || '.' || attname
        FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid AND attnum > 0
        WHERE relnamespace = 'docdb'::regnamespace AND relkind IN ('r', 'v')
            AND (col_description(attrelid, attnum) IS NULL OR obj_description(attrelid) IS NULL)
        """,
    )
    assert uncommented == []


def test_the_reader_can_read_every_public_view(db):
    views = column(db.connection, "SELECT viewname FROM pg_views WHERE schemaname = 'docdb'")
    assert "documents" in views
    for view in views:
        assert db.reader_sql(f"SELECT * FROM {view}").columns
