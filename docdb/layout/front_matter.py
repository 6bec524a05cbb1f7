"""Where an article's title, byline, abstract and index terms appear to be."""

from functools import cached_property

import numpy as np

from docdb.layout import wording
from docdb.layout.document import of_neighbours
from docdb.layout.outline import Outline
from docdb.layout.wording import name_share

_LONGEST_ABSTRACT = 2000  # letters; what is longer and has no clear end ran on into the body
_LATEST_OPENING = 3  # the page on which an article may begin, after cover sheets


def find_front_matter(outline: Outline) -> "FrontMatter":
    """That of the first page, unless it is a cover sheet and a later page opens the article."""
    first = FrontMatter(outline, outline.document.pages[0])
    if not (first.title & first.on_page).any() or not (first.abstract & first.on_page).any():
        for page in range(2, min(_LATEST_OPENING, outline.document.page_count) + 1):
            later = FrontMatter(outline, page)
            if (
                (later.abstract & later.on_page).any()
                and later.names.any()
                and (later.byline & later.institution).any()
            ):
                return later
    return first


def _may_be_names(text: str) -> bool:
    is_place = (
        text[0].isdigit() or wording.INSTITUTION.match(text) or wording.EMAIL.search(text[:25])
    )
    return name_share(text) > 0.7 and " " in text and not is_place


