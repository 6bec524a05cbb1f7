"""One job on a document from start to end, as a child process does it."""

import gc
import importlib
from dataclasses import dataclass, replace
from functools import cache
from uuid import UUID

from psycopg.pq import TransactionStatus

from docdb import ingest
from docdb.children import Event, excuse, tell
from docdb.db.connection import Connection, shared_connection
from docdb.db.queries import query, scalar
from docdb.errors import DatabaseUnavailable
from docdb.jobs import pending
from docdb.jobs.pending import DOCUMENT_STEPS, Work

# What a step makes out of date.
_FOLLOWS = {"forms": {"fields"}, "layout": {"forms", "fields", "part_fields", "labels"}}


@dataclass(frozen=True)
class Started(Event):
    """A job has taken its work."""

    work: Work


@dataclass(frozen=True)
class PageRead(Event):
    """One more page of a job is read, and will be stored with the others."""


@dataclass(frozen=True)
class Stored:
    """What a job has done."""

    pages: int = 0
    is_finished: bool = False  # it was its document's last


@cache
def load_pipeline() -> None:
    """Import what a job needs, so that a broken install is no file's fault."""
    importlib.import_module("docdb.ingest.pipeline")
    gc.freeze()  # the modules stay, so the collector need not search them again


@cache
def child_connection(address: str) -> Connection:
    """A child's connection. Waiting for the server, as for a lock, is no hang."""
    conn = shared_connection(address)
    excuse(lambda: conn.info.transaction_status == TransactionStatus.ACTIVE)
    return conn


def do_job(address: str, job_id: int) -> Stored:
    """Do a job's work and remove it in one transaction. If anything is raised, both are undone."""
    load_pipeline()
    conn = child_connection(address)
    with conn.transaction():
        ingest.pipeline.hold_fields(conn)
        _check_identity(conn)
        if (work := pending.take(conn, job_id)) is None:
            return Stored()
        tell(Started(work))
        found = conn.execute(query("ingest/document_to_read"), [work.document_id]).fetchone()
        if found is None:
            return Stored()
        document = ingest.pipeline.Document(work.document_id, *found)
        steps = set(work.steps).union(*(_FOLLOWS.get(step, ()) for step in work.steps))
        work = replace(work, steps=steps)
        pages = ingest.pipeline.read_pages(conn, document, work, lambda: tell(PageRead()))

        # Jobs of one document pass here one at a time, so exactly one sees that it is the last.
        status = scalar(conn, query("ingest/lock_document"), [work.document_id])
        rest = replace(
            work, steps=steps & DOCUMENT_STEPS | ({"labels"} if status != "done" else set())
        )
        if status == "failed":
            return Stored()
        if not pending.is_queued(conn, work.document_id):
            ingest.pipeline.finish_document(conn, document, rest)
            conn.execute(query("ingest/mark_done"), [work.document_id])
            return Stored(pages, is_finished=True)
        if rest.steps:
            pending.mark(conn, rest)
        if "layout" in steps:  # half old and half new, it must not be seen
            sql = "UPDATE docdb_store.documents SET status = 'running' WHERE document_id = %s"
            conn.execute(sql, [work.document_id])
        return Stored(pages)


_identities: set[UUID] = set()  # of the databases of which this process may have cached something


def _check_identity(conn: Connection) -> None:
    _identities.add(scalar(conn, "SELECT token FROM docdb_store.identity"))
    if len(_identities) > 1:
        raise DatabaseUnavailable("The database was restored while this command ran.")
