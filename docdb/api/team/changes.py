"""The verbs that list and undo what people changed. sql/schema/70_changes.sql records it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from docdb import forms
from docdb.api.browsing.listing import Browsing
from docdb.api.team.reversals import require_reversible, reverse
from docdb.db.queries import column, fetch, query
from docdb.db.rows import Rows
from docdb.errors import InputError, UsageError

if TYPE_CHECKING:
    from docdb.api.documents import Documents

_BRIEF = "change_id made_at made_by kind name page_number subject before after undone_at"
_UNDOING = "SELECT set_config('docdb.undoing', %s, false)"


class ChangeVerbs(Browsing):
    def changes(
        self,
        documents: Documents | None = None,
        *,
        template: str | None = None,
        made_by: str | None = None,
        in_steps: bool = False,
        limit: int | None = 100,
        offset: int = 0,
    ) -> Rows:
        """What people changed, the newest first.

        Changes that were made at once, such as a preset's fields, are one step. With `in_steps`,
        only the first of each is listed.
        """
        if (limit is not None and limit < 1) or offset < 0:
            raise UsageError("The limit must be at least 1, and the offset at least 0.")
        db = self._database
        rows = self._fetch_anew(
            query("changes/list"),
            documents=None if documents is None else db._chosen(documents, None),
            template_id=None if template is None else forms.template_id_of(db.connection, template),
            made_by=made_by,
            in_steps=in_steps,
            limit=limit,
            offset=offset,
        )
        rows.brief = _BRIEF.split()
        return rows

    def undo(self, changes: int | Iterable[int], *, wait: bool = True) -> None:
        """Take changes back, each with all that was changed in the same step.

        It refuses where later changes would be lost, and names them. Without `wait`, the reading
        of fields is left to the next worker or ingest.
        """
        conn = self.connection
        with self._undoing_alone():
            for change_id in (each["change_id"] for each in self.plan_undo(changes)):
                conn.execute(_UNDOING, [str(change_id)])
                if not (change := self._change(change_id))["undone_at"]:
                    reverse(self._database, change)
                    conn.execute("SELECT docdb_store.mark_undone(%s)", [[change_id]])
        self._revisit(wait)

    def plan_undo(self, changes: int | Iterable[int]) -> Rows:
        """What `undo` would take back, in its order. It refuses as that would."""
        change_ids = [changes] if isinstance(changes, int) else list(changes)
        for change_id in change_ids:
            if self._change(change_id)["undone_at"]:
                raise UsageError(f"Change {change_id} has been undone already.")
        plan = self._fetch_anew(query("changes/to_undo"), changes=change_ids)
        for change in plan:
            require_reversible(change)
        if later := sorted({each for row in plan for each in row["later_changes"]}, reverse=True):
            listed = ", ".join(map(str, later[:5])) + (" and more" if later[5:] else "")
            raise UsageError(f"Later changes rest on this one: first undo change {listed}.")
        return plan

    def purge(self) -> int:
        """Discard the removed templates, runs and properties that are kept for `undo`.

        Returns how many changes can no longer be undone.
        """
        sql = "DELETE FROM docdb_store.kept_rows RETURNING change_id"
        return len(set(column(self.connection, sql)))

    def act_as(self, person: str, action: str = "") -> None:
        """Name who makes this connection's next changes, and the `action` that they belong to."""
        sql = "SELECT set_config('docdb.person', %s, false), set_config('docdb.action', %s, false)"
        self.connection.execute(sql, [person, action])

    def makers(self) -> list[str]:
        """The people who have changed anything."""
        sql = "SELECT DISTINCT made_by FROM docdb_store.changes WHERE made_by IS NOT NULL"
        return sorted(column(self.connection, sql), key=str.casefold)

    def changes_of(self, action: str) -> list[int]:
        """The ids of the changes that were made under this name, and still stand."""
        sql = "SELECT change_id FROM docdb_store.changes WHERE action = %s AND undone_at IS NULL"
        return column(self.connection, sql, [action])

    def _change(self, change_id: int) -> dict[str, Any]:
        for change in fetch(self.connection, query("changes/describe"), [change_id]):
            return change
        raise InputError(f"There is no change {change_id}.")

    @contextmanager
    def _undoing_alone(self) -> Iterator[None]:
        """The lock keeps two people from undoing at once, each on what the other has not seen."""
        conn = self.connection
        conn.execute("SELECT pg_advisory_lock(hashtext('docdb undo'))")
        try:
            yield
        finally:
            if not conn.closed:
                conn.execute(f"{_UNDOING}, pg_advisory_unlock(hashtext('docdb undo'))", [""])
