"""Reads a value's crop again, where the reading of its whole page leaves doubt."""

from functools import lru_cache

import numpy as np

from docdb.box import Box
from docdb.fields.spans.votes import Vote
from docdb.fields.tuning import FIELDS
from docdb.fields.zones.ink import darkness, grown, ink_of, runs, without
from docdb.fields.zones.lettering import Lettering, window_of
from docdb.reading.page import Page
from docdb.reading.pose import Pose
from docdb.reading.words import ASCENT, DESCENT
from docdb.text.reader import Reader


def read_again(page: Page, pose: Pose, box: Box, reader: Reader) -> list[Vote]:
    """A line's box, in points on the upright page, as the reader reads it in each of its ways."""
    side = min(page.native_side or FIELDS.side, 2 * FIELDS.side)
    zoom = side / max(page.width, page.height)
    height = box.height * zoom * ASCENT / (ASCENT + DESCENT)
    window = window_of(np.multiply(box, zoom), 0.35 * height, 0.15 * height)
    crop = _upright(page, pose, side)[window]
    if min(*crop.shape, 2 * height) < FIELDS.least_letter:
        return []
    crop = _without_rules(crop, height)
    attempts = range(min(reader.attempts, FIELDS.second_looks))
    readings = (reader.read_line(crop, height, attempt) for attempt in attempts)
    return [(each.text, float(each.confidences.min())) for each in readings if each.texts]


def _without_rules(grey: np.ndarray, height: float) -> np.ndarray:
    """A total is often underlined or boxed, and a reader takes such lines for letters."""
    dark = darkness(grey)
    ink = ink_of(dark)
    rules = runs(ink, round(2 * height), 1) | runs(ink, 1, round(1.4 * height))
    blots = Lettering(without(ink, grown(rules, 1)))
    middles = (blots.boxes[:, 1] + blots.boxes[:, 3]) / 2
    is_other_line = (np.abs(middles - len(grey) / 2) > 0.62 * height) & (blots.widths > height / 3)
    return 255 - dark * (1 - grown(rules | blots.mask(np.flatnonzero(is_other_line)), 1))


@lru_cache(maxsize=1)  # a page's values are read one after another
def _upright(page: Page, pose: Pose, side: int) -> np.ndarray:
    return pose.apply(page.grey(side))
