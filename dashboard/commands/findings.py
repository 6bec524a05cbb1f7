"""Comparing groups of documents, finding outliers, and importing properties."""

from dataclasses import replace

from docdb.api import Database
from docdb.dashboard.ui.wording import counted
from docdb.dashboard.web.actions import Action, Outcome
from docdb.dashboard.web.request import Row, link
from docdb.dashboard.web.tasks import reports
from docdb.errors import UsageError


@Action
def contrast(
    db: Database,
    by: str,
    one: str | None = None,
    other: str | None = None,
    collection: str | None = None,
) -> Outcome:
    """Two values of the property `by` or, without them, each value against all the others."""
    if (one is None) != (other is None) or (one is not None and one == other):
        raise UsageError("Choose two different groups, or none to compare them all.")
    values = None if one is None else [one, other]
    started = _contrasting.start(
        db, f"Comparing by {by}", by=by, values=values, collection=collection
    )
    question = {"by": by, "one": one, "other": other, "collection": collection}
    return replace(started, go=link("/findings", **question, task=started.task))


@Action
def find_outliers(db: Database, collection: str | None = None) -> Outcome:
    started = _finding_outliers.start(db, "Finding outliers", collection=collection)
    return replace(started, go=link("/findings/outliers", collection=collection, task=started.task))


@Action
def predict(db: Database, by: str, collection: str | None = None) -> Outcome:
    question = {"by": by, "collection": collection}
    started = _predicting.start(db, f"Predicting {by}", **question)
    return replace(started, go=link("/findings/predictions", **question, task=started.task))


@Action
def import_properties(db: Database, collection: str | None = None) -> Outcome:
    return _importing.start_with_files(db, "Importing properties", collection=collection)


@Action
def remove_property(db: Database, name: str) -> Outcome:
    db.remove_properties(name)
    return Outcome(f"Removed the property {name}.")


@reports("contrast")
def _contrasting(findings: list[Row]) -> Outcome:
    return Outcome(f"Found {counted(len(findings), 'difference')}.")


@reports("predict")
def _predicting(documents: list[Row]) -> Outcome:
    return Outcome(f"Predicted a value for {counted(len(documents), 'document')}.")


@reports("outliers")
def _finding_outliers(_: object) -> Outcome:
    return Outcome("The documents are ranked: see Outliers, under Findings.")


@reports("import_property_files")
def _importing(properties: list[Row]) -> Outcome:
    given = (
        f"{each['property']} for {counted(each['documents'], 'document')}" for each in properties
    )
    return Outcome(f"Imported {', '.join(given) or 'nothing'}.")
