"""Undoing changes, and cancelling tasks."""

from dataclasses import replace

from docdb.api import Database
from docdb.dashboard.ui.wording import change_title
from docdb.dashboard.web.actions import Action, Outcome
from docdb.dashboard.web.tasks import reports

# The undoing of these learns again or moves many rows, and so goes on in the background.
_SLOW = {
    "template_added", "template_removed", "example_added", "assertion_added", "assertion_removed",
    "labels_trained", "run_removed",
}  # fmt: skip
_MOST_AT_ONCE = 20  # changes


@Action
def undo(
    db: Database, change_id: int | None = None, changes: str = "", then: str | None = None
) -> Outcome:
    """One step of a history, or the `changes` that an action named in its answer."""
    change_ids = [change_id] if change_id else db.changes_of(changes)
    if not change_ids:
        return Outcome("That has been undone already.")
    plan = db.plan_undo(change_ids)
    if len(plan) > _MOST_AT_ONCE or _SLOW & {each["kind"] for each in plan}:
        return replace(_undoing.start(db, "Undoing", changes=change_ids), go=then)
    db.undo(change_ids, wait=False)
    return Outcome(f"Undone: {change_title(plan[-1], len(plan) - 1)}.", go=then)


@Action
def cancel_task(db: Database, task_id: int) -> Outcome:
    db.cancel_task(task_id)
    db.queue_updates()  # which follow from what it had finished
    return Outcome()


@reports("undo")
def _undoing(_: object) -> Outcome:
    return Outcome("Undone.")
