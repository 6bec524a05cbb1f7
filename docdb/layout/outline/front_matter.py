"""Where an article's title, byline, abstract and index terms appear to be."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from docdb.layout import wording
from docdb.layout.outline.document import NONE, of_neighbours
from docdb.layout.outline.outline import Outline
from docdb.layout.wording import name_share


@dataclass(frozen=True)
class FrontMatterSettings:
    """Sizes are against the body's."""

    latest_page: int = 3  # on which an article may begin, after cover sheets
    lowest_title: float = 0.7  # share of the page's height
    longest_title: int = 320  # letters
    large: float = 1.15  # the smallest type that marks a title without other help
    very_large: float = 1.35  # authors and addresses are never set so large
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
        self.date = document.having(lambda text: wording.DATE.search(text[:45]), self.on_page)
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
        document, able = self._document, self._possible_titles()
        if not (self._outline.is_article and able.any() and self._has_byline_or_abstract(able)):
            return document.marking([])
        found = [int(np.where(able, self._prominence(able), -np.inf).argmax())]
        for neighbours in (document.below, document.above):
            at = found[0]
            while (near := neighbours[at]) != NONE and able[near] and self._is_one_title(at, near):
                found.append(at := near)
        return document.marking(found)

    @cached_property
    def byline(self) -> np.ndarray:
        """The text between the title and the abstract or the first heading."""
        document = self._document
        if not self.title.any():
            return self.title
        under = self.on_page & (document.top > document.top[self.title].max())
        ends = self.abstract | self.index_terms | self._outline.headings.named
        ends |= document.having(wording.INTRODUCTION.match, under)
        ends |= document.having(lambda text: len(text) > 200 and name_share(text) < 0.3, under)
        is_words = document.is_text | (document.measure("is_formula") > 0)
        return (
            under & is_words & (document.top < document.top[ends & under].min(initial=0.85) - 0.004)
        )

    @cached_property
    def names(self) -> np.ndarray:
        """The blocks of the byline that are set like its first names."""
        document = self._document
        able = document.having(_may_be_names, self.byline & ~self.date)
        first = int(np.where(able, document.top, 1).argmin())
        is_level = np.abs(document.top - document.top[first]) < 0.006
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
        is_heading &= document.gaps(document.below) < 1.5
        return (self._index_leads & ~is_heading) | document.marking(document.below[is_heading])

    def _possible_titles(self) -> np.ndarray:
        document, headings = self._document, self._outline.headings
        is_long = document.is_prose & (document.measure("letters") > SETTINGS.longest_title)
        is_long &= self.on_page & (document.sizes < SETTINGS.large)
        is_text = document.having(lambda text: name_share(text) <= 0.6, is_long)
        starts = self.on_page & (is_text | headings.named | document.marking(self._abstract_lead))
        able = self.on_page & (
            document.top < document.top[starts].min(initial=SETTINGS.lowest_title)
        )
        able &= document.is_text & (document.sizes > 0.9) & (document.measure("letters") > 3)
        able &= (document.measure("plain") > 0.25) | (document.sizes > SETTINGS.very_large)
        in_sentence = document.having(
            lambda text: text[:3].islower(), able & (document.sizes < 1.3)
        )
        return able & ~in_sentence & ~document.having(lambda text: text[0].isdigit(), headings.sure)

    def _prominence(self, able: np.ndarray) -> np.ndarray:
        """In the unit of the font size's logarithm: 0.1 makes up for a tenth in size."""
        document = self._document
        words = np.array([text.count(" ") + 1 for text in document.openings])
        is_list = document.having(lambda text: name_share(text) > 0.85 and len(text) > 110, able)
        is_address = self.institution | self.email | self.date
        is_address &= is_list | (document.sizes < SETTINGS.very_large)
        is_author = document.having(_may_be_names, able & (words <= 5))
        is_author &= of_neighbours(
            self.institution & (document.measure("rows") == 1), document.below
        )
        return (
            np.log(document.sizes.clip(0.5, 2.2))  # a journal's name can be larger still
            + 0.02 * document.sizes
            + 0.12 * document.measure("bold")
            + 0.08 * document.in_capitals
            - 0.25 * (3 - words).clip(0)
            - 0.5 * document.having(wording.MASTHEAD.search, able)
            - 0.25 * is_address
            - 0.15 * is_list
            - 0.3 * is_author
            - 0.3 * (document.bottom < 0.08)
            - 0.3 * document.top
        )

    def _has_byline_or_abstract(self, able: np.ndarray) -> bool:
        document = self._document
        largest = document.sizes[able].max()
        has_address = ((self.institution | self.email) & (able | ~document.is_prose)).any()
        under_largest = document.marking(document.below[able & (document.sizes == largest)])
        has_names = document.having(_may_be_names, under_largest & self.on_page).any()
        return bool(self._abstract_lead or has_address or (largest > SETTINGS.large and has_names))

    def _is_one_title(self, one: int, other: int) -> bool:
        document = self._document
        upper, lower = (document.blocks[at] for at in sorted([one, other]))
        rows_between = upper.box.y_gap(lower.box) * upper.measures.rows / (upper.box.height or 1)
        return bool(
            document.set_like([one], tolerance=0.1)[other]
            and document.in_capitals[one] == document.in_capitals[other]
            and rows_between < (1.2 if document.sizes[one] > 1.3 else 0.7)
        )

    @cached_property
    def _first_section(self) -> np.ndarray:
        able = self._outline.headings.sure | self._document.stands_out
        return self._document.having(wording.FIRST_SECTION.match, able)

    def _abstract_start(self) -> int | None:
        outline, document = self._outline, self._document
        for lead in self._abstract_lead if outline.is_article else ():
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
        if document.is_prose[at]:
            fits = 0.8 * before.width < box.width < before.width + 0.03
        else:
            is_wordy = name_share(document.openings[at]) < SETTINGS.prose_capitals
            fits = is_wordy and box.width < before.width + 0.03
        return fits and before.y_gap(box) < 1.3 * document.line_height


def _may_be_names(text: str) -> bool:
    is_place = text[0].isdigit() or wording.INSTITUTION.match(text)
    return name_share(text) > 0.7 and " " in text and not (is_place or "@" in text[:25])
