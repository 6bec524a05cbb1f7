"""Cuts a document's pages into forms."""

from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass, field

from docdb.parts.cues import Cues


@dataclass(frozen=True)
class Leaf:
    """A page, as splitting sees it."""

    page_id: int
    page_number: int
    is_blank: bool = False
    places: Mapping[int, int] = field(default_factory=dict)  # its number in each template it may be
    template_page_id: int | None = None  # if it is accepted; it then has just one place


@dataclass(frozen=True)
class Shape:
    """What splitting knows of a template."""

    required: Set[int]  # the page numbers that most of its examples have
    twins: Set[int] = frozenset()  # its other editions


class Part:
    """One form's pages, with the blank and unknown ones that follow them."""

    def __init__(self, shapes: Mapping[int, Shape], cues_of: Callable[[Leaf], Cues]) -> None:
        self.leaves: list[Leaf] = []
        self.template_id: int | None = None
        self._shapes, self._cues_of = shapes, cues_of
        self._printed: list[Leaf] = []
        self._kinds: set[int] = set()  # the templates that it may be, with their twins
        self._numbers: list[int] = []  # of the form's pages that it has, in order

    def add(self, leaf: Leaf) -> None:
        self.leaves.append(leaf)
        if leaf.is_blank:
            return
        if leaf.places and not self._printed:
            self._kinds = set(leaf.places).union(*(self._shapes[t].twins for t in leaf.places))
        self._printed.append(leaf)
        if (number := self._number_of(leaf)) is not None:
            self._numbers.append(number)
            if self.template_id is None and leaf.template_page_id is not None:
                [self.template_id] = leaf.places

    def takes(self, leaf: Leaf) -> bool:
        """Whether the next page belongs to it."""
        if not leaf.places or not self._printed:
            return True
        if not self._numbers:
            return False
        cues, before = self._cues_of(leaf), self._cues_of(self._printed[-1])
        number = self._number_of(leaf)
        if self._counts_on(cues, before, number):
            return True
        if number is None:  # a doubtful likeness to another form's later page starts nothing
            return leaf.template_page_id is None and min(leaf.places.values()) > 1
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
        required = self._shapes[self.template_id].required
        first = self._cues_of(self._printed[0])
        if first.total is None:
            return required <= set(self._numbers)
        counted = self._printed[: first.total]
        is_in_order = all(
            self._cues_of(leaf).number in (number, None) for number, leaf in enumerate(counted, 1)
        )
        has_pages = first.total != len(required) or required <= set(self._numbers)
        has_last = self._cues_of(counted[-1]).number == first.total
        return len(counted) == first.total and is_in_order and (has_pages or has_last)

    def _number_of(self, leaf: Leaf) -> int | None:
        """Which page of this form it is, if any."""
        if own := [number for kind, number in leaf.places.items() if kind in self._kinds]:
            return leaf.places.get(self.template_id or 0, own[0])
        # Forms share later pages. That is likelier than one's end lost, and the next one's start.
        if self.template_id is not None:
            number = self._numbers[-1] + 1
            if number in leaf.places.values() and number in self._shapes[self.template_id].required:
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
    leaves: Iterable[Leaf], shapes: Mapping[int, Shape], cues_of: Callable[[Leaf], Cues]
) -> list[Part]:
    """Each page is in one part. `cues_of` is asked only about pages at or next to a form."""
    parts: list[Part] = []
    for leaf in leaves:
        if not parts or not parts[-1].takes(leaf):
            parts.append(Part(shapes, cues_of))
        parts[-1].add(leaf)
    return parts
