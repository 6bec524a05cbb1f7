"""What the order of a batch's known pages says of its boundaries."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from docdb.parts.pages import BatchPage


def boundaries_by_order(pages: Sequence[BatchPage]) -> dict[int, bool]:
    """For the pages that the order decides, by their indices, whether each starts a part."""
    known = [index for index, page in enumerate(pages) if page.places]
    starts: dict[int, bool] = {}
    for before, after in pairwise(known):
        if _step(pages[before], pages[after]) == 1:  # what lies between two pages of a form
            starts |= dict.fromkeys(range(before + 1, after), False)
    for copy in _fed_back_first([pages[index] for index in known]):
        first, last = known[copy[0]], known[copy[-1]]
        starts |= {index: index == first for index in range(first, last + 1)}
    return starts


def _fed_back_first(pages: list[BatchPage]) -> Iterator[range]:
    """The copies that count down to their first page: 2 1 2 1, but not 2 1 2 (2, then 1 2)."""
    place = 0
    while place < len(pages):
        step = _step(pages[place - 1], pages[place]) if place else None
        goes_on = step is not None and (step > 0 or step == -1)
        copies: list[range] = []
        while not goes_on and (copy := _counting_down(pages, place)):
            copies.append(copy)
            place = copy.stop
        if not copies:
            place += 1
        elif place == len(pages) or _step(pages[place - 1], pages[place]) != 1:
            yield from copies


def _counting_down(pages: list[BatchPage], start: int) -> range | None:
    end = start + 1
    while end < len(pages) and _step(pages[end - 1], pages[end]) == -1:
        end += 1
    return range(start, end) if end > start + 1 and 1 in pages[end - 1].places.values() else None


def _step(before: BatchPage, after: BatchPage) -> int | None:
    """How many pages further on in its form the one is, if both can be of one form."""
    shared = (kind for kind in before.places if kind in after.places)
    return next((after.places[kind] - before.places[kind] for kind in shared), None)
