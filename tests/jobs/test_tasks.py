import io

import pytest

from docdb import InputError, UsageError
from docdb.db.queries import scalar
from tests.files import pdf_bytes, write
from tests.jobs.test_jobs import queued
from tests.processes import wait_until


def ended(db, task_id):
    return wait_until(lambda: [task for task in db.tasks(task_id) if task["ended_at"]])[0]


def upload(db, **files):
    streams = [(f"{name}.pdf", io.BytesIO(data)) for name, data in files.items()]
    return db.start_task("ingest", "Reading files", files=streams, collection="dropped")


def test_dropped_files_wait_for_a_dashboard_and_leave_the_backlog_alone(db, tmp_path):
    queued(db.connection, write(tmp_path / "backlog.pdf", pdf_bytes("Old")))
    first = upload(db, sound=pdf_bytes("New"), cut=pdf_bytes()[:900])
    with db.serving_tasks():
        result = ended(db, first)["result"]
        assert (result["documents"], result["failed"]) == (1, 1)
        again = ended(db, upload(db, cut=pdf_bytes()[:900]))["result"]
        assert (again["duplicates"], again["failed"]) == (0, 1)
    assert db.sql("SELECT name, status, path IS NULL AS is_dropped FROM documents"
                  " LEFT JOIN document_files USING (document_id) ORDER BY name") == [
        {"name": "backlog.pdf", "status": "queued", "is_dropped": False},
        {"name": "cut.pdf", "status": "failed", "is_dropped": True},
        {"name": "sound.pdf", "status": "done", "is_dropped": True},
    ]  # fmt: skip
    assert not scalar(db.connection, "SELECT count(*) FROM docdb_store.task_files")


def test_a_task_is_queued_once_and_never_taken_by_an_ingest(db):
    task_id = db.start_task("mine", "Mining", collection="nowhere")
    assert db.start_task("mine", "Mining", collection="nowhere") == task_id
    db.worker(until_empty=True)
    assert db.tasks(task_id)[0]["status"] == "waiting"
    with db.serving_tasks():
        task = ended(db, task_id)
    assert task["status"] == "failed"
    assert "no " in task["error"]
    with pytest.raises(UsageError, match="no verb"):
        db.start_task("_serve", "Serving")


def test_a_running_task_outlives_a_restart_and_can_be_cancelled(db):
    is_blocked = "SELECT count(*) FROM pg_locks WHERE NOT granted"
    with db.another() as other, other.connection.transaction():
        other.connection.execute("LOCK docdb_store.blocks")
        task_id = upload(db, a=pdf_bytes())
        with db.serving_tasks():
            wait_until(lambda: scalar(db.connection, is_blocked))
        wait_until(lambda: not scalar(db.connection, is_blocked))
        with db.serving_tasks():
            wait_until(lambda: scalar(db.connection, is_blocked))
            db.cancel_task(task_id)
            wait_until(lambda: not scalar(db.connection, is_blocked))
    assert db.tasks(task_id)[0]["status"] == "cancelled"
    assert db.status()[0]["error"] == "Its reading was cancelled."
    with pytest.raises(InputError, match="ended already"):
        db.cancel_task(task_id)
    assert db.retry().documents == 1
