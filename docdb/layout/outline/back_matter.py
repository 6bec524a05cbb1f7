"""Where an article's references and its authors' biographies appear to be."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from docdb.layout import wording
from docdb.layout.outline.document import Document
from docdb.layout.outline.headings import Headings
from docdb.layout.outline.margins import Margins


@dataclass(frozen=True)
class BackMatterSettings:
    letters_a_sign: int = 22  # a reference has an initial, "pp." or the like this often
    likely: float = 0.7  # share of that density which running text does not reach
    lookahead: int = 4  # blocks; in a bibliography, one of so many looks like a reference
    size_change: float = 0.12  # of the body's size; less is the noise of a scan
    shortest_entry: int = 110  # letters that a shorter block counts as having
    list_rows: int = 8  # of a block that is a whole bibliography by itself
    last_pages: int = 3  # on which biographies stand
    biography_size_change: float = 0.05  # of the body's size, between its paragraphs


SETTINGS = BackMatterSettings()


@dataclass(frozen=True)
class BackMatter:
    """Each property but `density` marks some of the document's blocks."""

    document: Document
    margins: Margins
    headings: Headings

    @cached_property
    def density(self) -> np.ndarray:
        """How much each block reads like entries of a bibliography, from 0 to 1."""
        found = np.zeros(len(self.document))
        found[self.margins.flow] = [
            _density(self.document.openings[at]) for at in self.margins.flow
        ]
        return found

    @cached_property
    def cites(self) -> np.ndarray:
        return self.density > SETTINGS.likely

    @cached_property
    def entries(self) -> np.ndarray:
        """Blocks that also begin as a reference does."""
        return self.document.having(wording.CITATION_START.match, self.cites)

    @cached_property
    def references(self) -> np.ndarray:
        """From a heading that says so, or from a run of entries, to the next heading."""
        document, flow = self.document, self.margins.flow
        is_heading = document.having(wording.REFERENCES.fullmatch, document.is_short)
        is_list = (self.density == 1) & (document.measure("rows") >= SETTINGS.list_rows)
        is_note = self.margins.under_note_rule & ~self.cites
        cites, found = self.cites[flow].tolist(), []
        is_open, is_headed, size = False, False, 0.0
        for place, at in enumerate(flow):
            ahead = sum(cites[place : place + SETTINGS.lookahead])
            if is_heading[at]:
                is_open, is_headed, size = True, True, 0.0
            elif self.headings.sure[at] > cites[place] or not (
                ahead or self._fits(at, size, is_headed)
            ):
                is_open = is_headed = False
            elif not is_note[at] and (is_open or (self.entries[at] and (ahead > 2 or is_list[at]))):
                is_open, size = True, size or document.sizes[at]
                found.append(at)
        return document.marking(found)

    @cached_property
    def biographies(self) -> np.ndarray:
        """Blocks near the end that speak of degrees and posts, and those that continue them."""
        document = self.document
        is_late = document.pages > document.page_count - SETTINGS.last_pages
        found = document.having(wording.LIFE.search, is_late & document.is_prose)
        is_other = self.cites | self.headings.sure
        for before, at in pairwise(self.margins.flow):
            if found[before] and not is_other[at]:
                found[at] |= (
                    abs(document.sizes[at] - document.sizes[before])
                    < SETTINGS.biography_size_change
                )
        return found

    def _fits(self, at: int, size: float, is_headed: bool) -> bool:
        """Whether a block with no entry in sight can still belong to references of that size."""
        document = self.document
        is_resized = size and abs(document.sizes[at] - size) > SETTINGS.size_change
        is_other = is_resized or document.stands_out[at] or self.biographies[at]
        return not is_other and (is_headed or document.is_short[at])


def _density(text: str) -> float:
    if not (wording.YEAR.search(text) or text[0] == "["):
        return 0
    signs = len(wording.INITIAL.findall(text)) + text.count(". ") / 2
    signs += 2 * len(wording.CITATION_WORD.findall(text))
    signs += 2 * bool(wording.CITATION_LEAD.match(text))
    return min(1, SETTINGS.letters_a_sign * signs / max(len(text), SETTINGS.shortest_entry))
