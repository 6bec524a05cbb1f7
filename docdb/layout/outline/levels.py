"""How deep each heading lies: by what the PDF declares, by its number, and by its type."""

from dataclasses import dataclass

import numpy as np

from docdb.layout import wording
from docdb.layout.outline.document import Document


@dataclass(frozen=True)
class LevelSettings:
    size_step: float = 1.06  # ratio of two levels' font sizes; less is the noise of a scan
    capitals: float = 1.12  # times as large as they are: how capitals compare with small letters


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
        if not 1 / SETTINGS.size_step < self.size / later.size < SETTINGS.size_step:
            return self.size > later.size or (self.scheme, later.scheme) == ("roman", "letter")
        if self.emphasis != later.emphasis:
            return self.emphasis > later.emphasis
        return bool(self.depth == later.depth == 1 and later.scheme != "division")

    def is_numbered_like(self, other: "Rank") -> bool:
        is_as_large = max(self.size, other.size) < SETTINGS.size_step * min(self.size, other.size)
        place, its_place = ((each.scheme, each.depth, each.bookmark) for each in (self, other))
        return bool(self.depth) and place == its_place and is_as_large


def heading_levels(document: Document, headings: np.ndarray) -> np.ndarray:
    """The level, from 1, of each of the blocks that are marked as headings; 0 for the others."""
    levels = np.zeros(len(document), int)
    enclosing: list[tuple[Rank, int]] = []
    for at in np.flatnonzero(headings).tolist():
        rank = _rank(document, at)
        peers = [
            place for place, (other, _) in enumerate(enclosing) if other.is_numbered_like(rank)
        ]
        if peers:
            del enclosing[peers[-1] :]
        else:
            while enclosing and not enclosing[-1][0].encloses(rank):
                enclosing.pop()
        levels[at] = max(enclosing[-1][1] + 1 if enclosing else 1, rank.depth)
        enclosing.append((rank, levels[at]))
    return levels


def _rank(document: Document, at: int) -> Rank:
    measures, in_capitals = document.blocks[at].measures, bool(document.in_capitals[at])
    return Rank(
        int(measures.bookmark_level),
        int(measures.tagged_level),
        *wording.numbering(document.openings[at]),
        max(1, measures.size) * (SETTINGS.capitals if in_capitals else 1),
        (bool(document.is_bold[at]), measures.underlined > 0, not document.is_italic[at]),
    )
