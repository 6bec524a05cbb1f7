"""A database that any release wrote opens whole, and goes on working."""

import json
import lzma
import subprocess
from collections import Counter

import pytest

from docdb.db import programs
from docdb.db.queries import column
from docdb.sample.scanning import Scanner
from tests.releases.write_database import FOLDER, FORM, public_rows


def counted(rows, columns):
    return Counter(json.dumps([row[name] for name in columns]) for row in rows)


@pytest.mark.parametrize("file", sorted(FOLDER.glob("*.json.xz")), ids=lambda file: file.name)
def test_a_released_database_opens_whole(file, db, tmp_path):
    kept = json.loads(lzma.decompress(file.read_bytes()))
    schemas = column(db.connection, "SELECT nspname FROM pg_namespace WHERE nspname ~ '^docdb'")
    db.connection.execute(f"DROP SCHEMA {', '.join(schemas)} CASCADE")
    psql = programs.fetch("postgresql") / "bin/psql"
    options = ["--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", db.url()]
    subprocess.run(
        [psql, *options], input=kept["dump"], text=True, check=True, stdout=subprocess.DEVNULL
    )
    db.close()  # the next connection migrates

    now = public_rows(db)
    known = {row["label"] for row in kept["rows"]["docdb.labels"]}  # a release may add labels
    now["docdb.labels"] = [row for row in now["docdb.labels"] if row["label"] in known]
    for view, rows in kept["rows"].items():
        columns = list(rows[0]) if rows else []  # a view may have gained others
        assert counted(now[view], columns) == counted(rows, columns), view

    assert db.worker(until_empty=True).failed == 0
    [status] = db.status("default")
    assert (status["status"], status["documents"]) == ("done", 4)
    assert status["due_for_reprocess"] == (3 if file.name.startswith("0.1.") else 0)
    assert len(db.sql("SELECT FROM field_values WHERE field = 'not waited for'")) == 1
    waiting = max(row["document_id"] for row in kept["rows"]["docdb.documents"])
    assert len(db.sql(f"SELECT FROM blocks WHERE label = 'title' AND document_id = {waiting}")) == 1

    scan = Scanner(dpi=200).scan_to(FORM.fill(1).pdf, tmp_path / "later.png")
    assert db.ingest(scan).documents == 1
    assert (
        db.sql("SELECT template FROM documents WHERE name = 'later.png'")[0]["template"]
        == "request"
    )
    assert db.reprocess().failed == 0
    assert not any(row["due_for_reprocess"] for row in db.status())
    corrected = [row for row in kept["rows"]["docdb.field_values"] if row["status"] == "corrected"]
    values = db.sql("SELECT value FROM field_values WHERE status = 'corrected'")
    assert values == [{"value": "Corrected"}] * len(corrected) != []
    assert len(db.sql("SELECT FROM blocks WHERE label_source = 'person'")) == 1
    [rule] = db.sql("SELECT sql, support_count FROM rules WHERE rank = 1")
    assert db.sql(rule["sql"])[0]["support_count"] == rule["support_count"]
    for change in db.sql("SELECT change_id FROM changes WHERE kind = 'template_removed'"):
        db.undo(change["change_id"])
        assert "spare" in [row["name"] for row in db.templates()]
