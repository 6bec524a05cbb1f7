"""What stands around a page's text: running heads and feet, page numbers and footnotes."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from docdb.layout import wording
from docdb.layout.outline.document import NONE, Document


@dataclass(frozen=True)
class MarginSettings:
    """Lengths are shares of the page; sizes are against the body's."""

    margin: float = 0.17  # from the edge, in which heads and feet can stand
    outermost: float = 0.075  # from the edge, in which nothing else stands
    drift: float = 0.012  # of a running head from page to page, as a scanner feeds them
    small: float = 0.96  # footnotes are at least half a point smaller than the body
    highest_note: float = 0.55  # footnotes fill less than half a page
    note_indent: float = 0.04  # of a footnote against its rule


SETTINGS = MarginSettings()
_NOT_LETTERS = re.compile(r"[\W\d_]+")


@dataclass(frozen=True)
class Margins:
    """Each property marks some of the document's blocks."""

    document: Document

    @cached_property
    def is_number(self) -> np.ndarray:
        return self.document.having(wording.PAGE_NUMBER.fullmatch, self.document.is_short)

    @cached_property
    def at_top(self) -> np.ndarray:
        """Short blocks in the first row of their page, high up."""
        return self._at_edge(self.document.top, self.document.bottom)

    @cached_property
    def at_bottom(self) -> np.ndarray:
        return self._at_edge(1 - self.document.bottom, 1 - self.document.top)

    @property
    def at_edge(self) -> np.ndarray:
        return self.at_top | self.at_bottom

    @cached_property
    def repeated(self) -> np.ndarray:
        """Blocks at the edge whose letters recur at that height on other pages."""
        document, alike = self.document, defaultdict(list)
        middles = (document.top + document.bottom) / 2
        in_margin = document.is_text & (np.minimum(middles, 1 - middles) < SETTINGS.margin)
        for at in np.flatnonzero(in_margin).tolist():
            letters = _NOT_LETTERS.sub("", document.openings[at]).lower()[:40]
            alike[letters, middles[at] < 0.5].append(at)
        least_pages = min(max(2, document.page_count / 4), 3)
        found = document.marking([])
        for places in map(np.array, alike.values()):
            level = places[np.abs(middles[places] - np.median(middles[places])) < SETTINGS.drift]
            found[level] = len(set(document.pages[level].tolist())) >= least_pages
        return found & self.at_edge

    @cached_property
    def furniture(self) -> np.ndarray:
        """What surely belongs to the page and not to the text."""
        document = self.document
        is_head = self.at_top & (document.bottom < SETTINGS.outermost) & (document.sizes < 1.15)
        is_foot = self.at_bottom & (document.top > 0.935) & (document.sizes < 0.95)
        is_foot &= ~document.having(wording.NOTE_LEAD.match, is_foot)
        return (self.at_edge & self.is_number) | self.repeated | is_head | is_foot

    @cached_property
    def flow(self) -> list[int]:
        """The text blocks that are read one after another."""
        return np.flatnonzero(self.document.is_text & ~self.furniture).tolist()

    @cached_property
    def at_foot(self) -> np.ndarray:
        """Small print with no body text under it."""
        document = self.document
        is_small = document.is_text & (document.sizes < SETTINGS.small)
        is_small &= document.top > SETTINGS.highest_note
        is_last = self.furniture | (self.at_bottom & (document.top > 0.92))
        for at in np.argsort(-document.top).tolist():
            below = document.below[at]
            is_last[at] |= is_small[at] and (below == NONE or is_last[below])
        return is_last & is_small & ~self.furniture

    @cached_property
    def under_note_rule(self) -> np.ndarray:
        """Small print at the foot, under a rule that starts at its left."""
        document, found = self.document, self.document.marking([])
        for at in np.flatnonzero(document.measure("is_line")).tolist():
            rule, note = document.blocks[at].box, document.below[at]
            if note == NONE or rule.height > rule.width:
                continue
            box = document.blocks[note].box
            is_close = box.y0 - rule.y1 < 1.5 * document.line_height
            if is_close and abs(box.x0 - rule.x0) < SETTINGS.note_indent:
                while note != NONE and self.at_foot[note]:
                    found[note], note = True, document.below[note]
        return found

    def _at_edge(self, near: np.ndarray, far: np.ndarray) -> np.ndarray:
        """`near` and `far` are the distances of the blocks' two sides from an edge of the page."""
        document, is_outermost = self.document, far < SETTINGS.outermost
        found = document.is_text & (far < SETTINGS.margin)
        found &= document.measure("rows") <= 2 + is_outermost
        is_body = document.is_prose & ~found
        for page in document.page_slices:
            first, next_first, body = (
                near[page][among[page]].min(initial=1)
                for among in (document.is_text, document.is_text & ~is_outermost, is_body)
            )
            is_outer = (near[page] < first + document.line_height) | is_outermost[page]
            is_outer |= self.is_number[page] & (near[page] <= next_first)  # over a publisher's line
            found[page] &= is_outer & (far[page] < body)
        return found
