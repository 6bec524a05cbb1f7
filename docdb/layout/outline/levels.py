"""How deep each heading lies: by what the PDF declares, by its number, and by its type."""

from dataclasses import dataclass

import numpy as np

from docdb.layout import wording
from docdb.layout.outline.document import Document


@dataclass(frozen=True)
class LevelSettings:
    size_step: float = 1.06  # ratio of two levels' font sizes; less is the noise of a scan
    over_numbers: float = 1.14  # the same for an unnumbered heading over sections 1, 2 and 3
    small_capitals: float = 0.8  # share of their font size that they are measured at
    smaller: float = 0.95  # of the body's size: capitals below it are small capitals


SETTINGS = LevelSettings()


@dataclass(frozen=True)
class Rank:
    """What places one heading above or below another."""

    bookmark: int
    tag: int
    scheme: str  # of its number: division, arabic, roman or letter; empty without one
    depth: int  # 3 for "2.1.4"
    size: float
    emphasis: tuple[bool, ...]  # the weightiest first

    def encloses(self, later: "Rank") -> bool:
        """Whether a later heading opens a subsection of this one."""
        if self.bookmark and later.bookmark:
            return self.bookmark < later.bookmark
        if self.depth and later.depth and (self.scheme == later.scheme or later.depth > 1):
            return self.depth < later.depth
        if self.tag and later.tag:
            return self.tag < later.tag
        if not self.depth and later.depth == 1:
            return self.size > SETTINGS.over_numbers * later.size
        if not 1 / SETTINGS.size_step < self.size / later.size < SETTINGS.size_step:
            return self.size > later.size or (self.scheme, later.scheme) == ("roman", "letter")
        if self.emphasis != later.emphasis:
            return self.emphasis > later.emphasis
        return bool(self.depth == later.depth == 1 and later.scheme != "division")

    def is_numbered_like(self, other: "Rank") -> bool:
        is_as_large = max(self.size, other.size) < SETTINGS.size_step * min(self.size, other.size)
        place, its_place = ((each.scheme, each.depth, each.bookmark) for each in (self, other))
        return bool(self.depth) and place == its_place and is_as_large


def heading_levels(document: Document, headings: np.ndarray, outermost: np.ndarray) -> np.ndarray:
    """The level of each block that is marked as a heading, else 0. That of `outermost` is 1."""
    levels = np.zeros(len(document), int)
    enclosing: list[tuple[Rank, int]] = []
    for at in np.flatnonzero(headings).tolist():
        rank = _rank(document, at)
        peers = [
            place for place, (other, _) in enumerate(enclosing) if other.is_numbered_like(rank)
        ]
        if outermost[at]:
            enclosing.clear()
        elif peers:
            del enclosing[peers[-1] :]
        else:
            while enclosing and not enclosing[-1][0].encloses(rank):
                enclosing.pop()
        under = enclosing[-1][1] + 1 if enclosing else 1
        levels[at] = 1 if outermost[at] else max(under, rank.depth)
        if rank.depth or outermost[at] or not wording.PREAMBLE.fullmatch(document.texts[at]):
            enclosing.append((rank, levels[at]))
    return levels


def _rank(document: Document, at: int) -> Rank:
    measures, in_capitals = document.blocks[at].measures, bool(document.in_capitals[at])
    is_small = in_capitals and document.sizes[at] < SETTINGS.smaller
    return Rank(
        int(measures.bookmark_level),
        int(measures.tagged_level),
        *wording.numbering(document.openings[at]),
        max(1, measures.size) / (SETTINGS.small_capitals if is_small else 1),
        (
            bool(document.is_bold[at]),
            in_capitals,
            measures.underlined > 0,
            not document.is_italic[at],
        ),
    )
