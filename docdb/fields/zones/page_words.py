"""A known form's words without reading its print again: the template's, and those entered."""

from collections.abc import Iterable

import cv2
import numpy as np

from docdb.fields.tuning import FIELDS
from docdb.fields.zones.ink import entered, grown, page_rules, without
from docdb.fields.zones.lettering import Lettering, window_of
from docdb.fields.zones.transcribing import Line, read_line
from docdb.fields.zones.transcript import Transcript
from docdb.fields.zones.zone_reader import ZoneReader
from docdb.reading.words import Words
from docdb.text.reader import Reading


def page_words(
    reader: ZoneReader, printed: Words, transcripts: Iterable[Transcript], is_certain: bool
) -> Words | None:
    """In the print's pixels. None if so much is not print that the whole page is better read.

    `printed` are the print's words, and `transcripts` the zones'. If the page's edition
    `is_certain` and the print is blank, a word need only be there; otherwise it must look the same.
    """
    page, is_trusted = reader.page, is_certain and reader.printed.is_blank
    is_shown = _are_shown(reader, printed, is_trusted)
    known = reader.printed.ink.copy() if is_trusted else np.zeros_like(page.ink)
    for box, shown in zip(printed.boxes, is_shown, strict=True):
        window = window_of(box, 1, 1)
        known[window] = reader.printed.ink[window] if shown else 0
    rules = page_rules(page.ink, reader.printed.rules) | (page.ink & reader.printed.rules)
    lettering = Lettering(without(entered(page.ink, known | rules), grown(reader.is_read)))
    unprinted = lettering.areas[lettering.letters].sum()
    if unprinted > FIELDS.most_unprinted * cv2.countNonZero(without(page.ink, rules)):
        return None
    readings = [
        read_line(Line.cut(page.dark, page.ink, lettering, phrase), reader.reader)
        for phrase in lettering.gathered(_legible(lettering), FIELDS.phrase_gap)
    ]
    lines = (line for each in transcripts if isinstance(each, list) for line in each)
    readings += [line.best for line in lines if line.best]
    return sum(map(_searchable, readings), printed.where(is_shown))


def _are_shown(reader: ZoneReader, printed: Words, is_trusted: bool) -> np.ndarray:
    least = FIELDS.word_there if is_trusted else FIELDS.word_same
    is_shown = np.zeros(len(printed), bool)
    for index, (text, box) in enumerate(zip(printed.texts, printed.boxes, strict=True)):
        window = window_of(box)
        # One digit changes a number and hardly its looks.
        if not is_trusted and (any(map(str.isdigit, text)) or reader.is_read[window].any()):
            continue
        model, seen = reader.printed.dark[window], reader.page.dark[window]
        if model.any():
            is_shown[index] = cv2.matchTemplate(seen, model, cv2.TM_CCOEFF_NORMED)[0, 0] >= least
    return is_shown


def _legible(lettering: Lettering) -> np.ndarray:
    """The letters that are worth reading: not logos, signatures or the edges of the scan."""
    letters = lettering.letters
    return letters[lettering.heights[letters] < FIELDS.tallest_letter]


def _searchable(reading: Reading) -> Words:
    words = Words.from_ink(reading.texts, reading.boxes, reading.lines, reading.confidences)
    return words.where(reading.confidences >= FIELDS.searchable)
