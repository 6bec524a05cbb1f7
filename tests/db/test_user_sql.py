import json

import pytest

from docdb import InputError


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM notes",
        "COMMIT; DELETE FROM notes",
        "WITH gone AS (DELETE FROM notes RETURNING 1) SELECT * FROM gone",
        "DO $$ BEGIN COMMIT; DELETE FROM notes; END $$",
    ],
)
def test_without_write_nothing_changes(db, cli, statement):
    db.sql("CREATE TABLE notes AS SELECT 1 AS id", write=True)
    assert cli("sql", statement).exit_code == 1
    assert db.sql("TABLE docdb_user.notes") == [{"id": 1}]


def test_with_write_several_statements_run_and_the_last_one_answers(cli):
    done = cli("sql", "--write", "CREATE VIEW v AS SELECT '5%' AS a; TABLE v", "--format=csv")
    assert done.stdout.split() == ["a", "5%"]


def test_json_has_numbers_as_numbers_and_loses_no_column(cli):
    query = "SELECT 1.50 AS a, 2 AS a, 'NaN'::float AS b, DATE '2020-01-02' AS c, ARRAY[0.5] AS d"
    assert json.loads(cli("sql", query, "--format=json").stdout) == [
        {"a": 1.5, "a_2": 2, "b": None, "c": "2020-01-02", "d": [0.5]}
    ]


def test_text_cannot_steer_the_terminal(cli):
    assert "\\x1b[2J [bold]" in cli("sql", r"SELECT E'\x1b[2J\n[bold]'").stdout


def test_the_reader_is_held_to_its_limits(db):
    assert len(db.reader_sql("SELECT generate_series(1, 1e12);", most_rows=5)) == 5
    with pytest.raises(InputError, match="was stopped"):
        db.reader_sql(
            "SELECT set_config('statement_timeout', '0', false), pg_sleep(60)", seconds=0.2
        )
    with pytest.raises(InputError, match="permission denied"):
        db.reader_sql("SELECT set_config('role', 'tester', false)")
    with pytest.raises(InputError, match="permission denied"):
        db.reader_sql("SELECT password FROM docdb_store.documents")


def test_the_reader_may_explain_and_is_told_that_it_only_reads(db):
    assert db.reader_sql("EXPLAIN TABLE documents").columns == ["QUERY PLAN"]
    assert len(db.reader_sql("SHOW ALL", most_rows=3)) == 3
    for write in (
        "CREATE TEMP TABLE t ()",
        "DELETE FROM documents",
        "DELETE FROM blocks",
        "SELECT 1; SELECT 2",
        "ALTER ROLE CURRENT_USER PASSWORD 'x'",
    ):
        with pytest.raises(InputError, match="only reads"):
            db.reader_sql(write)
    with pytest.raises(InputError, match='syntax error at or near "SELEC"'):
        db.reader_sql("SELEC 1")


def test_several_statements_are_told_of_write(cli):
    assert "Without --write" in cli("sql", "SELECT 1; SELECT 2").stderr


@pytest.mark.parametrize("sql", ["SELECT 'é'".encode("latin-1"), b"SELECT 1\0 WHERE false"])
def test_sql_that_is_not_text_is_refused(cli, sql):
    done = cli("sql", "-", input=sql)
    assert (done.exit_code, done.stdout) == (1, "")
    assert "not UTF-8" in done.stderr
