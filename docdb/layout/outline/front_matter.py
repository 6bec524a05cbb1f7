"""Where an article's title, byline, abstract and index terms appear to be."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from docdb.layout import wording
from docdb.layout.outline.document import of_neighbours
from docdb.layout.outline.outline import Outline
from docdb.layout.outline.title import article_title, possible_titles
from docdb.layout.wording import name_share


@dataclass(frozen=True)
class FrontMatterSettings:
    """Sizes are against the body's."""

    latest_page: int = 3  # on which an article may begin, after cover sheets
    lowest_byline: float = 0.85  # share of the page's height
    level: float = 0.005  # the same, by which blocks of one row may differ
    names_below: float = 3.0  # lines, from a title to its authors at most
    remark: tuple[int, float] = (200, 0.3)  # letters and capitalised share: such text is no byline
    index_gap: float = 1.5  # lines, from a heading to its index terms
    abstract_gap: float = 1.3  # lines, between the paragraphs of an abstract
    abstract_widths: tuple[float, float] = (0.8, 0.03)  # their least ratio, and most excess
    shortest_abstract: int = 150  # letters
    longest_abstract: int = 2000  # letters; what is longer and has no clear end ran into the body
    prose_capitals: float = 0.35  # share of its words; addresses and names have more


SETTINGS = FrontMatterSettings()


def find_front_matter(outline: Outline) -> "FrontMatter":
    """That of the first page, unless it is a cover sheet and a later page opens the article."""
    first = FrontMatter(outline, outline.document.pages[0])
    last = 0 if first.is_whole else min(SETTINGS.latest_page, outline.document.page_count)
    for later in (FrontMatter(outline, page) for page in range(2, last + 1)):
        if later.is_whole and later.names.any() and (later.byline & later.institution).any():
            return later
    return first


