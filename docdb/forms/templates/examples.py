"""Examples of a form, and which of their pages are which page of it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np

from docdb.children import heartbeat
from docdb.errors import InputError
from docdb.forms.identify.identifier import sheet_of
from docdb.forms.matching.reference import Reference, View, compare, make_reference, views_of
from docdb.forms.matching.sheet import Sheet, strokes
from docdb.forms.tuning import AUTO
from docdb.reading.page import Page
from docdb.reading.pdf_fields import widgets
from docdb.reading.pose import Pose

MOST_PAGES = 50


@dataclass(frozen=True)
class ExamplePage:
    number: int
    grey: np.ndarray  # as declared
    pose: Pose  # as far as can be told from the page alone
    is_unfilled: bool = False  # a fillable PDF with nothing entered: all that it shows is print


@dataclass(frozen=True)
class Example:
    name: str
    sha256: str
    pages: list[ExamplePage]
    is_chosen: bool  # whether the user named these pages, so that none is an attachment
    original: bytes | None = None


def example_pages(pages: Iterable[Page], pose_of: Callable[[Page], Pose]) -> list[ExamplePage]:
    """The pages that have print, decoded."""
    kept: list[ExamplePage] = []
    for page in pages:
        heartbeat()
        sheet = sheet_of(page)
        if sheet.is_blank or len(View.of(sheet.frame()).features) < 3 * AUTO.least_matches:
            continue
        if len(kept) == MOST_PAGES:
            raise InputError(f"An example has at most {MOST_PAGES} pages: choose one with --page.")
        side = min(max(AUTO.reference_side, *sheet.size), page.native_side or 2 * AUTO.page_side)
        kept.append(ExamplePage(page.number, page.grey(side), pose_of(page), _is_unfilled(page)))
    if not kept:
        raise InputError("The example is empty, or has too little print to be known again.")
    return kept


def _is_unfilled(page: Page) -> bool:
    values = [widget.value for widget in widgets(page)]
    return page.native_side is None and len(values) >= 3 and not any(values)


class Specimen:
    """An upright page of an example."""

    def __init__(self, number: int, image: np.ndarray) -> None:
        self.number, self.image = number, image
        self.view = View.of(Sheet(image).frame())

    @cached_property
    def reference(self) -> Reference:
        return make_reference(self.view.frame)


class Newcomer(Specimen):
    """One that is yet to be stored."""

    def __init__(self, example: Example, page: ExamplePage, pose: Pose) -> None:
        super().__init__(page.number, pose.apply(page.grey))
        self.example, self.pose = example, pose
        if page.is_unfilled:
            self.reference = replace(self.reference, is_confirmed=True)


@dataclass
class Group:
    """The specimens of one page of a template."""

    specimens: list[Specimen]
    template_page_id: int | None = None
    examples: set[str] = field(default_factory=set)  # the new ones that have this page
    is_certain: bool = True  # to be a page of the form

    @property
    def number(self) -> int:
        """Of the page in its first example."""
        return self.specimens[0].number

    def likeness(self, views: list[tuple[int, View]]) -> tuple[float, int]:
        """The most of a specimen's tiles that the page shows, and after which turn."""
        best = 0.0, 0
        for turn, view in views:
            for specimen in self.specimens:
                match = compare(specimen.reference, view)
                best = max(best, (match.share if match else 0.0, turn))
            if best[0] >= AUTO.same_page:
                break
        return best


def sort_in(groups: list[Group], example: Example) -> bool:
    """Adds the example's pages to their groups or to new ones. Says whether any was known."""
    views = [list(views_of(Sheet(page.grey))) for page in example.pages]
    pairs = sorted(
        (*group.likeness(views[index]), index, place)
        for index in range(len(views))
        for place, group in enumerate(groups)
    )
    known, taken = set(), set()
    for share, turn, index, place in reversed(pairs):
        page, group = example.pages[index], groups[place]
        in_place = group.number == page.number
        if index in known or share < (AUTO.same_place if in_place else AUTO.same_page):
            continue
        if place not in taken:
            _join(group, example, page, Pose(turn), share)
        if place not in taken or share >= AUTO.repeat:
            known.add(index)
            taken.add(place)
    first_new = len(groups)
    for index, page in enumerate(example.pages):
        repeats = (group.likeness(views[index])[0] >= AUTO.repeat for group in groups[first_new:])
        if index not in known and not any(repeats):
            _place_stranger(groups, example, page, is_variant=not known)
    return bool(known)


def is_attachment(group: Group, example_count: int) -> bool:
    """A page that no other example has, and that has none of a form's lines to write on."""
    if group.is_certain or len(group.examples) > 1:
        return False
    return _count_rules(group.specimens[0]) < (3 if example_count > 1 else 1)


def _join(group: Group, example: Example, page: ExamplePage, pose: Pose, share: float) -> None:
    group.examples.add(example.sha256)
    if len(group.examples) <= AUTO.references or share < AUTO.same_page:
        group.specimens.append(Newcomer(example, page, pose))


def _place_stranger(
    groups: list[Group], example: Example, page: ExamplePage, is_variant: bool
) -> None:
    """An example that is like no other is another look of the same form, not more pages of it."""
    in_place = [group for group in groups if group.number == page.number]
    if in_place and is_variant and page is example.pages[0]:
        _join(in_place[0], example, page, page.pose, 0)
    else:
        is_certain = example.is_chosen or len(example.pages) == 1
        groups.append(
            Group([Newcomer(example, page, page.pose)], None, {example.sha256}, is_certain)
        )


def _count_rules(specimen: Specimen) -> int:
    zoom = 2
    ink = cv2.threshold(strokes(specimen.view.frame.image(zoom), 7), 20, 1, cv2.THRESH_BINARY)[1]
    thin = cv2.subtract(ink, cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((4, 1), np.uint8)))
    long = np.ones((1, zoom * AUTO.frame_width // 8), np.uint8)
    return int(cv2.connectedComponents(cv2.morphologyEx(thin, cv2.MORPH_OPEN, long))[0]) - 1
