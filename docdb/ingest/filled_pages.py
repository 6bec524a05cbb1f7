"""A page that is a known form: its values, and its layout without reading its print again."""

from dataclasses import replace
from functools import cached_property
from typing import Self

import numpy as np

from docdb.children import heartbeat
from docdb.db.connection import Connection
from docdb.fields.field import Entry, Zone
from docdb.fields.storing import zones_on
from docdb.fields.zones.overlay import lay_over, side_to_decode
from docdb.fields.zones.page_words import page_words
from docdb.fields.zones.print_store import PrintedPage, printed_page
from docdb.fields.zones.text_layer import TextLayer
from docdb.fields.zones.zone_reader import ZoneReader
from docdb.forms.identify.identification import Identification
from docdb.forms.identify.storing import to_upright
from docdb.forms.matching.geometry import scaling, transform
from docdb.layout.analysis import analyse_page
from docdb.layout.scan.cleaning import clean
from docdb.layout.scan.orientation import SETTINGS as ORIENTATION
from docdb.layout.scan.page_text import PageText, with_known_words
from docdb.layout.scan.recognition import recognised
from docdb.reading.page import Page
from docdb.reading.pdf_content import PdfContent
from docdb.reading.pose import Pose
from docdb.reading.words import Words

_PIXELS_A_POINT = 200 / 72  # of a print, about


class FilledPage:
    """`alignment` maps the template page's image to the page as declared, both from 0 to 1."""

    def __init__(
        self,
        page: Page,
        printed: PrintedPage,
        alignment: np.ndarray,
        language: str,
        zones: dict[int, Zone],
        found: Identification | None = None,
    ) -> None:
        self.printed = printed
        self._page, self._alignment, self._language = page, alignment, language
        self._zones, self._found = zones, found

    @classmethod
    def identified(
        cls, conn: Connection, page: Page, found: Identification, language: str
    ) -> Self | None:
        """None unless it is a known form. Only an accepted one has zones."""
        if found.status not in ("accepted", "ambiguous") or found.candidate not in found.alignments:
            return None
        printed = printed_page(conn, found.candidate)
        zones = zones_on(conn, found.candidate) if found.status == "accepted" else {}
        return cls(page, printed, found.alignments[found.candidate], language, zones, found)

    def text(self) -> PageText | None:
        """Its print's words, its zones' and any others. None if it is better read as a whole."""
        if self._found is None or len(self._own_words):
            return None
        pose = self._pose(self._found.rotation)
        self.entries(pose)
        printed = self.printed.words(self._language, _printed_words)
        words = page_words(self._reader, printed, self._found.status == "accepted")
        if words is None:
            return None
        return with_known_words(self._page, pose, self._in_points(words, pose))

    def entries(self, pose: Pose) -> dict[int, Entry]:
        """What its zones hold, with their boxes on the page in this pose."""
        upright = self._to_upright(pose)
        entries = {}
        for field_id, zone in self._zones.items():
            entries[field_id] = self._reader.read(zone, upright)
            heartbeat()
        return entries

    @cached_property
    def _reader(self) -> ZoneReader:
        page, printed = self._page, self.printed.print
        side = side_to_decode(printed.dark, self._alignment, (page.width, page.height))
        # A scan's own pixels are resampled once, and its layout needs them anyway.
        if page.native_side and page.native_side < 2 * side:
            side = page.native_side
        overlay = lay_over(printed.dark, page.grey(side), self._alignment)
        text_layer = None
        if page.native_side is None and len(words := self._own_words):
            to_print = np.linalg.inv(overlay.to_page) @ scaling(1 / page.width, 1 / page.height)
            text_layer = TextLayer.mapped(words.texts, words.boxes, to_print)
        return ZoneReader(printed, overlay, self._language, text_layer)

    @cached_property
    def _own_words(self) -> Words:
        return Words.of() if self._page.pdf is None else PdfContent(self._page).words(Pose())

    def _to_upright(self, pose: Pose) -> np.ndarray:
        return to_upright(pose, *pose.size(self._page.width, self._page.height))

    def _pose(self, rotation: int) -> Pose:
        """The one that makes the template's lines level."""
        ends = transform(self._alignment, np.array([(0.25, 0.5), (0.75, 0.5)]))
        across, down = (ends[1] - ends[0]) * (self._page.width, self._page.height)
        skew = (180 - np.degrees(np.arctan2(down, across)) - rotation) % 360 - 180
        return Pose(rotation, round(float(skew), 2) if abs(skew) > ORIENTATION.least_skew else 0.0)

    def _in_points(self, words: Words, pose: Pose) -> Words:
        onward = scaling(*pose.size(self._page.width, self._page.height)) @ self._to_upright(pose)
        boxes = self._reader.page.on_page(words.boxes, onward).astype(float)
        zoom = (boxes[:, 3] - boxes[:, 1]) / np.maximum(words.boxes[:, 3] - words.boxes[:, 1], 1)
        baselines = boxes[:, 1] + zoom * (words.baselines - words.boxes[:, 1])
        return replace(words, boxes=boxes, baselines=baselines, sizes=zoom * words.sizes)


def _printed_words(printed: PrintedPage, language: str) -> Words:
    """In the print's pixels: from its example's own text if it is born digital."""
    dark = printed.print.dark
    with printed.original() as original:
        if original and original[0].native_side is None:
            page, pose = original
            analysis = analyse_page(page, language, rotation=pose.rotation)
            words, zoom = analysis.words, dark.shape[0] / analysis.height
        else:
            zoom = _PIXELS_A_POINT
            words = recognised(clean(255 - dark), zoom, language)
    return Words.of(words.texts, words.numbers * [*[zoom] * 6, 1])
