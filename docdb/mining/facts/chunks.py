"""A run's objects, their properties and their relations as arrays, for packing into bit strings."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from docdb.db.connection import Connection
from docdb.db.queries import column, query
from docdb.mining.facts.transfer import execute_with_arrays
from docdb.mining.tuning import TUNING


class Pairs(NamedTuple):
    """Relation n has bit 2n of a mask from the subject to the other object, and 2n + 1 back."""

    subjects: np.ndarray
    others: np.ndarray
    masks: np.ndarray


@dataclass(frozen=True, eq=False)
class Chunk:
    """Some whole documents. Counts add up over chunks, because no pattern leaves its document.

    Arrays count objects from the chunk's `first`. Object i has the properties
    `properties[starts[i]:starts[i + 1]]`, and `pair_starts` parts `others` and `masks` likewise.
    A pair stands there from both of its ends.
    """

    first: int
    documents: np.ndarray  # for each object, its document's place among the run's
    starts: np.ndarray
    properties: np.ndarray
    pair_starts: np.ndarray
    others: np.ndarray
    masks: np.ndarray

    def __len__(self) -> int:
        return len(self.documents)

    @cached_property
    def _sizes(self) -> np.ndarray:
        return np.diff(self.starts)

    def having(self, property_id: int) -> np.ndarray:
        places = np.flatnonzero(self.properties == property_id)
        return np.searchsorted(self.starts, places, side="right") - 1

    def properties_of(self, objects: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The objects' properties end to end, and how many each has."""
        sizes = self._sizes[objects]
        return self.properties[_spans(self.starts[objects], sizes)], sizes

    def pairs_of(self, objects: np.ndarray) -> Pairs:
        starts = self.pair_starts[objects]
        sizes = self.pair_starts[objects + 1] - starts
        places = _spans(starts, sizes)
        return Pairs(np.repeat(objects, sizes), self.others[places], self.masks[places])


def make_chunks(conn: Connection, holders: list[np.ndarray], found: list[Pairs]) -> list[Chunk]:
    """`holders` has the objects of each property, and `found` each relation from one end."""
    counting = "SELECT count(*) FROM pg_temp.objects GROUP BY document_id ORDER BY document_id"
    sizes = np.array(column(conn, counting))
    firsts = np.cumsum(sizes) - sizes
    breaks = np.flatnonzero(np.diff(firsts // TUNING.chunk_objects)) + 1
    bounds = [0, *firsts[breaks].tolist(), int(sizes.sum())]
    groups = np.split(np.arange(len(sizes), dtype=np.int32), breaks)
    return [
        Chunk(
            span.start,
            np.repeat(documents, sizes[documents]),
            *_properties_by_object(holders, span),
            *_pairs_by_object(found, span),
        )
        for documents, ends in zip(groups, pairwise(bounds), strict=True)
        for span in [range(*ends)]
    ]


def store_chunk(conn: Connection, run_id: int, chunk: Chunk) -> None:
    arrays = {
        "starts": chunk.starts.astype(np.int32),
        "properties": chunk.properties.astype(np.int32),
        "pair_starts": chunk.pair_starts.astype(np.int32),
        "others": chunk.others + chunk.first,
        "masks": chunk.masks.astype(np.int64),
    }
    place = {"run": run_id, "first": chunk.first, "last": chunk.first + len(chunk) - 1}
    execute_with_arrays(conn, query("mining/store_objects"), arrays | place)


def write_pair_table(conn: Connection, chunks: list[Chunk]) -> None:
    """The temporary table `pairs`, for joins."""
    conn.execute(
        "CREATE TEMP TABLE pairs (object_id integer, other_id integer, mask bigint) ON COMMIT DROP"
    )
    for chunk in chunks:
        subjects, others, masks = chunk.pairs_of(np.arange(len(chunk)))
        columns = [subjects + chunk.first, others + chunk.first, masks.astype(np.int64)]
        execute_with_arrays(
            conn, "INSERT INTO pg_temp.pairs SELECT unnest(%b), unnest(%b), unnest(%b)", columns
        )
    conn.execute("CREATE UNIQUE INDEX ON pg_temp.pairs (object_id, other_id)")
    conn.execute("ANALYZE pg_temp.pairs")


def _properties_by_object(holders: list[np.ndarray], span: range) -> tuple[np.ndarray, np.ndarray]:
    ends = np.array([span.start, span.stop], np.int32)
    inside = [each[slice(*each.searchsorted(ends))] for each in holders]
    objects = np.concatenate(inside) - span.start
    numbers = np.arange(len(holders), dtype=np.min_scalar_type(len(holders)))
    properties = np.repeat(numbers, list(map(len, inside)))
    return _starts(objects, span), properties[np.argsort(objects, kind="stable")]


def _pairs_by_object(found: list[Pairs], span: range) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    keys, masks = [], []
    for pairs in found:
        inside = np.flatnonzero((pairs.subjects >= span.start) & (pairs.subjects < span.stop))
        subjects, others = (each[inside].astype(np.int64) - span.start for each in pairs[:2])
        keys += [subjects * len(span) + others, others * len(span) + subjects]
        masks += [pairs.masks[inside], pairs.masks[inside] << 1]
    distinct, places = np.unique(np.concatenate(keys), return_inverse=True)
    merged = np.zeros(len(distinct), np.int64)
    np.bitwise_or.at(merged, places, np.concatenate(masks))
    subjects, others = np.divmod(distinct, len(span))
    narrow = merged.astype(np.min_scalar_type(merged.max(initial=0)))
    return _starts(subjects, span), others.astype(np.int32), narrow


def _starts(objects: np.ndarray, span: range) -> np.ndarray:
    return np.cumsum(np.bincount(objects + 1, minlength=len(span) + 1))


def _spans(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The places from each start on, end to end."""
    places = np.repeat(starts - np.cumsum(sizes) + sizes, sizes)
    places += np.arange(len(places))
    return places
