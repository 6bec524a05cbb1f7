"""What `auto` knows of one page of a template."""

from dataclasses import dataclass

import numpy as np

from docdb.forms.matching.correlation import Patches
from docdb.forms.matching.editions import find_marks
from docdb.forms.matching.reference import Match, Reference, View, compare, thinned, with_print
from docdb.forms.tuning import AUTO


@dataclass(frozen=True)
class PageModel:
    """The first reference is the primary one: marks, landmarks and fields lie on it."""

    references: list[Reference]
    marks: Patches

    @property
    def is_from_blank(self) -> bool:
        return len(self.references) == 1 and self.references[0].is_confirmed

    def match(self, view: View) -> "Fit | None":
        """How well the page fits. Further references are tried only while there is doubt."""
        primary = best = compare(self.references[0], view)
        for reference in self.references[1:]:
            if best and best.share >= AUTO.certain:
                break
            match = compare(reference, view)
            if match and (best is None or match.score > best.score):
                best = match
        if primary and primary.found.sum() < AUTO.least_tiles:
            primary = None
        return Fit(best, primary) if best else None


@dataclass(frozen=True)
class Fit:
    best: Match
    primary: Match | None  # None if the page is like another reference only

    @property
    def alignment(self) -> np.ndarray | None:
        """From the template page's image to the page, both from 0 to 1."""
        if self.primary is None:
            return None
        return self.primary.overlay.to_page @ np.linalg.inv(self.primary.reference.to_image)


def learn_page(references: list[Reference], views: list[View]) -> PageModel:
    """From the upright examples of one page, each with a reference that has all of its tiles."""
    references = [
        with_print(reference, _witnesses(views, view))
        for reference, view in zip(references, views, strict=True)
    ]
    marks = find_marks(overlays(references[0], views))
    # Marks are looked at only where a tile is in doubt, so their reference needs all of its tiles.
    primary = references[0] if len(marks) else thinned(references[0])
    return PageModel([primary, *map(thinned, references[1:])], marks)


def overlays(reference: Reference, views: list[View]) -> list[Match]:
    """Those of the views that can be laid over the reference."""
    matches = (compare(reference, view, enough=1) for view in views)
    return [match for match in matches if match and match.found.sum() >= AUTO.least_tiles]


def _witnesses(views: list[View], view: View) -> list[View]:
    return [other for other in views if other is not view][: AUTO.witnesses]
