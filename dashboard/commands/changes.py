"""Undoing changes, and cancelling tasks."""

from dataclasses import replace

from docdb.api import Database
from docdb.dashboard.web.actions import Action, Outcome
from docdb.dashboard.web.tasks import reports


@Action
def undo(
    db: Database, change_id: int | None = None, changes: str = "", then: str | None = None
) -> Outcome:
    """One change of a history, or the `changes` that an action named in its answer."""
    change_ids = [change_id] if change_id else db.changes_of(changes)
    if not change_ids:
        return Outcome("That has been undone already.")
    db.undo(change_ids, wait=False)
    return Outcome("Undone.", go=then)


@Action
def undo_learning(db: Database, change_id: int, then: str | None = None) -> Outcome:
    """The making of a template, or one more example of it. Stored pages are looked at again."""
    return replace(_undoing.start(db, "Undoing", changes=change_id), go=then)


@Action
def cancel_task(db: Database, task_id: int) -> Outcome:
    db.cancel_task(task_id)
    return Outcome()


@reports("undo")
def _undoing(_: object) -> Outcome:
    return Outcome("Undone.")
