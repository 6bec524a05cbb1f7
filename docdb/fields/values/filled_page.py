"""A page that is a known form: its values, and its words without reading its print again."""

from dataclasses import replace
from functools import cached_property
from typing import Self

import numpy as np

from docdb.box import Box
from docdb.children import heartbeat
from docdb.db.connection import Connection
from docdb.db.queries import query, scalar
from docdb.fields.field import LEARNT_KINDS, Entry, Reason, Zone
from docdb.fields.storing import zones_on
from docdb.fields.values.widgets import widget_entry
from docdb.fields.zones.overlay import lay_over, side_to_decode
from docdb.fields.zones.page_words import page_words
from docdb.fields.zones.precedents import stored_precedents
from docdb.fields.zones.print_store import PrintedPage, printed_page
from docdb.fields.zones.text_layer import TextLayer
from docdb.fields.zones.transcript import Transcript, entry_of
from docdb.fields.zones.zone_reader import ZoneReader
from docdb.forms.identify.identification import Identification
from docdb.forms.identify.storing import to_upright
from docdb.forms.matching.geometry import scaling, transform
from docdb.layout.analysis import analyse_page
from docdb.layout.scan.cleaning import clean
from docdb.layout.scan.orientation import SETTINGS as ORIENTATION
from docdb.layout.scan.page_text import PageText, with_known_words
from docdb.layout.scan.recognition import recognised
from docdb.layout.storing import load_words
from docdb.reading.page import Page
from docdb.reading.pdf.content import PdfContent
from docdb.reading.pdf.fields import Widget, widgets
from docdb.reading.pose import Pose
from docdb.reading.words import Words
from docdb.text.reader import Reader

_PIXELS_A_POINT = 200 / 72  # of a print, about


