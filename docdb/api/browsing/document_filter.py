"""Finds the documents that pass a filter, a screenful at a time."""

import re
from dataclasses import asdict, dataclass
from datetime import date
from typing import TYPE_CHECKING, Any, Literal

from docdb.db.queries import query, scalar
from docdb.errors import UsageError

if TYPE_CHECKING:
    from docdb.db.connection import Connection

Status = Literal["done", "review", "violations", "queued", "failed"]
DocumentOrder = Literal["newest", "oldest", "name", "-name", "longest", "shortest"]

_MOST_WORDS = 16
_COMMON_WORD = 5_000  # blocks; with more, trying documents in turn beats fetching every hit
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
        "review_queue UNION ALL SELECT document_id FROM docdb_store.pages"
        " WHERE page_id IN (SELECT page_id FROM docdb_store.unread_values)"
    ),
    "violations": _AMONG.format("violations"),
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
_IN_NAME = "strpos(lower(name), lower(%(text_{0})s)) > 0"
_BY_INDEX = "document_id IN (SELECT document_id FROM docdb_store.block_contents WHERE {})"
_BY_TRYING = (
    "EXISTS (SELECT FROM docdb_store.blocks AS b WHERE b.document_id = d.document_id AND"
    " (SELECT {} FROM docdb_store.block_contents WHERE block_id = b.block_id) OFFSET 0)"
)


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
    passing = f"FROM docdb_store.documents WHERE {' AND '.join(conditions) or 'true'}"
    screenful = f"ORDER BY {_ORDERS[order]} OFFSET %(offset)s LIMIT %(limit)s"
    words = phrases(wanted.words or "")
    stems = [scalar(conn, query("browsing/word_query"), [text]) for _, text in words]
    for number, (_, text) in enumerate(words):
        values |= {f"text_{number}": text, f"stems_{number}": stems[number]}

    if limit and any(_is_common(conn, each) for each in stems):
        first = f"SELECT * {passing} ORDER BY {_ORDERS[order]} LIMIT {offset + _MOST_TRIED}"
        sql = f"SELECT document_id FROM ({first}) AS d WHERE {_having(words, _BY_TRYING)}"
        found = conn.execute(f"{sql} {screenful}", values, prepare=False).fetchall()
        if len(found) == limit:
            return [document_id for (document_id,) in found], None
    sql = f"SELECT document_id, count(*) OVER () {passing} AND {_having(words, _BY_INDEX)}"
    found = conn.execute(f"{sql} {screenful}", values, prepare=False).fetchall()
    return [document_id for document_id, _ in found], found[0][1] if found else 0


def phrases(words: str) -> list[tuple[bool, str]]:
    """Each word or quoted phrase, with whether it is excluded."""
    found = re.findall(r'(-?)(?:"([^"]+)"|([^\s"]+))', words)
    if len(found) > _MOST_WORDS:
        raise UsageError(f"A search takes at most {_MOST_WORDS} words or phrases.")
    return [(bool(minus), phrase or word) for minus, phrase, word in found]


def _is_common(conn: "Connection", stems: str | None) -> bool:
    values = {"stems": stems, "limit": _COMMON_WORD}
    [(count,)] = conn.execute(query("browsing/word_count"), values, prepare=False)
    return count == _COMMON_WORD


def _having(words: list[tuple[bool, str]], in_text: str) -> str:
    conditions = []
    for number, (is_excluded, _) in enumerate(words):
        matches = in_text.format(f"lexemes @@ %(stems_{number})s::tsquery")
        conditions.append(
            f"{'NOT' if is_excluded else ''} ({_IN_NAME.format(number)} OR {matches})"
        )
    return " AND ".join(conditions) or "true"
