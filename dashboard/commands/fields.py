"""Defining and removing fields."""

from dataclasses import dataclass
from typing import Any, Literal

from docdb.api import Database
from docdb.box import Box
from docdb.dashboard.web.actions import Action, Outcome
from docdb.errors import UsageError


@dataclass(frozen=True)
class Zone:
    """Where a field lies and what it holds: in a `box`, or to one `side` of printed words."""

    kind: Literal["text", "number", "date", "checkbox", "signature"] = "text"
    box: Box | None = None
    beside: str | None = None
    side: Literal["right", "below", "left", "above"] | None = None
    notation: str | None = None

    def arguments(self, page: int) -> dict[str, Any]:
        """For `try_field` and `add_field`."""
        place = {"box": self.box, "page": page}
        words = {"beside": self.beside, "side": self.side or "right"}
        return {"kind": self.kind, "notation": self.notation} | (place if self.box else words)


@Action
def save_field(
    db: Database,
    template: str,
    page: int,
    zone: Zone,
    name: str,
    then: str,
    field: str | None = None,
) -> Outcome:
    """`field` is its name so far, if it has one."""
    if name != field and any(each["field"] == name for each in db.fields(template)):
        raise UsageError(f"{template} has a field “{name}” already.")
    with db.connection.transaction():  # a refused zone leaves the name as it was
        if field not in (None, name):
            db.rename_field(template, field, name)
        db.add_field(template, name, **zone.arguments(page), wait=False)
    db.queue_updates()
    return Outcome(f"Saved the field {name}.", go=then)


@Action
def remove_field(db: Database, template: str, field: str, then: str) -> Outcome:
    db.remove_field(template, field)
    return Outcome(f"Removed the field {field}.", go=then)
