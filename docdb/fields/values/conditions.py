"""An assertion's condition: the fields that it names, and whether it holds for a part's values."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import psycopg
from psycopg import sql

from docdb.db.connection import Connection
from docdb.db.queries import query
from docdb.errors import UsageError, suggestion
from docdb.fields.field import SQL_TYPES
from docdb.fields.storing import Field

# A name, unless it is a function's, a type's, or stands in a string.
_NAME = re.compile(
    r"""'(?:[^']|'')*'|::\s*\w+|(?P<dot>\.\s*)?(?P<name>"(?:[^"]|"")+"|[^\W\d]\w*\b(?!\s*[(']))"""
)
_UNEQUAL = re.compile(r"[<>!~]|\b(or|and|not|in|like|is|between)\b", re.IGNORECASE)
_RESERVED = {"order", "from", "to", "end", "group", "user", "check", "table", "references", "limit"}
# The time is for one part: a condition must not hold up ingestion.
_GUARDS = "SET LOCAL transaction_read_only = on; SET LOCAL statement_timeout = '5s'"


class Undecidable(UsageError):
    """PostgreSQL cannot work a condition out."""


@dataclass(frozen=True)
class Condition:
    text: str
    fields: Mapping[str, Field]  # all that it could name

    @cached_property
    def used(self) -> list[Field]:
        names = (self._field(found) for found in _NAME.finditer(self.text))
        return [self.fields[name] for name in dict.fromkeys(names) if name]

    @cached_property
    def used_columns(self) -> set[str]:
        return {name for found in _NAME.finditer(self.text) if (name := self._column(found))}

    @property
    def is_equation(self) -> bool:
        return "=" in self.text and not _UNEQUAL.search(self.text)

    def renamed(self, name: str, new_name: str) -> str:
        return self._rewritten(lambda found: new_name if self._field(found) == name else None)

    def holds(self, conn: Connection, values: Mapping[str, Any]) -> bool | None:
        """`values` has a text for each field and a list of rows for one of rows. Null is None.

        It runs read-only, as one statement. Over rows without an aggregate, it must hold for each.
        """
        try:
            with conn.transaction(force_rollback=True):
                conn.execute(_GUARDS)
                [(holds,)] = conn.execute(self._select(values), binary=True, prepare=False)
        except psycopg.DatabaseError as error:
            if conn.broken:
                raise
            raise Undecidable(error.diag.message_primary or str(error)) from None
        return holds

    def check(self, conn: Connection) -> None:
        """Refuse a condition that PostgreSQL cannot run, or that names no field."""
        try:
            if "\0" in self.text:
                raise Undecidable("it holds a NUL character")
            self.holds(conn, {})
            if not self.used:
                raise Undecidable("it names no field")
        except Undecidable as error:
            names = [
                found["name"]
                for found in _NAME.finditer(self.text)
                if found["name"] and not found["dot"] and not self._field(found)
            ]
            hint = suggestion(names[0], self.fields) if len(names) == 1 else ""
            if "does not exist" in str(error) and not all(map(str.isidentifier, self.fields)):
                hint += ' A name with spaces or signs needs double quotes, as in "Paid (EUR)".'
            raise UsageError(f"Cannot assert {self.text!r}: {error}.{hint}") from None

    def _select(self, values: Mapping[str, Any]) -> sql.Composed:
        scalars = [
            sql.SQL("{}::{} AS {}").format(
                values.get(each.name), _type(each.zone.kind), sql.Identifier(each.name)
            )
            for each in self.used
            if not each.zone.columns
        ]
        tables = [_table(each, values.get(each.name)) for each in self.used if each.zone.columns]
        # Joined on false, each table's rows stay apart from the others', and so do their sums.
        joins = ("FULL JOIN {} ON false" if at else "FROM {}" for at in range(len(tables)))
        condition = self._rewritten(lambda found: self._field(found) or self._column(found))
        return sql.SQL(query("fields/condition_holds")).format(
            values=sql.SQL(", ").join(scalars),
            condition=sql.SQL(condition),
            tables=sql.SQL(" ".join(joins)).format(*tables),
        )

    def _rewritten(self, new_name: Callable[[re.Match[str]], str | None]) -> str:
        def written(found: re.Match[str]) -> str:
            if (name := new_name(found)) is None:
                return found[0]
            is_plain = re.fullmatch(r"[a-z_][a-z0-9_]*", name) and name not in _RESERVED
            return (found["dot"] or "") + (name if is_plain else sql.Identifier(name).as_string())

        return _NAME.sub(written, self.text)

    def _field(self, found: re.Match[str]) -> str | None:
        return None if found["dot"] else _among(found["name"], self.fields)

    def _column(self, found: re.Match[str]) -> str | None:
        names = [column.name for each in self.used for column in each.zone.columns]
        return None if self._field(found) else _among(found["name"], names)


def _among(written: str | None, names: Iterable[str]) -> str | None:
    """The name that is meant: in quotes as it is, and otherwise in any case."""
    if written is None:
        return None
    if written.startswith('"'):
        return next((name for name in names if name == written[1:-1].replace('""', '"')), None)
    alike = [name for name in names if name.casefold() == written.casefold()]
    return written if written in alike else next(iter(alike), None)


def _table(field: Field, rows: list[dict[str, str | None]] | None) -> sql.Composed:
    columns = sql.SQL(", ").join(
        sql.SQL("{} {}").format(sql.Identifier(name), _type(kind))
        for name, kind, _ in field.zone.columns
    )
    table = sql.SQL("jsonb_to_recordset({}) AS {} ({})")
    return table.format(json.dumps(rows or []), sql.Identifier(field.name), columns)


def _type(kind: str) -> sql.SQL:
    return sql.SQL(SQL_TYPES[kind])
