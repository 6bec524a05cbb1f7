"""The verbs that list documents a screenful at a time, and look into one."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any, Literal

from docdb.api.listing import Browsing, Listing
from docdb.db.queries import column, fetch, query, scalar
from docdb.db.rows import Rows
from docdb.errors import InputError, UsageError

Status = Literal["done", "review", "violations", "queued", "failed"]
DocumentOrder = Literal["newest", "oldest", "name", "-name", "longest", "shortest"]

_MOST_WORDS = 16
_COMMON_WORD = 5_000  # blocks; with more, trying documents in turn beats fetching every hit

_CONDITIONS = {
    "collection": "collection = %(collection)s",
    "since": "ingested_at >= %(since)s",
    "until": "ingested_at < %(until)s + 1",
    "template": "document_id IN (SELECT document_id FROM docdb_store.answers"
    " JOIN docdb_store.templates USING (template_id)"
    " WHERE name = %(template)s AND status = 'accepted')",
}
_STATUSES = {
    "done": "status = 'done'",
    "review": "document_id IN (SELECT document_id FROM docdb_store.review_queue)",
    "violations": "document_id IN (SELECT document_id FROM docdb_store.violations)",
    "queued": "status IN ('queued', 'running')",
    "failed": "status = 'failed'",
}
_ORDERS = {
    "newest": "document_id DESC",
    "oldest": "document_id",
    "name": "left(name, 200), document_id",
    "-name": "left(name, 200) DESC, document_id DESC",
    "longest": "coalesce(page_count, 0) DESC, document_id DESC",
    "shortest": "coalesce(page_count, 0), document_id",
}
_HOLDS_WORD = (
    "EXISTS (SELECT FROM docdb_store.blocks AS b WHERE b.document_id = d.document_id AND"
    " (SELECT lexemes FROM docdb_store.block_contents WHERE block_id = b.block_id)"
    " @@ %({})s::tsquery OFFSET 0)"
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


class DocumentBrowsing(Browsing):
    def browse_documents(
        self,
        wanted: DocumentFilter,
        order: DocumentOrder = "newest",
        offset: int = 0,
        limit: int | None = None,
    ) -> Listing:
        """The documents that pass a filter, each with its templates and its first page."""
        values = asdict(wanted) | {"offset": offset, "limit": limit}
        conditions = [sql for name, sql in _CONDITIONS.items() if values[name] is not None]
        conditions += [_STATUSES[wanted.status]] if wanted.status else []
        is_countable = True
        for number, (is_excluded, phrase) in enumerate(_phrases(wanted.words or "")):
            condition, is_common = self._holds(phrase, f"word_{number}", values)
            conditions.append(f"NOT {condition}" if is_excluded else condition)
            is_countable &= not is_common
        found = self._fetch_anew(
            f"SELECT document_id, {'count(*) OVER ()' if is_countable else 'NULL'} AS total"
            f" FROM docdb_store.documents AS d WHERE {' AND '.join(conditions) or 'true'}"
            f" ORDER BY {_ORDERS[order]} OFFSET %(offset)s LIMIT %(limit)s",
            **values,
        )
        document_ids = [row["document_id"] for row in found]
        rows = fetch(self.connection, query("browsing/documents"), [document_ids])
        is_last = limit is None or len(found) < limit
        return Listing(rows, offset, offset + len(found) if is_last else found[0]["total"])

    def first_hits(self, document_ids: Sequence[int], words: str) -> dict[int, dict[str, Any]]:
        """By document, the first block that holds one of `words`, with a «marked» snippet."""
        values = {"documents": list(document_ids), "words": _any_of(words)}
        hits = fetch(self.connection, query("browsing/first_hits"), values)
        return {hit["document_id"]: hit for hit in hits}

    def collections(self) -> list[str]:
        """The names of the collections."""
        sql = "SELECT DISTINCT collection FROM docdb_store.documents ORDER BY 1"
        return column(self.connection, sql)

    def describe_document(self, document_id: int) -> dict[str, Any]:
        """A document's row, with the `paths` at which it was found."""
        for row in fetch(self.connection, query("browsing/documents"), [[document_id]]):
            sql = "SELECT path FROM docdb.document_files WHERE document_id = %s ORDER BY 1"
            return row | {"paths": column(self.connection, sql, [document_id])}
        raise InputError(f"There is no document {document_id}.")

    def describe_pages(self, page_ids: Sequence[int] = (), document_id: int | None = None) -> Rows:
        """The given pages, or all of a document, each with its size and its classification."""
        values = {"pages": list(page_ids), "document": document_id}
        return fetch(self.connection, query("browsing/pages"), values)

    def describe_blocks(self, page_ids: Sequence[int], words: str = "") -> Rows:
        """The blocks of pages in reading order. `is_hit` marks those that hold one of `words`."""
        values = {"pages": list(page_ids), "words": _any_of(words) or None}
        return fetch(self.connection, query("browsing/blocks"), values)

    def describe_values(self, page_id: int) -> Rows:
        """A page's field values, from its top to its bottom."""
        sql = "SELECT * FROM docdb.field_values WHERE page_id = %s ORDER BY y0, x0, field"
        return fetch(self.connection, sql, [page_id])

    def neighbours(self, block_id: int) -> Rows:
        """The blocks beside one, each with a `phrase` that says how it lies to them."""
        from docdb.mining.predicates import BUILT_IN

        predicates = {predicate.name: predicate for predicate in BUILT_IN}
        rows = fetch(self.connection, query("browsing/neighbours"), {"block": block_id})
        for row in rows:
            relation = predicates[row["relations"][0]]
            row["phrase"] = (relation.phrase if row["is_subject"] else relation.converse).format("")
        return rows

    def _holds(self, phrase: str, name: str, values: dict[str, Any]) -> tuple[str, bool]:
        """A condition on documents, and whether the phrase is common. Adds to `values`."""
        values[f"{name}_text"] = phrase
        in_name = f"strpos(lower(name), lower(%({name}_text)s)) > 0"
        stems = scalar(self.connection, query("browsing/word_query"), [phrase])
        hits = self._fetch_anew(
            "SELECT document_id FROM docdb_store.block_contents"
            f" WHERE lexemes @@ %(stems)s::tsquery LIMIT {_COMMON_WORD}",
            stems=stems,
        )
        if len(hits) == _COMMON_WORD:
            values[name] = stems
            return f"({in_name} OR {_HOLDS_WORD.format(name)})", True
        values[name] = list({hit["document_id"] for hit in hits})
        return f"({in_name} OR document_id = ANY (%({name})s::bigint[]))", False


def _phrases(words: str) -> list[tuple[bool, str]]:
    """Each word or quoted phrase, with whether it is excluded."""
    found = re.findall(r'(-?)(?:"([^"]+)"|([^\s"]+))', words)
    if len(found) > _MOST_WORDS:
        raise UsageError(f"A search takes at most {_MOST_WORDS} words or phrases.")
    return [(bool(minus), phrase or word) for minus, phrase, word in found]


def _any_of(words: str) -> str:
    return " or ".join(f'"{phrase}"' for is_excluded, phrase in _phrases(words) if not is_excluded)
