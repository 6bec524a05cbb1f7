"""Sorts pages into families, whose members share some print.

A page is compared with a few leaders that an index names, never with all the other pages.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from docdb import progress
from docdb.forms.discovery.sketches import Sketch, Sketches, is_kin
from docdb.forms.discovery.trees import Tree
from docdb.forms.discovery.tuning import DISCOVERY
from docdb.forms.matching.reference import compare

_NEIGHBOURS = 2


@dataclass(frozen=True)
class _Shard:
    """Descriptors, each with its leader. All but the newest shard have a tree."""

    descriptors: np.ndarray
    leaders: np.ndarray
    tree: Tree | None = None

    def __add__(self, other: "_Shard") -> "_Shard":
        return _Shard(
            np.vstack([self.descriptors, other.descriptors]), np.r_[self.leaders, other.leaders]
        )

    def nearest(self, probes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each probe, the likeness and the leader of the nearest descriptors."""
        if self.tree:
            likeness, places = self.tree.nearest(probes, _NEIGHBOURS)
            return likeness, self.leaders[places]
        likeness = probes @ self.descriptors.T
        places = np.argpartition(likeness, -_NEIGHBOURS)[:, -_NEIGHBOURS:]
        return np.take_along_axis(likeness, places, axis=1), self.leaders[places]


class _Index:
    """Shards of equal length are merged, so a search visits as many as the leaders' logarithm."""

    def __init__(self) -> None:
        self._shards: list[_Shard] = []

    def add(self, leader: int, descriptors: np.ndarray) -> None:
        shard = _Shard(descriptors, np.full(len(descriptors), leader))
        if self._shards and not self._shards[-1].tree:
            shard = self._shards.pop() + shard
        if len(shard.leaders) >= DISCOVERY.unsealed * DISCOVERY.indexed:
            while self._shards and len(self._shards[-1].leaders) < 1.5 * len(shard.leaders):
                shard = self._shards.pop() + shard
            shard = _Shard(shard.descriptors, shard.leaders, Tree(shard.descriptors))
        self._shards.append(shard)

    def vote(self, probes: np.ndarray) -> list[tuple[int, int]]:
        """The best-voted leaders, each with its votes."""
        if not self._shards or not len(probes):
            return []
        likeness, leaders = map(
            np.hstack, zip(*(shard.nearest(probes) for shard in self._shards), strict=True)
        )
        chosen = np.take_along_axis(leaders, np.argsort(-likeness)[:, :_NEIGHBOURS], axis=1)
        return Counter(chosen.ravel().tolist()).most_common(DISCOVERY.shortlist)


def find_families(sketches: Sketches) -> list[list[int]]:
    """Those of more than one page."""
    index, heads, leader_counts = _Index(), list(range(len(sketches))), Counter[int]()
    for page in range(len(sketches)):
        sketch = sketches.load(page)
        kin = _kin(sketch, index, sketches)
        for leader in kin:
            heads[_head(heads, page)] = _head(heads, leader)
        head = _head(heads, page)
        is_new = max(kin.values(), default=0) < DISCOVERY.close_kin
        features = sketch.framings[0].features if sketch.framings else ()
        if is_new and leader_counts[head] < DISCOVERY.leaders and len(features) > _NEIGHBOURS:
            leader_counts[head] += 1
            index.add(page, sketch.framings[0].features.descriptors[: DISCOVERY.indexed])
        progress.report("Comparing pages", page + 1, len(sketches))
    families: dict[int, list[int]] = {}
    for page in range(len(sketches)):
        families.setdefault(_head(heads, page), []).append(page)
    return [family for family in families.values() if len(family) > 1]


def _kin(sketch: Sketch, index: _Index, sketches: Sketches) -> dict[int, float]:
    """The leaders that a page is akin to, each with the share of its tiles that the page shows."""
    for framing in sketch.framings:
        votes = index.vote(framing.features.descriptors[: DISCOVERY.probes])
        matches = {
            leader: compare(sketches.reference(leader), framing)
            for leader, count in votes
            if count >= DISCOVERY.least_votes
        }
        if kin := {
            leader: match.share for leader, match in matches.items() if match and is_kin(match)
        }:
            return kin
    return {}


def _head(heads: list[int], page: int) -> int:
    while heads[page] != page:
        heads[page] = heads[heads[page]]
        page = heads[page]
    return page
