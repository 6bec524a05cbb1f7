"""Reads the zones of one page."""

from dataclasses import replace
from functools import partial

import numpy as np

from docdb.forms.fields.beside import without_label
from docdb.forms.fields.captions import without_entries
from docdb.forms.fields.field import Entry, Reason, Zone
from docdb.forms.fields.ink import entered, rules_of, share_shown
from docdb.forms.fields.lettering import Lettering, origin_of, window_of
from docdb.forms.fields.marks import read_signature, read_tick
from docdb.forms.fields.notation import Unreadable, canonical
from docdb.forms.fields.overlay import Overlay
from docdb.forms.fields.prints import Print
from docdb.forms.fields.text_layer import TextLayer
from docdb.forms.fields.transcribing import Line, least, transcribe
from docdb.forms.fields.tuning import FIELDS
from docdb.text import ocr

_MARGINS = 60, 24  # pixels across and down by which an entry may run over its zone
_LOST = Entry(reason=Reason.NO_PLACE)


class ZoneReader:
    """A page laid over its print. It remembers what it has read, so that nothing is read twice."""

    def __init__(
        self, printed: Print, page: Overlay, language: str, text_layer: TextLayer | None = None
    ) -> None:
        self.printed, self.page, self.language = printed, page, language
        self.readings: list[ocr.Reading] = []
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
        ink, local = self.page.ink[window], box - origin_of(window)
        if zone.kind == "checkbox":
            self.is_read[window_of(box, 4, 4)] = 1
            return read_tick(ink, self.printed.ink[window], local, self.printed.is_blank)
        printed = without_entries(self.printed, box, window, self.language)
        entries = entered(ink, printed | rules_of(ink, 4 * FIELDS.rule_length))
        if zone.kind == "signature":
            return read_signature(entries, local)
        lettering = Lettering(entries)
        lines = lettering.lines(lettering.within(local))
        if not lines:
            return Entry(confidence=1.0)
        if self._text_layer and (text := self._text_layer.text(box, window, entries, printed)):
            return self._parsed(zone, text, 1.0)
        cut = [Line.cut(self.page.dark[window], lettering, line) for line in lines]
        self.is_read[window] |= lettering.mask(np.concatenate(lines))
        return self._transcribed(zone, [line.moved(origin_of(window)) for line in cut])

    def _transcribed(self, zone: Zone, lines: list[Line]) -> Entry:
        makes_sense = partial(self._makes_sense, zone) if len(lines) == 1 else bool
        readings, trusted = zip(
            *(transcribe(line, self.language, makes_sense) for line in lines), strict=True
        )
        self.readings += readings
        if not all(trusted):
            return Entry(reason=Reason.ILLEGIBLE)
        text = "\n".join(reading.text for reading in readings)
        return self._parsed(zone, text, min(map(least, readings)))

    def _parsed(self, zone: Zone, text: str, confidence: float) -> Entry:
        text = without_label(text, zone.beside) if zone.beside else text
        try:
            value = canonical(text, zone.kind, zone.notation, self.language)
        except Unreadable as error:
            return Entry(reason=error.reason, text=text)
        return Entry(value, confidence, text=text)

    def _makes_sense(self, zone: Zone, text: str) -> bool:
        reason = self._parsed(zone, text, 0).reason
        return bool(text) and reason not in (Reason.NO_NUMBER, Reason.NO_DATE)
