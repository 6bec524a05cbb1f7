"""The queue of page ranges, in procrastinate's tables and through its SQL functions.

A job is taken, done and removed in one transaction. So it is done exactly once, and the job of a
lost worker is free as soon as PostgreSQL sees the connection close.
"""

from __future__ import annotations

import json
import time
import uuid
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from docdb.db.connection import Connection
from docdb.db.queries import query, scalar

STEPS = ("forms", "layout", "fields", "labels")
MISSING_VALUES = "values"  # no step at all but what any job does: read the values that a page lacks

# Pages a job: enough to make the queue's cost vanish, few enough to share a short file out.
QUICK_RANGE = 16
OCR_RANGE = 2

_EPOCH = 1_700_000_000  # keeps a priority, which is a time in seconds, within 32 bits


@dataclass(frozen=True)
class Batch:
    """The jobs that one command queues. A later batch goes first, so a backlog holds up nobody."""

    name: str = field(default_factory=lambda: uuid.uuid4().hex)
    priority: int = field(default_factory=lambda: int(time.time()) - _EPOCH)

    def add(
        self,
        conn: Connection,
        document_id: int,
        pages: Sequence[int],
        steps: Collection[str],
        pages_a_job: int,
    ) -> None:
        """Queue steps for these page numbers. With no pages, only the document is finished."""
        ranges = [pages[start : start + pages_a_job] for start in range(0, len(pages), pages_a_job)]
        jobs = [
            {"document_id": document_id, "pages": list(each), "steps": list(steps)}
            for each in ranges or [[]]
        ]
        conn.execute(query("ingest/add_jobs"), [self.name, self.priority, json.dumps(jobs)])


@dataclass(frozen=True)
class Job:
    """Steps to take on some pages of one document."""

    job_id: int
    document_id: int
    pages: list[int]
    steps: list[str]


def take_job(conn: Connection, batch: Batch | None) -> Job | None:
    """The most urgent free job, of one batch or of all, locked until the transaction ends."""
    job_id, arguments = conn.execute(
        "SELECT id, args FROM docdb_queue.procrastinate_fetch_job_v2(%s::varchar[], NULL)",
        [[batch.name] if batch else None],
    ).fetchall()[0]
    return Job(job_id, **arguments) if job_id else None


def remove_job(conn: Connection, job: Job) -> None:
    """Remove a job that this transaction has taken."""
    conn.execute(
        "SELECT docdb_queue.procrastinate_finish_job_v1(%s, 'succeeded', true)", [job.job_id]
    )


def has_jobs(conn: Connection, document_id: int) -> bool:
    """Whether a document has jobs that wait, or that others are doing."""
    return bool(scalar(conn, query("ingest/has_jobs"), [document_id]))


def drop_jobs(conn: Connection, document_ids: Sequence[int]) -> None:
    """Remove the waiting jobs of documents. Those under way find out for themselves."""
    conn.execute(query("ingest/drop_jobs"), [list(document_ids)])


def backlog(conn: Connection, batch: Batch | None = None) -> tuple[int, int]:
    """How many jobs, and how many pages in them, are not done."""
    jobs, pages = conn.execute(
        query("ingest/backlog"), {"batch": batch.name if batch else None}, prepare=False
    ).fetchall()[0]
    return jobs, pages
