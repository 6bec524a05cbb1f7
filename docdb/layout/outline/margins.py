"""What stands around a page's text: running heads and feet, page numbers, notes and sidebars."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from docdb.layout import wording
from docdb.layout.outline.document import NONE, Document, of_neighbours


@dataclass(frozen=True)
class MarginSettings:
    """Lengths are shares of the page; sizes are against the body's."""

    margin: float = 0.17  # from the edge, in which heads and feet can stand
    outermost: float = 0.075  # from the edge, in which nothing else stands
    drift: float = 0.012  # of a running head from page to page, as a scanner feeds them
    small: float = 0.96  # footnotes are at least half a point smaller than the body
    highest_note: float = 0.55  # footnotes fill less than half a page
    note_indent: float = 0.04  # of a footnote against its rule
    note_gap: float = 1.5  # lines, from a rule to the footnote under it
    compared_letters: int = 40  # of a running head
    recurring: tuple[float, int] = (0.25, 3)  # on that share of the pages, or on so many
    largest_head: float = 1.15
    largest_number: float = 1.5  # a larger one is a year or a chapter's
    foot: float = 0.935  # from the top, below which small print is a running foot
    last_row: float = 0.92  # the same for what may stand under a footnote
    widest_sidebar: float = 0.28
    stray: float = 0.1  # share of the paragraphs that may reach into the sidebar's column


SETTINGS = MarginSettings()
_NOT_LETTERS = re.compile(r"[\W\d_]+")


@dataclass(frozen=True)
class Margins:
    """Each property marks some of the document's blocks."""

    document: Document

    @cached_property
    def is_number(self) -> np.ndarray:
        able = self.document.is_short & (self.document.sizes < SETTINGS.largest_number)
        return self.document.having(wording.PAGE_NUMBER.fullmatch, able)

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
            alike[_recurring_text(document.openings[at]), middles[at] < 0.5].append(at)
        share, enough = SETTINGS.recurring
        least_pages = min(max(2, share * document.page_count), enough)
        found = document.marking([])
        for places in map(np.array, alike.values()):
            level = places[np.abs(middles[places] - np.median(middles[places])) < SETTINGS.drift]
            found[level] = len(set(document.pages[level].tolist())) >= least_pages
        return found & self.at_edge

    @cached_property
    def is_heading(self) -> np.ndarray:
        """Blocks at the top that open the text there, such as "Appendix 1"."""
        document = self.document
        able = self.at_top & ~self.repeated & (document.sizes > SETTINGS.small)
        is_declared = (document.measure("bookmark_level") + document.measure("tagged_level")) > 0
        is_numbered = document.having(
            lambda text: wording.numbering(text)[1], able & document.is_bold
        )
        return (
            (able & is_declared) | is_numbered | document.having(wording.DIVISION.fullmatch, able)
        )

    @cached_property
    def furniture(self) -> np.ndarray:
        """What surely belongs to the page and not to the text."""
        document = self.document
        is_head = (
            self.at_top
            & (document.bottom < SETTINGS.outermost)
            & (document.sizes < SETTINGS.largest_head)
        )
        is_head &= ~self.is_heading
        is_foot = (
            self.at_bottom & (document.top > SETTINGS.foot) & (document.sizes < SETTINGS.small)
        )
        is_foot &= ~document.having(wording.NOTE_LEAD.match, is_foot)
        numbers = self.at_edge & self.is_number
        beside = document.marking(document.left[numbers]) | of_neighbours(numbers, document.left)
        is_head |= beside & self.at_top & ~(document.is_bold | document.is_larger)
        return numbers | self.repeated | is_head | is_foot

    @cached_property
    def sidebar(self) -> np.ndarray:
        """Small print in a narrow column beside the running text, such as a publisher's notes."""
        document, found = self.document, self.document.marking([])
        x0, _, x1, _ = document.boxes.T
        is_small = document.is_text & (document.sizes < SETTINGS.small) & ~self.at_edge
        is_body = document.is_prose & (document.sizes >= SETTINGS.small)
        if is_body.any():
            left, right = (
                np.quantile(x0[is_body], SETTINGS.stray),
                np.quantile(x1[is_body], 1 - SETTINGS.stray),
            )
            found = is_small & (x1 < min(left, SETTINGS.widest_sidebar))
            found |= is_small & (x0 > max(right, 1 - SETTINGS.widest_sidebar))
        is_beside_prose = np.isin(document.pages, document.pages[is_body])
        return found & is_beside_prose & (found.sum() > 1)

    @cached_property
    def flow(self) -> list[int]:
        """The text blocks that are read one after another."""
        return np.flatnonzero(self.document.is_text & ~self.furniture & ~self.sidebar).tolist()

    @cached_property
    def at_foot(self) -> np.ndarray:
        """Small print with no body text under it."""
        document = self.document
        is_small = document.is_text & (document.sizes < SETTINGS.small)
        is_small &= document.top > SETTINGS.highest_note
        is_last = self.furniture | (self.at_bottom & (document.top > SETTINGS.last_row))
        for at in np.argsort(-document.top).tolist():
            below = document.below[at]
            is_last[at] |= is_small[at] and (below == NONE or is_last[below])
        return is_last & is_small & ~self.furniture & ~self.sidebar

    @cached_property
    def under_note_rule(self) -> np.ndarray:
        """Small print at the foot, under a rule that starts at its left."""
        document, found = self.document, self.document.marking([])
        for at in np.flatnonzero(document.measure("is_line")).tolist():
            rule, note = document.blocks[at].box, document.below[at]
            if note == NONE or rule.height > rule.width:
                continue
            box = document.blocks[note].box
            is_close = box.y0 - rule.y1 < SETTINGS.note_gap * document.line_height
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


def _recurring_text(text: str) -> str:
    """A running head without its page's number. That of an appendix or a chapter stays."""
    division = wording.DIVISION.match(text)
    letters = _NOT_LETTERS.sub("", text).lower()[: SETTINGS.compared_letters]
    return letters + (division[0] if division else "")
