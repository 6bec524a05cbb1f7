"""Examples of a form, and which of their pages are which page of it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np

from docdb.children import heartbeat
from docdb.errors import InputError
from docdb.forms.matching.decoding import sheet_of
from docdb.forms.matching.page_model import PageModel, learn_page
from docdb.forms.matching.reference import Framing, Reference, compare, framings_of, make_reference
from docdb.forms.matching.sheet import Sheet, strokes
from docdb.forms.tuning import AUTO
from docdb.reading.page import Page
from docdb.reading.pdf.fields import widgets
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
        if sheet.is_blank or len(Framing.of(sheet.frame()).features) < 3 * AUTO.least_matches:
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


class ReferencePage:
    """An upright page of an example."""

    def __init__(self, number: int, image: np.ndarray, is_unfilled: bool = False) -> None:
        self.number, self.image, self._is_unfilled = number, image, is_unfilled
        self.framing = Framing.of(Sheet(image).frame())

    @cached_property
    def reference(self) -> Reference:
        return replace(make_reference(self.framing), is_confirmed=self._is_unfilled)


class NewReferencePage(ReferencePage):
    """One that is yet to be stored."""

    def __init__(self, example: Example, page: ExamplePage, pose: Pose) -> None:
        super().__init__(page.number, pose.apply(page.grey), page.is_unfilled)
        self.example, self.pose = example, pose

    @cached_property
    def png(self) -> bytes:
        return cv2.imencode(".png", self.image)[1].tobytes()


@dataclass
class FormPage:
    """The reference pages of one page of a template."""

    reference_pages: list[ReferencePage]
    template_page_id: int | None = None
    examples: set[str] = field(default_factory=set)  # the new ones that have this page
    is_certain: bool = True  # to be a page of the form

    @property
    def number(self) -> int:
        """Of the page in its first example."""
        return self.reference_pages[0].number

    @cached_property
    def model(self) -> PageModel:
        """Once it has all of its reference pages."""
        pages = self.reference_pages
        return learn_page([page.reference for page in pages], [page.framing for page in pages])

    def likeness(self, framings: list[tuple[int, Framing]]) -> tuple[float, int]:
        """The most of a reference's tiles that the page shows, and after which turn."""
        best = 0.0, 0
        for turn, framing in framings:
            for reference_page in self.reference_pages:
                match = compare(reference_page.reference, framing)
                best = max(best, (match.share if match else 0.0, turn))
            if best[0] >= AUTO.same_page:
                break
        return best


def sort_in(form_pages: list[FormPage], example: Example) -> bool:
    """Adds the example's pages to their like or as new ones. Says whether any had its like."""
    framings = [list(framings_of(Sheet(page.grey))) for page in example.pages]
    pairs = sorted(
        (*form_page.likeness(framings[index]), index, place)
        for index in range(len(framings))
        for place, form_page in enumerate(form_pages)
    )
    known, taken = set(), set()
    for share, turn, index, place in reversed(pairs):
        page, form_page = example.pages[index], form_pages[place]
        in_place = form_page.number == page.number
        if index in known or share < (AUTO.same_place if in_place else AUTO.same_page):
            continue
        if place not in taken:
            _join(form_page, example, page, Pose(turn), share)
        if place not in taken or share >= AUTO.repeat:
            known.add(index)
            taken.add(place)
    first_new = len(form_pages)
    for index, page in enumerate(example.pages):
        repeats = (
            form_page.likeness(framings[index])[0] >= AUTO.repeat
            for form_page in form_pages[first_new:]
        )
        if index not in known and not any(repeats):
            _place_stranger(form_pages, example, page, is_variant=not known)
    return bool(known)


def is_attachment(form_page: FormPage, example_count: int) -> bool:
    """A page that no other example has, and that has none of a form's lines to write on."""
    if form_page.is_certain or len(form_page.examples) > 1:
        return False
    return _count_rules(form_page.reference_pages[0]) < (3 if example_count > 1 else 1)


def _join(
    form_page: FormPage, example: Example, page: ExamplePage, pose: Pose, share: float
) -> None:
    form_page.examples.add(example.sha256)
    if len(form_page.examples) <= AUTO.references or share < AUTO.same_page:
        form_page.reference_pages.append(NewReferencePage(example, page, pose))


def _place_stranger(
    form_pages: list[FormPage], example: Example, page: ExamplePage, is_variant: bool
) -> None:
    """An example that is like no other is another look of the same form, not more pages of it."""
    in_place = [form_page for form_page in form_pages if form_page.number == page.number]
    if in_place and is_variant and page is example.pages[0]:
        _join(in_place[0], example, page, page.pose, 0)
    else:
        is_certain = example.is_chosen or len(example.pages) == 1
        form_pages.append(
            FormPage(
                [NewReferencePage(example, page, page.pose)], None, {example.sha256}, is_certain
            )
        )


def _count_rules(reference_page: ReferencePage) -> int:
    zoom = 2
    ink = cv2.threshold(
        strokes(reference_page.framing.frame.image(zoom), 7), 20, 1, cv2.THRESH_BINARY
    )[1]
    thin = cv2.subtract(ink, cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((4, 1), np.uint8)))
    long = np.ones((1, zoom * AUTO.frame_width // 8), np.uint8)
    return int(cv2.connectedComponents(cv2.morphologyEx(thin, cv2.MORPH_OPEN, long))[0]) - 1
