"""Removes templates, and their points from the index."""

from collections.abc import Callable
from contextlib import suppress

from psycopg.errors import LockNotAvailable

from docdb.db.connection import Connection
from docdb.db.queries import query, scalar
from docdb.forms.templates.catalogue import Catalogue
from docdb.forms.templates.lookup import template_id_of, template_pages


def remove(conn: Connection, name: str, before: Callable[[int], object] = lambda _: None) -> None:
    """`before` gets the template's id once it is locked, to drop what was built on it."""
    with Catalogue(conn).changing():
        template_id = template_id_of(conn, name)
        before(template_id)
        conn.execute(query("forms/drop_points"), [template_pages(conn, name)])
        conn.execute("DELETE FROM docdb_store.templates WHERE template_id = %s", [template_id])
    rebuild_worn_index(conn)


def rebuild_worn_index(conn: Connection) -> None:
    """Unless it is in use: waiting for the lock would stall every ingest behind the slowest job."""
    if Catalogue(conn).skips_removed and not scalar(conn, query("forms/is_index_worn")):
        return
    with suppress(LockNotAvailable), conn.transaction():
        conn.execute("UPDATE docdb_store.template_set SET removed_points = 0")
        conn.execute("LOCK docdb_store.reference_points NOWAIT")
        conn.execute(
            "CLUSTER docdb_store.reference_points USING reference_points_template_page_id_idx"
        )
