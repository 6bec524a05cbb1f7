"""The verbs that define fields: the named zones of a template."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from docdb.api.session import Session
from docdb.db.queries import Rows, fetch, query
from docdb.errors import UsageError
from docdb.fields.field import Zone


class FieldVerbs(Session):
    def add_field(
        self,
        template: str,
        name: str,
        kind: str = "text",
        *,
        box: Sequence[float] | None = None,
        page: int = 1,
        beside: str | None = None,
        side: str = "right",
        notation: str | None = None,
        wait: bool = True,
    ) -> Rows:
        """Name a zone of a template, or redefine one, and read it on the stored pages.

        `kind` is text, number, date, checkbox or signature. The zone is a `box` (x0, y0, x1, y1,
        from 0 to 1) on `template_image(template, page)`, or it lies on one `side` of the words
        `beside`, on any page. `notation` is a date's order (dmy, mdy, ymd) or a number's decimal
        mark (point, comma). Without `wait`, the stored pages are left to the next worker or ingest.
        """
        from docdb.fields.defining.definitions import define

        define(self.connection, template, name, _zone(kind, box, beside, side, notation), page)
        if wait:
            self._revisit()
        fields = self.fields(template)
        return Rows((row for row in fields if row["field"] == name), fields.columns)

    def try_field(
        self,
        template: str,
        kind: str = "text",
        *,
        box: Sequence[float] | None = None,
        page: int = 1,
        beside: str | None = None,
        side: str = "right",
        notation: str | None = None,
        limit: int = 4,
    ) -> Rows:
        """What such a field would read on the newest stored pages. No field or value is stored."""
        from docdb.ingest.field_preview import try_zone

        if limit < 1:
            raise UsageError(f"The limit must be at least 1, not {limit}.")
        return try_zone(
            self.connection, template, _zone(kind, box, beside, side, notation), page, limit
        )

    def fields(self, template: str | None = None) -> Rows:
        """The fields of a template, or of all."""
        from docdb.forms.templates.lookup import template_id_of

        if template is not None:
            template_id_of(self.connection, template)
        return fetch(self.connection, query("fields/list_fields"), {"template": template})

    def rename_field(self, template: str, name: str, new_name: str) -> None:
        """Give a field, and its column, another name."""
        from docdb.fields.defining.definitions import rename

        rename(self.connection, template, name, new_name)

    def remove_field(self, template: str, names: str | Iterable[str]) -> None:
        """Forget one field or several, with their values and corrections."""
        from docdb.fields.defining.definitions import remove

        remove(self.connection, template, [names] if isinstance(names, str) else list(names))


def _zone(
    kind: str, box: Sequence[float] | None, beside: str | None, side: str, notation: str | None
) -> Zone:
    corners = None if box is None else tuple(map(float, box))
    zone = Zone(kind, corners, beside, None if beside is None else side, notation)
    zone.check()
    return zone
