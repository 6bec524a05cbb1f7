"""People's word on where parts start, which goes before what the pages say."""

from docdb.db.connection import Connection
from docdb.db.queries import query, scalar
from docdb.errors import InputError, UsageError


def set_boundary(conn: Connection, document_id: int, page: int, *, starts_part: bool) -> int:
    """Records that a part starts at this page, or that none does. Returns the change's id."""
    if page == 1:
        raise UsageError("Page 1 always starts a part: name the first page of a later one.")
    chosen = {"document_id": document_id, "page": page, "starts_part": starts_part}
    boundary_id = scalar(conn, query("parts/add_boundary"), chosen)
    if boundary_id is None:
        raise InputError(f"The document has no page {page}.")
    sql = "SELECT change_id FROM docdb_store.changes WHERE kind = 'boundary' AND reference = %s"
    return int(scalar(conn, sql, [boundary_id]))


def undo_boundary(conn: Connection, boundary_id: int) -> None:
    conn.execute("DELETE FROM docdb_store.boundaries WHERE boundary_id = %s", [boundary_id])
