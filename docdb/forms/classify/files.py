"""Identifies the pages of files on all cores, and stores nothing.

Only the children look at pixels, so this module imports nothing heavy.
"""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace

from docdb import forms, progress
from docdb.children import Children
from docdb.db.connection import Connection, address_of
from docdb.db.queries import Rows
from docdb.errors import InputError
from docdb.forms.identify.identification import Identification
from docdb.forms.identify.neighbours import follow_neighbours
from docdb.forms.templates.lookup import PageName, page_names
from docdb.reading.finding import printable

COLUMNS = [
    "file",
    "page_number",
    "status",
    "template",
    "template_page",
    "candidate",
    "confidence",
    "runner_up",
    "rotation",
]
_PAGES_A_CALL = 12  # so that a long file uses all cores

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class PageRange:
    """Some pages of a file; those past its end are left out, but the first must be there."""

    address: str
    method: str
    password: str | None
    file: str
    numbers: range


def classify_files(
    conn: Connection,
    children: Children,
    files: list[str],
    page: int | None,
    method: str,
    password: str | None,
) -> Rows:
    names = page_names(conn)
    if not names:
        logger.warning("There are no templates yet: add some with `docdb template add`.")
    elif method != "auto":
        # Trains it here, or children would time out waiting for each other.
        forms.trained(method, forms.current_catalogue(conn))
    numbers = range(page, page + 1) if page else range(1, _PAGES_A_CALL + 1)
    address = address_of(conn)
    calls = [PageRange(address, method, password, file, numbers) for file in dict.fromkeys(files)]
    found: dict[str, list[Identification]] = {call.file: [] for call in calls}
    done, total = 0, len(calls)
    while calls:
        further: list[PageRange] = []
        for call, result in children.map(_identify_pages, calls):
            if isinstance(result, InputError):
                if found.pop(call.file, None) is not None:
                    logger.error("%s: %s", printable(call.file), result)
            elif call.file in found:
                found[call.file] += result[1]
                further += [] if page or call.numbers.start > 1 else _rest(call, result[0])
            done += 1
            progress.report("Classifying", done, total + len(further))
        calls, total = further, total + len(further)
    rows = (
        _row(file, number, each, names)
        for file, pages in found.items()
        for number, each in enumerate(follow_neighbours(pages, names), page or 1)
    )
    return Rows.of(COLUMNS, rows)


def _rest(first: PageRange, page_count: int) -> Iterator[PageRange]:
    for start in range(first.numbers.stop, page_count + 1, _PAGES_A_CALL):
        yield replace(first, numbers=range(start, start + _PAGES_A_CALL))


def _identify_pages(call: PageRange) -> tuple[int, list[Identification]]:
    """In a child, which alone loads the code for it."""
    return forms.identify_pages(call)


def _row(
    file: str, number: int, found: Identification, names: dict[int, PageName]
) -> tuple[object, ...]:
    candidate, runner_up = (names.get(page or 0) for page in (found.candidate, found.runner_up))
    accepted = candidate if found.status == "accepted" else None
    return (
        printable(file),
        number,
        found.status,
        accepted and accepted.template,
        accepted and accepted.page_number,
        candidate and candidate.template,
        round(found.confidence, 3),
        runner_up and runner_up.template,
        found.rotation,
    )
