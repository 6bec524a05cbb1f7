"""The headings of a document: those that are numbered or named, and those set like them."""

from functools import cached_property

import numpy as np

from docdb.layout import wording
from docdb.layout.outline.document import Document, of_neighbours
from docdb.layout.outline.margins import Margins

_SMALLEST = 0.8  # of the body's size: small capitals are measured so
_SPACE_ABOVE = 0.45  # lines; a heading has more, a line of a paragraph less


class Headings:
    """Each property but `depth` marks some of the document's blocks."""

    def __init__(self, document: Document, margins: Margins) -> None:
        self.document = document
        self._able = document.is_short & ~margins.furniture

    @cached_property
    def named(self) -> np.ndarray:
        """Blocks that say no more than a usual heading, such as "Conclusions"."""
        return self.document.having(wording.SECTION_NAME.fullmatch, self._able)

    @cached_property
    def depth(self) -> np.ndarray:
        """1 for a short block that is numbered like a section, 2 like a subsection; else 0."""
        document = self.document
        leads = {
            at: lead
            for at in np.flatnonzero(document.is_short).tolist()
            if (lead := wording.SECTION_NUMBER.match(document.openings[at]))
        }
        has_arabic = any(lead["arabic"] and document.stands_out[at] for at, lead in leads.items())
        depths = np.zeros(len(document), int)
        for at, lead in leads.items():
            if not lead["letter"]:
                depths[at] = 1 + ("." in (lead["arabic"] or "").removesuffix(".0"))
            elif "." in lead[0] or (has_arabic and document.pages[at] > 2):  # not the word "A"
                # A letter is an appendix after sections 1 and 2, but a subsection under I and II.
                is_outer = "." not in lead["letter"] and (has_arabic or document.in_capitals[at])
                depths[at] = 1 if is_outer else 2
        return depths

    @cached_property
    def sure(self) -> np.ndarray:
        """Named headings, and numbered ones that do not look like the items of a list."""
        document = self.document
        is_open = document.having(lambda text: text[-1] not in ".,;", self._able)
        is_inner_line = (self.depth == 2) & (document.measure("rows") == 1)
        is_set_off = document.stands_out | (is_open & (document.is_italic | is_inner_line))
        is_legible = document.is_wordy & (document.sizes > _SMALLEST)
        return self.named | (self._able & (self.depth > 0) & is_set_off & is_legible)

    @cached_property
    def sections(self) -> np.ndarray:
        return self.sure & (self.depth < 2)

    @cached_property
    def subsections(self) -> np.ndarray:
        return self.sure & (self.depth == 2)

    @cached_property
    def model_sections(self) -> np.ndarray:
        """The headings that show how this document sets its sections'."""
        numbered = self.sections & (self.depth == 1)
        if numbered.any():
            return numbered
        return self.sections & ~self.document.having(wording.ABSTRACT.match, self.sections)

    def leading(self, texts: np.ndarray) -> np.ndarray:
        """Other blocks that are set and worded as headings, above a heading or one of `texts`."""
        document = self.document
        is_marked = document.stands_out | (document.is_italic & (document.measure("rows") == 1))
        able = self._able & ~self.sure & is_marked & (document.sizes > _SMALLEST)
        able &= of_neighbours(texts | self.sure, document.below)
        able &= (document.gaps(document.above) > _SPACE_ABOVE) & (document.measure("math") < 0.15)
        return document.having(_is_worded_as_heading, able)


def _is_worded_as_heading(text: str) -> bool:
    is_statement = wording.THEOREM.match(text) or wording.ALGORITHM.match(text)
    return text[0].isalnum() and not (text[0].islower() or text[-1] in ".,;:" or is_statement)
