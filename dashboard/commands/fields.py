"""Defining a template's fields, teaching a collection its own, and asserting what holds of them."""

import json
from dataclasses import dataclass, replace
from typing import Any, Literal

from docdb.api import Database
from docdb.box import Box
from docdb.dashboard.ui.wording import counted, percent
from docdb.dashboard.web.actions import Action, Outcome
from docdb.dashboard.web.request import Row, link
from docdb.dashboard.web.tasks import reports
from docdb.errors import UsageError

# A kind, or the notation that implies one.
LearntKind = Literal["text", "number", "point", "comma", "date", "dmy", "mdy"]

_KINDS_OF_NOTATIONS = {"point": "number", "comma": "number", "dmy": "date", "mdy": "date"}


@dataclass(frozen=True)
class Zone:
    """Where a field lies and what it holds: in a `box`, to a `side` of labels, or in `columns`."""

    kind: Literal["text", "number", "date", "checkbox", "signature", "rows"] = "text"
    box: Box | None = None
    beside: str | None = None  # labels, with bars between them
    side: Literal["right", "below", "left", "above"] | None = None
    under: str | None = None
    pattern: str | None = None
    columns: str | None = None
    notation: str | None = None

    def arguments(self, page: int) -> dict[str, Any]:
        """For `try_field` and `add_field`."""
        if self.kind == "rows":
            return {"kind": self.kind, "notation": self.notation, "columns": self.columns}
        labels = [label.strip() for label in (self.beside or "").split(" | ") if label.strip()]
        words = {"beside": labels, "side": self.side or "right", "under": self.under}
        place = {"box": self.box, "page": page} if self.box else words
        return {"kind": self.kind, "notation": self.notation, "pattern": self.pattern} | place


class Examples(dict[int, str]):
    """The values that were pointed at, by document. In an address they stand as JSON."""

    def __init__(self, written: str = "{}") -> None:
        if not isinstance(pairs := json.loads(written), dict):
            raise ValueError(written)
        super().__init__((int(key[:15]), str(text)) for key, text in pairs.items())

    def __str__(self) -> str:
        return json.dumps(self, ensure_ascii=False, separators=(",", ":"))

    def changed(self, document_id: int, text: str | None) -> "Examples":
        """A copy with another value for one document, or with none."""
        pairs = {**self, document_id: text}
        return Examples(json.dumps({key: each for key, each in pairs.items() if each}))


@Action
def save_field(
    db: Database,
    template_id: int,
    page: int,
    zone: Zone,
    name: str,
    then: str,
    field: str | None = None,
) -> Outcome:
    """`field` is its name so far, if it has one."""
    template = db.describe_template(template_id)["name"]
    if name != field and any(each["field"] == name for each in db.describe_fields(template_id)):
        raise UsageError(f"{template} has a field “{name}” already.")
    with db.connection.transaction():  # a refused zone leaves the name as it was
        if field not in (None, name):
            db.rename_field(template, field, name)
        db.add_field(template, name, **zone.arguments(page), wait=False)
    db.queue_updates()
    return Outcome(f"Saved the field {name}.", go=then)


@Action
def remove_field(db: Database, template_id: int, field: str, then: str) -> Outcome:
    db.remove_field(db.describe_template(template_id)["name"], field)
    return Outcome(f"Removed the field {field}.", go=then)


@Action
def rename_learnt_field(db: Database, collection: str, field: str, name: str) -> Outcome:
    db.rename_field(None, field, name, collection=collection)
    return Outcome(f"Renamed to {name}.")


@Action
def remove_learnt_field(db: Database, collection: str, field: str) -> Outcome:
    db.remove_field(None, field, collection=collection)
    return Outcome(f"Removed the field {field}.")


@Action
def add_assertion(
    db: Database, condition: str, collection: str | None = None, template: str | None = None
) -> Outcome:
    """It checks every stored part, and so does its removal."""
    owner = {"collection": collection, "template": template}
    return _asserting.start(db, "Checking the values", condition=condition, **owner)


@Action
def retract_assertion(db: Database, assertion_id: int) -> Outcome:
    return _retracting.start(db, "Removing the assertion", assertion_id=assertion_id)


@Action
def teach_field(
    db: Database, collection: str, field: str, known: Examples, kind: LearntKind | None = None
) -> Outcome:
    """Its examples stay in the tab's history, should the learning fail."""
    for each in db.corrected_values(field, list(known)):
        if known[each["document_id"]] not in (each["value"], each["text"]):
            raise UsageError(
                f"There is a field “{field}” already, and a person has set it to "
                f"“{each['value'] or 'nothing'}” in {each['name']}. "
                "Choose another name, or leave that example out."
            )
    rows = {document_id: {field: text} for document_id, text in known.items()}
    options = {
        "kinds": {field: _KINDS_OF_NOTATIONS.get(kind, kind)} if kind else {},
        "notations": {field: kind} if kind in _KINDS_OF_NOTATIONS else {},
    }
    started = _learning.start(db, f"Learning {field}", collection=collection, known=rows, **options)
    return replace(started, go=link("/values", collection=collection))


@Action
def learn_spreadsheet(db: Database, collection: str) -> Outcome:
    return _learning.start_with_files(db, f"Learning fields of {collection}", collection=collection)


@Action
def learn_preset(db: Database, collection: str) -> Outcome:
    return _learning.start(
        db, f"Reading invoices in {collection}", collection=collection, preset="invoice"
    )


@reports("assert_fields")
def _asserting(assertions: list[Row]) -> Outcome:
    return Outcome(f"The assertion is false for {counted(assertions[0]['failures'], 'document')}.")


@reports("retract_assertion")
def _retracting(_: object) -> Outcome:
    return Outcome("The assertion is removed. History can undo that.")


@reports("teach_fields")
def _learning(fields: list[Row]) -> Outcome:
    return Outcome("\n".join(map(_account, fields)), stays=True)


def _account(field: Row) -> str:
    counts = f"{field['field']}: {field['read']:,} read, {field['waiting']:,} to review."
    if not field["examples"]:
        return counts
    right, wrong = percent(field["right"]), percent(field["wrong"])
    return (
        f"{counts} Tried on {counted(field['examples'], 'example')}: {right} right, {wrong} wrong."
    )
