"""The verbs that say what waits for a person."""

from dataclasses import dataclass
from typing import Literal

from docdb.api.browsing.listing import Browsing, Listing
from docdb.db.queries import fetch, query
from docdb.db.rows import Rows

Doubt = Literal["ambiguous", "unknown"]

_ALL = 10**9  # pages
_MOST_EXAMPLES = 5  # pages of a selection to learn from; the others are only assigned


@dataclass(frozen=True)
class Queue:
    """The part of a review queue around one page."""

    total: int
    place: int  # of that page, from 0
    page_ids: dict[int, int]  # by their places


class ReviewBrowsing(Browsing):
    def review_counts(self, collection: str | None = None) -> dict[str, int]:
        """How many `ambiguous` and `unknown` pages, `values` and `parts` wait for review."""
        [counts] = self._fetch_anew(query("browsing/review_counts"), collection=collection)
        return counts | {"parts": self.doubtful_parts(collection, 0).total or 0}

    def doubtful_parts(self, collection: str | None, offset: int) -> Listing:
        """A part whose start waits for a person. An offset past the end gives the last."""
        parts = self._fetch_anew(query("browsing/doubtful_parts"), collection=collection)
        offset = max(min(offset, len(parts) - 1), 0)
        return Listing(Rows(parts[offset : offset + 1]), offset, len(parts))

    def review_queue(self, status: Doubt, collection: str | None, at: int, reach: int) -> Queue:
        """The queue for `reach` pages to both sides of the page `at`, or the next that waits."""
        sql = query("browsing/review_window")
        [found] = self._fetch_anew(sql, status=status, collection=collection, at=at, reach=reach)
        page_ids = dict(enumerate(found["page_ids"], max(found["place"] - reach, 0)))
        return Queue(found["total"], found["place"], page_ids)

    def waiting_pages(self, status: Doubt, collection: str | None = None) -> list[int]:
        """All the pages of a review queue."""
        return list(self.review_queue(status, collection, 0, _ALL).page_ids.values())

    def adopt_pages(self, name: str, page_ids: list[int]) -> Rows:
        """Learn a template from the first few of some stored pages, and give it all of them."""
        templates = self._database.add_template_from_pages(name, page_ids[:_MOST_EXAMPLES])
        self._database.decide(page_ids, name)
        return templates

    def unread_values(self, collection: str | None, offset: int, limit: int) -> Listing:
        """The values that wait to be typed in. An offset past the end gives the last."""
        sql = "SELECT count(*) FROM docdb_store.unread_values"
        sql += " WHERE %(collection)s::text IS NULL OR collection = %(collection)s"
        total = self._fetch_anew(sql, collection=collection)[0]["count"]
        offset = max(min(offset, total - 1), 0)
        sql = query("browsing/unread_values")
        rows = self._fetch_anew(sql, collection=collection, offset=offset, limit=limit)
        return Listing(rows, offset, total)

    def browse_groups(self, offset: int, limit: int, pages: int) -> Listing:
        """The latest discovery's groups, each with the `page_ids` of its most typical `pages`."""
        values = {"offset": offset, "limit": limit, "pages": pages}
        rows = fetch(self.connection, query("browsing/groups"), values)
        return Listing.counted(rows, offset)
