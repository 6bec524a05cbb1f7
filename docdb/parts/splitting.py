"""Cuts a document's pages into forms."""

from collections.abc import Callable, Mapping, Sequence

from docdb.parts.cues import Cues
from docdb.parts.order import boundaries_by_order
from docdb.parts.pages import BatchPage, TemplatePages
from docdb.parts.tuning import SPLITTING


class Part:
    """One form's pages, with the blank and unknown ones that follow them."""

    def __init__(
        self,
        templates: Mapping[int, TemplatePages],
        cues_of: Callable[[BatchPage], Cues],
        is_doubtful: bool = False,
    ) -> None:
        self.is_doubtful = is_doubtful  # whether it may belong to the part before
        self.pages: list[BatchPage] = []
        self.template_id: int | None = None
        self._templates, self._cues_of = templates, cues_of
        self._printed: list[BatchPage] = []
        self._kinds: set[int] = set()  # the templates that it may be, with their twins
        self._numbers: list[int] = []  # of the form's pages that it has, in order

    def add(self, page: BatchPage) -> None:
        self.pages.append(page)
        if page.is_blank:
            return
        if page.places and not self._kinds:
            self._kinds = set(page.places).union(*(self._templates[t].twins for t in page.places))
        self._printed.append(page)
        if (number := self._number_of(page)) is not None:
            self._numbers.append(number)
            if self.template_id is None and page.template_page_id is not None:
                [self.template_id] = page.places

    def start_at(self, page: BatchPage) -> float:
        """How surely the next page starts another part, from 0 to 1."""
        if page.is_blank or not self._printed:
            return 0
        cues, before = self._cues_of(page), self._cues_of(self._printed[-1])
        if not page.places:
            return self._opening(cues, before)
        if page.template_page_id is None and self._number_of(page) is None:
            # A doubtful likeness to another form counts only if that is to its first page.
            is_later = min(page.places.values()) > 1 or (cues.number or 1) > 1
            return self._opening(cues, before) if is_later else 1
        if not self._numbers:  # an unknown first page may be followed by its known second
            is_first_page = len(self._printed) == 1 and before.opening >= SPLITTING.sure_opening
            return not (is_first_page and min(page.places.values()) == 2)
        return not self._takes(page, cues, before)

    def _opening(self, cues: Cues, before: Cues) -> float:
        """For a page of no known form."""
        serial = self._cues_of(self._printed[0]).serial
        is_awaited = before.total and before.total > (before.number or 0) and cues.number is None
        if (cues.number or 1) > 1 or (cues.number is None and serial and cues.serial == serial):
            return 0
        return cues.opening * (SPLITTING.possible_opening if is_awaited else 1)

    def _takes(self, page: BatchPage, cues: Cues, before: Cues) -> bool:
        """Whether a page of a known form belongs to it."""
        number = self._number_of(page)
        if self._counts_on(cues, before, number):
            return True
        if number is None:
            return False
        if cues.number == 1 and (number == 1 or cues.total):
            return False
        if number > 1 and number not in self._numbers:
            return True
        return self._repeats(number, cues, before)

    @property
    def is_complete(self) -> bool | None:
        """By its own count of its pages, if it has one, and by its template's pages."""
        if self.template_id is None:
            return None
        required = self._templates[self.template_id].required
        start = next((page for page in self._printed if self._number_of(page) == 1), None)
        if 1 in required and (start is None or start.template_page_id is None):
            return False
        is_back_first = start is not None and self._numbers[0] > 1
        first = self._cues_of(start or self._printed[0])
        if first.total is None or (is_back_first and first.total == len(self._numbers)):
            return required <= set(self._numbers)
        counted = self._printed[: first.total]
        is_in_order = all(
            self._cues_of(page).number in (number, None) for number, page in enumerate(counted, 1)
        )
        has_pages = first.total != len(required) or required <= set(self._numbers)
        has_last = self._cues_of(counted[-1]).number == first.total
        return len(counted) == first.total and is_in_order and (has_pages or has_last)

    def _number_of(self, page: BatchPage) -> int | None:
        """Which page of this form it is, if any."""
        if own := [number for kind, number in page.places.items() if kind in self._kinds]:
            return page.places.get(self.template_id or 0, own[0])
        # Forms share later pages. That is likelier than one's end lost, and the next one's start.
        if self.template_id is not None:
            number = self._numbers[-1] + 1
            if (
                number in page.places.values()
                and number in self._templates[self.template_id].required
            ):
                return number
        return None

    def _repeats(self, number: int, cues: Cues, before: Cues) -> bool:
        """Whether a page that the part has already comes again, as in a long invoice."""
        if number != self._numbers[-1] or (cues.number and cues.number == before.number):
            return False
        serial = self._cues_of(self._printed[0]).serial
        return cues.serial == serial if cues.serial and serial else number > 1

    def _counts_on(self, cues: Cues, before: Cues, number: int | None) -> bool:
        """Whether the page's own number says that it goes on where the part has got to."""
        if cues.number is None or cues.number == 1:
            return False
        if cues.total and cues.total == before.total:
            return cues.number > (before.number or 0) and (
                number is not None or cues.number == len(self._printed) + 1
            )
        is_another_count = cues.total and before.total
        is_next = cues.number == len(self._printed) + 1 and cues.number != before.number
        return number is not None and is_next and not is_another_count


def split(
    pages: Sequence[BatchPage],
    templates: Mapping[int, TemplatePages],
    cues_of: Callable[[BatchPage], Cues],
) -> list[Part]:
    """Each page is in one part. A document without a known form is cut only where people say."""
    has_forms, by_order = any(page.places for page in pages), boundaries_by_order(pages)
    parts = [Part(templates, cues_of)]
    joined: list[Part] = []  # to the last part by a person: each brings its later pages along
    for index, page in enumerate(pages):
        start: float | None = by_order.get(index) if page.starts_part is None else page.starts_part
        if start is None:
            start = min(part.start_at(page) for part in (parts[-1], *joined)) if has_forms else 0
        if start >= SPLITTING.possible_opening and index:
            parts.append(Part(templates, cues_of, is_doubtful=start < SPLITTING.sure_opening))
            joined = []
        elif page.starts_part is False and not page.is_blank:
            joined = [Part(templates, cues_of)]
        for part in parts[-1], *joined:
            part.add(page)
    return parts if pages else []