class FrontMatter:
    """Its properties mark blocks. They mark none unless an article opens on `page`."""

    def __init__(self, outline: Outline, page: int) -> None:
        self._outline, self._page = outline, page
        self._document = document = outline.document
        self.on_page = document.pages == page
        self.institution = document.having(wording.INSTITUTION.search, self.on_page)
        self.email = document.having(wording.EMAIL.search, self.on_page)
        self.date = document.having(wording.starts_with_date, self.on_page)
        is_early = document.pages <= SETTINGS.latest_page
        self._index_leads = document.having(wording.INDEX_TERMS.match, is_early)
        # The abstract may follow a title page.
        leads = document.having(wording.ABSTRACT.match, self.on_page | (document.pages == page + 1))
        self._abstract_lead: list[int] = np.flatnonzero(leads).tolist()[:1]

    @property
    def is_whole(self) -> bool:
        return bool(self.title.any() and (self.abstract & self.on_page).any())

    @cached_property
    def title(self) -> np.ndarray:
        """The most prominent words above the text, and the lines that continue them."""
        document = self._document
        able = possible_titles(self._outline, self.on_page, document.marking(self._abstract_lead))
        if not (self._outline.is_article and able.any() and self._has_byline_or_abstract(able)):
            return document.marking([])
        title = article_title(document, able)
        is_marked = (title & (document.stands_out | document.is_larger | document.is_bold)).any()
        return title & bool(is_marked or self._abstract_lead)

    @cached_property
    def byline(self) -> np.ndarray:
        """The text between the title and the abstract or the first heading."""
        document = self._document
        if not self.title.any():
            return self.title
        outline, (length, capitalised) = self._outline, SETTINGS.remark
        under = self.on_page & (document.top > document.top[self.title].max())
        under &= ~outline.margins.sidebar
        ends = self.abstract | self.index_terms | self._opens_text
        ends |= outline.lists.bulleted & ~self.institution & ~self.email
        ends |= document.having(wording.INTRODUCTION.match, under)
        ends |= document.having(
            lambda text: len(text) > length and name_share(text) < capitalised, under
        )
        is_words = document.is_text | (document.measure("is_formula") > 0)
        end = document.top[ends & under].min(initial=SETTINGS.lowest_byline)
        return under & is_words & (document.top < end - SETTINGS.level)

    @cached_property
    def names(self) -> np.ndarray:
        """The blocks of the byline that are set like its first names."""
        document = self._document
        able = document.having(wording.may_be_names, self.byline & ~self.date)
        first = int(np.where(able, document.top, 1).argmin())
        is_level = np.abs(document.top - document.top[first]) < SETTINGS.level
        return able & document.set_like([first]) & (is_level | ~(self.institution | self.email))

    @cached_property
    def abstract(self) -> np.ndarray:
        """From its lead, or else the first prose after the title, while the type lasts."""
        outline, document = self._outline, self._document
        if (start := self._abstract_start()) is None:
            return document.marking([])
        found, is_closed, is_alike = [start], False, document.set_like([start])
        for at in (each for each in outline.margins.flow if each > start):
            if outline.margins.at_foot[at] and not is_alike[at]:
                continue
            is_closed = self._index_leads[at] or self._first_section[at]
            if is_closed or not (is_alike[at] and self._continues_abstract(found[-1], at)):
                break
            found.append(at)
        most = SETTINGS.longest_abstract if self._abstract_lead else 0
        has_run_on = not is_closed and document.measure("letters")[found].sum() > most
        return document.marking(found[:1] if has_run_on else found)

    @cached_property
    def index_terms(self) -> np.ndarray:
        """Those after their lead, or under it where the lead is a heading."""
        document, headings = self._document, self._outline.headings
        has_text_under = ~of_neighbours(headings.sure, document.below, True)
        is_heading = self._index_leads & headings.named & has_text_under
        is_heading &= document.gaps(document.below) < SETTINGS.index_gap
        return (self._index_leads & ~is_heading) | document.marking(document.below[is_heading])

    def _has_byline_or_abstract(self, able: np.ndarray) -> bool:
        document = self._document
        largest = able & (document.sizes == document.sizes[able].max())
        has_address = ((self.institution | self.email) & (able | ~document.is_prose)).any()
        gaps = (document.top - document.bottom[largest].max()) / document.line_height
        is_under = document.marking(document.below[largest]) | (
            (gaps > 0) & (gaps < SETTINGS.names_below)
        )
        has_names = document.having(wording.may_be_names, is_under & self.on_page).any()
        is_large = (largest & document.is_larger).any()
        return bool(self._abstract_lead or has_address or (is_large and has_names))

    @cached_property
    def _opens_text(self) -> np.ndarray:
        """Named and declared headings, and what is set like the sections' over a paragraph."""
        document, headings = self._document, self._outline.headings
        is_alike = document.set_like(headings.model_sections) & document.is_larger
        is_text = document.having(
            lambda text: name_share(text) < SETTINGS.prose_capitals, self.on_page
        )
        leads = is_alike & of_neighbours(is_text, document.below) & (document.word_counts < 2)
        leads |= (
            is_alike
            & of_neighbours(is_text & document.is_prose, document.below)
            & ~of_neighbours(self.title, document.above)
        )
        leads |= headings.sure & document.is_larger & (headings.depth == 1) & document.in_capitals
        return (
            headings.named | leads | (headings.declared & (document.measure("bookmark_level") > 0))
        )

    @cached_property
    def _first_section(self) -> np.ndarray:
        able = self._outline.headings.sure | self._document.stands_out
        return self._document.having(wording.FIRST_SECTION.match, able)

    @property
    def _has_proper_lead(self) -> bool:
        leads = (self._document.openings[at] for at in self._abstract_lead)
        return self._outline.is_article and any(map(wording.ABSTRACT_PROPER.match, leads))

    def _abstract_start(self) -> int | None:
        outline, document = self._outline, self._document
        for lead in self._abstract_lead if self.title.any() or self._has_proper_lead else ():
            if not outline.headings.named[lead]:
                return lead
            after = [document.below[lead], *(at for at in outline.margins.flow if at > lead)][:3]
            return next((at for at in after if at > lead and document.is_prose[at]), None)
        if not self.title.any():
            return None
        # A long list of authors can push the abstract on to a later page.
        after_title = self.on_page & (document.top > document.top[self.title].max())
        after_title |= (document.pages > self._page) & (document.pages <= SETTINGS.latest_page)
        able = document.is_prose & (document.measure("letters") > SETTINGS.shortest_abstract)
        able &= ~outline.margins.under_note_rule
        for at in (each for each in outline.margins.flow if after_title[each]):
            if self._first_section[at]:
                break
            if able[at] and name_share(document.openings[at]) < SETTINGS.prose_capitals:
                return at
        return None

    def _continues_abstract(self, last: int, at: int) -> bool:
        document = self._document
        if self._outline.headings.sure[at] or document.stands_out[at] > document.stands_out[last]:
            return False
        if document.above[at] != last:  # only a sentence runs on into another column or page
            return document.texts[at][0].islower() and not document.texts[last].endswith(".")
        before, box = document.blocks[last].box, document.blocks[at].box
        ratio, excess = SETTINGS.abstract_widths
        if document.is_prose[at]:
            fits = ratio * before.width < box.width < before.width + excess
        else:
            is_wordy = name_share(document.openings[at]) < SETTINGS.prose_capitals
            fits = is_wordy and box.width < before.width + excess
        return fits and before.y_gap(box) < SETTINGS.abstract_gap * document.line_height
