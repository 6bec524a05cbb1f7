"""A run sees one snapshot, keeps to its budget, and leaves nothing behind if it fails."""

import signal
import subprocess
import sys

import pytest

from docdb import progress
from docdb.db.queries import scalar
from docdb.errors import UsageError
from tests.mining.rows import add_document, article

TABLES = ["runs", "fact_objects", "patterns", "rules", "literals", "dictionaries"]


def sizes(conn):
    return {name: scalar(conn, f"SELECT count(*) FROM docdb_store.{name}") for name in TABLES}


def patterns(db, run_id, most_literals=99):
    rows = db.connection.execute(
        "SELECT level, pattern, support_count FROM patterns WHERE run_id = %s", [run_id]
    )
    return {row for row in rows if row[1].count("(") <= most_literals + 1}


def test_documents_that_come_or_change_during_a_run_are_not_seen(mined):
    with mined.another() as other:

        def ingest(task, done, total):
            if task == "Finding patterns" and not done:
                add_document(other.connection, article())
                other.connection.execute("UPDATE docdb_store.blocks SET label = 'formula'")
                assert len(other.runs()) == 1

        with progress.watched_by(ingest):
            mined.mine()
    assert patterns(mined, 2) == patterns(mined, 1)
    (rule,) = mined.sql("SELECT sql, support_count FROM latest_rules WHERE rank = 1")
    assert mined.sql(rule["sql"])[0]["support_count"] == rule["support_count"]


def test_a_killed_run_leaves_nothing(mined):
    before = sizes(mined.connection)
    script = """
import os, sys, docdb, docdb.progress
with docdb.progress.watched_by(lambda task, *_: task == "Storing" and os.kill(os.getpid(), 9)):
    docdb.connect(sys.argv[1]).mine()"""
    assert subprocess.run([sys.executable, "-c", script, mined.url()]).returncode == -signal.SIGKILL
    assert sizes(mined.connection) == before
    assert mined.mine(targets="title")


def test_a_run_over_its_budget_keeps_whole_lengths_and_says_so(mined, caplog):
    mined.mine(max_patterns=len(patterns(mined, 1, most_literals=2)) + 10)
    assert patterns(mined, 2) == patterns(mined, 1, most_literals=2)
    assert not mined.runs()[0]["is_complete"]
    assert "only the patterns of up to 2 literals" in caplog.text
    assert "min_support" in caplog.text
    caplog.clear()
    assert mined.rules()
    assert "incomplete" in caplog.text


def test_too_many_rules_keep_whole_lengths(mined):
    mined.mine(targets="title", max_literals=2, all_rules=True)
    short = {row["rule_key"] for row in mined.rules()}
    mined.mine(targets="title", all_rules=True, max_rules=len(short) + 10)
    assert {row["rule_key"] for row in mined.rules()} == short
    assert (
        "rules of up to 2 literals"
        in mined.sql("SELECT advice FROM runs WHERE run_id = 3")[0]["advice"]
    )


@pytest.mark.parametrize("limit", [{"max_seconds": 0}, {"max_memory_mb": 1}, {"max_disk_mb": 1}])
def test_time_and_space_end_a_run_that_would_explode(db, limit):
    for _ in range(5):
        add_document(db.connection, article() * 6)
    db.mine(targets="document", max_objects=4, max_literals=6, limits={"part_of": 3},
            modalities=["structure"], **limit)  # fmt: skip
    (run,) = db.sql("SELECT is_complete, advice FROM runs")
    assert not run["is_complete"]
    assert next(iter(limit)) in run["advice"]


def test_deleting_a_document_removes_its_facts_and_marks_the_run(mined):
    mined.delete(["0.pdf"])
    assert mined.runs()[0]["is_stale"]
    for table in "fact_objects", "fact_pairs":
        assert scalar(mined.connection, f"SELECT count(DISTINCT document_id) FROM {table}") == 11


def test_a_deleted_run_leaves_nothing(mined):
    with pytest.raises(UsageError, match="no run 7"):
        mined.delete_runs([1, 7])
    mined.delete_runs(1)
    assert not any(sizes(mined.connection).values())


def test_where_picks_documents_and_cannot_write(mined):
    mined.connection.execute("CREATE TABLE docdb_user.picked AS SELECT generate_series(1, 7) AS id")
    mined.mine(where="document_id IN (SELECT id FROM picked) AND name LIKE '%.pdf' -- seven")
    assert mined.runs()[0]["document_count"] == 7
    with pytest.raises(UsageError, match='where: column "nam" does not exist'):
        mined.mine(where="nam = 'x'")
    with pytest.raises(UsageError, match="read-only"):
        mined.mine(where="nextval('docdb_store.runs_run_id_seq') > 0")
    with pytest.raises(UsageError, match="where"):
        mined.mine(where="true); COMMIT; DROP TABLE picked; SELECT 1 AS document_id WHERE (true")
    assert len(mined.sql("SELECT * FROM picked")) == 7


def test_like_reuses_settings_bins_and_dictionaries(mined):
    mined.mine(where="document_id <= 6", bins={"width": 3}, max_literals=3)
    for _ in range(6):
        add_document(mined.connection, article(caption="Plate one"), "new")
    mined.mine("new", like=2)
    earlier, later = mined.sql("SELECT settings FROM runs WHERE run_id > 1 ORDER BY run_id")
    assert later["settings"] == earlier["settings"] | {"where": None}
    assert not [line for line in mined.facts(3) if ", plate)" in line]
    keys = [{row["sentence"]: row["rule_key"] for row in mined.rules(run)} for run in (2, 3)]
    assert keys[0]["A figure lies above a caption."] == keys[1]["A figure lies above a caption."]