class FilledPage:
    """`alignment` maps the template page's image to the page as declared, both from 0 to 1."""

    def __init__(
        self,
        conn: Connection,
        page: Page,
        printed: PrintedPage,
        alignment: np.ndarray,
        reader: Reader,
        zones: dict[int, Zone],
        found: Identification | None = None,
    ) -> None:
        self._conn, self._page, self._printed, self._alignment = conn, page, printed, alignment
        self._reader, self._zones, self._found = reader, zones, found

    @classmethod
    def identified(
        cls, conn: Connection, page: Page, found: Identification, reader: Reader
    ) -> Self | None:
        """None unless it is a known form. Only an accepted one has zones."""
        if found.status not in ("accepted", "ambiguous") or found.candidate not in found.alignments:
            return None
        printed = printed_page(conn, found.candidate)
        zones = zones_on(conn, found.candidate) if found.status == "accepted" else {}
        return cls(conn, page, printed, found.alignments[found.candidate], reader, zones, found)

    def text(self) -> PageText | None:
        """Its print's words, its zones' and any others. None if it is better read as a whole."""
        if self._found is None or len(self._own_words):
            return None
        pose, reader = self._pose(self._found.rotation), self._reader
        printed = self._printed.words(reader, _printed_words)
        entered = self._transcripts.values()
        words = page_words(self._zone_reader, printed, entered, self._found.status == "accepted")
        if words is None:
            return None
        return with_known_words(self._page, pose, self._in_points(words, pose))

    def entries(self, pose: Pose, words: Words | None = None) -> dict[int, Entry]:
        """What its zones hold, with their boxes on the page in this pose.

        `words` are a reading of the whole page in that pose, if there is one: a second opinion.
        """
        if not self._zones:
            return {}
        overlay, entries = self._zone_reader.page, {}
        to_print = np.linalg.inv(self._to_points(pose) @ overlay.to_page)
        is_scan = self._page.native_side is not None  # or its own words have been judged already
        scanned = TextLayer.mapped(words if words and is_scan else Words.of(), to_print)
        for field_id, zone in self._zones.items():
            transcript = self._transcripts[field_id]
            if isinstance(transcript, list):
                transcript = [line.with_votes(scanned.votes(line.box)) for line in transcript]
            place = overlay.on_page(self._pixels(zone), self._to_upright(pose))[0].clip(0, 1)
            entry = entry_of(zone, transcript, self._reader.language)
            entries[field_id] = replace(entry, box=Box(*place.tolist()))
        return entries

    @cached_property
    def _transcripts(self) -> dict[int, Transcript]:
        transcripts: dict[int, Transcript] = {}
        for field_id, zone in self._zones.items():
            box = Box(*self._zone_reader.page.on_page(self._pixels(zone))[0])
            own = widget_entry(zone, box, self._widgets, self._reader.language)
            transcripts[field_id] = own or self._zone_reader.read(zone)
            heartbeat()
        return transcripts

    @cached_property
    def _zone_reader(self) -> ZoneReader:
        page, printed = self._page, self._printed.print
        side = side_to_decode(printed.dark, self._alignment, (page.width, page.height))
        # A scan's own pixels are resampled once, and its layout needs them anyway.
        if page.native_side and page.native_side < 2 * side:
            side = page.native_side
        overlay = lay_over(printed.dark, page.grey(side), self._alignment)
        text_layer = None
        if page.native_side is None and len(self._own_words):
            to_print = np.linalg.inv(overlay.to_page) @ scaling(1 / page.width, 1 / page.height)
            text_layer = TextLayer.mapped(self._own_words, to_print)
        written = [key for key, zone in self._zones.items() if zone.kind in LEARNT_KINDS]
        known = stored_precedents(self._conn, written)
        precedents = {self._zones[field_id]: each for field_id, each in known.items()}
        return ZoneReader(printed, overlay, self._reader, text_layer, precedents)

    @cached_property
    def _own_words(self) -> Words:
        return Words.of() if self._page.pdf is None else PdfContent(self._page).words(Pose())

    @cached_property
    def _widgets(self) -> list[Widget]:
        return [each for each in widgets(self._page) if each.kind == "text" and each.value]

    def _pixels(self, zone: Zone) -> np.ndarray:
        return self._printed.print.pixels(zone.box or ())

    def _to_upright(self, pose: Pose) -> np.ndarray:
        return to_upright(pose, *pose.size(self._page.width, self._page.height))

    def _to_points(self, pose: Pose) -> np.ndarray:
        return scaling(*pose.size(self._page.width, self._page.height)) @ self._to_upright(pose)

    def _pose(self, rotation: int) -> Pose:
        """The one that makes the template's lines level."""
        ends = transform(self._alignment, np.array([(0.25, 0.5), (0.75, 0.5)]))
        across, down = (ends[1] - ends[0]) * (self._page.width, self._page.height)
        skew = (180 - np.degrees(np.arctan2(down, across)) - rotation) % 360 - 180
        return Pose(rotation, round(float(skew), 2) if abs(skew) > ORIENTATION.least_skew else 0.0)

    def _in_points(self, words: Words, pose: Pose) -> Words:
        boxes = self._zone_reader.page.on_page(words.boxes, self._to_points(pose)).astype(float)
        zoom = (boxes[:, 3] - boxes[:, 1]) / np.maximum(words.boxes[:, 3] - words.boxes[:, 1], 1)
        baselines = boxes[:, 1] + zoom * (words.baselines - words.boxes[:, 1])
        return replace(words, boxes=boxes, baselines=baselines, sizes=zoom * words.sizes)


def read_stored_page(
    conn: Connection,
    page_id: int,
    page: Page,
    template_page_id: int,
    zones: dict[int, Zone],
    reader: Reader,
) -> dict[int, Entry]:
    """What zones hold on a stored page, by the alignment and the words that are stored for it."""
    if not zones:
        return {}
    [(alignment, *pose)] = conn.execute(query("fields/page_alignment"), [page_id])
    if alignment is None:
        return dict.fromkeys(zones, Entry(reason=Reason.NO_PLACE))
    source = scalar(conn, "SELECT text_source FROM docdb_store.pages WHERE page_id = %s", [page_id])
    words = None if source == "template" else load_words(conn, page_id)
    filled = FilledPage(
        conn, page, printed_page(conn, template_page_id), np.array(alignment), reader, zones
    )
    return filled.entries(Pose(*pose), words)


def _printed_words(printed: PrintedPage, reader: Reader) -> Words:
    """In the print's pixels: from its example's own text if it is born digital."""
    dark = printed.print.dark
    with printed.original() as original:
        if original and original[0].native_side is None:
            page, pose = original
            analysis = analyse_page(page, reader.language, rotation=pose.rotation)
            return analysis.words.scaled(dark.shape[0] / analysis.height)
    return recognised(clean(255 - dark), _PIXELS_A_POINT, reader).scaled(_PIXELS_A_POINT)
