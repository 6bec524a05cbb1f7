"""What must hold among a part's values. If it does not, they wait for review."""

from collections import defaultdict
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple

from docdb import progress
from docdb.children import heartbeat
from docdb.db.connection import Connection
from docdb.db.locks import impatient_transaction
from docdb.db.queries import query, scalar
from docdb.errors import UsageError
from docdb.fields.field import Reason
from docdb.fields.storing import Field, Owner, change_fields, fields_of
from docdb.fields.tuning import VOTES
from docdb.fields.values.conditions import Condition, Undecidable

_BATCH = 200  # parts whose values are fetched together
_OF_OWNER = "FROM docdb_store.assertions WHERE template_id = %s OR collection = %s"


class _Value(NamedTuple):
    page_id: int
    value: str | None
    is_waiting: bool
    guesses: list[str]
    rows: list[dict[str, str | None]] | None
    waiting_columns: list[str]


def add(conn: Connection, owner: Owner, text: str) -> int:
    """State a condition, unless it is stated already, and check the stored parts."""
    with impatient_transaction(conn, "Adding the assertion"):
        change_fields(conn)
        Condition(text, fields_of(conn, owner)).check(conn)
        stated = {each.text: key for key, each in _conditions(conn, owner).items()}
        assertion_id = stated.get(text) or scalar(
            conn, query("fields/add_assertion"), [*owner, text]
        )
        check_parts(conn, owner=owner)
    return int(assertion_id)


def remove(conn: Connection, assertion_id: int) -> None:
    with impatient_transaction(conn, "Removing the assertion"):
        change_fields(conn)
        delete = "DELETE FROM docdb_store.assertions WHERE assertion_id = %s"
        owner = conn.execute(
            f"{delete} RETURNING template_id, collection", [assertion_id]
        ).fetchone()
        if owner is None:
            raise UsageError(f"There is no assertion {assertion_id}.")
        check_parts(conn, owner=Owner(*owner))


def check_parts(
    conn: Connection, document_id: int | None = None, owner: Owner | None = None
) -> None:
    """Check a document's parts, or all of a template or a collection, in a transaction."""
    chosen = (owner or Owner())._asdict() | {"document_id": document_id}
    fields = cache(lambda *whose: fields_of(conn, Owner(*whose)))
    conditions = cache(lambda text, *whose: Condition(text, fields(*whose)))
    parts = conn.execute(query("fields/asserted_parts"), chosen).fetchall()
    for start in range(0, len(parts), _BATCH):
        batch: dict[int, list[dict[str, Any]]] = dict(parts[start : start + _BATCH])
        conn.execute(query("fields/release_values"), {"part_ids": list(batch)})
        values = _values_of(conn, [part_id for part_id, stated in batch.items() if stated])
        for part_id, stated in batch.items():
            for each in stated:
                condition = conditions(each["condition"], each["template_id"], each["collection"])
                if failure := _failure(conn, condition, values[part_id]):
                    failure |= {"part_id": part_id, "assertion_id": each["assertion_id"]}
                    conn.execute(query("fields/fail_assertion"), failure)
            heartbeat()
        if len(parts) > _BATCH:
            progress.report("Checking values", start + len(batch), len(parts))


def check_conditions(conn: Connection, owner: Owner) -> None:
    """Refuse a change of fields that leaves a condition without sense."""
    for condition in _conditions(conn, owner).values():
        condition.check(conn)


def refuse_if_used(conn: Connection, owner: Owner, names: list[str]) -> None:
    for assertion_id, condition in _conditions(conn, owner).items():
        for field in condition.used:
            if field.name in names:
                raise UsageError(
                    f"The assertion {condition.text!r} uses the field {field.name!r}: "
                    f"first run `docdb field retract {assertion_id}`."
                )


def rename_field(conn: Connection, owner: Owner, name: str, new_name: str) -> None:
    for assertion_id, condition in _conditions(conn, owner).items():
        update = "UPDATE docdb_store.assertions SET condition = %s WHERE assertion_id = %s"
        conn.execute(update, [condition.renamed(name, new_name), assertion_id])


def _conditions(conn: Connection, owner: Owner) -> dict[int, Condition]:
    stated = conn.execute(f"SELECT assertion_id, condition {_OF_OWNER}", owner).fetchall()
    fields = fields_of(conn, owner) if stated else {}
    return {assertion_id: Condition(text, fields) for assertion_id, text in stated}


def _values_of(conn: Connection, part_ids: list[int]) -> dict[int, dict[int, _Value]]:
    """By part and field."""
    values: dict[int, dict[int, _Value]] = defaultdict(dict)
    rows = conn.execute(query("fields/part_values"), [part_ids]) if part_ids else ()
    for part_id, field_id, *rest in rows:
        values[part_id][field_id] = _Value(*rest)
    return values


def _failure(
    conn: Connection, condition: Condition, values: dict[int, _Value]
) -> dict[str, Any] | None:
    """None if it holds, or if it rests on a value that is not known."""
    used = [(field, values[field.field_id]) for field in condition.used if field.field_id in values]
    if len(used) < len(condition.used) or any(
        condition.used_columns & {*e.waiting_columns} for _, e in used
    ):
        return None
    given = {field.name: each.rows if field.zone.columns else each.value for field, each in used}
    try:
        if waiting := [(field, each) for field, each in used if each.is_waiting and not each.rows]:
            if len(waiting) == 1 and condition.is_equation:
                _settle(conn, condition, given, *waiting[0], values)
            return None
        if condition.holds(conn, given) is not False:
            return None
        detail = ", ".join(
            text for field, _ in used for text in _described(condition, field, given[field.name])
        )
    except Undecidable as error:  # as by a division by zero
        detail = str(error)
    return {
        "page_id": used[-1][1].page_id,
        "detail": detail,
        "field_ids": [field.field_id for field, _ in used],
        "reason": f"{Reason.ASSERTION}: {condition.text}",
    }


def _settle(
    conn: Connection,
    condition: Condition,
    given: dict[str, Any],
    field: Field,
    doubtful: _Value,
    values: dict[int, _Value],
) -> None:
    """An equation that holds for just one guess has settled a doubtful digit."""
    fitting = [
        each for each in doubtful.guesses if condition.holds(conn, given | {field.name: each})
    ]
    if len(fitting) == 1 and len(condition.used) > 1:
        conn.execute(
            query("fields/settle_value"),
            [fitting[0], VOTES.proven, doubtful.page_id, field.field_id],
        )
        values[field.field_id] = doubtful._replace(value=fitting[0], is_waiting=False)


def _described(condition: Condition, field: Field, given: Any) -> list[str]:
    if not field.zone.columns:
        return [f"{field.name} is {'empty' if given is None else given}"]
    sums = [
        f"{field.name}.{name} adds up to {sum(Decimal(row[name] or 0) for row in given or ())}"
        for name, kind, _ in field.zone.columns
        if kind == "number" and name in condition.used_columns
    ]
    return sums or [f"{field.name} has {len(given or ())} rows"]
