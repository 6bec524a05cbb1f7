"""The two largest kinds of fact: the terms of blocks, and their neighbours.

Their queries read no temporary table, so that a second connection can run them.
"""

from collections.abc import Iterator

import numpy as np

from docdb.db.connection import Connection
from docdb.db.queries import query
from docdb.mining.facts.chunks import Pairs
from docdb.mining.facts.transfer import fetch_columns
from docdb.mining.tuning import TUNING


class Blocks:
    """Those of a run's documents. `conn` has the run's table `objects`."""

    def __init__(self, conn: Connection, documents: list[int]) -> None:
        self._documents = documents
        ids, objects = fetch_columns(conn, query("mining/block_numbers"))
        order = np.argsort(ids, kind="stable")
        self._ids, self._objects = ids[order], objects[order].astype(np.int32)

    def holders(self, conn: Connection, terms: list[str]) -> dict[str, np.ndarray]:
        """For each term that stands anywhere, its objects in rising order."""
        if not terms:
            return {}
        chosen = {"documents": self._documents, "terms": terms}
        return {
            term: np.sort(self._objects[self._places(np.frombuffer(ids, ">i8"))])
            for term, ids in conn.cursor().stream(query("mining/terms"), chosen, binary=True)
        }

    def pairs(self, conn: Connection, relations: list[str]) -> Iterator[Pairs]:
        """Those between which one of a run's relations holds, for some documents at a time."""
        for start in range(0, len(self._documents), TUNING.documents_a_read):
            documents = self._documents[start : start + TUNING.documents_a_read]
            chosen = {"documents": documents, "relations": relations}
            ids, other_ids, masks = fetch_columns(conn, query("mining/block_pairs"), chosen)
            places, others = self._places(ids), self._places(other_ids)
            exists = self._ids[others] == other_ids  # no foreign key guards the second block
            yield Pairs(self._objects[places[exists]], self._objects[others[exists]], masks[exists])

    def _places(self, ids: np.ndarray) -> np.ndarray:
        return np.searchsorted(self._ids, ids).clip(max=len(self._ids) - 1)
