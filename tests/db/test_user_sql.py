import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docdb import InputError
from docdb.db.rows import Rows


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


@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0")), min_size=1))
def test_csv_keeps_all_text_and_none_of_it_is_a_formula(texts):
    rows = Rows({"text": text, "number": -1} for text in texts)
    _, *read = csv.reader(io.StringIO(rows.as_csv(), newline=""))
    for text, (cell, number) in zip(texts, read, strict=True):
        assert cell in (text, f"'{text}")
        assert not cell.strip().startswith(tuple("=+-@"))
        assert number == "-1"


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
