"""The verbs that compare documents by their properties."""

from collections.abc import Sequence
from pathlib import Path

from docdb import mining, properties
from docdb.api.rules import Names, as_list
from docdb.api.session import Session
from docdb.db.rows import Rows
from docdb.errors import UsageError


class FindingVerbs(Session):
    def import_properties(self, file: str | Path, *, collection: Names = None) -> Rows:
        """Give documents the properties in a CSV or XLSX file. Returns a row for each property.

        The first column names the document, by file name or path. An empty cell gives no value.
        """
        return properties.import_properties(self.connection, file, self._existing(collection))

    def properties(self, *, collection: Names = None) -> Rows:
        """The imported and the built-in properties, with their commonest values."""
        return properties.list_properties(self.connection, self._existing(collection))

    def remove_properties(self, names: str | Sequence[str], *, collection: Names = None) -> None:
        """Remove imported properties, and the findings that they grouped."""
        properties.remove_properties(self.connection, as_list(names), self._existing(collection))

    def contrast(
        self,
        by: str | None = None,
        *,
        values: Names = None,
        where: str | None = None,
        collection: Names = None,
        limit: int = 25,
    ) -> Rows:
        """What tells groups of documents apart, best first; nothing if nothing beats chance.

        The groups are the values of the property or field `by`, all or those in `values`; or else
        the documents that meet the condition `where`, and the others. `limit` is the most findings
        of a group. They are also stored in `findings`.
        """
        _require_count(limit)
        collections, chosen = self._or_all(collection), list(map(str, as_list(values)))
        return mining.contrast(self.connection, collections, by, chosen, where, limit)

    def predict(self, by: str, *, collection: Names = None) -> Rows:
        """The likely value of a property for each document that lacks it, with the reasons.

        `accuracy` is that of the same method on known documents which it had not seen.
        """
        return mining.predict(self.connection, self._or_all(collection), by)

    def outliers(self, collection: Names = None, *, limit: int | None = 20) -> Rows:
        """The documents that are least like the others, the oddest first, with the reasons."""
        _require_count(limit or 0)
        return mining.outliers(self.connection, self._or_all(collection), limit)

    def _existing(self, collection: Names) -> list[str]:
        for each in as_list(collection):
            self._require_collection(each)
        return as_list(collection)

    def _or_all(self, collection: Names) -> list[str]:
        return mining.catalogue.choose_collections(
            self.connection, as_list(collection), or_all=True
        )


def _require_count(limit: int) -> None:
    if limit < 0:
        raise UsageError(f"limit must be a whole number from 0, not {limit}.")
