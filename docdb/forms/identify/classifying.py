"""Identifies the pages of files on all cores, and stores nothing.

Only the children look at pixels, so this module imports nothing heavy.
"""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace

from docdb import progress
from docdb.children import Children, heartbeat
from docdb.db.connection import Connection, address_of, shared_connection
from docdb.db.queries import Rows, query
from docdb.errors import InputError
from docdb.forms.identify.identification import Identification, PageName
from docdb.forms.identify.neighbours import settle
from docdb.reading.files import open_file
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
_PAGES_A_JOB = 12  # so that a long file uses all cores

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    """Some pages of a file; those past its end are left out, but the first must be there."""

    address: str
    method: str
    password: str | None
    file: str
    numbers: range


def classify(
    conn: Connection,
    children: Children,
    files: list[str],
    page: int | None,
    method: str,
    password: str | None,
) -> Rows:
    names = {row[0]: PageName(*row[1:]) for row in conn.execute(query("forms/page_names"))}
    if not names:
        logger.warning("There are no templates yet: add some with `docdb template add`.")
    elif method != "auto":
        from docdb.forms.identify.identifier import Identifier

        # Trains it here, or children would time out waiting for each other.
        Identifier(conn, method)
    numbers = range(page, page + 1) if page else range(1, _PAGES_A_JOB + 1)
    address = address_of(conn)
    jobs = [Job(address, method, password, file, numbers) for file in dict.fromkeys(files)]
    found: dict[str, list[Identification]] = {job.file: [] for job in jobs}
    done, total = 0, len(jobs)
    while jobs:
        further: list[Job] = []
        for job, result in children.map(_identify_pages, jobs):
            if isinstance(result, InputError):
                if found.pop(job.file, None) is not None:
                    logger.error("%s: %s", printable(job.file), result)
            elif job.file in found:
                found[job.file] += result[1]
                further += [] if page or job.numbers.start > 1 else _rest(job, result[0])
            done += 1
            progress.report("Classifying", done, total + len(further))
        jobs, total = further, total + len(further)
    rows = (
        _row(file, number, each, names)
        for file, pages in found.items()
        for number, each in enumerate(settle(pages, names), page or 1)
    )
    return Rows.of(COLUMNS, rows)


def _rest(first: Job, page_count: int) -> Iterator[Job]:
    for start in range(first.numbers.stop, page_count + 1, _PAGES_A_JOB):
        yield replace(first, numbers=range(start, start + _PAGES_A_JOB))


def _identify_pages(job: Job) -> tuple[int, list[Identification]]:
    """In a child: the file's page count, and the answers without their evidence."""
    from docdb.forms.identify.identifier import Identifier, page_of

    identifier, found = Identifier(shared_connection(job.address), job.method), []
    with open_file(job.file, job.password) as pages:
        for number in job.numbers[: max(1, len(pages) - job.numbers.start + 1)]:
            each = identifier.identify(page_of(pages, number))
            found.append(replace(each, alignments={}, regions={}, probes=None))
            heartbeat()
        return len(pages), found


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
