"""Finds the documents that pass a filter, a screenful at a time."""

from dataclasses import asdict, dataclass
from datetime import date
from typing import TYPE_CHECKING, Any, Literal

from docdb import search
from docdb.db.queries import query

if TYPE_CHECKING:
    from docdb.db.connection import Connection

Status = Literal["done", "review", "violations", "unread", "queued", "failed"]
DocumentOrder = Literal["newest", "oldest", "name", "-name", "longest", "shortest"]

_MOST_TRIED = 400  # documents; if a screenful is not among them, every hit is fetched after all

# IS TRUE keeps a subquery whole and hashed: the planner cannot tell how many pages have an answer.
_AMONG = "(document_id IN (SELECT document_id FROM docdb_store.{})) IS TRUE"
_CONDITIONS = {
    "collection": "collection = %(collection)s",
    "since": "ingested_at >= %(since)s",
    "until": "ingested_at < %(until)s + 1",
    "template": _AMONG.format(
        "answers WHERE status = 'accepted' AND template_id ="
        " (SELECT template_id FROM docdb_store.templates WHERE name = %(template)s)"
    ),
}
_STATUSES = {
    "done": "status = 'done'",
    "review": _AMONG.format(
        "review_queue WHERE EXISTS (SELECT FROM docdb_store.templates)"
        " UNION ALL SELECT document_id FROM docdb_store.parts WHERE is_doubtful"
        " UNION ALL SELECT document_id FROM docdb_store.pages"
        " WHERE page_id IN (SELECT page_id FROM docdb_store.unread_values)"
    ),
    "violations": _AMONG.format("violations"),
    "unread": _AMONG.format("pages WHERE unread_share > 0"),
    "queued": "status IN ('queued', 'running')",
    "failed": "status = 'failed'",
}
_ORDERS = {  # each has an index
    "newest": "document_id DESC",
    "oldest": "document_id",
    "name": 'docdb_store.name_order(name) COLLATE "C", document_id',
    "-name": 'docdb_store.name_order(name) COLLATE "C" DESC, document_id DESC',
    "longest": "coalesce(page_count, 0) DESC, document_id DESC",
    "shortest": "coalesce(page_count, 0), document_id",
}


@dataclass(frozen=True)
class DocumentFilter:
    """Each of `words` must be in the text or the name; "quotes" make a phrase, -word excludes."""

    words: str | None = None
    template: str | None = None
    status: Status | None = None
    collection: str | None = None
    since: date | None = None
    until: date | None = None


def find_documents(
    conn: "Connection", wanted: DocumentFilter, order: DocumentOrder, offset: int, limit: int | None
) -> tuple[list[int], int | None]:
    """Their ids, and how many pass in all: None if a word is too common to count quickly."""
    values: dict[str, Any] = asdict(wanted) | {"offset": offset, "limit": limit}
    conditions = [sql for name, sql in _CONDITIONS.items() if values[name] is not None]
    conditions += [_STATUSES[wanted.status]] if wanted.status else []
    passing = f"FROM docdb_store.documents AS d WHERE {' AND '.join(conditions) or 'true'}"
    screenful = f"ORDER BY {_ORDERS[order]} OFFSET %(offset)s LIMIT %(limit)s"
    words = search.TextSearch(conn, wanted.words or "")

    if limit and words.has_common_word():
        first = f"SELECT * {passing} ORDER BY {_ORDERS[order]} LIMIT {offset + _MOST_TRIED}"
        having = words.document_condition(by_trying=True)
        sql = f"SELECT document_id FROM ({first}) AS d WHERE {having}"
        found = conn.execute(f"{sql} {screenful}", values, prepare=False).fetchall()
        if len(found) == limit:
            return [document_id for (document_id,) in found], None
    sql = query("browsing/find_documents").format(
        passing=f"{passing} AND {words.document_condition()}", screenful=screenful
    )
    [(document_ids, total)] = conn.execute(sql, values, prepare=False)
    return document_ids, total
