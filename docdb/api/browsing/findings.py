"""The verbs that say how documents can be grouped, and what was found to tell groups apart."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from psycopg.types.json import Jsonb

from docdb import mining
from docdb.api.browsing.listing import Browsing
from docdb.db.queries import column, fetch, query
from docdb.db.rows import Rows

_MOST_VALUES = 100  # of a property, offered as groups


class FindingBrowsing(Browsing):
    def imported_properties(self) -> Rows:
        """The imported properties, each with its kind, its counts and its commonest `values`."""
        return fetch(self.connection, query("browsing/properties"), {"most": _MOST_VALUES})

    def import_property_files(self, paths: Sequence[Path], collection: str | None = None) -> Rows:
        """`import_properties` for each of several files."""
        imports = (self._database.import_properties(path, collection=collection) for path in paths)
        return Rows(row for rows in imports for row in rows)

    def last_asked(self, verb: str, **arguments: object) -> dict[str, Any] | None:
        """The newest task with this verb and these among its `arguments`, unless it failed."""
        tasks = fetch(self.connection, query("tasks/last_asked"), [verb, Jsonb(arguments)])
        return tasks[0] if tasks else None

    def latest_findings(self, by: str | None) -> list[int]:
        """The ids of what the last contrast found, or the last one by this property."""
        return column(self.connection, query("browsing/latest_findings"), {"property": by})

    def describe_findings(self, finding_ids: Sequence[int]) -> Rows:
        """Those that still exist, the best first."""
        sql = "SELECT * FROM docdb.findings WHERE finding_id = ANY (%s) ORDER BY rank"
        return fetch(self.connection, sql, [list(finding_ids)])

    def finding_examples(self, finding_id: int, *, in_group: bool, limit: int) -> Rows:
        """Documents of its group, or of the others, of which a finding is true.

        Each has the `page_id` and the `block_id` where that shows, or else its first page.
        """
        sql = "SELECT document_id FROM docdb.finding_documents"
        sql += " WHERE finding_id = %s AND in_group = %s ORDER BY 1 LIMIT %s"
        document_ids = column(self.connection, sql, [finding_id, in_group, limit])
        places = mining.locate_finding(self.connection, finding_id, document_ids)
        documents = self._database.describe_documents(document_ids)
        for each in documents:
            first_page = each["page_id"], None
            each["page_id"], each["block_id"] = places.get(each["document_id"], first_page)
        return documents
