"""The headings of a document: those that are declared, numbered or named, and those set as such."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from docdb.layout import wording
from docdb.layout.outline.document import NONE, Document, of_neighbours
from docdb.layout.outline.lists import Lists
from docdb.layout.outline.margins import Margins


@dataclass(frozen=True)
class HeadingSettings:
    """Sizes are against the body's, and spaces are in lines."""

    smallest: float = 0.8  # small capitals are measured so
    large: float = 1.25  # makes a heading over anything, even if it is not bold
    space_above: float = 0.45  # a heading has more, a line of a paragraph less
    space_below: float = 4.0  # to its text, at most
    most_math: float = 0.15  # share of an unnumbered heading's letters
    most_words: int = 14  # unless it is large and bold: more make a stressed sentence
    plain_words: int = 9  # the same for a numbered one in the body's type
    plain_size: float = 0.96  # below which such a line is a note
    first_appendix_page: int = 3  # before it, a leading "A" is the word
    least_alike: int = 2  # headings in one style, which vouch for others in it


SETTINGS = HeadingSettings()
_WORD = re.compile(r"[^\W\d_]{2}|[A-Z]\d[A-Z]")
_VALUE = re.compile(r": \W?\d[\d.,/ -]*$")  # as in "Total: 12.50"
_SENTENCES = re.compile(r"[a-z)]{3}[.;] ")
_NUMBER = re.compile(r"\d+")


