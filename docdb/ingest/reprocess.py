"""Reads stored documents again, from their originals: after a failure, or with new settings."""

from collections.abc import Collection, Sequence
from functools import partial
from tempfile import TemporaryFile

from docdb.children import Children
from docdb.db.connection import Connection, address_of
from docdb.db.queries import query
from docdb.errors import InputError
from docdb.ingest.document_job import child_connection
from docdb.ingest.failures import fail_document
from docdb.ingest.intake import look_into
from docdb.ingest.tally import Tally
from docdb.jobs.pending import OCR_RANGE, QUICK_RANGE, Batch, Work, drop, mark
from docdb.originals import original_chunks


def reopen(
    conn: Connection,
    children: Children,
    document_ids: Sequence[int],
    password: str | None,
    batch: Batch,
    tally: Tally,
) -> None:
    """Have documents that have an error read again, if their stored bytes open now."""
    function = partial(_reopen, address_of(conn), password, batch)
    for document_id, error in children.map(function, document_ids):
        if isinstance(error, InputError) and (name := fail_document(conn, document_id, error)):
            tally.fail(name, error)


def _reopen(address: str, password: str | None, batch: Batch, document_id: int) -> None:
    conn = child_connection(address)
    with TemporaryFile() as stream, conn.transaction():
        failed = conn.execute(query("ingest/lock_failed"), [document_id]).fetchone()
        if failed is None:  # another command was quicker
            return
        stream.writelines(original_chunks(conn, document_id))
        contents = look_into(stream, failed[0] or password)
        conn.execute(query("ingest/reopen"), [contents.page_count, contents.password, document_id])
        drop(conn, document_id)  # what was under way when it failed
        contents.mark_pending(conn, batch, document_id)


def mark_steps(
    conn: Connection,
    document_ids: Sequence[int],
    steps: Collection[str],
    batch: Batch,
    *,
    language: str | None,
    reader: str | None,
    use_ocr: bool,
) -> None:
    """Have chosen steps taken again on finished documents, with these settings."""
    reads_text = "layout" in steps
    steps = {*steps, "part_fields"} if "fields" in steps else steps
    values = {"ids": list(document_ids), "reads_text": reads_text}
    settings = {"language": language, "reader": reader, "use_ocr": use_ocr}
    with conn.transaction():
        chosen = conn.execute(query("ingest/change_settings"), values | settings).fetchall()
        for document_id, page_count, has_scans in chosen:
            work = Work(document_id, range(1, page_count + 1), steps)
            mark(conn, work, batch, OCR_RANGE if reads_text and has_scans else QUICK_RANGE)
