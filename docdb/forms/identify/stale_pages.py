"""Finds the stored pages for which a change of templates, or of their masks, can matter."""

from docdb import forms
from docdb.db.connection import Connection
from docdb.db.queries import query, scalar
from docdb.forms.identify.masks import take_masked_pages

_PAGES_A_QUERY = 2000  # with some kilobytes of probes each


def pages_to_revisit(conn: Connection) -> list[int]:
    """Counts every page as up to date from here on, so queue these in the same transaction."""
    return sorted({*_concerned_by_templates(conn), *take_masked_pages(conn)})


def _concerned_by_templates(conn: Connection) -> list[int]:
    version = scalar(conn, "SELECT version FROM docdb_store.template_set")
    oldest = scalar(conn, "SELECT min(version) FROM docdb_store.identifications")
    if oldest is None or oldest >= version:
        return []
    changes, page_ids = forms.Changes(conn), []
    parameters = {"version": version, "limit": _PAGES_A_QUERY}
    while rows := conn.execute(query("forms/take_stale_pages"), parameters, binary=True).fetchall():
        page_ids += [page_id for page_id, *facts in rows if changes.concern(*facts)]
    return page_ids
