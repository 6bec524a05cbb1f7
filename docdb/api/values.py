"""The verbs for what fields hold: listing, exporting and correcting values."""

from collections.abc import Mapping
from itertools import groupby
from pathlib import Path

from docdb import fields, forms, progress
from docdb.api.session import Session
from docdb.db.queries import Rows, column, fetch, query
from docdb.db.rows import write_sheets
from docdb.errors import UsageError, suggestion
from docdb.fields.field import check_choice

STATUSES = ("read", "empty", "unreadable", "corrected")
_EDGES = ("x0", "y0", "x1", "y1")


class ValueVerbs(Session):
    def field_values(
        self,
        template: str | None = None,
        field: str | None = None,
        *,
        status: str | None = None,
        collection: str | None = None,
        crops: str | Path | None = None,
    ) -> Rows:
        """A row for each value. `status` is read, empty, unreadable or corrected.

        With `crops`, a picture of each is written into that folder, and named in the column `crop`.
        """
        if crops is not None:
            self._require_database()
        if status is not None:
            check_choice("status", status, STATUSES)
        self._require_collection(collection)
        if template is not None:
            forms.template_id_of(self.connection, template)
        if field is not None:
            select = "SELECT field FROM docdb.fields WHERE %s::text IS NULL OR template = %s"
            if field not in (names := column(self.connection, select, [template, template])):
                raise UsageError(f"There is no field {field!r}.{suggestion(field, names)}")
        chosen = {"template": template, "field": field, "status": status, "collection": collection}
        rows = fetch(self.connection, query("fields/list_values"), chosen)
        rows.brief = [
            "page_id",
            "name",
            "page_number",
            "field",
            "value",
            "confidence",
            "reason",
            "guesses",
        ]
        if crops is not None:
            self._write_crops(rows, Path(crops))
        return rows

    def field_table(self, template: str | None = None, collection: str | None = None) -> Rows:
        """A row for each filled-in form of a template, with a typed column for each field.

        Without a template, a row for each part or document of the collection. Its last column,
        `unreadable`, names the fields that wait for review; any other null is empty on the page.
        """
        self._require_database()
        self._require_collection(collection)
        if template is not None:
            template_id = forms.template_id_of(self.connection, template)
            return fields.views.table_of(self.connection, template_id, collection)
        if collection is None:
            raise UsageError("Name a template or a collection.")
        return fields.exporting.collection_table(self.connection, collection)

    def field_rows(self, template: str | None = None, *, collection: str | None = None) -> Rows:
        """The line items of a template or a collection, with a typed column for each of theirs."""
        self._require_database()
        self._require_collection(collection)
        if template is None and collection is not None:
            chosen = fields.exporting.collection_fields(self.connection, collection)
        else:
            owner = fields.definitions.owner_of(self.connection, template, None)
            chosen = list(fields.fields_of(self.connection, owner).values())
        return fields.exporting.items_table(self.connection, chosen, collection)

    def export_fields(
        self, output: str | Path, template: str | None = None, *, collection: str | None = None
    ) -> None:
        """Write `field_table` as CSV or, by the file's name, as XLSX with a sheet of line items."""
        sheets = {"values": self.field_table(template, collection)}
        if Path(output).suffix.lower() == ".xlsx" and (
            items := self.field_rows(template, collection=collection)
        ):
            sheets["line items"] = items
        write_sheets(
            output,
            {
                title: [rows.columns, *(list(row.values()) for row in rows)]
                for title, rows in sheets.items()
            },
        )

    def field_crop(self, page_id: int, field: str | int) -> bytes:
        """A value as it stands on its page, as PNG; the whole page, if its place was not found."""
        target = fields.corrections.value_at(self.connection, page_id, field)
        [[picture]] = fields.cut_crops(self.connection, [(target.page_id, [target.box])])
        return picture

    def correct_value(
        self,
        page_id: int,
        field: str | int,
        value: object,
        *,
        row: int | None = None,
        column: str | None = None,
        wait: bool = True,
    ) -> int:
        """Say what a field, by name or id, holds on a page; or, with None, that it holds nothing.

        Of line items, correct the cell in a `row` and `column`, or confirm all by their number.
        No later reading changes that. A learnt field learns from it, and reads again what waits for
        review: at once or, without `wait`, in the next worker or ingest. Returns a number for
        `undo_correction`.
        """
        correction_id = fields.corrections.correct(
            self.connection, page_id, field, value, row, column
        )
        self._read_changed(wait)
        return correction_id

    def add_row(self, page_id: int, field: str | int, cells: Mapping[str, object]) -> list[int]:
        """Add a line item that was missed, after the others, from its values by column.

        Returns a number for `undo_correction` for each value. The row goes with the last of them.
        """
        return fields.corrections.add_row(self.connection, page_id, field, cells)

    def remove_row(self, page_id: int, field: str | int, row: int) -> int:
        """Remove a row that is no line item. Returns a number for `undo_correction`."""
        return fields.corrections.remove_row(self.connection, page_id, field, row)

    def undo_correction(self, correction_id: int, *, wait: bool = True) -> None:
        """Take a correction back, with what was learnt from it."""
        fields.corrections.undo(self.connection, correction_id)
        self._read_changed(wait)

    def _read_changed(self, wait: bool) -> None:
        # Workers could not see what the caller's own transaction has changed.
        if self.connection.info.transaction_status.name == "IDLE":
            self._revisit(wait)

    def _write_crops(self, rows: Rows, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        pages = [list(own) for _, own in groupby(rows, lambda row: row["page_id"])]
        boxes = [
            (
                own[0]["page_id"],
                [None if row["x0"] is None else [row[edge] for edge in _EDGES] for row in own],
            )
            for own in pages
        ]
        for done, pictures in enumerate(fields.cut_crops(self.connection, boxes)):
            for row, png in zip(pages[done], pictures, strict=True):
                path = folder / f"{row['page_id']}_{row['field_id']}.png"
                path.write_bytes(png)
                row["crop"] = str(path)
            progress.report("Writing crops", done + 1, len(pages))
        rows.columns, rows.brief = [*rows.columns, "crop"], [*rows.brief, "crop"]
