"""Removes documents, with all that derives from them."""

from collections.abc import Sequence

from docdb import fields, forms, mining
from docdb.db.connection import Connection
from docdb.db.locks import impatient_transaction
from docdb.db.queries import Rows, column, fetch, query
from docdb.layout import labelling
from docdb.originals import drop_unused_originals


def delete_documents(conn: Connection, document_ids: Sequence[int]) -> Rows:
    """Remove documents with all that was learnt from them, and return what they were."""
    with impatient_transaction(conn, "Deleting"):
        labelling.forget_documents(conn, document_ids)
        fields.change_fields(conn)
        forms.forget_examples(conn, document_ids)
        return _remove(conn, document_ids)


def _remove(conn: Connection, document_ids: Sequence[int]) -> Rows:
    """Foreign keys and triggers take what derives from them."""
    with conn.transaction():
        mining.forget_documents(conn, document_ids)
        deleted = fetch(
            conn,
            "DELETE FROM docdb_store.documents WHERE document_id = ANY(%s)"
            " RETURNING document_id, collection, name, sha256",
            [list(document_ids)],
        )
        # An outcome can quote any document.
        conn.execute("DELETE FROM docdb_store.tasks WHERE ended_at IS NOT NULL")
        drop_unused_originals(conn, [row["sha256"] for row in deleted if row["sha256"]])
    return deleted


def delete_superseded(conn: Connection) -> None:
    """Complete what --replace began, for the documents whose successors are finished."""
    with conn.transaction():
        if superseded := column(conn, query("ingest/drop_superseded_paths")):
            labelling.forget_documents(conn, superseded)
            _remove(conn, superseded)
