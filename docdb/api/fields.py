"""The verbs that define fields: a template's zones, a collection's fields, and assertions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from docdb import children, fields, forms
from docdb.api.values import ValueVerbs
from docdb.db.queries import Rows, fetch, query
from docdb.errors import UsageError
from docdb.fields.field import Zone


class FieldVerbs(ValueVerbs):
    def learn_fields(
        self,
        known: str | Path | Mapping[int, Mapping[str, Any]] | None = None,
        *,
        collection: str,
        preset: str | None = None,
        kinds: Mapping[str, str] | None = None,
        notations: Mapping[str, str] | None = None,
        wait: bool = True,
    ) -> Rows:
        """Learn a collection's fields from known values, and read them on its stored documents.

        `known` is a CSV or XLSX file whose first column names documents, or `{document_id: {field:
        value}}`. It adds to the examples so far. The `preset` "invoice" needs none. `kinds` (text,
        number, date) and `notations` are by field, where the examples leave doubt. Returns, for
        each field, the cross-validated shares that are right, held for review and wrong.
        """
        self._require_collection(collection)
        if isinstance(known, str | Path):
            known = fields.read_known(self.connection, known, collection)
        lesson = fields.teaching.Lesson(
            collection, known or {}, preset, kinds or {}, notations or {}
        )
        report = fields.teaching.teach(self.connection, lesson)
        self._revisit(wait)
        counts = {row["field"]: row for row in self.fields(collection=collection)}
        return Rows(
            row | {key: counts[row["field"]][key] for key in ("read", "waiting")} for row in report
        )

    def add_field(
        self,
        template: str,
        name: str,
        kind: str = "text",
        *,
        box: Sequence[float] | None = None,
        page: int = 1,
        beside: str | Iterable[str] | None = None,
        side: str = "right",
        under: str | None = None,
        pattern: str | None = None,
        columns: str | Iterable[str] | None = None,
        notation: str | None = None,
        wait: bool = True,
    ) -> Rows:
        """Name a zone of a template, or redefine one, and read it on the stored pages.

        `kind` is text, number, date, checkbox, signature or rows. The zone is a `box` (x0, y0, x1,
        y1, from 0 to 1) on `template_image(template, page)`, or it lies on one `side` of any of
        the labels `beside`, on any page, and perhaps `under` a column's head. The value must match
        `pattern`, a regular expression. Rows have `columns`, each `name[:kind][=Printed head]`.
        `notation` is a date's order (dmy, mdy, ymd) or a number's decimal mark (point, comma).
        Without `wait`, the stored pages are left to the next worker or ingest.
        """
        zone = _zone(kind, box, beside, side, under, pattern, columns, notation)
        self._furnish()
        fields.definitions.define(self.connection, template, name, zone, page)
        self._read_changed(wait)
        rows = self._listed(template, None, name)
        rows.brief = ["template", "field", "kind", "read", "empty", "waiting"]
        return rows

    def try_field(
        self,
        template: str,
        kind: str = "text",
        *,
        box: Sequence[float] | None = None,
        page: int = 1,
        beside: str | Iterable[str] | None = None,
        side: str = "right",
        under: str | None = None,
        pattern: str | None = None,
        columns: str | Iterable[str] | None = None,
        notation: str | None = None,
        limit: int = 4,
    ) -> Rows:
        """What such a field would read on the newest stored pages. No field or value is stored."""
        if limit < 1:
            raise UsageError(f"The limit must be at least 1, not {limit}.")
        zone = _zone(kind, box, beside, side, under, pattern, columns, notation)
        return fields.try_zone(self.connection, template, zone, page, limit)

    def fields(self, template: str | None = None, *, collection: str | None = None) -> Rows:
        """The fields of a template, of a collection or of all, with counts of their values."""
        self._require_owner(template, collection)
        self._furnish()
        return self._listed(template, collection, None)

    def rename_field(
        self, template: str | None, name: str, new_name: str, *, collection: str | None = None
    ) -> None:
        """Give a template's field, or a collection's, and its column another name."""
        owner = fields.definitions.owner_of(self.connection, template, collection)
        fields.definitions.rename(self.connection, owner, name, new_name)

    def remove_field(
        self, template: str | None, names: str | Iterable[str], *, collection: str | None = None
    ) -> None:
        """Forget a template's or a collection's fields, with their values and corrections."""
        owner = fields.definitions.owner_of(self.connection, template, collection)
        fields.definitions.remove(
            self.connection, owner, [names] if isinstance(names, str) else list(names)
        )

    def restore_field(self, row: dict[str, Any], *, wait: bool = True) -> None:
        """Undo a redefinition or a removal, from the field's row as `changes` has kept it."""
        fields.definitions.restore(self.connection, row)
        self._read_changed(wait)

    def assert_fields(
        self, condition: str, *, collection: str | None = None, template: str | None = None
    ) -> Rows:
        """State an SQL condition over a collection's or a template's fields, and check all parts.

        `sum(items.amount)` sums a column of rows. Where it is false, the values that it names wait
        for review, and the part is in `failed_assertions` and `violations`.
        """
        self._require_owner(template, collection)
        owner = fields.definitions.owner_of(self.connection, template, collection)
        assertion_id = fields.assertions.add(self.connection, owner, condition.strip().rstrip(";"))
        return Rows(row for row in self.assertions() if row["assertion_id"] == assertion_id)

    def assertions(self, *, collection: str | None = None, template: str | None = None) -> Rows:
        """The assertions, each with the number of parts that fail it."""
        self._require_owner(template, collection)
        chosen = {"template": template, "collection": collection}
        return fetch(self.connection, query("fields/list_assertions"), chosen)

    def retract_assertion(self, assertion_id: int) -> None:
        """Remove an assertion, and give back the values that it holds for review."""
        fields.assertions.remove(self.connection, assertion_id)

    def _require_owner(self, template: str | None, collection: str | None) -> None:
        """A collection that has lost all its documents still has its fields."""
        if template is not None:
            forms.template_id_of(self.connection, template)
        if not fields.fields_of(self.connection, fields.Owner(collection=collection)):
            self._require_collection(collection)

    def _furnish(self) -> None:
        """Complete what a `template add` that was killed has left undone."""
        with children.Children() as readers:
            fields.furnish_templates(self.connection, readers)

    def _listed(self, template: str | None, collection: str | None, name: str | None) -> Rows:
        chosen = {"template": template, "collection": collection, "field": name}
        rows = fetch(self.connection, query("fields/list_fields"), chosen)
        hidden = {"view_name", "field_id"}
        rows.brief = [
            each
            for each in rows.columns
            if each not in hidden and (not rows or any(row[each] is not None for row in rows))
        ]
        return rows


def _zone(
    kind: str,
    box: Sequence[float] | None,
    beside: str | Iterable[str] | None,
    side: str,
    under: str | None,
    pattern: str | None,
    columns: str | Iterable[str] | None,
    notation: str | None,
) -> Zone:
    corners = None if box is None else tuple(map(float, box))
    labels = (beside,) if isinstance(beside, str) else tuple(beside or ())
    heads = fields.columns_of(columns or ())
    zone = Zone(kind, corners, labels, side if labels else None, notation, under, pattern, heads)
    zone.check()
    return zone
