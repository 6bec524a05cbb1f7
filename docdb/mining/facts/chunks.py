"""A run's objects and their properties as arrays, for packing into bit strings."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from psycopg.abc import QueryNoTemplate

from docdb.db.connection import Connection
from docdb.db.queries import Parameters, query
from docdb.mining.tuning import TUNING


@dataclass(frozen=True, eq=False)
class Chunk:
    """Some whole documents. Counts add up over chunks, because no pattern leaves its document.

    Arrays count objects from the chunk's `first`. Object i has the properties
    `properties[starts[i]:starts[i + 1]]`.
    """

    first: int
    documents: np.ndarray  # for each object, its document's place among the run's
    starts: np.ndarray
    properties: np.ndarray

    def __len__(self) -> int:
        return len(self.documents)

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.diff(self.starts)

    def having(self, property_id: int) -> np.ndarray:
        places = np.flatnonzero(self.properties == property_id)
        return np.searchsorted(self.starts, places, side="right") - 1

    def properties_of(self, objects: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The objects' properties end to end, and how many each has."""
        sizes = self.sizes[objects]
        ends = np.cumsum(sizes)
        places = np.repeat(self.starts[objects] - ends + sizes, sizes)
        places += np.arange(len(places))
        return self.properties[places], sizes


def read_chunks(conn: Connection, run_id: int) -> list[Chunk]:
    documents, sizes = np.array(
        conn.execute(
            "SELECT document_id, count(*) FROM pg_temp.objects GROUP BY 1 ORDER BY 1"
        ).fetchall()
    ).T
    firsts = np.cumsum(sizes) - sizes
    breaks = np.flatnonzero(np.diff(firsts // TUNING.chunk_objects)) + 1
    return [
        _read_chunk(conn, run_id, int(firsts[places[0]]), places, documents[places], sizes[places])
        for places in np.split(np.arange(len(documents)), breaks)
    ]


def fetch_columns(
    conn: Connection, statement: QueryNoTemplate, parameters: Parameters
) -> list[np.ndarray]:
    """One row of bigints packed by `string_agg(int8send(...))`: much faster than many rows."""
    (row,) = conn.execute(statement, parameters, binary=True, prepare=False)
    return [np.frombuffer(each or b"", ">i8").astype(np.int64) for each in row]


def _read_chunk(
    conn: Connection,
    run_id: int,
    first: int,
    places: np.ndarray,
    documents: np.ndarray,
    sizes: np.ndarray,
) -> Chunk:
    parameters = {"run": run_id, "first": int(documents[0]), "last": int(documents[-1])}
    objects, properties = fetch_columns(conn, query("mining/held_properties"), parameters)
    order = np.argsort(objects, kind="stable")
    return Chunk(
        first,
        documents=np.repeat(places.astype(np.int32), sizes),
        starts=np.searchsorted(objects[order], first + np.arange(sizes.sum() + 1)),
        properties=properties[order].astype(np.int32),
    )
