"""Lets the pages around a page decide which template it is, where editions share that page."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from docdb.forms.identify.identification import Identification
from docdb.forms.templates.lookup import PageName


def follow_neighbours(
    pages: Sequence[Identification], names: Mapping[int, PageName]
) -> list[Identification]:
    """A document's pages in order. One that is not decided anew is returned as the same object."""
    decided = list(pages)
    printed = [index for index, page in enumerate(pages) if page.status != "blank"]
    for direction in 1, -1:  # a form's first page says most, so it speaks first
        order = printed[::direction]
        for known, doubtful in pairwise(order):
            if decided[doubtful] is pages[doubtful]:
                decided[doubtful] = _follow(pages[doubtful], decided[known], names, direction)
    return decided


def _follow(
    page: Identification, neighbour: Identification, names: Mapping[int, PageName], direction: int
) -> Identification:
    known = names.get(neighbour.candidate) if neighbour.candidate else None
    if not (page.candidate and page.twins and known) or neighbour.status != "accepted":
        return page
    if page.status == "accepted" and page.confidence >= neighbour.confidence:
        return page
    # A later page that editions may share says nothing of the one that names the edition.
    if direction < 0 and (page.status == "unknown" or neighbour.twins):
        return page
    template_id, _, number = known
    steps = {
        option: (names[option].page_number - number) * direction
        for option in (page.candidate, *page.twins)
        if option in names and names[option].template_id == template_id
    }
    # Two first pages in a row are two filings, but a later page may repeat.
    onward = [option for option, step in steps.items() if step > 0 or (step == 0 and number > 1)]
    if not onward:
        return page
    choice = min(onward, key=lambda option: (steps[option] == 0, steps[option]))
    return replace(
        page,
        status="accepted",
        candidate=choice,
        confidence=min(2 * page.confidence, neighbour.confidence),
        runner_up=page.runner_up if choice == page.candidate else page.candidate,
    )
