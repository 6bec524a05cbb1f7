"""Tells the captions in a zone from the entries of the examples that a print was learnt from.

An entry that is taken for print is lost without a trace, and a caption that is taken for an entry
shows in the value. So lettering in a zone is an entry unless it looks like a caption.
"""

import numpy as np

from docdb.fields.tuning import FIELDS
from docdb.fields.zones.ink import are_dashes, grown, runs, without
from docdb.fields.zones.lettering import Lettering, Window, origin_of, window_of
from docdb.fields.zones.prints import Print
from docdb.fields.zones.transcribing import Line, read_line
from docdb.text.reader import CONFIDENCE, Reader


def without_entries(printed: Print, box: np.ndarray, window: Window, reader: Reader) -> np.ndarray:
    """The print in a window around a zone."""
    if printed.is_blank:
        return printed.ink[window]
    key = tuple(box)
    if key not in printed.zones:
        printed.zones[key] = _cleared(printed, box - origin_of(window), window, reader)
    return printed.zones[key]


def _cleared(printed: Print, zone: np.ndarray, window: Window, reader: Reader) -> np.ndarray:
    ink, rules = printed.ink[window], printed.rules[window]
    lettering = Lettering(without(ink, rules))
    touches = lettering.areas_under(grown(rules, 1)) > 0
    is_divider = (lettering.widths < 0.3 * lettering.heights) & touches
    is_divider |= are_dashes(lettering)
    entries = [np.empty(0, int)]
    phrases = lettering.gathered(lettering.within(zone), FIELDS.phrase_gap)
    for phrase in phrases:
        is_small = lettering.height(phrase) <= FIELDS.caption_height
        box = lettering.box(phrase)
        if (is_small and _heads_a_cell(box, zone, rules)) or _leads_a_rule(box, zone, rules):
            continue
        if _is_clipped(lettering, phrase, zone, is_small or len(phrases) > 1):
            continue
        phrase = phrase[~is_divider[phrase]]
        if not len(phrase) or (len(phrase) == 1 and _is_a_corner(lettering, phrase, rules)):
            continue
        end = _end_of_caption(Line.cut(printed.dark[window], ink, lettering, phrase), reader)
        if len(letters := phrase[lettering.boxes[phrase, 0] >= end]):
            blots = lettering.punctuated(letters)
            entries.append(blots[(lettering.boxes[blots, 0] >= end) & ~is_divider[blots]])
    return without(ink, lettering.mask(np.concatenate(entries)))


def _is_a_corner(lettering: Lettering, blot: np.ndarray, rules: np.ndarray) -> bool:
    """Whether it is where an upright line bends or ends, as a rounded frame does."""
    left, top, right, bottom = lettering.box(blot)
    upright = runs(rules, 1, FIELDS.divider_length)
    return bool(upright[window_of(np.array([left, top, right, bottom]), 2, FIELDS.overlap)].any())


def _is_clipped(lettering: Lettering, phrase: np.ndarray, zone: np.ndarray, may_be: bool) -> bool:
    """Whether it is mostly outside the zone or, if it `may_be` a caption, cut by its edge."""
    whole = next(
        each
        for each in lettering.gathered(lettering.letters, FIELDS.caption_gap)
        if phrase[0] in each
    )
    left, top, right, bottom = lettering.box(whole)
    if (
        zone[0] - left > FIELDS.clipped_caption * lettering.height(phrase)
        and right - zone[0] < zone[0] - left
    ):
        return True
    return may_be and bool(max(zone[1] - top, bottom - zone[3]) > FIELDS.clipped * (bottom - top))


def _heads_a_cell(phrase: np.ndarray, zone: np.ndarray, rules: np.ndarray) -> bool:
    """Whether it is tucked under a line at the top of the zone, with room to write below."""
    left, top, right, bottom = phrase
    above = rules[window_of(np.array([left, top - 1.2 * (bottom - top), right, top + 1]))]
    is_high = bottom - zone[1] < FIELDS.caption * (zone[3] - zone[1])
    return bool(is_high and above.any(axis=0).mean() > 0.8)


def _leads_a_rule(phrase: np.ndarray, zone: np.ndarray, rules: np.ndarray) -> bool:
    """Whether a line to write on starts where it ends."""
    height = phrase[3] - phrase[1]
    foot = np.array([phrase[0], phrase[3] - height / 2, zone[2], phrase[3] + height])
    is_ruled = runs(grown(rules, 1), FIELDS.rule_length, 1)[window_of(foot)].any(axis=0)
    under, after = np.split(is_ruled, [phrase[2] - phrase[0]])
    return bool(under.mean() < 0.2 and after.sum() > FIELDS.rule_length)


def _end_of_caption(line: Line, reader: Reader) -> float:
    """Where its words up to a colon end, or the signs that it starts with, such as a currency's."""
    reading, end = read_line(line, reader), 0.0
    if reading.texts and not any(map(str.isalnum, reading.text)):  # brackets, arrows and corners
        return np.inf
    for index, (text, box) in enumerate(zip(reading.texts, reading.boxes, strict=True)):
        is_sign = index == 0 and text in "$€£¥%()" and reading.confidences[0] > CONFIDENCE.legible
        if is_sign or text.endswith(":"):
            end = box[2] + 1
    return end
