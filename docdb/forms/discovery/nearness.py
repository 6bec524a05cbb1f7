"""Picks, from a large family, the pages that are worth laying over one of them.

Forms that share a letterhead chain into one family. Laying every page over a pivot of every form
would then cost pages times forms, so a far cheaper comparison of features puts them in order.
"""

from collections.abc import Iterator
from functools import cache
from statistics import median

import numpy as np

from docdb.forms.discovery.sketches import Sketches
from docdb.forms.discovery.tuning import DISCOVERY
from docdb.forms.matching.reference import Match


class Nearness:
    """For one family."""

    def __init__(self, sketches: Sketches) -> None:
        self._sketches = sketches
        self._probes = cache(self._probes_of)

    def tile_count(self, pivot: int) -> int:
        return len(self._sketches.load(pivot).reference.tiles)

    def sample(self, page: int, pages: list[int]) -> list[int]:
        """A few of the pages, like this one if there are many to choose from."""
        return self._in_order(page, pages)[: DISCOVERY.sample]

    def matches(self, pivot: int, pages: list[int]) -> Iterator[tuple[int, Match]]:
        """The pages that are akin to the pivot; of many, until they have long been far from it."""
        reference = self._sketches.load(pivot).reference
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

    def _in_order(self, pivot: int, pages: list[int]) -> list[int]:
        if len(pages) <= DISCOVERY.small_family:
            return pages
        own = self._sketches.load(pivot).framings[0].features.descriptors.T

        def likeness(page: int) -> float:
            """How well its strongest points are matched, the best way up."""
            return max(np.sum((probes @ own).max(axis=1) ** 4) for probes in self._probes(page))

        return sorted(pages, key=likeness, reverse=True)

    def _probes_of(self, page: int) -> list[np.ndarray]:
        framings = self._sketches.load(page).framings
        return [
            framing.features[: DISCOVERY.ordering_probes].whole_descriptors for framing in framings
        ]
