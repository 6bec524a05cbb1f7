"""What `auto` knows of one page of a template."""

from dataclasses import dataclass

import numpy as np

from docdb.forms.matching.correlation import Patches
from docdb.forms.matching.editions import find_marks
from docdb.forms.matching.reference import Framing, Match, Reference, compare, thinned, with_print
from docdb.forms.tuning import AUTO


@dataclass(frozen=True)
class PageModel:
    """The first reference is the primary one: marks, landmarks and fields lie on it."""

    references: list[Reference]
    marks: Patches

    @property
    def is_from_blank(self) -> bool:
        return len(self.references) == 1 and self.references[0].is_confirmed

    @property
    def is_lone(self) -> bool:
        """Whether nothing but one filled-in example says what is printed."""
        return len(self.references) == 1 and not self.references[0].is_confirmed

    def match(self, framing: Framing) -> "Fit | None":
        """How well the page fits. Further references are tried only while there is doubt."""
        primary = best = compare(self.references[0], framing)
        for reference in self.references[1:]:
            if best and best.share >= AUTO.certain:
                break
            match = compare(reference, framing)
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


def learn_page(references: list[Reference], framings: list[Framing]) -> PageModel:
    """From the upright examples of one page, each with a reference that has all of its tiles."""
    references = [
        with_print(reference, _witnesses(framings, framing))
        for reference, framing in zip(references, framings, strict=True)
    ]
    marks = find_marks(overlays(references[0], framings))
    # Marks are looked at only where a tile is in doubt, so their reference needs all of its tiles.
    primary = references[0] if len(marks) else thinned(references[0])
    return PageModel([primary, *map(thinned, references[1:])], marks)


def overlays(reference: Reference, framings: list[Framing]) -> list[Match]:
    """Those of the framings that can be laid over the reference."""
    matches = (compare(reference, framing, enough=1) for framing in framings)
    return [match for match in matches if match and match.found.sum() >= AUTO.least_tiles]


def _witnesses(framings: list[Framing], framing: Framing) -> list[Framing]:
    return [other for other in framings if other is not framing][: AUTO.witnesses]
