"""Correcting values and labels, and learning from the corrected labels."""

import flask

from docdb.api import Database
from docdb.dashboard.ui.wording import spoken
from docdb.dashboard.web.actions import Action, Outcome
from docdb.dashboard.web.request import Row
from docdb.dashboard.web.tasks import reports
from docdb.errors import UsageError


@Action
def correct_value(
    db: Database, page_id: int, field_id: int, was: int = 0, value: str | None = None
) -> Outcome:
    """Without a value, nothing is legible there. `was` is the correction that was on the screen."""
    for each in db.describe_values(page_id):
        if each["field_id"] != field_id:
            continue
        if (each["correction_id"] or 0) != was:
            raise _overtaken(each["field"], each["value"], value)
        db.correct_value(page_id, field_id, value, wait=False)
        return Outcome(f"{each['field']}: {'nothing legible' if value is None else value}")
    raise UsageError("That value is no longer on this page. Nothing was changed.")


@Action
def correct_cell(
    db: Database,
    page_id: int,
    field_id: int,
    row: int,
    column: str,
    was: str | None = None,
    value: str | None = None,
) -> Outcome:
    """`was` is the value that was on the screen."""
    name = f"{column} of row {row}"
    for cell in db.describe_line_items(page_id, field_id):
        is_corrected = (cell["row_number"], cell["column_name"], cell["status"]) == (
            row,
            column,
            "corrected",
        )
        if is_corrected and cell["value"] != was:
            raise _overtaken(name, cell["value"], value)
    db.correct_value(page_id, field_id, value, row=row, column=column, wait=False)
    return Outcome(f"{name}: {'nothing' if value is None else value}")


def _overtaken(name: str, stored: str | None, given: str | None) -> UsageError:
    yours = f" Your “{given}” was not saved." if given else ""
    return UsageError(
        f"{name} has been set to “{stored or 'nothing'}” since it was shown. It stays so.{yours}"
    )


@Action
def add_line_item(db: Database, page_id: int, field_id: int, then: str) -> Outcome:
    """The form's own fields are its cells, each named `cell:` and its column."""
    cells = {
        name.removeprefix("cell:"): text.strip()
        for name, text in flask.request.form.items()
        if name.startswith("cell:") and text.strip()
    }
    db.add_row(page_id, field_id, cells)
    return Outcome("Added the row.", go=then)


@Action
def remove_line_item(db: Database, page_id: int, field_id: int, row: int) -> Outcome:
    db.remove_row(page_id, field_id, row)
    return Outcome("Removed the row.")


@Action
def take_back_value(db: Database, correction_id: int) -> Outcome:
    db.undo_correction(correction_id, wait=False)
    return Outcome("The correction is taken back.")


@Action
def correct_label(db: Database, block_id: int, label: str | None = None) -> Outcome:
    """Without a label, the block goes back to the model."""
    db.correct_label(block_id, label)
    return Outcome(f"Labelled as {spoken(label)}." if label else "The correction is taken back.")


@Action
def train_labels(db: Database, collection: str) -> Outcome:
    return _training.start(db, "Learning labels", collection=collection)


@reports("train_labels")
def _training(models: list[Row]) -> Outcome:
    changes = [
        f"{each['blocks']:,} from {spoken(each['old_label'])} to {spoken(each['new_label'])}"
        for model in models
        for each in model["changes"]
    ]
    return Outcome(f"Labelled again: {', '.join(changes) or 'no other block changed'}.")
