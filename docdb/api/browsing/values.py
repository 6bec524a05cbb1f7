"""The verbs that list fields, and a collection's values a screenful at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from docdb.api.browsing.listing import Browsing, Listing
from docdb.db.queries import fetch, query, scalar
from docdb.db.rows import Rows
from docdb.errors import UsageError

# What a column is sorted by. Dates are stored as ISO, which sorts as text.
_KEYS = {"number": "value::numeric", "rows": "value::numeric"}
_TEXT_KEY = 'lower(value) COLLATE "C"'
# The same for line items, as the index cell_readings_in_order has it.
_CELL_ORDER = (
    "docdb_store.number_order(value)",
    'left(lower(value), 40) COLLATE "C"',
    "first_page_id",
    "row_number",
)


@dataclass(frozen=True)
class ValueFilter:
    collection: str
    template: str | None = None


@dataclass(frozen=True)
class ValueOrder:
    """By a column of this kind or, without one, with the newest document first."""

    column: str | None = None
    kind: str = "text"
    is_descending: bool = False

    @property
    def direction(self) -> str:
        return "DESC" if self.is_descending else "ASC"


class ValueBrowsing(Browsing):
    def describe_fields(self, template_id: int) -> Rows:
        """A template's fields, with their zones as `add_field` takes them."""
        return fetch(self.connection, query("browsing/fields"), [template_id])

    def learnt_fields(self, collection: str) -> Rows:
        """A collection's own fields, each with how many of its values are `waiting` for review."""
        self._require_collection(collection)
        return fetch(self.connection, query("browsing/learnt_fields"), [collection])

    def assertion_failures(self, assertion_id: int, limit: int) -> Rows:
        """The newest parts for which an assertion is false."""
        return fetch(self.connection, query("browsing/assertion_failures"), [assertion_id, limit])

    def describe_values(self, page_id: int) -> Rows:
        """A page's field values, in the order of their fields."""
        sql = "SELECT * FROM docdb.field_values WHERE page_id = %s ORDER BY field_id"
        return fetch(self.connection, sql, [page_id])

    def corrected_values(self, field: str, document_ids: list[int]) -> Rows:
        """What people have set a learnt field to in these documents."""
        return fetch(self.connection, query("browsing/corrected_values"), [field, document_ids])

    def describe_line_items(self, page_id: int, field_id: int) -> Rows:
        """The cells of a field of rows whose value stands on this page, row by row."""
        return fetch(self.connection, query("browsing/line_item_cells"), [page_id, field_id])

    def line_item_columns(self, field_id: int) -> dict[str, str]:
        """The kinds of the columns of a field of rows, by their names."""
        sql = "SELECT columns FROM docdb_store.fields WHERE field_id = %s"
        return {name: kind for name, kind, _ in scalar(self.connection, sql, [field_id]) or ()}

    def collection_with_values(self) -> str | None:
        """One that has learnt fields, or else that of the newest value."""
        return scalar(self.connection, query("browsing/collection_with_values"))

    def value_columns(self, wanted: ValueFilter) -> Rows:
        """The fields of a collection and of its forms, a row for all of one name and kind."""
        self._require_collection(wanted.collection)
        return self._fetch_anew(query("browsing/value_columns"), **asdict(wanted))

    def browse_values(
        self, wanted: ValueFilter, order: ValueOrder, field_ids: list[int], offset: int, limit: int
    ) -> Listing:
        """Parts, each with its `cells` by field. `field_ids` are those of the column to sort by."""
        by_key = f"key {order.direction} NULLS LAST," if order.column else ""
        sql = query("browsing/values").format(key=_KEYS.get(order.kind, _TEXT_KEY), by_key=by_key)
        values = asdict(wanted)
        rows = self._fetch_anew(sql, **values, field_ids=field_ids, offset=offset, limit=limit)
        return Listing.counted(rows, offset)

    def browse_line_items(
        self, wanted: ValueFilter, order: ValueOrder, field_ids: list[int], offset: int, limit: int
    ) -> Listing:
        """The rows of these fields, each with its `cells` by column."""
        ordered = query("browsing/newest_line_items")
        if order.column:
            keys = (f"{key} {order.direction}" for key in _CELL_ORDER)
            ordered = query("browsing/sorted_line_items").format(order=", ".join(keys))
        sql = query("browsing/line_items").format(ordered=ordered)
        values = asdict(wanted) | {"column": order.column, "field_ids": field_ids}
        return Listing.uncounted(
            self._fetch_anew(sql, **values, offset=offset, limit=limit), offset, limit
        )

    def document_to_teach(self, collection: str, after: int) -> int | None:
        """The collection's next finished document."""
        sql = "SELECT min(document_id) FROM docdb_store.documents"
        sql += " WHERE collection = %s AND status = 'done' AND document_id > %s"
        return scalar(self.connection, sql, [collection, after])

    def teach_fields(
        self,
        collection: str,
        paths: Sequence[Path] = (),
        known: Mapping[str, Mapping[str, Any]] | None = None,
        **options: Any,
    ) -> Rows:
        """`learn_fields` as a task calls it: with a list of files, or with ids as JSON's keys."""
        if len(paths) > 1:
            raise UsageError("Give one spreadsheet at a time.")
        examples = paths[0] if paths else {int(key): row for key, row in (known or {}).items()}
        return self._database.learn_fields(examples, collection=collection, **options)
