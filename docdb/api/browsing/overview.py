"""The verbs that say how much there is, and describe templates, labels and the schema."""

from typing import Any

from docdb import jobs
from docdb.api.browsing.documents import DocumentBrowsing
from docdb.api.browsing.findings import FindingBrowsing
from docdb.api.browsing.listing import Listing
from docdb.api.browsing.review import ReviewBrowsing
from docdb.api.browsing.rules import RuleBrowsing
from docdb.api.browsing.values import ValueBrowsing
from docdb.api.team.changes import ChangeVerbs
from docdb.api.team.users import UserVerbs
from docdb.db.queries import SQL_FOLDER, column, fetch, query, scalar
from docdb.db.rows import Rows
from docdb.errors import InputError


class BrowsingVerbs(
    DocumentBrowsing,
    ReviewBrowsing,
    ValueBrowsing,
    RuleBrowsing,
    FindingBrowsing,
    ChangeVerbs,
    UserVerbs,
):
    def totals(self) -> dict[str, Any]:
        """How many documents, pages, failures, templates, rules and violations there are."""
        return fetch(self.connection, query("browsing/totals"))[0]

    def queue_updates(self) -> None:
        """Queue what follows from the changes that were made without waiting."""
        self._revisit(wait=False)

    def documents_to_update(self) -> int:
        """How many still wait for what follows from a change of templates, fields or decisions."""
        sql = "SELECT count(DISTINCT document_id) FROM docdb_store.pending WHERE batch = %s"
        return scalar(self.connection, sql, [jobs.pending.changes().name])

    def arrivals(self, days: int) -> Rows:
        """Documents and pages a day, up to the day of the last arrival."""
        return fetch(self.connection, query("browsing/arrivals"), {"days": days})

    def template_names(self) -> dict[int, str]:
        """The templates' names by their ids, in the order of the names."""
        sql = "SELECT template_id, name FROM docdb_store.templates"
        sql += ' ORDER BY docdb_store.name_order(name) COLLATE "C"'
        return dict(self.connection.execute(sql).fetchall())

    def describe_template(self, template_id: int) -> dict[str, Any]:
        """A template with the names of its `examples`, and the ids of its `twins` by name."""
        for row in fetch(self.connection, query("browsing/template"), [template_id]):
            return row
        raise InputError(f"There is no template {template_id}.")

    def template_finds(self, template_id: int, limit: int) -> Listing:
        """The newest of the stored pages that have a template."""
        sql = "SELECT page_id, count(*) OVER () AS total FROM docdb.classifications"
        sql += " WHERE template_id = %s ORDER BY page_id DESC LIMIT %s"
        return Listing.counted(fetch(self.connection, sql, [template_id, limit]), 0)

    def label_names(self) -> list[str]:
        """The labels that a block can be given: the leaves of the hierarchy."""
        sql = "SELECT label FROM docdb.labels EXCEPT SELECT parent FROM docdb.labels ORDER BY 1"
        return column(self.connection, sql)

    def describe_schema(self) -> Rows:
        """The views and tables that `sql` can read, with their columns and comments."""
        return fetch(self.connection, query("browsing/schema"))

    def cookbook(self) -> dict[str, str]:
        """Useful queries, by their titles."""
        names = sorted(path.stem for path in (SQL_FOLDER / "cookbook").glob("*.sql"))
        recipes = [query(f"cookbook/{name}") for name in names]
        return {sql.partition("\n")[0].removeprefix("-- "): sql.strip() for sql in recipes}
