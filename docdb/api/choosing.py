"""Finds the documents that a verb's arguments mean."""

import os
from collections.abc import Iterable
from pathlib import Path

from docdb.api.session import Session
from docdb.db.queries import query
from docdb.errors import InputError, UsageError
from docdb.reading.finding import printable

Documents = int | str | Path | Iterable[int | str | Path]


class DocumentChoice(Session):
    """For verbs that take `documents`, each an id, a file's name or a path."""

    def _chosen(
        self, documents: Documents | None, collection: str | None, *, one_each: bool = False
    ) -> list[int]:
        self._require_collection(collection)
        if documents is not None:
            self._require_database()
        listed = [documents] if isinstance(documents, int | str | Path) else documents or ()
        given = [printable(str(each)) for each in listed]
        names = [each for each in given if not (each.isdecimal() and len(each) < 19)]
        values = {
            "names": None if documents is None else names,
            "paths": [os.path.abspath(name) for name in names],  # noqa: PTH100
            "ids": [int(each) for each in set(given) - set(names)],
            "collection": collection,
        }
        meant: dict[str | None, list[int]] = {}
        for name, document_id in self.connection.execute(query("ingest/chosen_documents"), values):
            meant.setdefault(name, []).append(document_id)
        for name in given:
            if name not in meant:
                raise InputError(f"No document has the id, name or path {name!r}.")
            if one_each and len(meant[name]) > 1:
                raise UsageError(f"{name!r} names the documents {meant[name]}: give an id.")
        return sorted({each for ids in meant.values() for each in ids})
