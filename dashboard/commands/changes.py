"""Undoing changes."""

from docdb.api import Database
from docdb.dashboard.web.actions import Action, Outcome
from docdb.dashboard.web.tasks import tasks


@Action
def undo(
    db: Database, change_id: int | None = None, changes: str = "", then: str | None = None
) -> Outcome:
    """One change of a history, or the `changes` that an action named in its answer."""
    change_ids = [change_id] if change_id else db.changes_of(changes)
    if not change_ids:
        return Outcome("That has been undone already.")
    db.undo(change_ids, wait=False)
    tasks().catch_up()
    return Outcome("Undone.", go=then)