class Headings:
    """Each property but `depth` marks some of the document's blocks."""

    def __init__(self, document: Document, margins: Margins, lists: Lists) -> None:
        self.document, self._lists = document, lists
        self._in_text = ~(margins.furniture | margins.sidebar | lists.entries)
        able = document.is_short & self._in_text & ~margins.under_note_rule
        self._able = document.having(_WORD.search, able)

    @cached_property
    def declared(self) -> np.ndarray:
        """Those that the PDF's bookmarks name, or that it tags as headings."""
        measure = self.document.measure
        is_tagged = (measure("tagged_level") > 0) & self._able
        return is_tagged | ((measure("bookmark_level") > 0) & self.document.is_text & self._in_text)

    @cached_property
    def named(self) -> np.ndarray:
        """Blocks that say no more than a usual heading, such as "Conclusions"."""
        document = self.document
        able = self._able & (document.stands_out | ~self._lists.numbered)
        return document.having(wording.SECTION_NAME.fullmatch, able)

    @cached_property
    def depth(self) -> np.ndarray:
        """1 for a short block that is numbered like a section, 2 like a subsection; else 0."""
        document = self.document
        leads = {
            at: lead
            for at in np.flatnonzero(self._able).tolist()
            if (lead := wording.SECTION_NUMBER.match(document.openings[at]))
        }
        has_arabic = any(lead["arabic"] and document.stands_out[at] for at, lead in leads.items())
        may_be_appendix = has_arabic & (document.pages >= SETTINGS.first_appendix_page)
        depths = np.zeros(len(document), int)
        for at, lead in leads.items():
            if not lead["letter"]:
                depths[at] = 1 + ("." in (lead["arabic"] or "").removesuffix(".0"))
            elif "." in lead[0] or may_be_appendix[at]:
                # A letter is an appendix after sections 1 and 2, but a subsection under I and II.
                is_outer = "." not in lead["letter"] and (has_arabic or document.in_capitals[at])
                depths[at] = 1 if is_outer else 2
        return depths

    @cached_property
    def sure(self) -> np.ndarray:
        """Declared and named headings, and numbered ones that do not look like a list's items."""
        document, lists = self.document, self._lists
        is_open = document.having(lambda text: text[-1] not in ".,;", self._able)
        hangs = (document.measure("rows") == 2) & (document.measure("indent") < -1)
        is_inner_line = (self.depth == 2) & ((document.measure("rows") == 1) | hangs)
        is_plain = is_open & (document.is_italic | (is_inner_line & ~lists.in_a_row))
        is_set_off = document.stands_out | is_plain | (is_inner_line & document.is_italic)
        is_numbered = (self.depth > 0) & is_set_off & (document.sizes > SETTINGS.smallest)
        is_numbered &= ~lists.code & (document.is_wordy | document.is_bold | document.is_larger)
        is_numbered &= document.is_larger | ~(lists.in_a_row & self._ends_as_sentence)
        is_division = document.having(wording.DIVISION.match, is_open & document.stands_out)
        is_division |= document.having(wording.DIVISION.fullmatch, is_open & self._stands_alone)
        runs_in = document.measure("runs_in") > 0
        found = self.declared | self.named | is_numbered | is_division | runs_in
        return found | self._counting_on(found, is_open & ~found)

    @cached_property
    def model_sections(self) -> np.ndarray:
        """The headings that show how an article sets its sections'."""
        sections = self.sure & (self.named | (self.depth == 1)) & (self.depth < 2)
        if (numbered := sections & (self.depth == 1)).any():
            return numbered
        return sections & ~self.document.having(wording.ABSTRACT.match, sections)

    def unnumbered(self, texts: np.ndarray, in_article: bool) -> np.ndarray:
        """Other blocks that are set and worded as headings, over prose, `texts` or headings."""
        document = self.document
        is_marked = document.stands_out | (document.is_italic & (document.measure("rows") == 1))
        able = self._able & ~self.sure & is_marked & (document.sizes > SETTINGS.smallest)
        able &= ~(self._lists.code | self._lists.bulleted | self._ends_as_sentence)
        able &= document.measure("math") < SETTINGS.most_math
        is_display = document.is_larger & document.is_bold
        able &= is_display | (document.word_counts <= SETTINGS.most_words)
        able &= (document.gaps(document.above) > SETTINGS.space_above) | is_display
        able = document.having(_is_worded_as_heading, able)
        is_label = document.having(lambda text: text[-1] == ":", able)
        able &= ~is_label | (self._stands_alone & document.stands_out & (not in_article))
        is_near = document.gaps(document.below) < SETTINGS.space_below
        # Capitals, italics, an underline or another typeface also mark a form's captions.
        is_strong = document.is_bold | document.is_larger
        leads_text = of_neighbours(self._is_running_text | self.sure, document.below)
        leads_text |= of_neighbours(texts, document.below) & is_strong
        found = able & leads_text & (is_near | in_article)
        able &= is_strong | np.isin(document.pages, document.pages[document.is_prose])
        is_large = is_display | ((document.sizes > SETTINGS.large) & is_near)
        found |= able & is_large & self._stands_alone & (document.below != NONE)
        found |= able & document.stands_out & is_near & of_neighbours(found, document.below)
        return found | self._in_styles_of(found | self.sure, able & ~found & self._stands_alone)

    def _counting_on(self, headings: np.ndarray, able: np.ndarray) -> np.ndarray:
        """Lines in plain type over a paragraph, whose numbers count on from or to a heading's."""
        document = self.document
        able = able & (self.depth == 1) & ~self._lists.in_a_row & ~self._lists.code
        able &= (document.measure("rows") == 1) & (document.word_counts <= SETTINGS.plain_words)
        able &= document.gaps(document.above) > SETTINGS.space_above
        able &= of_neighbours(document.is_prose & ~self._lists.items, document.below)
        able &= document.sizes > SETTINGS.plain_size
        places = np.flatnonzero(able | (headings & (self.depth == 1))).tolist()
        numbers = [
            (at, int(lead[0])) for at in places if (lead := _NUMBER.match(document.texts[at]))
        ]
        pairs = ((one, other) for (one, a), (other, b) in pairwise(numbers) if b == a + 1)
        return able & document.marking(at for pair in pairs for at in pair)

    @property
    def _is_running_text(self) -> np.ndarray:
        return self.document.is_prose | self._lists.items | self._lists.code

    @cached_property
    def _ends_as_sentence(self) -> np.ndarray:
        return self.document.having(lambda text: text[-1] in ".,;", self._able)

    @cached_property
    def _stands_alone(self) -> np.ndarray:
        """Blocks with no text beside them in their column, as a form's captions have."""
        document = self.document
        short_beside = of_neighbours(document.is_short, document.left) & document.is_short
        is_level = np.abs(of_neighbours(document.top, document.left) - document.top)
        in_row = short_beside & (is_level < document.line_height / 2)
        return ~(in_row | document.marking(document.left[in_row]))

    def _in_styles_of(self, headings: np.ndarray, candidates: np.ndarray) -> np.ndarray:
        """The candidates that stand out just as several of some headings do."""
        styles = self.document.styles
        known, counts = np.unique(styles[headings], return_counts=True)
        is_alike = np.isin(styles, known[counts >= SETTINGS.least_alike])
        return candidates & is_alike & self.document.stands_out


def _is_worded_as_heading(text: str) -> bool:
    is_other = any(
        pattern.match(text)
        for pattern in (wording.THEOREM, wording.ALGORITHM, wording.SALUTATION, wording.REMARK)
    )
    has_address = (
        wording.LINK.search(text)
        or wording.ADDRESS.search(text)
        or _VALUE.search(text)
        or _SENTENCES.search(text)
    )
    return text[0].isalnum() and not (text[0].islower() or is_other or has_address)
