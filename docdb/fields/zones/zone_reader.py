"""Reads the zones of one page."""

from dataclasses import replace
from difflib import SequenceMatcher

import numpy as np

from docdb.fields.field import Entry, Reason, Zone
from docdb.fields.notation.parsing import Unreadable, canonical, comparable
from docdb.fields.tuning import FIELDS
from docdb.fields.zones.beside import without_label
from docdb.fields.zones.captions import without_entries
from docdb.fields.zones.handwriting import is_handwritten
from docdb.fields.zones.ink import (
    entered,
    is_bare,
    page_rules,
    share_shown,
    with_faint,
    without_stamps,
)
from docdb.fields.zones.lettering import Lettering, Window, origin_of, window_of
from docdb.fields.zones.marks import read_signature, read_tick
from docdb.fields.zones.overlay import Overlay
from docdb.fields.zones.prints import Print
from docdb.fields.zones.text_layer import TextLayer
from docdb.fields.zones.transcribing import Line, least, read_line, text_of, transcribe
from docdb.text import ocr

_MARGINS = 60, 24  # pixels across and down by which an entry may run over its zone
_EMPTY = Entry(confidence=1.0)
_LOST = Entry(reason=Reason.NO_PLACE)


class ZoneReader:
    """A page laid over its print. It remembers what it has read, so that nothing is read twice."""

    def __init__(
        self, printed: Print, page: Overlay, language: str, text_layer: TextLayer | None = None
    ) -> None:
        self.printed, self.page, self.language = printed, page, language
        self.readings: dict[Zone, list[ocr.Reading]] = {}
        self.is_read = np.zeros_like(page.dark)  # the ink of those, and ticks and signatures
        self._text_layer = text_layer
        self._entries: dict[Zone, Entry] = {}

    def read(self, zone: Zone, to_upright: np.ndarray) -> Entry:
        """What a zone with a box holds. `to_upright` maps the page to where boxes are wanted."""
        assert zone.box
        box = self.printed.pixels(zone.box)
        if zone not in self._entries:
            self._entries[zone] = self._entry(zone, box) if self._is_in_place(box) else _LOST
        place = self.page.on_page(box, to_upright)[0].clip(0, 1)
        return replace(self._entries[zone], box=tuple(place.tolist()))

    def _is_in_place(self, box: np.ndarray) -> bool:
        around = window_of(box, FIELDS.surroundings, FIELDS.surroundings)
        printed = self.printed.ink[around]
        if not self.printed.is_blank:
            printed = printed.copy()
            printed[window_of(box - origin_of(around))] = 0
        centre = self.page.on_page(box).reshape(2, 2).mean(axis=0)
        is_shown = share_shown(printed, self.page.ink[around]) >= FIELDS.least_shown
        is_on_page = ((centre > 0) & (centre < 1)).all()
        return bool(is_on_page and (is_shown or printed.sum() < 10 * FIELDS.rule_length))

    def _entry(self, zone: Zone, box: np.ndarray) -> Entry:
        window = window_of(box, *_MARGINS)
        dark, ink = self.page.dark[window], self.page.ink[window].copy()
        own = window_of(box - origin_of(window))
        ink[own] = with_faint(ink[own], dark[own], self.printed.ink[window][own])
        if zone.kind == "checkbox":
            self.is_read[window_of(box, 4, 4)] = 1
            printed = self.printed.ink[window]
            return read_tick(dark, ink, printed, box - origin_of(window), self.printed.is_blank)
        printed = without_entries(self.printed, box, window, self.language)
        if zone.kind != "signature" and is_bare(ink[own], printed[own]):
            return _EMPTY
        printed = printed | page_rules(ink, self.printed.rules[window])
        if zone.kind == "signature":
            return read_signature(entered(ink, printed), box - origin_of(window))
        entry = self._lettered(zone, box, window, ink, printed)
        if entry.reason is not Reason.ILLEGIBLE:
            return entry
        darker = without_stamps(dark, entered(ink, printed), box - origin_of(window))
        again = entry if darker is None else self._lettered(zone, box, window, darker, printed)
        return again if again.value and again.confidence >= FIELDS.unstamped else entry

    def _lettered(
        self, zone: Zone, box: np.ndarray, window: Window, ink: np.ndarray, printed: np.ndarray
    ) -> Entry:
        entries, origin = entered(ink, printed), origin_of(window)
        lettering = Lettering(entries)
        rows = lettering.lines(lettering.within(box - origin))
        if not rows:
            return _EMPTY
        dark = self.page.dark[window]
        lines = [Line.cut(dark, ink, lettering, row).moved(origin) for row in rows]
        text = self._text_layer and self._text_layer.text(box, window, entries, printed)
        if text and not self._belie(lines, text):
            return self._parsed(zone, text, 1.0)
        if any(is_handwritten(line.versions[0], line.height) for line in lines):
            return Entry(reason=Reason.ILLEGIBLE)
        self.is_read[window] |= lettering.mask(np.concatenate(rows))
        return self._transcribed(zone, lines)

    def _belie(self, lines: list[Line], text: str) -> bool:
        """Whether the pixels say more or something else, as where a font's encoding is wrong."""
        reading = read_line(lines[0], self.language)
        seen, claimed = ("".join(each.split()).lower() for each in (reading.text, text))
        if least(reading) >= FIELDS.sure and len(seen) > len(claimed):
            return True
        likeness = SequenceMatcher(None, seen, claimed[: len(seen) + 2]).ratio()
        return least(reading) >= FIELDS.legible and likeness < 0.5 and len(seen) > 1

    def _transcribed(self, zone: Zone, lines: list[Line]) -> Entry:
        def meaning(text: str) -> str | None:
            return comparable(
                without_label(text, zone.beside), zone.kind if len(lines) == 1 else "text"
            )

        results = [transcribe(line, self.language, meaning) for line in lines]
        readings = [reading for reading, _ in results]
        self.readings[zone] = readings
        if not all(is_trusted for _, is_trusted in results):
            return Entry(reason=Reason.ILLEGIBLE)
        return self._parsed(zone, "\n".join(map(text_of, readings)), min(map(least, readings)))

    def _parsed(self, zone: Zone, text: str, confidence: float) -> Entry:
        text = without_label(text, zone.beside)
        try:
            value = canonical(text, zone.kind, zone.notation, self.language)
        except Unreadable as error:
            return Entry(reason=error.reason, text=text)
        return Entry(value, confidence, text=text)
