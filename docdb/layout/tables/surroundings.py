"""What a page holds that no table runs through: running text, captions and pictures."""

from dataclasses import dataclass

import numpy as np

from docdb.box import Box
from docdb.layout import wording
from docdb.layout.geometry import areas, as_array, centres_in, clusters, hull, shared_areas
from docdb.layout.lines import Line
from docdb.layout.pieces import PICTURES, Kind, PageMetrics, Piece
from docdb.layout.tables.phrases import Phrase, PhraseLine, find_phrases, in_lines
from docdb.layout.tables.rules import Rules
from docdb.reading.words import Words


@dataclass(frozen=True)
class SurroundingsSettings:
    """Lengths are in the page's font size."""

    leading: float = 1.3  # the gap between two lines of a paragraph that is double-spaced
    longest_label: int = 3  # lines of a row's label; more are running text, whatever is beside
    least_picture: float = 3.5  # height: lower ones are shaded rows, icons or rules
    shading: float = 0.07  # share of a picture under words that makes it the shading of cells
    column_lines: int = 6  # of running text that make a column of the page


SETTINGS = SurroundingsSettings()


class Surroundings:
    """A page as the search for tables sees it. Phrases leave it as tables take them."""

    def __init__(self, words: Words, lines: list[Line], marks: list[Piece], page: PageMetrics):
        self.em, self.height = page.em, page.height
        strokes = [mark.box for mark in marks if mark.kind in (Kind.RULE, Kind.EDGE)]
        rules = Rules.of(strokes)
        self._phrases, typed = find_phrases(words, rules.upright)
        rules = Rules.of(strokes + typed) if typed else rules
        self.rules = rules.without_underlines(self._phrases)
        self.lattices = self.rules.lattices()
        self._boxes = as_array((each.x0, each.y0, each.x1, each.y1) for each in self._phrases)
        self._is_free = np.ones(len(self._phrases), bool)
        paragraphs = list(filter(self._is_running_text, _stacked(lines, page.em)))
        self.prose = as_array(hull(line.box for line in each) for each in paragraphs)
        self.captions = as_array(line.box for line in lines if is_caption(line.text))
        self.pictures = as_array(mark.box for mark in marks if self._is_picture(mark))
        self.listings = as_array(mark.box for mark in marks if mark.kind is Kind.LISTING)
        self.gutters = page.gutters or _gutter_after(paragraphs, page)
        self.taken = as_array([])

    def lines_in(self, box: Box, without_prose: bool = False) -> list[PhraseLine]:
        """The lines of the free phrases whose centres lie in a box."""
        chosen = self._is_free & centres_in(self._boxes, box)
        for paragraph in self.prose if without_prose else ():
            chosen &= ~centres_in(self._boxes, paragraph)
        return in_lines(self._chosen(chosen), self.rules.upright)

    def cuts_text(self, box: Box) -> bool:
        """Whether words run out of a box at its sides."""
        x0, y0, x1, y1 = self._boxes.T
        is_level = (box.y0 < (y0 + y1) / 2) & ((y0 + y1) / 2 < box.y1)
        reach = 1.5 * self.em
        return any(
            (is_level & (x0 < side - reach) & (x1 > side + reach)).any() for side in box[::2]
        )

    def take(self, box: Box) -> None:
        self._is_free &= ~centres_in(self._boxes, box)
        self.taken = np.vstack([self.taken, box])

    def _chosen(self, mask: np.ndarray) -> list[Phrase]:
        return [self._phrases[at] for at in np.flatnonzero(mask).tolist()]

    def _is_running_text(self, lines: list[Line]) -> bool:
        """Whether sentences run from line to line, and are not the long label of some numbers."""
        running = sum(line.text[:1].islower() for line in lines[1:])
        if not running or 4 * running < len(lines) - 1:
            return False
        box = hull(line.box for line in lines)
        beside = self._chosen(centres_in(self._boxes, (box.x1, box.y0, np.inf, box.y1)))
        return len(lines) > SETTINGS.longest_label or not any(each.is_value for each in beside)

    def _is_picture(self, mark: Piece) -> bool:
        if mark.kind not in PICTURES or mark.box.height < SETTINGS.least_picture * self.em:
            return False
        text = areas(self._boxes[centres_in(self._boxes, mark.box)]).sum()
        return bool(text < SETTINGS.shading * mark.box.area)


def is_caption(text: str) -> bool:
    """Whether a line opens with a caption's lead, and not with one such as "Figure 2 shows"."""
    if not (lead := wording.CAPTION.match(text)):
        return False
    rest = text[lead.end() :].strip()
    return bool(not rest or lead["stop"] or rest[0].isupper())


def reaching_into(boxes: np.ndarray, box: Box, least: float = 0.3) -> np.ndarray:
    """The boxes that share with one at least `least` of the smaller of the two."""
    shared = shared_areas(boxes, as_array([box]))[:, 0]
    return boxes[shared > least * np.minimum(areas(boxes), box.area)]


def _stacked(lines: list[Line], em: float) -> list[list[Line]]:
    """The long, wordy lines that follow each other down the page."""
    long = sorted((line for line in lines if line.is_prose), key=lambda line: line.baseline)
    stacks = clusters(as_array(line.box for line in long), -5 * em, SETTINGS.leading * em)
    return [[long[at] for at in stack] for stack in stacks]


def _gutter_after(paragraphs: list[list[Line]], page: PageMetrics) -> list[float]:
    """The end of a left column of text, on a page whose right column has none."""
    ends = [line.box.x1 for each in paragraphs for line in each if line.box.x1 < 0.55 * page.width]
    return [max(ends) + page.em / 4] if len(ends) >= SETTINGS.column_lines else []
