"""The steps that documents still need: the rows of `docdb_store.pending`."""

import time
import uuid
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Self

from docdb.db.connection import Connection
from docdb.db.queries import column, query

# Taken a page at a time. `fields` reads the fields that have a box.
PAGE_STEPS = frozenset({"forms", "layout", "fields"})
# Taken when the last page is stored. `part_fields` reads those that are sought in a whole part.
DOCUMENT_STEPS = frozenset({"parts", "part_fields", "labels"})

# Pages a job: enough to make the queue's cost vanish, few enough to share a short file out.
QUICK_RANGE = 16
OCR_RANGE = 2

_EPOCH = 1_700_000_000  # keeps a priority, which is a time in seconds, within 32 bits


@dataclass(frozen=True)
class Batch:
    """The work that one command waits for. A later batch goes first, so a backlog holds up nobody.

    Its name is that of its jobs' queue.
    """

    name: str = field(default_factory=lambda: uuid.uuid4().hex)
    priority: int = field(default_factory=lambda: int(time.time()) - _EPOCH)


def changes() -> Batch:
    """For the work that follows from changes of templates, fields and decisions.

    Commands share it, so that each returns only when overlapping changes have had their effect too.
    """
    return Batch("changes")


@dataclass(frozen=True)
class Work:
    """Steps to take on some pages of one document, for the given fields or all."""

    document_id: int
    pages: Sequence[int]
    steps: Collection[str]
    field_ids: Sequence[int] | None = None

    @classmethod
    def merged(cls, document_id: int, works: Iterable["Work"], step: str) -> Self | None:
        """One step on all the pages and fields for which any of `works` has it."""
        chosen = [work for work in works if step in work.steps]
        if not chosen:
            return None
        pages = sorted({page for work in chosen for page in work.pages})
        if any(work.field_ids is None for work in chosen):
            return cls(document_id, pages, [step])
        field_ids = {field_id for work in chosen for field_id in work.field_ids or ()}
        return cls(document_id, pages, [step], sorted(field_ids))


def mark(
    conn: Connection, work: Work, batch: Batch | None = None, pages_a_job: int = QUICK_RANGE
) -> None:
    """Record work in the caller's transaction. Without a batch, the next command takes it on."""
    values = {
        "document_id": work.document_id,
        "pages": list(work.pages),
        "steps": sorted(work.steps),
        "field_ids": None if work.field_ids is None else list(work.field_ids),
        "pages_a_job": pages_a_job,
        "batch": batch and batch.name,
        "priority": batch and batch.priority,
    }
    conn.execute(query("jobs/mark"), values)


def take(conn: Connection, job_id: int) -> Work | None:
    """Remove a job's work, so that it is done once however often the job runs."""
    row = conn.execute(query("jobs/take"), [job_id]).fetchone()
    return Work(*row) if row else None


def take_finishing(conn: Connection, document_id: int) -> list[Work]:
    """Remove the work that is not queued, and that finishing a document does."""
    return [Work(*row) for row in conn.execute(query("jobs/take_finishing"), [document_id])]


def is_queued(conn: Connection, document_id: int) -> bool:
    """Whether a document has jobs that wait, or that others are doing."""
    sql = "SELECT true FROM docdb_store.pending WHERE document_id = %s AND job_id IS NOT NULL"
    return bool(column(conn, f"{sql} LIMIT 1", [document_id]))


def drop(conn: Connection, document_id: int) -> None:
    """Give up a document's work, but for that under way. Its jobs then find nothing to do."""
    conn.execute(query("jobs/drop"), [document_id])


def backlog(
    conn: Connection, batches: Sequence[str] | None = None
) -> dict[str | None, tuple[int, int]]:
    """The jobs and the pages that are not done, in the batches of these names or in each."""
    rows = conn.execute(query("jobs/backlog"), {"batches": batches}, prepare=False)
    return {name: (jobs, pages) for name, jobs, pages in rows}
