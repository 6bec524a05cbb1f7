"""One discovery: sketches the unknown pages, groups them, and stores the groups."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from tempfile import TemporaryFile
from typing import Any, NamedTuple

from docdb import progress
from docdb.children import Children, heartbeat
from docdb.db.connection import Connection, address_of, shared_connection
from docdb.db.queries import Rows, column, fetch, query
from docdb.errors import InputError, UsageError
from docdb.forms.discovery.cohorts import forms_in
from docdb.forms.discovery.families import find_families
from docdb.forms.discovery.sequences import Group, copies_among, find_groups
from docdb.forms.discovery.sketches import Sketches, draw_sketch
from docdb.forms.discovery.tuning import DISCOVERY
from docdb.forms.matching.decoding import sheet_of
from docdb.originals import open_document

_PAGES_A_CALL = 64  # for which the original is fetched once

logger = logging.getLogger(__name__)


class _Unknown(NamedTuple):
    document_id: int
    name: str
    page_id: int
    page_number: int
    page_count: int  # of its document
    follows: bool  # whether the printed page before it in its document is unknown too


@dataclass(frozen=True)
class _Call:
    address: str
    pages: list[_Unknown]  # of one document

    def sketch(self) -> list[bytes | None]:
        sketches = []
        with open_document(shared_connection(self.address), self.pages[0].document_id) as pages:
            for unknown in self.pages:
                sketches.append(draw_sketch(sheet_of(pages[unknown.page_number - 1])))
                heartbeat()
        return sketches


def discover(
    conn: Connection, children: Children, collection: str | None, is_start: Callable[[int], bool]
) -> Rows:
    """Replaces the stored groups, and returns their pages.

    `is_start` says whether a stored page's words look like the start of a form.
    """
    rows = conn.execute(query("discovery/unknown_pages"), {"collection": collection}).fetchall()
    if len(rows) > DISCOVERY.most_pages:
        raise UsageError(
            f"{len(rows):,} pages are unknown, over the limit of {DISCOVERY.most_pages:,}: "
            "ingest some into a collection of their own, and give --collection."
        )
    with TemporaryFile() as file:
        sketches = Sketches(file)
        pages = _sketch(address_of(conn), children, [_Unknown(*row) for row in rows], sketches)
        groups = group_sketches(sketches, [page.follows for page in pages])
    groups = [group for group in groups if not _is_later_page(group, pages, is_start)]
    grouped = _store(conn, groups, [page.page_id for page in pages])
    count = len({row["group"] for row in grouped})
    logger.info(
        "Groups found: %d. Unknown pages in them: %d of %d.", count, len(grouped), len(rows)
    )
    return grouped


def group_sketches(sketches: Sketches, follows: list[bool]) -> list[Group]:
    """`follows` says of each page whether the one before is the one before it in its document."""
    families = find_families(sketches)
    sets: list[list[int]] = []
    for done, family in enumerate(families, 1):
        sets += forms_in(family, sketches, partial(copies_among, follows=follows))
        progress.report("Telling forms apart", done, len(families))
    return find_groups(sets, follows)


def _is_later_page(group: Group, pages: list[_Unknown], is_start: Callable[[int], bool]) -> bool:
    """Whether it only continues short documents. As a template, it would cut them in two."""
    firsts = [pages[page] for page in group.pages[0]]
    if any(page.page_number == 1 or page.page_count > DISCOVERY.short_document for page in firsts):
        return False
    return not any(is_start(page.page_id) for page in firsts[: DISCOVERY.examples])


def _sketch(
    address: str, children: Children, unknown: list[_Unknown], sketches: Sketches
) -> list[_Unknown]:
    """Returns the pages that have print, in the order of their sketches."""
    pages: list[_Unknown] = []
    done, is_run_new = 0, True
    for call, drawn in children.map(_Call.sketch, _calls(address, unknown)):
        if isinstance(drawn, InputError):
            logger.error("%s: %s", call.pages[0].name, drawn)
            drawn = [None] * len(call.pages)
        for page, sketch in zip(call.pages, drawn, strict=True):
            is_run_new |= not page.follows
            if sketch is not None:
                sketches.add(sketch)
                pages.append(page._replace(follows=not is_run_new))
                is_run_new = False
        progress.report("Looking at pages", done := done + len(drawn), len(unknown))
    return pages


def _calls(address: str, unknown: list[_Unknown]) -> Iterator[_Call]:
    for _, own in groupby(unknown, lambda page: page.document_id):
        pages = list(own)
        for start in range(0, len(pages), _PAGES_A_CALL):
            yield _Call(address, pages[start : start + _PAGES_A_CALL])


def _store(conn: Connection, groups: list[Group], page_ids: list[int]) -> Rows:
    """Returns the pages that are still unknown, before a later discovery can replace them."""
    with conn.transaction():
        # Of two discoveries at once, the later one must replace the other, not mix with it.
        conn.execute("LOCK TABLE docdb_store.group_pages IN SHARE ROW EXCLUSIVE MODE")
        conn.execute("DELETE FROM docdb_store.group_pages")
        numbers = column(conn, query("discovery/next_numbers"), [len(groups)])
        rows = [
            (page_ids[page], number, *facts)
            for number, group in zip(numbers, groups, strict=True)
            for page, *facts in _members(group)
        ]
        if rows:
            columns = list(map(list, zip(*rows, strict=True)))
            conn.execute(query("discovery/add_group_pages"), columns)
        return fetch(conn, query("discovery/list_pages"))


def _members(group: Group) -> Iterator[tuple[Any, ...]]:
    """Each page, with its page of the form, its rank, and the example that it is in."""
    examples = {page: each for each, copy in enumerate(group.examples, 1) for page in copy}
    for form_page, like in enumerate(group.pages, 1):
        for rank, page in enumerate(like, 1):
            yield page, form_page, rank, examples.get(page)
