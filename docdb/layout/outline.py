"""The outline of an article, as far as wording, type and place give it away.

Each property marks blocks as evidence for the model, which weighs it and has the last word.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import pairwise

import numpy as np

from docdb.layout import wording
from docdb.layout.document import NONE, Document, of_neighbours

_OPENING = 300  # characters of a block that are searched for telling words
_MARGIN = 0.17  # share of the page's height in which heads and feet can stand
_OUTERMOST = 0.075  # the same, in which nothing else stands
_NOT_LETTERS = re.compile(r"[\W\d_]+")


class Outline:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.openings = [text[:_OPENING] for text in document.texts]
        self.places = np.arange(len(document))

    def having(self, test: Callable[[str], object], among: np.ndarray | None = None) -> np.ndarray:
        """Which text blocks, of all or of some, pass a test of their opening."""
        found = self.document.is_text & (True if among is None else among)
        found[found] = [bool(test(self.openings[at])) for at in np.flatnonzero(found).tolist()]
        return found

    def marking(self, places: Iterable[int]) -> np.ndarray:
        marked = np.zeros(len(self.document), bool)
        marked[list(places)] = True
        return marked

    @cached_property
    def is_short(self) -> np.ndarray:
        measure = self.document.measure
        return self.document.is_text & (measure("rows") <= 3) & (measure("letters") < 130)

    @cached_property
    def capitals(self) -> np.ndarray:
        return self.having(
            lambda text: 4 * sum(map(str.islower, text)) < sum(map(str.isupper, text)),
            self.is_short,
        )

    @cached_property
    def at_top(self) -> np.ndarray:
        """Short blocks in the first row of their page, high up."""
        return self._at_edge(self.document.boxes[:, 1], self.document.boxes[:, 3])

    @cached_property
    def at_bottom(self) -> np.ndarray:
        return self._at_edge(1 - self.document.boxes[:, 3], 1 - self.document.boxes[:, 1])

    def _at_edge(self, near: np.ndarray, far: np.ndarray) -> np.ndarray:
        document = self.document
        found = (
            document.is_text
            & (document.measure("rows") <= 2 + (far < _OUTERMOST))
            & (far < _MARGIN)
        )
        is_body = document.is_prose & ~found
        for page in document.page_slices:
            inner = near[page][is_body[page]].min(initial=1)
            edge = near[page][document.is_text[page] & (far[page] > _OUTERMOST)].min(initial=1)
            first = near[page][document.is_text[page]].min(initial=1)
            is_outer = (near[page] < first + document.line_height) | (far[page] < _OUTERMOST)
            is_outer |= self.is_number[page] & (near[page] <= edge)  # above a publisher's line
            found[page] &= (far[page] < inner) & is_outer
        return found

    @cached_property
    def repeated(self) -> np.ndarray:
        """Blocks near the top or the bottom whose letters recur at that height on another page."""
        document, seen = self.document, defaultdict(list)
        middles = document.boxes[:, 1::2].mean(axis=1)
        for at in np.flatnonzero(
            document.is_text & (np.abs(middles - 0.5) > 0.5 - _MARGIN)
        ).tolist():
            seen[_NOT_LETTERS.sub("", self.openings[at]).lower()[:40], middles[at] < 0.5].append(at)
        found = np.zeros(len(document), bool)
        for places in map(np.array, seen.values()):
            is_level = np.abs(middles[places] - np.median(middles[places])) < 0.012
            pages = len(set(document.pages[places[is_level]].tolist()))
            found[places[is_level]] = pages >= max(2, min(3, document.page_count / 4))
        return found

    @cached_property
    def is_number(self) -> np.ndarray:
        return self.having(wording.PAGE_NUMBER.fullmatch, self.is_short)

    @cached_property
    def furniture(self) -> np.ndarray:
        """What surely belongs to the page and not to the text."""
        at_edge = self.at_top | self.at_bottom
        return (
            (at_edge & (self.is_number | self.repeated))
            | (
                self.at_top
                & (self.document.boxes[:, 3] < _OUTERMOST)
                & (self.document.sizes < 1.15)
            )
            | (
                self.at_bottom
                & (self.document.boxes[:, 1] > 0.935)
                & (self.document.sizes < 0.95)
                & ~self.having(wording.NOTE_LEAD.match, self.at_bottom)
            )
        )

    @cached_property
    def flow(self) -> list[int]:
        """The text blocks that are read one after another."""
        return np.flatnonzero(self.document.is_text & ~self.furniture).tolist()

    @cached_property
    def depth(self) -> np.ndarray:
        """1 for a short block that is numbered like a section, 2 like a subsection; else 0."""
        depths = np.zeros(len(self.document))
        leads = {
            at: lead
            for at in np.flatnonzero(self.is_short).tolist()
            if (lead := wording.SECTION_NUMBER.match(self.openings[at]))
        }
        has_arabic = any(lead["arabic"] and self.stands_out[at] for at, lead in leads.items())
        for at, lead in leads.items():
            if (
                lead["letter"]
                and "." not in lead[0]
                and not (has_arabic and self.document.pages[at] > 2)
            ):
                continue  # the article "A"
            if lead["letter"]:  # an appendix after sections 1, 2; a subsection under I, II
                is_inner = "." in lead["letter"] or not (has_arabic or self.capitals[at])
            else:
                is_inner = "." in (lead["arabic"] or "").removesuffix(".0")
            depths[at] = 1 + is_inner
        return depths

    @cached_property
    def stands_out(self) -> np.ndarray:
        """Short blocks in larger or heavier type, or in capitals."""
        document = self.document
        is_marked = (document.measure("bold") > 0.6) | (document.sizes > 1.14) | self.capitals
        return self.is_short & is_marked & (document.measure("plain") > 0.4)

    @cached_property
    def is_named(self) -> np.ndarray:
        """Blocks that say no more than a usual heading, such as "Conclusions"."""
        return self.having(wording.SECTION_NAME.fullmatch, self.is_short) & ~self.furniture

    @cached_property
    def headings(self) -> np.ndarray:
        """The headings that leave little doubt."""
        document = self.document
        is_open = self.having(lambda text: text[-1:] not in ".,;", self.is_short)
        is_set_off = (
            self.stands_out
            | (document.measure("italic") > 0.6)
            | ((self.depth == 2) & (document.measure("rows") == 1))
        )
        is_numbered = (
            (self.depth > 0) & is_set_off & (is_open | self.stands_out) & (document.sizes > 0.8)
        )
        return self.is_named | (is_numbered & ~self.furniture & (document.measure("plain") > 0.4))

    def set_like(self, models: np.ndarray) -> np.ndarray:
        """Short blocks in the type that most of some other blocks have."""
        document = self.document
        if not models.any():
            return models
        alike = self.is_short & (
            np.abs(document.sizes / np.median(document.sizes[models]) - 1) < 0.06
        )
        for face in (document.measure("bold"), document.measure("italic"), self.capitals):
            alike &= (face > 0.6) == ((face[models] > 0.6).mean() > 0.5)
        return alike & (self.stands_out | (document.measure("italic") > 0.6))

    @cached_property
    def citation(self) -> np.ndarray:
        """How much a block reads like entries of a bibliography, from 0 to 1."""
        scores = np.zeros(len(self.document))
        for at in self.flow:
            text = self.openings[at]
            if wording.YEAR.search(text) or text[:1] == "[":
                signs = len(wording.INITIAL.findall(text)) + 2 * len(
                    wording.CITATION_WORD.findall(text)
                )
                signs += 2 * bool(wording.CITATION_LEAD.match(text)) + text.count(". ") / 2
                scores[at] = min(1, 22 * signs / max(len(text), 110))
        return scores

    @cached_property
    def references(self) -> np.ndarray:
        """From a heading that says so, or from a run of citations, to the next heading."""
        found, flow, sizes = [], self.flow, self.document.sizes
        is_heading = self.having(wording.REFERENCES.fullmatch, self.is_short)
        is_list = (self.citation == 1) & (self.document.measure("rows") > 7)
        is_start = self.having(
            lambda text: bool(wording.CITATION_START.match(text)), self.citation > 0.7
        )
        is_other = self.stands_out | self.life
        cites = (self.citation[flow] > 0.7).tolist()
        is_open, is_headed, size = False, False, 0.0
        for place, at in enumerate(flow):
            ahead = sum(cites[place : place + 4])
            is_unlike = is_other[at] or abs(sizes[at] - (size or sizes[at])) > 0.12
            if is_heading[at]:
                is_open, is_headed, size = True, True, 0.0
            elif (self.headings[at] and not cites[place]) or (
                not ahead and (is_unlike or not (is_headed or self.is_short[at]))
            ):
                is_open = is_headed = False
            elif self.under_note_rule[at] and not cites[place]:
                continue
            elif is_open or (is_start[at] and (ahead > 2 or is_list[at])):
                is_open, size = True, size or sizes[at]
                found.append(at)
        return self.marking(found)

    @cached_property
    def life(self) -> np.ndarray:
        """Blocks near the end that speak of degrees and posts, and those that continue them."""
        is_late = self.document.pages >= self.document.page_count - 2
        found = self.having(wording.LIFE.search, is_late & self.document.is_prose)
        for before, at in pairwise(self.flow):
            is_alike = abs(self.document.sizes[at] - self.document.sizes[before]) < 0.05
            found[at] |= (
                found[before] and is_alike and self.citation[at] < 0.7 and not self.headings[at]
            )
        return found

    @cached_property
    def under_note_rule(self) -> np.ndarray:
        """Small print under a rule that starts at its left, with no body text further down."""
        document, found = self.document, np.zeros(len(self.document), bool)
        x0, y0, x1, y1 = document.boxes.T
        for rule in np.flatnonzero(
            (document.measure("is_line") > 0) & (y0 > 0.5) & (x1 - x0 > y1 - y0)
        ):
            at = document.below[rule]
            if (
                at == NONE
                or y0[at] - y1[rule] > 1.5 * document.line_height
                or abs(x0[at] - x0[rule]) > 0.04
            ):
                continue
            while at != NONE and self.at_foot[at]:
                found[at], at = True, document.below[at]
        return found

    @cached_property
    def at_foot(self) -> np.ndarray:
        """Small print at the foot of a column."""
        document = self.document
        is_small = document.is_text & (document.sizes < 0.96) & (document.boxes[:, 1] > 0.55)
        is_foot = self.furniture | (self.at_bottom & (document.boxes[:, 1] > 0.92))
        for at in np.argsort(-document.boxes[:, 1]).tolist():
            below = document.below[at]
            is_foot[at] |= is_small[at] and (below == NONE or is_foot[below])
        return is_foot & is_small & ~self.furniture & ~(self.at_bottom & self.is_number)

    @cached_property
    def is_article(self) -> bool:
        """Whether the document is a scholarly text, or a part of one."""
        document, measure = self.document, self.document.measure
        prose = measure("letters")[document.is_prose].sum()
        formulas = [
            text for text, found in zip(document.texts, measure("is_formula"), strict=True) if found
        ]
        strong = [
            prose > 250 and self.having(wording.ABSTRACT_PROPER.match).any(),
            self.citation[self.references].sum() > 1.5,
            sum(bool(wording.EQUATION_NUMBER.search(text)) for text in formulas) > 1
            and "=" in "".join(formulas),
        ]
        weak = [
            prose > 2000 * document.page_count,
            self.is_named.any(),
            self.having(wording.INTRODUCTION.match, self.is_short).any(),
            self.having(wording.INDEX_TERMS.match).any(),
            self.having(wording.THEOREM.match).any(),
            self.having(wording.CITED.search, document.is_prose).any(),
            self.having(wording.SCHOLARLY.search, document.pages == document.pages[0]).any(),
            measure("has_caption").any(),
            len(formulas) > 1 and "=" in "".join(formulas),
        ]
        is_letter = self.having(wording.SALUTATION.match, document.pages == 1).any()
        return bool(2 * np.sum(strong) + np.sum(weak) * (prose > 250) >= 2 + 2 * is_letter)

    def gaps(self, neighbours: np.ndarray) -> np.ndarray:
        """The blank space to a neighbour above or below, in lines; 9 at most."""
        own, other = self.document.boxes, of_neighbours(self.document.boxes, neighbours, np.nan)
        gaps = np.maximum(own[:, 1], other[:, 1]) - np.minimum(own[:, 3], other[:, 3])
        return np.nan_to_num(gaps / self.document.line_height, nan=9).clip(0, 9)
