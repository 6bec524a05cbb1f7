"""A page's own words in a zone: the entry if it is born digital, and else a second opinion."""

import re
from dataclasses import dataclass

import numpy as np

from docdb.fields.spans.votes import Vote
from docdb.fields.tuning import FIELDS
from docdb.fields.zones.lettering import Window, origin_of, window_of
from docdb.forms.matching.geometry import map_boxes
from docdb.reading.words import Words
from docdb.text.reader import CONFIDENCE
from docdb.text.spelling import UNREADABLE, respelt


@dataclass(frozen=True)
class TextLayer:
    """Words in the order of the file, with their boxes in the pixels of a print."""

    texts: list[str]
    boxes: np.ndarray
    confidences: np.ndarray

    @classmethod
    def mapped(cls, words: Words, to_print: np.ndarray) -> "TextLayer":
        texts = [_respelt(text) for text in words.texts]
        return cls(texts, map_boxes(to_print, words.boxes), words.confidences)

    def votes(self, line: np.ndarray) -> list[Vote]:
        """How these words read a line of lettering, if they are legible and cover just that."""
        chosen = self._inside(line)
        if not len(chosen) or self.confidences[chosen].min() < CONFIDENCE.legible:
            return []  # a reading of the whole page stumbles over rules and captions
        chosen = chosen[np.argsort(self.boxes[chosen, 0])]
        ends = self.boxes[chosen[0], 0], self.boxes[chosen[-1], 2]
        if np.abs(ends - line[::2]).max() > (line[3] - line[1]) / 2:
            return []
        text = _joined([self.texts[index] for index in chosen]).strip("_ ")
        return [(text, min(float(self.confidences[chosen].min()), FIELDS.surest))]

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
        chosen = []
        for index in self._inside(zone):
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

    def _inside(self, box: np.ndarray) -> np.ndarray:
        centres = (self.boxes[:, :2] + self.boxes[:, 2:]) / 2
        return np.flatnonzero(((centres >= box[:2]) & (centres <= box[2:])).all(axis=1))


def _respelt(word: str) -> str:
    """A character without a meaning shows that the font's encoding is wrong, so it stays."""
    plain = respelt(word)
    return word if UNREADABLE.search(word) and len(plain) < len(word) else plain


def _by_line(texts: list[str], boxes: np.ndarray) -> list[list[str]]:
    middles, heights = (boxes[:, 1] + boxes[:, 3]) / 2, boxes[:, 3] - boxes[:, 1]
    order = np.argsort(middles)
    lines = np.split(order, np.flatnonzero(np.diff(middles[order]) > np.median(heights) / 2) + 1)
    return [[texts[index] for index in line[np.argsort(boxes[line, 0])]] for line in lines]


def _joined(words: list[str]) -> str:
    """Letters that stand in cells of their own make one word."""
    line = " ".join(words)
    return line.replace(" ", "") if re.fullmatch(r"\S( \S)+", line) else line
