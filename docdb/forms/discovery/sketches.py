"""Small pictures of pages' print, kept in a file so that any number can be compared at will."""

import os
from dataclasses import dataclass
from functools import lru_cache
from typing import IO

import cv2
import numpy as np

from docdb.forms.discovery.tuning import DISCOVERY
from docdb.forms.matching.features import Features
from docdb.forms.matching.geometry import Size
from docdb.forms.matching.packing import pack, unpack
from docdb.forms.matching.reference import (
    Framing,
    Match,
    Reference,
    compare,
    make_reference,
)
from docdb.forms.matching.sheet import Frame, Sheet
from docdb.forms.templates.catalogue import decode_image
from docdb.forms.tuning import AUTO

_Extent = tuple[int, int]  # the start and the length of some bytes of the file


@dataclass(frozen=True)
class _StoredFraming:
    to_sheet: np.ndarray
    size: Size
    points: np.ndarray
    whole_descriptors: np.ndarray

    def on(self, sheet: Sheet) -> Framing:
        features = Features(self.points, self.whole_descriptors / np.float32(127))
        return Framing(Frame(sheet, self.to_sheet, self.size), features)


@dataclass(frozen=True)
class _StoredSketch:
    jpeg: np.ndarray
    framings: list[_StoredFraming]  # along and across


def draw_sketch(sheet: Sheet) -> bytes | None:
    """With its features, so that loading it again costs little. None for a page without print."""
    if sheet.is_blank:
        return None
    image = sheet.frame(sheet.turns[0]).image(DISCOVERY.sketch_zoom)
    jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 70])[1]
    small = Sheet(image)
    framings = [] if small.is_blank else [Framing.of(small.frame(turn)) for turn in small.turns]
    stored = [
        _StoredFraming(
            each.frame.to_sheet,
            each.frame.size,
            each.features.points,
            each.features.whole_descriptors,
        )
        for each in framings
    ]
    return pack(_StoredSketch(jpeg, stored))


class Sketch:
    def __init__(self, data: bytes) -> None:
        stored = unpack(_StoredSketch, data)
        sheet = Sheet(decode_image(stored.jpeg.tobytes()))
        upright = [each.on(sheet) for each in stored.framings]
        # Each way up, the likeliest first; none, if there is too little to see.
        self.framings = [each for framing in upright for each in (framing, framing.upside_down())]

    def over(self, reference: Reference) -> Match | None:
        """Laid over another page, if the two are akin."""
        matches = (compare(reference, framing) for framing in self.framings)
        return next(filter(is_kin, matches), None)


def is_kin(match: Match | None) -> bool:
    if not match or match.share < DISCOVERY.kin or match.found.sum() < AUTO.least_tiles:
        return False
    rows = match.reference.tiles.corners[:, 1] // AUTO.tile_size[1]
    is_inner = np.minimum(rows - rows.min(), rows.max() - rows) >= DISCOVERY.stamp_rows
    if (match.found & is_inner).sum() < DISCOVERY.inner_tiles:
        return False
    return not match.reference.is_till or match.heading_share >= DISCOVERY.own_heading


class Sketches:
    """Numbered from 0, as they are added."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._sketches: list[_Extent] = []
        self._references: dict[int, _Extent] = {}
        self.load = lru_cache(DISCOVERY.sketches_kept)(self._load)
        self.reference = lru_cache(DISCOVERY.sketches_kept)(self._reference)

    def __len__(self) -> int:
        return len(self._sketches)

    def add(self, sketch: bytes) -> None:
        self._sketches.append(self._write(sketch))

    def _load(self, number: int) -> Sketch:
        return Sketch(self._read(self._sketches[number]))

    def _reference(self, number: int) -> Reference:
        """Made once: in a large heap, a page is seldom still in memory when it is needed again."""
        if number not in self._references:
            reference = make_reference(self.load(number).framings[0])
            self._references[number] = self._write(pack(reference))
        return unpack(Reference, self._read(self._references[number]))

    def _write(self, data: bytes) -> _Extent:
        return self._file.seek(0, os.SEEK_END), self._file.write(data)

    def _read(self, extent: _Extent) -> bytes:
        self._file.seek(extent[0])
        return self._file.read(extent[1])
