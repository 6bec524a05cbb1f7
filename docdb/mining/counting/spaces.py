"""Lists and packs the embeddings in which patterns are counted, and deals them out to shards."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

import numpy as np

from docdb.mining.budget import Budget
from docdb.mining.counting.embeddings import Embeddings, Join, edges_of
from docdb.mining.counting.packing import Packer, lay_out, link_tallies, tally
from docdb.mining.counting.shards import Shard
from docdb.mining.facts.snapshot import Snapshot
from docdb.mining.language.literals import (
    LINK,
    Literal,
    Pattern,
    attribute,
    ends_of,
    label,
    of_kind,
)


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
    """`literals` gives all that will be asked in a space. A count under its `floor` may read 0."""

    def __init__(
        self,
        snapshot: Snapshot,
        shards: list[Shard],
        budget: Budget,
        literals: Callable[[Space], set[Literal]],
        floor: Callable[[Space], int],
    ) -> None:
        self._snapshot, self._shards, self._budget = snapshot, shards, budget
        self._literals, self._floor = literals, floor
        self._stored_bytes = 0
        self._segment_ids = count()
        self.documents: dict[int, np.ndarray] = {}  # of the columns of segments by document

    def prepare(self, spaces: Iterable[Space]) -> None:
        """Pack those that are new, with one join for each target and arrangement of edges."""
        groups = defaultdict(list)
        for space in dict.fromkeys(spaces):
            if space not in self:
                groups[space.target, edges_of(space.tree)].append(space)
        for group, listed in _one_ahead(self._listed, list(groups.values())):
            for space in group:
                self._pack(space, [each.of_tree(space.tree) for each in listed])

    def _listed(self, group: list[Space]) -> list[Embeddings]:
        """For each chunk, the embeddings of some spaces with the same target and edges."""
        links = {each for space in group for each in of_kind(self._literals(space), LINK)}
        pairs = sorted({ends_of(each)[:2] for each in links})
        join, target = Join({each.tree for each in group}, pairs), group[0].target
        listed, size = [], 0
        arriving = 3 * join.row_bytes  # a chunk's rows are copied twice on their way into arrays
        for chunk, references in zip(
            self._snapshot.chunks, self._snapshot.references(target), strict=True
        ):
            most = (self._budget.memory_bytes - size) // arriving + 1
            listed.append(join.run(self._snapshot, chunk, references, most))
            self._budget.check(memory=size + len(listed[-1]) * arriving)
            size += listed[-1].nbytes
        return listed

    def _pack(self, space: Space, listed: list[Embeddings]) -> None:
        literals = self._common_literals(space, listed)
        packed = PackedSpace(len(self), {each: str(i) for i, each in enumerate(literals, 1)})
        self[space] = packed
        packer = Packer(literals, len(space.tree) + 1, len(self._snapshot.language.properties))
        for number, chunk in enumerate(self._snapshot.chunks):
            embeddings = listed[number]
            if not (literals and len(embeddings)):
                continue
            references = embeddings.objects[0]
            layout = lay_out(chunk.documents[references] if space.by_document else references)
            size = layout.row_bytes * len(literals)
            self._stored_bytes += size
            self._budget.check(memory=4 * size, disk=self._stored_bytes)  # with the copies made
            shard = self._shards[(packed.space_id + number) % len(self._shards)]
            segments = packer.pack(chunk, embeddings, layout)
            for (depth, strings), owners in zip(segments, layout.owners, strict=True):
                shard.add((segment_id := next(self._segment_ids), packed.space_id, depth, strings))
                if space.by_document:
                    self.documents[segment_id] = owners
                packed.homes.add((shard, depth))

    def _common_literals(self, space: Space, listed: list[Embeddings]) -> list[Literal]:
        """Those that hold in enough embeddings to reach the floor."""
        literals, floor = self._literals(space), self._floor(space)
        if floor == 0:
            return sorted(literals)
        if sum(map(len, listed)) < floor:
            return []
        links = of_kind(literals, LINK)
        of_links = np.sum([link_tallies(each, links) for each in listed], axis=0)
        common = [each for each, total in zip(links, of_links, strict=True) if total >= floor]
        totals = np.zeros((len(space.tree) + 1, len(self._snapshot.language.properties)))
        for chunk, embeddings in zip(self._snapshot.chunks, listed, strict=True):
            totals += [tally(chunk, each, totals.shape[1]) for each in embeddings.objects]
        for variable, property_id in np.argwhere(totals >= floor).tolist():
            common += [label(variable, property_id), attribute(variable, property_id)]
        return sorted(literals.intersection(common))


def _one_ahead(
    join: Callable[[list[Space]], list[Embeddings]], groups: list[list[Space]]
) -> Iterator[tuple[list[Space], list[Embeddings]]]:
    """PostgreSQL joins the next group while the caller packs this one."""
    with ThreadPoolExecutor(1) as thread:
        waiting = deque(thread.submit(join, each) for each in groups[:1])
        for number, group in enumerate(groups, 1):
            listed = waiting.popleft().result()
            waiting.extend(thread.submit(join, each) for each in groups[number : number + 1])
            yield group, listed
