"""Notes in a page's blocks what its PDF's bookmarks and tags say that they are."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from docdb.layout.blocks import Block
from docdb.layout.geometry import areas, as_array, centres_in
from docdb.reading.page import Page
from docdb.reading.pdf.file import PdfPage
from docdb.reading.pdf.structure import HEADING_TAGS, Bookmark, PdfStructure, Tagged


@dataclass(frozen=True)
class DeclaredSettings:
    heading_rows: int = 4  # a block with more is no heading, whatever names it
    longest_number: int = 12  # letters and digits before a heading that its bookmark may lack
    shortest_start: int = 15  # letters of a bookmark that was cut short
    tagged: float = 0.25  # share of a block that its text's boxes fill, at the least


SETTINGS = DeclaredSettings()
_MEASURES = {
    "Title": "tagged_title",
    "LI": "tagged_item",
    "TOCI": "tagged_entry",
    "Code": "tagged_code",
}
_NUMBER = re.compile(r"(chapter|part|section|appendix|annex)?([ivx]+|[a-z])?\d*")


def with_declared_roles(blocks: list[Block], page: Page, rotation: int) -> list[Block]:
    """The blocks of a page that was turned by `rotation`, with what it declares as measures."""
    if not isinstance(page, PdfPage):
        return blocks
    structure, declared = PdfStructure(page, rotation), defaultdict[int, dict[str, float]](dict)
    for at, level in _bookmarked(blocks, structure.bookmarks()).items():
        declared[at]["bookmark_level"] = level
    for at, tag in _tagged(blocks, structure.tagged()).items():
        declared[at][_MEASURES.get(tag, "tagged_level")] = HEADING_TAGS.get(tag, 1)
    return [
        replace(block, measures=block.measures._replace(**declared[at]))
        if at in declared
        else block
        for at, block in enumerate(blocks)
    ]


def _bookmarked(blocks: list[Block], bookmarks: list[Bookmark]) -> dict[int, int]:
    """The level of each block that a bookmark names. Of several, it names the one at its place."""
    free = {
        at: _letters(block.text)
        for at, block in enumerate(blocks if bookmarks else ())
        if 0 < block.measures.rows <= SETTINGS.heading_rows
    }
    levels = {}
    for bookmark in bookmarks:
        title = _letters(bookmark.title)
        if named := [at for at, letters in free.items() if _names(title, letters)]:
            at = min((_misfit(blocks[at], bookmark), at) for at in named)[1]
            levels[at] = bookmark.level
            del free[at]
    return levels


def _misfit(block: Block, bookmark: Bookmark) -> float:
    """Of a bookmark without a place, the largest type is the likeliest."""
    return abs(block.box.y0 - bookmark.top) if bookmark.top else -block.measures.size


def _names(title: str, text: str) -> bool:
    """Whether both are one heading: either may lack its number, or its end."""
    shorter, longer = sorted((title, text), key=len)
    start = longer.find(shorter, 0, SETTINGS.longest_number + len(shorter))
    if start < 0 or len(shorter) < 2 or not _NUMBER.fullmatch(longer[:start]):
        return False
    is_whole = longer.endswith(shorter)
    return is_whole or (len(shorter) >= SETTINGS.shortest_start and 2 * len(shorter) > len(longer))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text))).casefold()


def _tagged(blocks: list[Block], runs: list[Tagged]) -> dict[int, str]:
    """The tag of each block that mostly consists of text with it."""
    boxes, tags, found = as_array(run.box for run in runs), np.array([run.tag for run in runs]), {}
    for at, block in enumerate(blocks if runs else ()):
        inside = centres_in(boxes, block.box)
        if block.text and inside.any():
            area, tag = max(
                (areas(boxes[inside & (tags == tag)]).sum(), tag) for tag in set(tags[inside])
            )
            if area > SETTINGS.tagged * block.box.area:
                found[at] = str(tag)
    return found
