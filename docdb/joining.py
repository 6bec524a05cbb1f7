"""Joins a spreadsheet's rows to the stored documents that its first column names."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PureWindowsPath
from typing import TYPE_CHECKING

from docdb.db.queries import query
from docdb.errors import InputError

if TYPE_CHECKING:
    from docdb.db.connection import Connection
    from docdb.reading.spreadsheets import SheetRow, Spreadsheet, Value

Steps = tuple[str, ...]  # a path's folders and name


@dataclass
class Joined:
    values: dict[int, dict[str, Value]] = field(default_factory=dict)  # by document, by column
    unmatched: list[SheetRow] = field(default_factory=list)  # they name no stored document
    ambiguous: list[SheetRow] = field(default_factory=list)  # they name several different ones


def join_documents(
    conn: Connection, sheet: Spreadsheet, collections: Sequence[str] | None = None
) -> Joined:
    """The values that a spreadsheet gives each document.

    Copies of one file in several collections all get them. It is an error if no row names a
    document, or if two rows disagree about one.
    """
    files = _Files(conn, collections)
    found = [files.named(row.document) for row in sheet.rows]
    closest: dict[int, int] = defaultdict(int)
    for closeness, documents in found:
        for document in documents:
            closest[document] = max(closest[document], closeness)
    joined = Joined()
    for row, (closeness, documents) in zip(sheet.rows, found, strict=True):
        # /old/2023/a.pdf does not mean 2024/a.pdf if another row names that one better.
        documents = {each for each in documents if closeness >= min(closest[each], _WHOLE)}
        if not documents:
            joined.unmatched.append(row)
        elif len({files.contents[each] for each in documents}) > 1:
            joined.ambiguous.append(row)
        else:
            for document in sorted(documents):
                _merge(joined.values.setdefault(document, {}), row, sheet)
    if not joined.values:
        raise InputError(_why_none(sheet, joined))
    return joined


_WHOLE = 1000  # the closeness of a name or path that matches in full


class _Files:
    """Stored documents by every ending of their paths."""

    def __init__(self, conn: Connection, collections: Sequence[str] | None) -> None:
        self.contents: dict[int, object] = {}
        self._exact: dict[Steps, set[int]] = defaultdict(set)
        self._loose: dict[Steps, set[int]] = defaultdict(set)  # in any case, or without extension
        chosen = {"collections": list(collections) if collections else None}
        for document, sha256, paths in conn.execute(query("mining/document_paths"), chosen):
            self.contents[document] = sha256 or document
            for steps in map(_steps, paths):
                for start in range(len(steps)):
                    self._exact[steps[start:]].add(document)
                    *folders, name = _folded(steps[start:])
                    self._loose[*folders, name].add(document)
                    self._loose[*folders, name.rpartition(".")[0]].add(document)

    def named(self, given: str) -> tuple[int, set[int]]:
        """How closely a name or path fits the documents that it fits best, and those."""
        steps = _steps(given)
        # An absolute path may be another machine's, so that only its ending fits.
        for start in range(len(steps) if PureWindowsPath(given).root else min(len(steps), 1)):
            ending = steps[start:]
            if documents := self._exact.get(ending) or self._loose.get(_folded(ending)):
                return len(ending) if start else _WHOLE, documents
        return 0, set()


def _steps(path: str) -> Steps:
    """Reads both kinds of slash."""
    parsed = PureWindowsPath(unicodedata.normalize("NFC", path))
    return tuple(step for step in parsed.parts if step not in (parsed.anchor, "..", "~"))


def _folded(steps: Steps) -> Steps:
    return tuple(step.casefold() for step in steps)


def _merge(values: dict[str, Value], row: SheetRow, sheet: Spreadsheet) -> None:
    for column, value in row.values.items():
        if values.setdefault(column, value) != value:
            raise InputError(
                f"Row {row.number} of {sheet.path} gives {row.document!r} the {column} "
                f"{str(value)!r}, but an earlier row gave it {str(values[column])!r}."
            )


def _why_none(sheet: Spreadsheet, joined: Joined) -> str:
    if joined.ambiguous:
        name = joined.ambiguous[0].document
        return (
            f"Several documents are called {name!r}. Give paths in {sheet.path}, or a collection."
        )
    example = f", such as {sheet.rows[0].document!r}," if sheet.rows else ""
    return f"Nothing in the first column of {sheet.path}{example} names a stored document."
