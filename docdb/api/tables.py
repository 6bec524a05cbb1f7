"""The verbs that list tables and export their cells."""

from collections.abc import Iterable
from pathlib import Path

from docdb.api.choosing import DocumentChoice, Documents
from docdb.db.queries import fetch, query
from docdb.db.rows import Rows
from docdb.errors import InputError, UsageError
from docdb.layout import tables as stored


class TableVerbs(DocumentChoice):
    def tables(self, documents: Documents | None = None, *, collection: str | None = None) -> Rows:
        """The tables of some documents, or of all. One that runs over pages is listed once.

        `rows` counts those under the header.
        """
        return self._tables(documents, collection, None)

    def table(self, table_id: int) -> Rows:
        """A table's rows from all of its pages, named by its header; `.as_frame()` for pandas."""
        (whole,) = stored.exporting.whole_tables(
            self.connection, self._tables(None, None, [table_id])
        )
        return stored.exporting.as_rows(whole)

    def table_grids(
        self,
        documents: Documents | None = None,
        *,
        collection: str | None = None,
        table_ids: Iterable[int] | None = None,
    ) -> dict[int, list[list[str]]]:
        """For each table's id, its texts row by row as they are printed, with the header once."""
        self._require_database()
        return self._grids(self._tables(documents, collection, table_ids))

    def export_tables(
        self,
        output: str | Path,
        documents: Documents | None = None,
        *,
        collection: str | None = None,
        table_ids: Iterable[int] | None = None,
        file_type: str | None = None,
    ) -> Rows:
        """Write tables to a .xlsx or .csv file, or to a folder that gets a file for each.

        `file_type` is for a folder: csv, the default, or xlsx. Gives each table with its `file`.
        """
        self._require_database()
        if file_type not in (None, "csv", "xlsx"):
            raise UsageError(f"Tables are written as csv or xlsx, not as {file_type!r}.")
        if not (listed := self._tables(documents, collection, table_ids)):
            raise InputError("No table was found in these documents, so nothing was written.")
        grids = self._grids(listed)
        files = stored.exporting.write_tables(listed, grids, Path(output), file_type)
        rows = Rows(row | {"file": str(file)} for row, file in zip(listed, files, strict=True))
        rows.brief = ["table_id", "name", "first_page", "rows", "columns", "file"]
        return rows

    def _tables(
        self, documents: Documents | None, collection: str | None, table_ids: Iterable[int] | None
    ) -> Rows:
        is_narrowed = documents is not None or collection is not None
        ids = None if table_ids is None else list(table_ids)
        chosen = {
            "documents": self._chosen(documents, collection) if is_narrowed else None,
            "tables": ids and [each for each in ids if 0 < each < 2**63],
        }
        rows = fetch(self.connection, query("tables/list"), chosen)
        if missing := set(ids or ()) - {row["table_id"] for row in rows}:
            where = " in these documents" if is_narrowed else ""
            raise InputError(f"There is no table {min(missing)}{where}: `table list` has the ids.")
        rows.brief = [name for name in rows.columns if name not in ("document_id", "block_ids")]
        return rows

    def _grids(self, listed: Rows) -> dict[int, list[list[str]]]:
        wholes = stored.exporting.whole_tables(self.connection, listed)
        ids = [row["table_id"] for row in listed]
        return dict(zip(ids, map(stored.exporting.as_grid, wholes), strict=True))
