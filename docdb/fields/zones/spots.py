"""Reads a field that lies beside words, where no template says what is print."""

from dataclasses import replace

import numpy as np

from docdb.fields.field import Entry, Zone
from docdb.fields.tuning import FIELDS
from docdb.fields.zones.beside import Spot
from docdb.fields.zones.ink import grown, rules_of
from docdb.fields.zones.lettering import origin_of, window_of
from docdb.fields.zones.overlay import Overlay
from docdb.fields.zones.prints import Print
from docdb.fields.zones.text_layer import TextLayer
from docdb.fields.zones.zone_reader import ZoneReader
from docdb.forms.matching.geometry import scaling, shifting, size_of
from docdb.reading.page import Page
from docdb.reading.pose import Pose
from docdb.reading.words import Words

_SURROUNDINGS = 200  # pixels: enough to tell a line from a letter


def read_spot(zone: Zone, spot: Spot, page: Page, pose: Pose, words: Words, language: str) -> Entry:
    """`words` and the spot are in points on the page in this pose."""
    longest = max(page.width, page.height)
    side = min(round(longest * FIELDS.font_size / spot.font_size), 3 * FIELDS.side)
    grey, zoom = pose.apply(page.grey(side)), side / longest
    box = np.clip(spot.box * zoom, 0, np.subtract(size_of(grey) * 2, 1))
    window = window_of(box, _SURROUNDINGS, _SURROUNDINGS)
    overlay, origin = Overlay.plain(grey[window]), origin_of(window)
    size = size_of(overlay.dark)
    printed = _print_around(zone, overlay, box - origin, spot.label * zoom - origin)
    text_layer = None
    if page.native_side is None:
        text_layer = TextLayer.mapped(
            words.texts, words.boxes, shifting(*-origin[:2]) @ scaling(zoom)
        )
    to_page = scaling(*(1 / np.array(size_of(grey)))) @ shifting(*origin[:2]) @ scaling(*size)
    boxed = replace(zone, box=tuple((box - origin) / (size * 2)))
    return ZoneReader(printed, overlay, language, text_layer).read(boxed, to_page)


def _print_around(zone: Zone, overlay: Overlay, box: np.ndarray, label: np.ndarray) -> Print:
    """A box's outline is print; or else the lines are, and the label, where it stands apart."""
    if zone.kind == "checkbox":
        return Print(overlay.dark, is_blank=False)
    is_print = np.zeros_like(overlay.dark)
    is_print[window_of(label, 2, 2)] = 1
    is_print[window_of(box)] = 0
    return Print(
        overlay.dark * (is_print | grown(rules_of(overlay.ink, FIELDS.rule_length), 1)),
        is_blank=True,
    )
