"""Reads a field that lies beside words, where no template says what is print."""

from dataclasses import replace

import numpy as np

from docdb.fields.field import Entry, Reason, Zone
from docdb.fields.spans.beside import Spot
from docdb.fields.tuning import FIELDS, VOTES
from docdb.fields.zones.ink import grown, rules_of
from docdb.fields.zones.lettering import origin_of, window_of
from docdb.fields.zones.overlay import Overlay
from docdb.fields.zones.prints import Print
from docdb.fields.zones.second_look import read_again
from docdb.fields.zones.transcript import ReadLine, Transcript, entry_of, parsed, ranked
from docdb.fields.zones.zone_reader import ZoneReader
from docdb.forms.matching.geometry import size_of
from docdb.reading.page import Page
from docdb.reading.pose import Pose
from docdb.text.reader import Reader

_SURROUNDINGS = 200  # pixels: enough to tell a line from a letter


def read_spot(zone: Zone, spot: Spot, page: Page, pose: Pose, reader: Reader) -> Entry:
    """The spot is in points on the page in this pose."""
    value, language = spot.value, reader.language
    if value and value.confidence == 1:
        entry = parsed(zone, value.text, language)
    else:
        transcript = _transcript(zone, spot, page, pose, reader)
        if value:
            is_one_line = isinstance(transcript, list) and len(transcript) == 1
            line = transcript[0] if is_one_line else ReadLine(np.array(spot.box), [])  # type: ignore[index]
            line = line.with_votes([(value.text, value.confidence)])
            if not any(odds >= VOTES.settled for odds, _ in ranked(line, zone.kind, zone)):
                line = line.with_votes(read_again(page, pose, value.box, reader))
            transcript = [line]
        entry = entry_of(zone, transcript, language)
    if spot.rivals:
        others = (parsed(zone, each.text, language).value for each in spot.rivals)
        guesses = tuple(dict.fromkeys(filter(None, [entry.value, *entry.guesses[:1], *others])))
        entry = Entry(reason=Reason.RIVALS, text=entry.text, guesses=guesses)
    return replace(entry, box=spot.box.within(*pose.size(page.width, page.height)))


def _transcript(zone: Zone, spot: Spot, page: Page, pose: Pose, reader: Reader) -> Transcript:
    longest = max(page.width, page.height)
    side = min(round(longest * FIELDS.font_size / spot.label.phrase.size), 3 * FIELDS.side)
    grey, zoom = pose.apply(page.grey(side)), side / longest
    box = np.clip(np.multiply(spot.box, zoom), 0, np.subtract(size_of(grey) * 2, 1))
    window = window_of(box, _SURROUNDINGS, _SURROUNDINGS)
    overlay, origin = Overlay.plain(grey[window]), origin_of(window)
    label = np.multiply(spot.label.box, zoom) - origin
    printed = _print_around(zone, overlay, box - origin, label)
    boxed = replace(zone, box=tuple((box - origin) / (size_of(overlay.dark) * 2)))
    return ZoneReader(printed, overlay, reader).read(boxed)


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
