"""Reads a value's crop again, where the reading of its whole page leaves doubt."""

import numpy as np

from docdb.box import Box
from docdb.fields.tuning import FIELDS
from docdb.fields.zones.lettering import window_of
from docdb.reading.page import Page
from docdb.reading.pose import Pose
from docdb.reading.words import ASCENT, DESCENT
from docdb.text.reader import Reader


class Magnifier:
    """One page, upright, at the sharpness of its scan."""

    def __init__(self, page: Page, pose: Pose, reader: Reader) -> None:
        side = min(page.native_side or FIELDS.side, 2 * FIELDS.side)
        self._grey, self._reader = pose.apply(page.grey(side)), reader
        self._zoom = side / max(page.width, page.height)

    def read(self, box: Box) -> list[tuple[str, float]]:
        """A line's box in points, read in each of the reader's ways, with the least confidence."""
        height = box.height * self._zoom * ASCENT / (ASCENT + DESCENT)
        window = window_of(np.multiply(box, self._zoom), 0.4 * height, 0.25 * height)
        crop = self._grey[window]
        if min(crop.shape) < FIELDS.least_letter:
            return []
        attempts = range(min(self._reader.attempts, FIELDS.second_looks))
        readings = (self._reader.read_line(crop, height, attempt) for attempt in attempts)
        return [(each.text, float(each.confidences.min())) for each in readings if each.texts]
