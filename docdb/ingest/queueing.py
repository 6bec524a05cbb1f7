"""Turns pending work into jobs."""

from psycopg.types.json import Jsonb

from docdb import ingest, jobs
from docdb.db.connection import Connection
from docdb.db.queries import fetch, query
from docdb.forms.identify.stale_pages import pages_to_revisit
from docdb.jobs.pending import Batch, Work, backlog, changes, mark

_DOCUMENTS_A_TRANSACTION = 200  # which are locked meanwhile


def queue_changes(conn: Connection) -> bool:
    """Queue the work that changes have left, and say whether any of it is not done."""
    batch = changes()
    with conn.transaction():
        # The pages that another command is sorting out would be passed over.
        conn.execute("SELECT pg_advisory_xact_lock(hashtext('docdb changes'))")
        if page_ids := pages_to_revisit(conn):
            for document_id, pages in conn.execute(query("ingest/pages_by_document"), [page_ids]):
                mark(conn, Work(document_id, pages, ["forms"]))
        conn.execute(query("jobs/claim"), [batch.name, batch.priority])
    queue_pending(conn)
    return bool(backlog(conn, [batch.name]))


def queue_pending(conn: Connection) -> None:
    """Defer a job for each range of the work that has none."""
    last = 0
    while True:
        with conn.transaction():
            locked = conn.execute(query("jobs/lock_unqueued"), [last, _DOCUMENTS_A_TRANSACTION])
            documents: dict[int, bool] = dict(locked.fetchall())
            if not documents:
                return
            # Splitting reads no file, so a person's decision shows at once.
            to_split = [document_id for document_id, is_due in documents.items() if is_due]
            conn.execute(query("jobs/drop_splitting"), [to_split])
            for document_id in to_split:
                ingest.splitting.split_document(conn, document_id)
            _defer(conn, list(documents), changes())
        last = max(documents)


def _defer(conn: Connection, document_ids: list[int], batch: Batch) -> None:
    values = {"document_ids": document_ids, "batch": batch.name, "priority": batch.priority}
    if works := fetch(conn, query("jobs/take_unqueued"), values):
        job_ids = jobs.engine.defer(conn, [(work["batch"], work["priority"]) for work in works])
        queued = [work | {"job_id": job_id} for work, job_id in zip(works, job_ids, strict=True)]
        conn.execute(query("jobs/add_queued"), [Jsonb(queued)])
