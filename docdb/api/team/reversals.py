"""How each kind of change is taken back."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from docdb import fields, forms, mining, parts
from docdb.db.connection import Connection
from docdb.db.locks import impatient_transaction
from docdb.db.queries import column, query, scalar
from docdb.errors import UsageError

if TYPE_CHECKING:
    from docdb.api import Database

Change = dict[str, Any]  # a row of sql/changes/describe.sql


def require_reversible(change: Change) -> None:
    if not change["is_reversible"]:
        raise UsageError(
            f"Change {change['change_id']} cannot be undone: what it removed is no longer kept, "
            "and only a backup brings it back."
        )


def reverse(db: Database, change: Change) -> None:
    conn, reference = db.connection, change["reference"]
    match change["kind"]:
        case "decision":
            db.undo_decision(reference, wait=False)
        case "value":
            db.undo_correction(reference, wait=False)
        case "label":
            db.correct_label(reference, change["saved"])
        case "boundary":
            parts.undo_boundary(conn, reference)
        case "template_added":
            db.remove_template(change["template"])
        case "template_renamed":
            db.rename_template(change["template"], change["before"])
        case "template_removed":
            _restore_template(conn, change)
        case "example_added":
            forms.remove_examples(conn, [reference])
        case "field_added":
            db.remove_field(change["template"], change["field"], collection=change["collection"])
        case "field_changed" | "field_removed":
            _restore_field(db, change)
        case "assertion_added":
            db.retract_assertion(reference)
        case "assertion_removed":
            _restore_assertion(db, change)
        case "run_renamed":
            db.name_run(reference, change["before"])
        case "run_pinned":
            conn.execute(query("changes/restore_pin"), change)
        case "run_removed":
            with conn.transaction():
                mining.catalogue.require_free_name(conn, change["before"])
                _put_back(conn, change)
        case "property_changed" | "property_removed":
            with conn.transaction():
                conn.execute(query("changes/clear_property"), change)
                _put_back(conn, change)
        case "labels_trained":
            db.train_labels(change["collection"], undo=True)


def _put_back(conn: Connection, change: Change) -> None:
    """The locks keep a document's deletion from discarding the rows while they return."""
    lock = "SELECT kept_id FROM docdb_store.kept_rows WHERE change_id = %(change_id)s FOR UPDATE"
    require_reversible(change | {"is_reversible": bool(column(conn, lock, change))})
    conn.execute("SELECT docdb_store.put_back(%(change_id)s)", change)


def _restore_template(conn: Connection, change: Change) -> None:
    name, template_id = change["subject"], change["template_id"]

    def put_back() -> int:
        if scalar(conn, "SELECT true FROM docdb_store.templates WHERE name = %s", [name]):
            raise UsageError(f"There is another template {name!r} now: rename that one first.")
        _put_back(conn, change)
        if heir := scalar(conn, query("changes/heir_of_examples"), [template_id]):
            raise UsageError(f"The template {heir!r} has an example of {name!r} now: remove it.")
        return int(template_id)

    with impatient_transaction(conn, "Restoring the template"):
        fields.change_fields(conn)
        forms.reinstate(conn, put_back)
        decided = column(conn, query("changes/take_decisions_off"), [template_id])
        conn.execute(query("forms/restore_decisions"), [decided])
        fields.update_view(conn, template_id)


def _restore_field(db: Database, change: Change) -> None:
    conn, earlier = db.connection, change["saved"]
    with conn.transaction():
        if change["field"] not in (None, earlier["name"]):  # a renaming changes nothing else
            names = change["field"], earlier["name"]
            db.rename_field(change["template"], *names, collection=change["collection"])
            return
        db.restore_field(earlier, wait=False)
        if change["kind"] == "field_removed":
            conn.execute(query("changes/restore_corrections"), [change["field_id"]])


def _restore_assertion(db: Database, change: Change) -> None:
    owner = {"template": change["template"], "collection": change["collection"]}
    with db.connection.transaction():
        [stated] = db.assert_fields(change["before"], **owner)
        renumbered = [stated["assertion_id"], change["reference"]]
        db.connection.execute(query("changes/follow_assertion"), renumbered)
