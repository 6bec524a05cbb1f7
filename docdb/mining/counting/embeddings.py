"""Lists the embeddings of a shape, its tuples of distinct objects, by generated joins."""

import logging
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from docdb.mining.facts.chunks import Chunk
from docdb.mining.facts.snapshot import Snapshot
from docdb.mining.facts.transfer import fetch_columns
from docdb.mining.language.literals import Literal, Pattern, ends_of

logger = logging.getLogger(__name__)

Pair = tuple[int, int]  # an earlier variable and a later one


@dataclass(frozen=True)
class Embeddings:
    """Each array has an element for each embedding."""

    objects: list[np.ndarray]  # one a variable, counted from the chunk's first object
    masks: dict[Pair, np.ndarray]

    def __len__(self) -> int:
        return len(self.objects[0])

    @property
    def nbytes(self) -> int:
        return sum(each.nbytes for each in (*self.objects, *self.masks.values()))

    def hold(self, link: Literal) -> np.ndarray:
        earlier, variable, bit = ends_of(link)
        return self.masks[earlier, variable] >> bit & 1 != 0

    def of_tree(self, tree: Pattern) -> "Embeddings":
        """Those in which all these links hold."""
        if not tree:
            return self
        chosen = np.flatnonzero(np.logical_and.reduce([self.hold(each) for each in tree]))
        masks = {pair: each[chosen] for pair, each in self.masks.items()}
        return Embeddings([each[chosen] for each in self.objects], masks)


def edges_of(tree: Pattern) -> tuple[Pair, ...]:
    """The tree without its relations. Trees with the same edges share one join."""
    return tuple(ends_of(each)[:2] for each in tree)


class Join:
    """Lists the embeddings of several trees at once, with the masks of some more pairs."""

    def __init__(self, trees: Collection[Pattern], more_pairs: Collection[Pair]) -> None:
        self._edges = edges_of(next(iter(trees)))
        self._others = [each for each in more_pairs if each not in self._edges]
        self._bits = [
            sum({1 << ends_of(link)[2] for link in links}) for links in zip(*trees, strict=True)
        ]
        self.row_bytes = 8 * (1 + 2 * len(self._edges) + len(self._others))

    def run(
        self, snapshot: Snapshot, chunk: Chunk, references: np.ndarray, most: int
    ) -> Embeddings:
        """The embeddings that start from some reference objects. A join stops at `most`."""
        if len(self._edges) < 2:
            return self._without_join(chunk, references.astype(np.int32))
        snapshot.prepare_joins()
        parameters = {
            "references": str((references + chunk.first).tolist()).translate(_BRACES),
            "first": chunk.first,
            "last": chunk.first + len(chunk) - 1,
            "most": most,
        }
        columns = fetch_columns(snapshot.conn, self._sql, parameters)
        count = len(self._edges) + 1
        objects = [(each - chunk.first).astype(np.int32) for each in columns[:count]]
        pairs = [*self._edges, *self._others]
        masks = [each.astype(np.min_scalar_type(each.max(initial=0))) for each in columns[count:]]
        return Embeddings(objects, dict(zip(pairs, masks, strict=True)))

    def _without_join(self, chunk: Chunk, references: np.ndarray) -> Embeddings:
        """Those of one object are the objects themselves, and those of two are their pairs."""
        if not self._edges:
            return Embeddings([references], {})
        subjects, others, masks = chunk.pairs_of(references)
        chosen = np.flatnonzero(masks & np.int64(self._bits[0]).astype(masks.dtype))
        return Embeddings([subjects[chosen], others[chosen]], {(0, 1): masks[chosen]})

    @cached_property
    def _sql(self) -> str:
        objects = ["reference"]
        joins = []
        for (earlier, variable), bits in zip(self._edges, self._bits, strict=True):
            name = f"p{earlier}{variable}"
            joins.append(
                f"JOIN {_pair_of(name, objects[earlier])} AND {name}.mask & {bits} <> 0"
                f" AND {name}.other_id NOT IN ({', '.join(objects)})"
            )
            objects.append(f"{name}.other_id")
        for earlier, variable in self._others:
            name = f"p{earlier}{variable}"
            joins.append(
                f"LEFT JOIN {_pair_of(name, objects[earlier])}"
                f" AND {name}.other_id = {objects[variable]}"
            )
        masks = [f"coalesce(p{i}{j}.mask, 0)" for i, j in (*self._edges, *self._others)]
        names = [f"c{number}" for number in range(len(objects + masks))]
        statement = "\n".join(
            [
                "SELECT " + ", ".join(f"string_agg(int8send({each}), '')" for each in names),
                f"FROM (SELECT {', '.join(objects + masks)}",
                "FROM unnest(%(references)s::integer[]) AS reference",
                *joins,
                f"LIMIT %(most)s) AS embeddings ({', '.join(names)})",
            ]
        )
        logger.debug("%s", statement)
        return statement


_BRACES = str.maketrans("[]", "{}")


def _pair_of(name: str, start: str) -> str:
    # The range lets the planner hash one chunk's pairs.
    in_chunk = f"{name}.object_id BETWEEN %(first)s AND %(last)s"
    return f"pg_temp.pairs AS {name} ON {name}.object_id = {start} AND {in_chunk}"
