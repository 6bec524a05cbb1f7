"""The queue's pitfalls, each provoked."""

import asyncio
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg
import pytest
from hypothesis import given
from hypothesis import strategies as st

from docdb.children import Children, Returned
from docdb.db.connection import address_of
from docdb.db.queries import column, scalar
from docdb.ingest import intake, queueing
from docdb.ingest.document_job import Stored, do_job
from docdb.ingest.run import changed_files, take_files
from docdb.ingest.tally import Tally
from docdb.ingest.worker import work_off
from docdb.jobs import Runner, engine, pending
from docdb.jobs.pending import Batch, Work
from docdb.reading.finding import Search
from tests.files import pdf_bytes, write
from tests.processes import children_of, start, wait_until

JOBS = "SELECT id FROM docdb_queue.procrastinate_jobs ORDER BY id"


def queued(conn, file, batch=None):
    """Store and queue a file, and do none of its jobs."""
    options, batch = intake.Options(), batch or Batch()
    with Children(1) as children:
        files = changed_files(conn, Search([file]), options, Tally())
        take_files(conn, children, files, options, batch, Tally())
    queueing.queue_pending(conn)
    return batch


def own_id(_address, job_id):
    return job_id


@contextmanager
def runner_of(conn, *queues):
    with Children(1) as children, Runner(conn, children, list(queues), own_id) as runner:
        yield runner


def next_result(runner, again=False):
    [(job_id, _)] = wait_until(lambda: [e for e in runner.events() if isinstance(e[1], Returned)])
    runner.end(job_id, again=again)
    return job_id


def test_a_job_is_deferred_in_the_callers_transaction(conn):
    with conn.transaction():
        engine.defer(conn, [("q", 0)])
        raise psycopg.Rollback
    assert column(conn, JOBS) == []


def test_new_drops_go_ahead_of_a_backlog(conn):
    old, new = engine.defer(
        conn, [("backlog", Batch(priority=1).priority), ("new", Batch().priority)]
    )
    with runner_of(conn, "backlog", "new") as runner:
        assert [next_result(runner), next_result(runner)] == [new, old]


def test_a_job_that_runs_twice_is_done_once(db, tmp_path):
    queued(db.connection, write(tmp_path / "a.pdf", pdf_bytes(pages=2)))
    [job_id] = column(db.connection, JOBS)
    with Children(2) as children:
        for tag in range(2):
            children.start(tag, do_job, address_of(db.connection), job_id)
        results = []
        while children.busy:
            results += [e.value for _, e in children.events() if isinstance(e, Returned)]
    assert sorted(results, key=lambda each: each.pages) == [Stored(), Stored(2, is_finished=True)]
    assert len(db.sql("SELECT FROM blocks")) == len(
        db.sql("SELECT DISTINCT page_id, x0, y0 FROM blocks")
    )


def test_a_retry_is_waited_for(conn):
    [job_id] = engine.defer(conn, [("q", 0)])
    with runner_of(conn, "q") as runner:
        assert [next_result(runner, again=True), next_result(runner)] == [job_id, job_id]
        wait_until(lambda: not column(conn, JOBS))


def test_a_worker_whose_row_was_pruned_registers_again(conn):
    with runner_of(conn, "q") as runner:
        prune = "DELETE FROM docdb_queue.procrastinate_workers RETURNING id"
        wait_until(lambda: scalar(conn, prune))
        [job_id] = engine.defer(conn, [("q", 0)])
        assert next_result(runner) == job_id


def test_a_live_workers_job_is_left_alone_and_a_dead_ones_is_taken(db, conn):
    [job_id] = engine.defer(conn, [("q", 0)])
    with db.another() as other, runner_of(conn, "q2") as rival:
        held = other.connection
        worker = scalar(held, "SELECT * FROM docdb_queue.procrastinate_register_worker_v1()")
        held.execute("SELECT docdb_queue.procrastinate_fetch_job_v2('{q}', %s)", [worker])
        held.execute("SELECT pg_advisory_lock_shared(hashtext('docdb worker'), %s)", [worker])
        status = f"SELECT status FROM docdb_queue.procrastinate_jobs WHERE id = {job_id}"
        for _ in range(8):
            rival.events()
        assert scalar(conn, status) == "doing"
        other.close()  # its heartbeat is as fresh as can be
        wait_until(lambda: rival.events() or scalar(conn, status) == "todo", seconds=20)


def test_work_whose_job_was_removed_is_queued_again(db, tmp_path):
    batch = queued(db.connection, write(tmp_path / "a.pdf", pdf_bytes()))
    db.connection.execute("DELETE FROM docdb_queue.procrastinate_jobs")
    assert work_off(db.connection, batch, 1).documents == 1


def test_ctrl_c_does_not_wait_for_a_job(db, tmp_path):
    with db.another() as other, other.connection.transaction():
        other.connection.execute("LOCK docdb_store.blocks")
        command = start("--url", db.url(), "ingest", write(tmp_path / "a.pdf", pdf_bytes()))
        wait_until(lambda: scalar(db.connection, "SELECT true FROM pg_locks WHERE NOT granted"))
        command.send_signal(signal.SIGINT)
        command.communicate(timeout=60)
    assert command.returncode == 130
    assert db.worker(until_empty=True).documents == 1


def test_waiting_for_a_lock_is_no_hang(db, tmp_path):
    limit = {**os.environ, "DOCDB_MAX_PAGE_SECONDS": "5"}
    with db.another() as other, other.connection.transaction():
        other.connection.execute("LOCK docdb_store.blocks")
        file = write(tmp_path / "a.pdf", pdf_bytes())
        command = start("--url", db.url(), "ingest", file, env=limit)
        wait_until(lambda: scalar(db.connection, "SELECT true FROM pg_locks WHERE NOT granted"))
        [child] = children_of(command.pid)
        time.sleep(6)
        assert children_of(command.pid) == [child]
    command.communicate()
    assert command.returncode == 0


def test_ingest_works_where_an_event_loop_runs(db, tmp_path):
    async def cell():
        return db.ingest(write(tmp_path / "a.pdf", pdf_bytes()), workers=1)

    threads = threading.active_count()
    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one
        assert thread.submit(asyncio.run, cell()).result().documents == 1
    assert threading.active_count() <= threads


@pytest.fixture(scope="module")
def one_document(make_database):
    with make_database() as db:
        db.connection.execute("INSERT INTO docdb_store.documents (name) VALUES ('a')")
        yield db.connection


@given(st.lists(st.sets(st.integers(1, 40), min_size=1), min_size=1, max_size=4), st.integers(1, 9))
def test_marked_pages_are_queued_once_each_in_ranges(one_document, marks, size):
    conn = one_document
    with conn.transaction():
        for pages in marks:
            pending.mark(conn, Work(1, list(pages), ["forms"]), pages_a_job=size)
        queueing.queue_pending(conn)
        works = [pending.take(conn, job_id) for job_id in column(conn, JOBS)]
        assert [page for work in works for page in work.pages] == sorted(set().union(*marks))
        assert max(len(work.pages) for work in works) <= size
        raise psycopg.Rollback