class FrontMatter:
    """All its marks are empty for a document that is no article, or lacks its first page."""

    def __init__(self, outline: Outline, page: int) -> None:
        self.outline, self.document = outline, outline.document
        pages = self.document.pages
        self._page, self.on_page = page, pages == page
        is_near = (pages >= page) & (pages <= page + 1)  # the abstract may follow a title page
        self._announced = np.flatnonzero(outline.having(wording.ABSTRACT.match, is_near))[
            :1
        ].tolist()
        self.institution = outline.having(wording.INSTITUTION.search, self.on_page)
        self.email = outline.having(wording.EMAIL.search, self.on_page)
        self.date = outline.having(lambda text: wording.DATE.search(text[:45]), self.on_page)

    @cached_property
    def title(self) -> np.ndarray:
        """The most prominent words above the text, and the lines that continue them."""
        outline, document = self.outline, self.document
        top, bottom = document.boxes[:, 1], document.boxes[:, 3]
        is_long = document.is_prose & (document.measure("letters") > 320) & (document.sizes < 1.15)
        is_long &= ~outline.having(lambda text: name_share(text) > 0.6, self.on_page)
        is_start = self.on_page & (is_long | outline.is_named | outline.marking(self._announced))
        able = self.on_page & document.is_text & (top < top[is_start].min(initial=0.7))
        able &= (
            (document.measure("letters") > 3)
            & (document.measure("plain") > 0.25)
            & (document.sizes > 0.9)
        )
        able &= ~outline.having(lambda text: text[:3].islower(), able & (document.sizes < 1.3))
        able &= ~(outline.headings & outline.having(lambda text: text[0].isdigit()))
        if not (outline.is_article and able.any() and self._has_byline_or_abstract(able)):
            return outline.marking([])
        words = np.array([text.count(" ") + 1 for text in outline.openings])
        is_list = outline.having(lambda text: name_share(text) > 0.85 and len(text) > 110, able)
        prominence = (
            np.log(document.sizes.clip(0.5, 2.2))
            + 0.02 * document.sizes
            + 0.12 * document.measure("bold")
            + 0.08 * outline.capitals
            - 0.25 * (words < 3)
            - 0.25 * (words < 2)
            - 0.5 * outline.having(wording.MASTHEAD.search, able)
            - 0.25
            * (self.institution | self.email | self.date)
            * ((document.sizes < 1.35) | is_list)
            - 0.15 * is_list
            - 0.3 * (bottom < 0.08)
            - 0.3 * top
        )
        found = [int(np.where(able, prominence, -np.inf).argmax())]
        for neighbours in (document.below, document.above):
            at = found[0]
            while able[near := neighbours[at]] and near >= 0 and self._continues_title(at, near):
                found.append(at := near)
        return outline.marking(found)

    def _has_byline_or_abstract(self, able: np.ndarray) -> bool:
        document = self.document
        largest = document.sizes[able].max()
        has_address = ((self.institution | self.email) & (able | ~document.is_prose)).any()
        under_largest = self.outline.marking(document.below[able & (document.sizes == largest)])
        has_names = self.outline.having(_may_be_names, under_largest & self.on_page).any()
        return bool(self._announced or has_address or (largest > 1.15 and has_names))

    def _continues_title(self, one: int, other: int) -> bool:
        measure, (upper, lower) = self.document.measure, self.document.boxes[sorted([one, other])]
        row = (upper[3] - upper[1]) / measure("rows")[min(one, other)]
        return bool(
            abs(measure("size")[other] / measure("size")[one] - 1) < 0.1
            and abs(measure("bold")[other] - measure("bold")[one]) < 0.6
            and self.outline.capitals[one] == self.outline.capitals[other]
            and lower[1] - upper[3] < (1.2 if self.document.sizes[one] > 1.3 else 0.7) * row
        )

    @cached_property
    def index_terms(self) -> np.ndarray:
        outline, document = self.outline, self.document
        leads = outline.having(wording.INDEX_TERMS.match, document.pages <= _LATEST_OPENING)
        is_next = (outline.gaps(document.below) < 1.5) & ~of_neighbours(
            outline.headings, document.below, True
        )
        is_heading = leads & outline.is_named & is_next
        return (leads & ~is_heading) | outline.marking(document.below[is_heading])

    @cached_property
    def abstract(self) -> np.ndarray:
        """From its announcement, or else the first prose after the title, while the type lasts."""
        outline, start = self.outline, self._abstract_start()
        if start is None:
            return outline.marking([])
        found, is_closed = [start], False
        for at in (each for each in outline.flow if each > start):
            if outline.at_foot[at] and not self._is_set_alike(at, start):
                continue
            is_closed = self._closings[at]
            if is_closed or outline.headings[at] or not self._continues_abstract(found[-1], at):
                break
            found.append(at)
        most = _LONGEST_ABSTRACT if self._announced else 0
        has_run_on = not is_closed and self.document.measure("letters")[found].sum() > most
        return outline.marking(found[:1] if has_run_on else found)

    @cached_property
    def _closings(self) -> np.ndarray:
        """What follows an abstract: index terms, or the first section."""
        outline = self.outline
        is_first = outline.having(
            wording.FIRST_SECTION.match, outline.headings | outline.stands_out
        )
        return is_first | outline.having(
            wording.INDEX_TERMS.match, self.document.pages <= _LATEST_OPENING
        )

    def _abstract_start(self) -> int | None:
        outline, document = self.outline, self.document
        if not outline.is_article:
            return None
        for at in self._announced:
            if not outline.is_named[at]:
                return at
            after = [document.below[at], *(each for each in outline.flow if each > at)][:3]
            return next((each for each in after if document.is_prose[each] and each > at), None)
        if not self.title.any():
            return None
        # A long list of authors can push the abstract on to a later page.
        under = self.on_page & (document.boxes[:, 1] > document.boxes[self.title, 1].max())
        under |= (document.pages > self._page) & (document.pages <= _LATEST_OPENING)
        for at in (each for each in outline.flow if under[each]):
            if self._closings[at] and not self.index_terms[at]:
                return None
            is_wordy = (
                name_share(outline.openings[at]) < 0.35 and document.measure("letters")[at] > 150
            )
            if document.is_prose[at] and is_wordy and not outline.under_note_rule[at]:
                return at
        return None

    def _is_set_alike(self, one: int, other: int) -> bool:
        measure = self.document.measure
        return bool(
            abs(measure("size")[one] / measure("size")[other] - 1) < 0.06
            and all(
                abs(measure(face)[one] - measure(face)[other]) < 0.6 for face in ("bold", "italic")
            )
        )

    def _continues_abstract(self, last: int, at: int) -> bool:
        outline, document = self.outline, self.document
        before, box = document.blocks[last].box, document.blocks[at].box
        if not self._is_set_alike(last, at) or outline.stands_out[at] > outline.stands_out[last]:
            return False
        if document.above[at] != last:  # another column or page: only a sentence runs on to there
            return outline.openings[at][:1].islower() and not document.texts[last].endswith(".")
        is_wordy = document.is_prose[at] or name_share(outline.openings[at]) < 0.35
        is_within = box.width < before.width + 0.03 and (
            box.width > 0.8 * before.width or not document.is_prose[at]
        )
        return bool(is_wordy and is_within and box.y0 - before.y1 < 1.3 * document.line_height)

    @cached_property
    def byline(self) -> np.ndarray:
        """The text between the title and the abstract or the first heading."""
        outline, document = self.outline, self.document
        if not self.title.any():
            return self.title
        top, start = document.boxes[:, 1], document.boxes[self.title, 1].max()
        ends = (
            self.abstract
            | self.index_terms
            | outline.is_named
            | outline.having(wording.INTRODUCTION.match, self.on_page)
        )
        ends |= outline.having(
            lambda text: len(text) > 200 and name_share(text) < 0.3, self.on_page
        )
        end = top[ends & self.on_page & (top > start)].min(initial=0.85)
        is_words = document.is_text | (document.measure("is_formula") > 0)
        return self.on_page & is_words & (top > start) & (top < end - 0.004) & ~self.title

    @cached_property
    def names(self) -> np.ndarray:
        """The blocks of the byline that are set like its first names."""
        outline, document = self.outline, self.document
        able = outline.having(_may_be_names, self.byline & ~self.date)
        if not able.any():
            return able
        first = int(np.where(able, document.boxes[:, 1], 1).argmin())
        is_level = np.abs(document.boxes[:, 1] - document.boxes[first, 1]) < 0.006
        alike = outline.marking(at for at in np.flatnonzero(able) if self._is_set_alike(at, first))
        return alike & (is_level | ~(self.institution | self.email))
