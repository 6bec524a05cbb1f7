"""The verbs for what fields hold: listing, exporting and correcting values."""

from itertools import groupby
from pathlib import Path

from docdb import progress
from docdb.api.session import Session
from docdb.db.queries import Rows, fetch, query
from docdb.errors import InputError, UsageError, suggestion

STATUSES = ("read", "empty", "unreadable", "corrected")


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
        from docdb.fields.defining.definitions import field_id_of
        from docdb.forms.templates.lookup import template_id_of

        if status is not None and status not in STATUSES:
            raise UsageError(f"There is no status {status!r}.{suggestion(status, STATUSES)}")
        if template is not None:
            template_id_of(self.connection, template)
            if field is not None:
                field_id_of(self.connection, template, field)
        chosen = {"template": template, "field": field, "status": status, "collection": collection}
        rows = fetch(self.connection, query("fields/list_values"), chosen)
        rows.brief = ["page_id", "name", "page_number", "field", "value", "confidence", "reason"]
        if crops is not None:
            self._write_crops(rows, Path(crops))
        return rows

    def field_table(self, template: str, collection: str | None = None) -> Rows:
        """A row for each filled-in form, with a typed column for each field.

        Its `as_csv()` gives CSV in which no value can run as a spreadsheet's formula.
        """
        from docdb.fields.defining.views import table_of
        from docdb.forms.templates.lookup import template_id_of

        return table_of(self.connection, template_id_of(self.connection, template), collection)

    def field_crop(self, page_id: int, field: str) -> bytes:
        """A value as it stands on its page, as PNG; the whole page, if its place was not found."""
        from docdb.children import map_in_children
        from docdb.db.connection import address_of
        from docdb.fields.corrections import value_at
        from docdb.fields.crops import Crops

        box = value_at(self.connection, page_id, field).box
        job = Crops(address_of(self.connection), page_id, [box])
        [(_, pictures)] = map_in_children(Crops.cut, [job])
        if isinstance(pictures, InputError):
            raise pictures
        return pictures[0]

    def correct_value(self, page_id: int, field: str, value: object) -> int:
        """Say what a field holds on a page or, with None, that it holds nothing legible.

        No later reading changes that. Returns a number for `undo_correction`.
        """
        from docdb.fields.corrections import correct

        return correct(self.connection, page_id, field, value)

    def undo_correction(self, correction_id: int) -> None:
        """Take a correction back: the value is what it was before."""
        from docdb.fields.corrections import undo

        undo(self.connection, correction_id)

    def _write_crops(self, rows: Rows, folder: Path) -> None:
        from docdb.children import map_in_children
        from docdb.db.connection import address_of
        from docdb.fields.crops import Crops, box_in

        folder.mkdir(parents=True, exist_ok=True)
        pages = [list(own) for _, own in groupby(rows, lambda row: row["page_id"])]
        address = address_of(self.connection)
        jobs = (Crops(address, own[0]["page_id"], list(map(box_in, own))) for own in pages)
        for done, (_, pictures) in enumerate(map_in_children(Crops.cut, jobs)):
            if isinstance(pictures, InputError):
                raise pictures
            for row, png in zip(pages[done], pictures, strict=True):
                path = folder / f"{row['page_id']}_{row['field_id']}.png"
                path.write_bytes(png)
                row["crop"] = str(path)
            progress.report("Writing crops", done + 1, len(pages))
        rows.columns, rows.brief = [*rows.columns, "crop"], [*rows.brief, "crop"]
