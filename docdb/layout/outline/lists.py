"""The blocks that are items of lists, entries of a table of contents, or code."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from docdb.layout import wording
from docdb.layout.outline.document import Document


@dataclass(frozen=True)
class ListSettings:
    lookahead: int = 12  # marked blocks, among which an item's successor stands, past inner lists
    typed: float = 0.7  # share of a block's letters in typewriter type that makes it code


SETTINGS = ListSettings()
_STARRED = re.compile(r"[\w)%]\*(?![\w*])")


@dataclass(frozen=True)
class Lists:
    """Each property marks some of the document's blocks. A heading may be among the numbered."""

    document: Document

    @cached_property
    def entries(self) -> np.ndarray:
        document = self.document
        found = (document.measure("is_entry") + document.measure("tagged_entry")) > 0
        return found & document.has_text & ~document.having(wording.CONTENTS.fullmatch, found)

    @cached_property
    def bulleted(self) -> np.ndarray:
        document = self.document
        is_marked = document.marking(
            at
            for at, marker in self._markers.items()
            if marker["bullet"] and not (marker["bullet"][0] == "*" and self._is_note(at))
        )
        return document.is_text & ((document.measure("has_bullet") > 0) | (is_marked & ~self.code))

    def _is_note(self, at: int) -> bool:
        """Whether a word on its page carries a star, which makes its own star no bullet."""
        document = self.document
        on_page = np.flatnonzero(document.pages == document.pages[at]).tolist()
        return any(_STARRED.search(document.texts[each]) for each in on_page)

    @cached_property
    def numbered(self) -> np.ndarray:
        """Blocks whose number or letter counts on from another's, or on to one."""
        return self.document.marking(at for pair in self._successions for at in pair)

    @cached_property
    def in_a_row(self) -> np.ndarray:
        """Those of them with no other block between them and that one."""
        pairs = (pair for pair in self._successions if pair[1] == pair[0] + 1)
        return self.document.marking(at for pair in pairs for at in pair)

    @property
    def items(self) -> np.ndarray:
        is_tagged = (self.document.measure("tagged_item") > 0) & self.document.is_text
        found = self.bulleted | (self.numbered & ~self.code) | is_tagged
        # The only item of an inner list counts on from none.
        lone = (
            at
            for at, marker in self._markers.items()
            if marker["close"] == ")" and at and found[at - 1]
        )
        return (found | self.document.marking(lone)) & ~self.entries

    @cached_property
    def code(self) -> np.ndarray:
        """Listings, and typewriter type where that is not the running text's."""
        document, measure = self.document, self.document.measure
        found = (measure("mono") > SETTINGS.typed) | (measure("is_listing") > 0)
        found &= document.is_text & (measure("has_bullet") == 0) & (not document.is_typescript)
        found &= ~document.having(_is_only_an_address, found)
        return found | ((measure("tagged_code") > 0) & document.has_text)

    @cached_property
    def _markers(self) -> dict[int, wording.Marker]:
        places = np.flatnonzero(self.document.is_text).tolist()
        matches = ((at, wording.LIST_MARKER.match(self.document.openings[at])) for at in places)
        return {at: marker for at, marker in matches if marker}

    @cached_property
    def _successions(self) -> list[tuple[int, int]]:
        """Each counted block with the one that has the next number."""
        counted = [(at, marker) for at, marker in self._markers.items() if marker["count"]]
        pairs = []
        for place, (at, marker) in enumerate(counted, 1):
            ahead = counted[place : place + SETTINGS.lookahead]
            pairs += [(at, to) for to, other in ahead if wording.follows_in_list(marker, other)][:1]
        return pairs


def _is_only_an_address(text: str) -> bool:
    return bool(
        wording.ADDRESSES_ALONE.fullmatch(text) or (wording.LINK.match(text) and " " not in text)
    )
