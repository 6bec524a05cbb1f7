"""Small pictures of pages' print, kept in a file so that any number can be compared at will."""

from functools import cached_property, lru_cache
from typing import IO

import cv2

from docdb.forms.discovery.tuning import DISCOVERY
from docdb.forms.matching.reference import (
    Framing,
    Match,
    Reference,
    compare,
    framings_of,
    make_reference,
)
from docdb.forms.matching.sheet import Sheet
from docdb.forms.templates.catalogue import decode_image
from docdb.forms.tuning import AUTO


def draw_sketch(sheet: Sheet) -> bytes | None:
    """None for a page without print."""
    if sheet.is_blank:
        return None
    image = sheet.frame(sheet.turns[0]).image(DISCOVERY.sketch_zoom)
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 70])[1].tobytes()


class Sketch:
    def __init__(self, jpeg: bytes) -> None:
        self._sheet = Sheet(decode_image(jpeg))

    @cached_property
    def framings(self) -> list[Framing]:
        """Each way up, the likeliest first; none, if there is too little to see."""
        return [] if self._sheet.is_blank else [framing for _, framing in framings_of(self._sheet)]

    @cached_property
    def reference(self) -> Reference:
        return make_reference(self.framings[0].frame)

    def over(self, reference: Reference) -> Match | None:
        """Laid over another page, if the two are akin."""
        matches = (compare(reference, framing) for framing in self.framings)
        return next(filter(is_kin, matches), None)


def is_kin(match: Match | None) -> bool:
    if not match or match.share < DISCOVERY.kin or match.found.sum() < AUTO.least_tiles:
        return False
    return not match.reference.is_till or match.heading_share >= DISCOVERY.own_heading


class Sketches:
    """Numbered from 0, as they are added."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._ends = file, [0]
        self.load = lru_cache(DISCOVERY.sketches_kept)(self._load)

    def __len__(self) -> int:
        return len(self._ends) - 1

    def add(self, jpeg: bytes) -> None:
        self._file.seek(self._ends[-1])
        self._ends.append(self._ends[-1] + self._file.write(jpeg))

    def _load(self, number: int) -> Sketch:
        self._file.seek(self._ends[number])
        return Sketch(self._file.read(self._ends[number + 1] - self._ends[number]))
