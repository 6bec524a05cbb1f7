"""Tells whether the first table of a page goes on from the last table of the page before."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from docdb.layout import wording
from docdb.layout.table import Table


@dataclass(frozen=True)
class ContinuationSettings:
    """Lengths are shares of the page."""

    shift: float = 0.08  # by which a column may move; its cells decide where it is
    margin: float = 0.1  # where running heads stand, labelled or not
    overlap: float = 0.005  # of a table and the text next to it
    drift: float = 0.01  # of a letterhead, from page to page
    longest_remark: int = 200  # characters; a paragraph may say "continued" of anything


SETTINGS = ContinuationSettings()
_CONTINUED = re.compile(
    r"\b(continue[ds]|cont['\u2019]?d|cont\.|concluded|(carried|brought) forward|suite|"
    r"fortsetzung|fortgesetzt|[\u00fcu]bertrag|continuaci[o\u00f3]n|segue)(?!\w)",
    re.IGNORECASE,
)
_NOT_LETTERS = re.compile(r"[\W_]+")
_DIGITS = re.compile(r"[\d\W]+")
_FURNITURE = {"running_head", "page_number", "footnote"}


class Neighbour(NamedTuple):
    """A block with text, and its table if it is one."""

    block_id: int
    label: str
    text: str
    y0: float
    y1: float
    table: Table | None


def continued_pair(
    page: Sequence[Neighbour], following: Sequence[Neighbour]
) -> tuple[Neighbour, Neighbour] | None:
    """The two halves of a table, if there is one that runs from a page on to the next."""
    for upper in sorted(_tables(page, following), key=lambda block: -block.y1)[:1]:
        for lower in sorted(_tables(following, page), key=lambda block: block.y0)[:1]:
            after = [block for block in page if block.y0 > upper.y1 - SETTINGS.overlap]
            before = [block for block in following if block.y1 < lower.y0 + SETTINGS.overlap]
            is_announced = any(map(_says_continued, before + after))
            is_adjacent = not (_own_text(after, following) or _own_text(before, page))
            may_go_on = (is_adjacent or is_announced) and not _is_new(before, page)
            if may_go_on and _fit(upper, lower, is_announced):
                return upper, lower
    return None


def repeats_header(later: Table, first: Table, is_announced: bool = False) -> bool:
    """Whether a table has the header of another, in the same letters and digits.

    Its corner may be empty or add "continued". Any other corner, as "Imports" after "Exports",
    makes a new table, unless a remark says that the table goes on.
    """
    (corner, *heads), (first_corner, *first_heads) = (
        [_NOT_LETTERS.sub("", _CONTINUED.sub("", name)).lower() for name in table.column_names()]
        for table in (later, first)
    )
    is_same_corner = is_announced or corner in ("", first_corner)
    return any(heads) and heads == first_heads and is_same_corner


def _tables(page: Sequence[Neighbour], other: Sequence[Neighbour]) -> list[Neighbour]:
    """A page's tables, but for those of a letterhead, which the other has in the same place."""
    return [
        block
        for block in page
        if block.table
        and not any(
            each.text == block.text and abs(each.y0 - block.y0) < SETTINGS.drift for each in other
        )
    ]


def _says_continued(block: Neighbour) -> bool:
    is_remark = len(block.text) < SETTINGS.longest_remark or wording.CAPTION.match(block.text)
    return bool(is_remark and _CONTINUED.search(block.text))


def _own_text(blocks: list[Neighbour], other: Sequence[Neighbour]) -> list[Neighbour]:
    """The blocks that are neither furniture nor notes, and that the other page does not repeat."""
    repeated = _DIGITS.sub("", "".join(block.text for block in other))
    return [
        block
        for block in blocks
        if block.label not in _FURNITURE
        and SETTINGS.margin / 2 < block.y1
        and block.y0 < 1 - SETTINGS.margin
        and _DIGITS.sub("", block.text) not in repeated
    ]


def _is_new(before: list[Neighbour], page: Sequence[Neighbour]) -> bool:
    """Whether a caption gives it a number that no caption on the page before has."""
    known = {_number(block) for block in page}
    return any(
        _number(block) not in {*known, None} for block in before if not _says_continued(block)
    )


def _number(block: Neighbour) -> str | None:
    lead = wording.CAPTION.match(block.text)
    return lead[0].rstrip(" .:;|\u2014\u2013-").lower() if lead else None


def _fit(upper: Neighbour, lower: Neighbour, is_announced: bool) -> bool:
    """Whether the lower repeats the header, or has none and columns that are as wide."""
    first, second = upper.table, lower.table
    if not (first and second) or first.column_count != second.column_count:
        return False
    if repeats_header(second, first, is_announced):
        return True
    if second.header_rows and not second.is_header_assumed:
        return False
    return all(
        abs(one - other) < SETTINGS.shift
        for one, other in zip(_starts(first), _starts(second), strict=True)
    )


def _starts(table: Table) -> list[float]:
    """Where its columns start, from its left edge: facing pages have different margins."""
    starts = {cell.column: cell.box.x0 for cell in table.cells}
    return [starts[column] - starts[0] for column in sorted(starts)]
