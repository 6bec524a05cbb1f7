"""Takes an entry from a born-digital page's own text, which no reading of pixels can better."""

import re
from dataclasses import dataclass

import numpy as np

from docdb.fields.zones.lettering import Window, origin_of, window_of
from docdb.forms.matching.geometry import map_boxes
from docdb.text.spelling import UNREADABLE, respelt


@dataclass(frozen=True)
class TextLayer:
    """Words in the order of the file, with their boxes in the pixels of a print."""

    texts: list[str]
    boxes: np.ndarray

    @classmethod
    def mapped(cls, texts: list[str], boxes: np.ndarray, to_print: np.ndarray) -> "TextLayer":
        return cls([respelt(text) for text in texts], map_boxes(to_print, boxes))

    def text(
        self,
        zone: np.ndarray,
        window: Window,
        entries: np.ndarray,
        printed: np.ndarray,
    ) -> str | None:
        """The entered words in a zone. None if they cannot be all that its ink says.

        `entries` and `printed` are the masks of the window.
        """
        centres = (self.boxes[:, :2] + self.boxes[:, 2:]) / 2
        inside = np.flatnonzero(((centres >= zone[:2]) & (centres <= zone[2:])).all(axis=1))
        chosen = []
        for index in inside:
            place = window_of(self.boxes[index] - origin_of(window))
            entered, known = int(entries[place].sum()), int(printed[place].sum())
            # A form field's words have no true place, so they may lie on bare paper.
            if known < 0.05 * printed[place].size or entered > known:
                chosen.append(index)
            elif entered > 0.2 * known:  # an entry that the file has joined to its caption
                return None
        texts = [text for index in chosen if (text := self.texts[index].strip("_"))]
        if not texts or UNREADABLE.search("".join(texts)):
            return None
        boxes = self.boxes[[index for index in chosen if self.texts[index].strip("_")]]
        inked = entries[window_of(zone - origin_of(window))].any(axis=0).sum()
        if (boxes[:, 2] - boxes[:, 0]).sum() < 0.6 * inked:
            return None
        return "\n".join(map(_joined, _by_line(texts, boxes)))


def _by_line(texts: list[str], boxes: np.ndarray) -> list[list[str]]:
    middles, heights = (boxes[:, 1] + boxes[:, 3]) / 2, boxes[:, 3] - boxes[:, 1]
    order = np.argsort(middles)
    lines = np.split(order, np.flatnonzero(np.diff(middles[order]) > np.median(heights) / 2) + 1)
    return [[texts[index] for index in line[np.argsort(boxes[line, 0])]] for line in lines]


def _joined(words: list[str]) -> str:
    """Letters that stand in cells of their own make one word."""
    line = " ".join(words)
    return line.replace(" ", "") if re.fullmatch(r"\S( \S)+", line) else line
