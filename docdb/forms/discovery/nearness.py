"""Picks, from a large family, the pages that are worth laying over one of them.

Forms that share a letterhead chain into one family. Laying every page over a pivot of every form
would then cost pages times forms, so a far cheaper comparison of features puts them in order.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import islice
from statistics import median

import numpy as np

from docdb.forms.discovery.sketches import Sketches
from docdb.forms.discovery.trees import Tree
from docdb.forms.discovery.tuning import DISCOVERY
from docdb.forms.matching.features import DIMENSIONS
from docdb.forms.matching.reference import Match


class Nearness:
    """For one family."""

    def __init__(self, sketches: Sketches, family: list[int]) -> None:
        self._sketches, self._family = sketches, family
        self._probes = cache(self._probes_of)

    def tile_count(self, pivot: int) -> int:
        return len(self._sketches.reference(pivot).tiles)

    def sample(self, page: int, pages: list[int]) -> list[int]:
        """A few of the pages, like this one if there are many to choose from."""
        return list(islice(self._in_order(page, pages), DISCOVERY.sample))

    def matches(self, pivot: int, pages: list[int]) -> Iterator[tuple[int, Match]]:
        """The pages that are akin to the pivot; of many, until they have long been far from it."""
        reference = self._sketches.reference(pivot)
        shares: list[float] = []
        far = 0
        for page in self._in_order(pivot, pages):
            if page == pivot:
                continue
            if match := self._sketches.load(page).over(reference):
                yield page, match
            shares.append(match.share if match else 0.0)
            far = 0 if shares[-1] > DISCOVERY.near * median(shares[:3]) else far + 1
            if far > DISCOVERY.patience and len(pages) > DISCOVERY.small_family:
                return

    def _in_order(self, pivot: int, pages: list[int]) -> Iterator[int]:
        """Those that its points vote for come first: most searches end among them."""
        if len(pages) <= DISCOVERY.small_family:
            yield from pages
            return
        own = self._sketches.load(pivot).framings[0].features.descriptors

        def likeness(page: int) -> float:
            """How well its strongest points are matched, the best way up."""
            return np.sum((self._probes(page) @ own.T).max(axis=2) ** 4, axis=1).max()

        tree, owners = self._tree
        nearest = owners[tree.nearest(own, min(DISCOVERY.ordering_neighbours, len(owners)))[1]]
        left = set(pages)
        votes = Counter(page for page in nearest.ravel().tolist() if page in left)
        voted = [page for page, _ in votes.most_common(DISCOVERY.voted)]
        yield from sorted(voted, key=likeness, reverse=True)
        yield from sorted(left.difference(voted), key=likeness, reverse=True)

    @cached_property
    def _tree(self) -> tuple[Tree, np.ndarray]:
        """Of the family's probes, upright and upside down, with the page of each."""
        probes = np.stack([self._probes(page)[:2] for page in self._family])
        owners = np.repeat(self._family, 2 * DISCOVERY.ordering_probes)
        return Tree(probes.reshape(len(owners), -1) / np.float32(127)), owners

    def _probes_of(self, page: int) -> np.ndarray:
        """The same number each way up, repeated where there are too few."""
        shape = DISCOVERY.ordering_probes, DIMENSIONS
        framings = self._sketches.load(page).framings
        return np.stack([np.resize(each.features.whole_descriptors, shape) for each in framings])
