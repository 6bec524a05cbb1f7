"""Votes by exact search, for a few templates. sql/forms/vote.sql does the same for any number."""

from dataclasses import dataclass

import numpy as np

from docdb.forms.matching.features import Features
from docdb.forms.tuning import AUTO


@dataclass(frozen=True)
class Points:
    """The indexed points of references."""

    descriptors: np.ndarray  # a column each, of length one
    owners: np.ndarray  # the id of each one's template page

    def vote(self, probes: Features, neighbours: int) -> dict[int, float]:
        """Each probe's nearest points vote for their pages. The best-voted come first."""
        likeness = (probes.descriptors @ self.descriptors).ravel()
        near = np.flatnonzero(likeness > AUTO.chance_likeness)
        near = near[np.argsort(near // len(self.owners) * 4.0 - likeness[near])]
        voters, points = np.divmod(near, len(self.owners))
        is_nearest = np.arange(len(near)) - np.searchsorted(voters, voters) < neighbours
        voters, owners = voters[is_nearest], self.owners[points[is_nearest]]
        pages, page_of = np.unique(owners, return_inverse=True)
        # A probe gives a page one vote, that of its nearest point there.
        first = np.unique(voters * len(pages) + page_of, return_index=True)[1]
        excess = (likeness[near[is_nearest][first]] - AUTO.chance_likeness) / (
            1 - AUTO.chance_likeness
        )
        votes = np.bincount(page_of[first], excess**3, len(pages))
        order = np.argsort(-votes, kind="stable")
        return dict(zip(pages[order].tolist(), votes[order].tolist(), strict=True))
