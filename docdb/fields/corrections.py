"""People's corrections of values, which go before what the pixels say."""

from typing import NamedTuple

from docdb.db.connection import Connection
from docdb.db.queries import query, scalar
from docdb.errors import UsageError
from docdb.fields.field import Box, Reason
from docdb.fields.notation.parsing import Unreadable, typed_in

_EXAMPLES = {"number": "1234.50", "date": "2024-12-31"}


class _Target(NamedTuple):
    field_id: int
    kind: str
    notation: str | None
    language: str
    box: Box | None


def correct(conn: Connection, page_id: int, field: str, value: object) -> int:
    target = value_at(conn, page_id, field)
    text = "" if value is None else str(value).strip()
    if "\0" in text:
        raise UsageError("A value cannot hold a NUL character.")
    try:
        stored = typed_in(text, target.kind, target.notation, target.language) if text else None
    except Unreadable as error:
        cause = "neither yes nor no" if error.reason is Reason.UNCLEAR_MARK else error.reason
        example = _EXAMPLES.get(target.kind, "yes")
        raise UsageError(f"Cannot use {text[:40]!r} ({cause}): write it like {example}.") from None
    return int(scalar(conn, query("fields/add_correction"), [page_id, target.field_id, stored]))


def undo(conn: Connection, correction_id: int) -> None:
    sql = "DELETE FROM docdb_store.value_corrections WHERE correction_id = %s"
    if not conn.execute(sql, [correction_id]).rowcount:
        raise UsageError(f"There is no correction {correction_id} to undo.")


def value_at(conn: Connection, page_id: int, field: str) -> _Target:
    row = conn.execute(query("fields/value_at"), [page_id, field]).fetchone()
    if row is None:
        raise UsageError(f"Page {page_id} has no field {field!r}.")
    return _Target(*row)
