"""The verbs that list and undo what people changed. sql/schema/70_changes.sql records it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from docdb import forms, parts
from docdb.api.browsing.listing import Browsing
from docdb.db.queries import column, fetch, query
from docdb.db.rows import Rows
from docdb.errors import InputError, UsageError

if TYPE_CHECKING:
    from docdb.api import Database
    from docdb.api.documents import Documents

_BRIEF = "change_id made_at made_by kind name page_number subject before after undone_at"


class ChangeVerbs(Browsing):
    def changes(
        self,
        documents: Documents | None = None,
        *,
        template: str | None = None,
        made_by: str | None = None,
        limit: int | None = 100,
        offset: int = 0,
    ) -> Rows:
        """What people changed, the newest first: decisions, corrections, templates and fields."""
        if (limit is not None and limit < 1) or offset < 0:
            raise UsageError("The limit must be at least 1, and the offset at least 0.")
        db = self._database
        wanted = {
            "documents": None if documents is None else db._chosen(documents, None),
            "template_id": None
            if template is None
            else forms.template_id_of(db.connection, template),
            "made_by": made_by,
            "limit": limit,
            "offset": offset,
        }
        rows = self._fetch_anew(query("browsing/changes"), **wanted)
        rows.brief = _BRIEF.split()
        return rows

    def undo(self, changes: int | Iterable[int], *, wait: bool = True) -> None:
        """Take changes back, the newest first. Pages that were decided together go back together.

        It refuses where later changes would be lost, and names them. Without `wait`, the reading
        of fields is left to the next worker or ingest.
        """
        change_ids = sorted({changes} if isinstance(changes, int) else set(changes), reverse=True)
        for change_id in change_ids:
            if self._change(change_id)["undone_at"]:
                raise UsageError(f"Change {change_id} has been undone already.")
        for change_id in change_ids:
            with self._undoing(change_id):
                if not (change := self._change(change_id))["undone_at"]:
                    _reverse(self._database, change)
                    self.connection.execute("SELECT docdb_store.mark_undone(%s)", [[change_id]])
        self._revisit(wait)

    def act_as(self, person: str, action: str = "") -> None:
        """Name who makes this connection's next changes, and the `action` that they belong to."""
        sql = "SELECT set_config('docdb.person', %s, false), set_config('docdb.action', %s, false)"
        self.connection.execute(sql, [person, action])

    def changes_of(self, action: str) -> list[int]:
        """The ids of the changes that were made under this name, and still stand."""
        sql = "SELECT change_id FROM docdb_store.changes WHERE action = %s AND undone_at IS NULL"
        return column(self.connection, sql, [action])

    def _change(self, change_id: int) -> dict[str, Any]:
        for change in fetch(self.connection, query("browsing/change_to_undo"), [change_id]):
            return change
        raise InputError(f"There is no change {change_id}.")

    @contextmanager
    def _undoing(self, change_id: int) -> Iterator[None]:
        """The lock keeps two people from undoing at once, each on what the other has not seen."""
        conn, setting = self.connection, "SELECT set_config('docdb.undoing', %s, false)"
        conn.execute("SELECT pg_advisory_lock(hashtext('docdb undo'))")
        try:
            conn.execute(setting, [str(change_id)])
            yield
        finally:
            if not conn.closed:
                conn.execute(f"{setting}, pg_advisory_unlock(hashtext('docdb undo'))", [""])


def _reverse(db: Database, change: dict[str, Any]) -> None:
    if later := change["later_changes"]:
        listed = ", ".join(map(str, later[:5])) + (" and more" if later[5:] else "")
        raise UsageError(f"Later changes rest on this one: first undo change {listed}.")
    match change["kind"]:
        case "decision":
            db.undo_decision(change["reference"], wait=False)
        case "value":
            db.undo_correction(change["reference"], wait=False)
        case "label":
            db.correct_label(change["reference"], change["saved"])
        case "boundary":
            parts.undo_boundary(db.connection, change["reference"])
        case "template_added":
            db.remove_template(change["template"])
        case "example_added":
            forms.remove_examples(db.connection, [change["reference"]])
        case "template_renamed":
            db.rename_template(change["template"], change["before"])
        case "field_added":
            db.remove_field(change["template"], change["field"], collection=change["collection"])
        case "field_changed" | "field_removed":
            _restore_field(db, change)
        case _:
            raise UsageError("This cannot be undone: only a backup brings back what it removed.")


def _restore_field(db: Database, change: dict[str, Any]) -> None:
    conn, earlier = db.connection, change["saved"]
    with conn.transaction():
        if change["field"] not in (None, earlier["name"]):  # a renaming changes nothing else
            names = change["field"], earlier["name"]
            db.rename_field(change["template"], *names, collection=change["collection"])
            return
        db.restore_field(earlier, wait=False)
        if change["kind"] == "field_removed":
            conn.execute(query("browsing/restore_corrections"), [change["field_id"]])
