"""Reads the zones of one page."""

from collections.abc import Mapping
from dataclasses import replace
from difflib import SequenceMatcher

import numpy as np

from docdb.fields.field import Entry, Reason, Zone
from docdb.fields.tuning import FIELDS
from docdb.fields.zones.captions import without_entries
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
from docdb.fields.zones.precedents import NO_PRECEDENTS, Precedents
from docdb.fields.zones.prints import Print
from docdb.fields.zones.text_layer import TextLayer
from docdb.fields.zones.transcribing import Line, least, read_line, transcribe
from docdb.fields.zones.transcript import Transcript, entry_of, parsed
from docdb.text.reader import CONFIDENCE, Reader

_MARGINS = 60, 24  # pixels across and down by which an entry may run over its zone
_EMPTY = Entry(confidence=1.0)
_LOST = Entry(reason=Reason.NO_PLACE)


class ZoneReader:
    """A page laid over its print. `text_layer` is its own text, if it is born digital."""

    def __init__(
        self,
        printed: Print,
        page: Overlay,
        reader: Reader,
        text_layer: TextLayer | None = None,
        precedents: Mapping[Zone, Precedents] | None = None,
    ) -> None:
        self.printed, self.page, self.reader = printed, page, reader
        self.is_read = np.zeros_like(page.dark)  # the ink of the lines, ticks and signatures so far
        self._text_layer, self._precedents = text_layer, precedents or {}

    def read(self, zone: Zone) -> Transcript:
        """What a zone with a box holds."""
        assert zone.box
        box = self.printed.pixels(zone.box)
        return self._transcript(zone, box) if self._is_in_place(box) else _LOST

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

    def _transcript(self, zone: Zone, box: np.ndarray) -> Transcript:
        window = window_of(box, *_MARGINS)
        dark, ink = self.page.dark[window], self.page.ink[window].copy()
        own = window_of(box - origin_of(window))
        ink[own] = with_faint(ink[own], dark[own], self.printed.ink[window][own])
        if zone.kind == "checkbox":
            self.is_read[window_of(box, 4, 4)] = 1
            printed = self.printed.ink[window]
            return read_tick(dark, ink, printed, box - origin_of(window), self.printed.is_blank)
        printed = without_entries(self.printed, box, window, self.reader)
        if zone.kind != "signature" and is_bare(ink[own], printed[own]):
            return _EMPTY
        printed = printed | page_rules(ink, self.printed.rules[window])
        if zone.kind == "signature":
            return read_signature(entered(ink, printed), box - origin_of(window))
        first = self._lettered(zone, box, window, ink, printed)
        if not self._is_doubtful(zone, first):
            return first
        darker = without_stamps(dark, entered(ink, printed), box - origin_of(window))
        if darker is None:
            return first
        again = self._lettered(zone, box, window, darker, printed, FIELDS.unstamped)
        return again if entry_of(zone, again, self.reader.language).value else first

    def _is_doubtful(self, zone: Zone, transcript: Transcript) -> bool:
        return entry_of(zone, transcript, self.reader.language).reason in (
            Reason.ILLEGIBLE,
            Reason.DOUBTFUL,
        )

    def _lettered(
        self,
        zone: Zone,
        box: np.ndarray,
        window: Window,
        ink: np.ndarray,
        printed: np.ndarray,
        suspicion: float = 0.0,
    ) -> Transcript:
        entries, origin = entered(ink, printed), origin_of(window)
        lettering = Lettering(entries)
        rows = lettering.lines(lettering.within(box - origin))
        if not rows:
            return _EMPTY
        if zone.kind == "text":  # after a number, a dash for "no cents" would read as a minus
            rows = [lettering.dashed(row, box[2] - origin[0]) for row in rows]
        dark = self.page.dark[window]
        lines = [Line.cut(dark, ink, lettering, row).moved(origin) for row in rows]
        text = self._text_layer and self._text_layer.text(box, window, entries, printed)
        if text and not self._contradict(lines, text):
            return parsed(zone, text, self.reader.language)
        self.is_read[window] |= lettering.mask(np.concatenate(rows))
        precedents = self._precedents.get(zone, NO_PRECEDENTS)
        if len(lines) > 1:
            zone, precedents = replace(zone, kind="text", pattern=None), NO_PRECEDENTS
        return [transcribe(line, self.reader, zone, suspicion, precedents) for line in lines]

    def _contradict(self, lines: list[Line], text: str) -> bool:
        """Whether the pixels say more or something else, as where a font's encoding is wrong."""
        reading = read_line(lines[0], self.reader)
        seen, claimed = ("".join(each.split()).lower() for each in (reading.text, text))
        if least(reading) >= CONFIDENCE.sure and len(seen) > len(claimed):
            return True
        likeness = SequenceMatcher(None, seen, claimed[: len(seen) + 2]).ratio()
        is_legible = least(reading) >= (CONFIDENCE.legible if len(seen) < 5 else CONFIDENCE.noise)
        return is_legible and likeness < 0.5 and len(seen) > 1
