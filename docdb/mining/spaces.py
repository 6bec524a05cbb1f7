"""Lists and packs the embeddings in which patterns are counted, and deals them out to shards."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np

from docdb.mining.budget import Budget
from docdb.mining.embeddings import Embeddings, Join, edges_of
from docdb.mining.literals import LINK, Literal, Pattern, ends_of, kind_of, property_of, variable_of
from docdb.mining.packing import Packer, lay_out, link_tallies, tally
from docdb.mining.shards import Segment, Shard
from docdb.mining.snapshot import Snapshot


class Space(NamedTuple):
    """The embeddings of a tree of links that start from the objects of one label.

    Each pattern with that tree is counted in it: by reference object, or else by document.
    """

    target: str
    tree: Pattern
    by_document: bool = False


@dataclass(frozen=True)
class PackedSpace:
    space_id: int
    places: dict[Literal, str]  # each packed literal's subscript; the others are too rare
    homes: set[tuple[Shard, int]] = field(default_factory=set)  # its segments' shards and depths


class Spaces(dict[Space, PackedSpace]):
    """`literals` are all that will be asked for, and a count under `floor(target)` may read 0."""

    def __init__(
        self,
        snapshot: Snapshot,
        shards: list[Shard],
        budget: Budget,
        literals: Iterable[Literal],
        floor: Callable[[str], int],
    ) -> None:
        self._snapshot, self._shards, self._budget, self._floor = snapshot, shards, budget, floor
        self._links: list[Literal] = []
        unary = defaultdict(list)
        for each in sorted(literals):
            (self._links if kind_of(each) == LINK else unary[variable_of(each)]).append(each)
        self._unary = cache(lambda variable: np.array(unary[variable], np.int64))
        self._stored_bytes = 0
        self._storing: list[Future[None]] = []

    def prepare(self, spaces: Iterable[Space]) -> None:
        """Pack those that are new, with one join for each target and arrangement of edges."""
        groups = defaultdict(list)
        for space in dict.fromkeys(spaces):
            if space not in self:
                groups[space.target, edges_of(space.tree)].append(space)
        for (target, edges), group in groups.items():
            links = [each for each in self._links if variable_of(each) <= len(edges)]
            join = Join({each.tree for each in group}, sorted({ends_of(x)[:2] for x in links}))
            listed = self._listed(join, target)
            segments: dict[Shard, list[Segment]] = defaultdict(list)
            for space in group:
                self._pack(space, [each.of_tree(space.tree) for each in listed], links, segments)
            self.settle()  # so that only one group's strings wait in memory
            self._storing = [shard.store(each) for shard, each in segments.items()]

    def settle(self) -> None:
        """Wait until the strings are stored, and raise what went wrong with that."""
        for each in self._storing:
            each.result()

    def _listed(self, join: Join, target: str) -> list[Embeddings]:
        listed, size = [], 0
        arriving = 3 * join.row_bytes  # a chunk's rows are copied twice on their way into arrays
        for chunk, references in zip(
            self._snapshot.chunks, self._snapshot.references(target), strict=True
        ):
            most = (self._budget.memory_bytes - size) // arriving + 1
            listed.append(join.run(self._snapshot.conn, chunk, references, most))
            self._budget.check(memory=size + len(listed[-1]) * arriving)
            size += listed[-1].nbytes
        return listed

    def _pack(
        self,
        space: Space,
        listed: list[Embeddings],
        links: list[Literal],
        segments: dict[Shard, list[Segment]],
    ) -> None:
        literals = self._common_literals(space, listed, links)
        packed = PackedSpace(len(self), {each: str(i) for i, each in enumerate(literals, 1)})
        self[space] = packed
        packer = Packer(literals, len(space.tree) + 1, len(self._snapshot.language.properties))
        for number, (chunk, embeddings) in enumerate(
            zip(self._snapshot.chunks, listed, strict=True)
        ):
            if not (literals and len(embeddings)):
                continue
            references = embeddings.objects[0]
            layout = lay_out(chunk.documents[references] if space.by_document else references)
            size = layout.row_bytes * len(literals)
            self._stored_bytes += size
            self._budget.check(memory=4 * size, disk=self._stored_bytes)  # with the copies made
            shard = self._shards[(packed.space_id + number) % len(self._shards)]
            for depth, strings in packer.pack(chunk, embeddings, layout):
                segments[shard].append((packed.space_id, depth, strings))
                packed.homes.add((shard, depth))

    def _common_literals(
        self, space: Space, listed: list[Embeddings], links: Collection[Literal]
    ) -> list[Literal]:
        """Those that hold in enough embeddings to be part of a frequent pattern."""
        floor = self._floor(space.target)
        if sum(map(len, listed)) < floor:
            return []
        totals = sum(link_tallies(each, list(links)) for each in listed)
        common = np.array(links, np.int64)[np.asarray(totals) >= floor].tolist()
        property_count = len(self._snapshot.language.properties)
        for variable in range(len(space.tree) + 1):
            totals = np.zeros(property_count)
            for chunk, embeddings in zip(self._snapshot.chunks, listed, strict=True):
                totals += tally(chunk, embeddings.objects[variable], property_count)
            wanted = self._unary(variable)
            common += wanted[totals[property_of(wanted)] >= floor].tolist()
        return common
