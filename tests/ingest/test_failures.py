"""What a failure leaves behind, and how often it is reported."""

import errno
import os
from functools import partial
from unittest.mock import Mock

import pytest

from docdb import UsageError, fields
from docdb.children import map_in_children
from docdb.db.connection import address_of
from docdb.db.queries import column
from docdb.errors import InputError
from docdb.ingest.document_job import do_job
from docdb.ingest.failures import fail_document
from docdb.ingest.queueing import queue_pending
from docdb.ingest.reprocess import mark_steps
from docdb.jobs.pending import Batch
from docdb.sample.forms import Form
from tests.files import pdf_bytes, write

LABELS = "SELECT page_number, reading_order, label, text FROM blocks ORDER BY 1, 2"


def test_a_reprocess_that_fails_halfway_leaves_the_document_in_view(db, conn, inbox):
    db.ingest(write(inbox / "long.pdf", pdf_bytes(pages=40)), workers=1)
    before, batch = db.sql(LABELS), Batch()
    mark_steps(conn, [1], ["layout"], batch, language=None, reader=None, use_ocr=True)
    queue_pending(conn)
    first, *_ = column(conn, "SELECT job_id FROM docdb_store.pending ORDER BY 1")
    list(map_in_children(partial(do_job, address_of(conn)), [first]))
    assert not db.sql(LABELS)
    fail_document(conn, 1, InputError("Page 17 is too slow."), batch)
    db.worker(until_empty=True, workers=1)
    assert db.sql(LABELS) == before
    assert [(row["status"], row["error"]) for row in db.status()] == [
        ("done", "Page 17 is too slow.")
    ]
    assert db.retry(workers=1).pages == 40
    assert db.status()[0]["error"] is None


def test_a_finished_document_with_an_error_still_follows_the_templates(db, conn, inbox, tmp_path):
    db.ingest(write(inbox / "filled.pdf", Form(1).fill(0).pdf), workers=1)
    fail_document(conn, 1, InputError("It was too slow once."))
    db.add_template("request", write(tmp_path / "blank.pdf", Form(1).blank(fillable=True)))
    assert db.sql("SELECT template FROM documents") == [{"template": "request"}]
    assert db.sql("SELECT FROM field_values WHERE value IS NOT NULL")


def test_an_empty_path_is_not_the_current_folder(db, cli, inbox, monkeypatch):
    write(inbox / "a.pdf", pdf_bytes())
    monkeypatch.chdir(inbox)
    assert cli("ingest", "").exit_code == 2
    with pytest.raises(UsageError, match="cannot be empty"):
        db.ingest([inbox, ""])
    assert not db.status()


def test_a_link_loop_is_reported_once_and_a_missing_root_every_time(db, cli, inbox):
    (inbox / "loop.pdf").symlink_to("loop.pdf")
    (inbox / "back").symlink_to(inbox)
    first, second = (cli("ingest", inbox, "--quiet") for _ in range(2))
    assert (first.output.count("\n"), second.exit_code, second.output) == (2, 0, "")
    assert [row["name"] for row in db.status()] == [str(inbox / "back"), str(inbox / "loop.pdf")]
    for link in inbox.iterdir():
        link.unlink()
    db.ingest(inbox)
    assert not db.status()
    assert [cli("ingest", inbox / "unmounted", "--quiet").exit_code for _ in range(2)] == [1, 1]


def test_an_unreadable_folder_fails_once(db, inbox, monkeypatch):
    (inbox / "locked").mkdir()
    scandir = os.scandir

    def refuse(folder):  # modes do not stop root
        if str(folder).endswith("locked"):
            raise PermissionError(errno.EACCES, "Permission denied")
        return scandir(folder)

    monkeypatch.setattr(os, "scandir", refuse)
    assert [db.ingest(inbox).failed for _ in range(2)] == [1, 0]
    assert db.status()[0]["error"] == "Permission denied."


def test_the_next_ingest_gives_fields_to_a_template_whose_adding_was_killed(db, inbox, tmp_path):
    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(fields, "furnish_templates", Mock(side_effect=KeyboardInterrupt))
        db.add_template("request", write(tmp_path / "blank.pdf", Form(1).blank(fillable=True)))
    db.ingest(write(inbox / "filled.pdf", Form(1).fill(0).pdf), workers=1)
    assert db.sql("SELECT FROM field_values WHERE value IS NOT NULL")
