"""What a page holds that no table runs through: running text, captions and pictures."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from docdb.box import Box
from docdb.layout import wording
from docdb.layout.geometry import (
    areas,
    as_array,
    centres,
    centres_in,
    groups,
    hull,
    near_pairs,
    shared_areas,
)
from docdb.layout.lines import Line
from docdb.layout.pieces import PICTURES, Kind, PageMetrics, Piece
from docdb.layout.tables.finding.charts import find_charts
from docdb.layout.tables.phrases import Phrase, PhraseLine, find_phrases, in_lines
from docdb.layout.tables.rules import Rules
from docdb.layout.tables.tolerances import TOLERANCES
from docdb.reading.words import Words


@dataclass(frozen=True)
class SurroundingsSettings:
    """Lengths are in the page's font size."""

    leading: float = 1.3  # the gap between two lines of a paragraph that is double-spaced
    indent: float = 3.7  # of its first line
    longest_label: int = 3  # lines of a row's label; more are running text, whatever is beside
    least_picture: float = 3.5  # height: lower ones are shaded rows, icons or rules
    picture_words: float = 0.05  # share of a chart that its labels cover
    drawing_words: float = 0.2  # the same for a small and crowded one
    background: float = 0.7  # share of the page that a picture behind all of its text covers
    text_width: float = 0.7  # share of the page that its text has at least, and a cell has not
    filling: float = 0.75  # share of a table's width that no cell in its first column has
    ragged: float = 0.9  # share of the widest paragraph that the others of the text have
    middle: tuple[float, float] = (0.45, 0.55)  # of the page, where two columns part
    overhang: float = 1.5  # by which a cell's text may run past the end of its rules
    slack: float = 0.25  # by which a line's box may miss its letters
    running: float = 0.25  # share of a paragraph's further lines that begin in lower case
    column_lines: int = 3  # of running text that make a column of the page


SETTINGS = SurroundingsSettings()
_NOTE = re.compile(r"(?i)(data )?(sources?|notes?|key|legend|quellen?|anmerkung(en)?) ?[:.]")


class Surroundings:
    """A page as the search for tables sees it. Phrases leave it as tables take them."""

    def __init__(self, words: Words, lines: list[Line], marks: list[Piece], page: PageMetrics):
        self.em, self.area = page.em, page.width * page.height
        strokes = [mark.box for mark in marks if mark.kind in (Kind.RULE, Kind.EDGE)]
        rules = Rules.of(strokes)
        self.lattices = rules.lattices()
        paragraphs = list(filter(_runs_on, _stacked(lines, rules, page.em)))
        self.gutters = page.gutters or _gutter_beside(paragraphs, page)
        self.prose = as_array(hull(line.box for line in each) for each in paragraphs)
        margin = min((line.box.x0 for line in lines if not line.is_sideways), default=0)
        self.body = self.prose[self._fill_their_columns(margin, page)]
        is_body = np.zeros(len(words), bool)
        for paragraph in self.body:  # most words of most pages, which need no closer look
            is_body |= centres_in(words.boxes, paragraph)
        self._phrases, typed = find_phrases(words.where(~is_body), rules.upright)
        rules = Rules.of(strokes + typed) if typed else rules
        self.rules = rules.without_underlines(self._phrases)
        self._boxes = as_array((each.x0, each.y0, each.x1, each.y1) for each in self._phrases)
        self._centres = centres(self._boxes).T
        self._is_free = np.ones(len(self._phrases), bool)
        is_label = list(map(self._is_label, paragraphs, self.prose))
        self.prose = self.prose[~np.array(is_label, bool)]
        captions = [line for line in lines if is_caption(line.text)]
        self.captions = as_array(line.box for line in captions)
        self.table_captions = [line.box for line in captions if not line.text.startswith("F")]
        self.figure_captions = [line.box for line in captions if line.text.startswith("F")]
        self._note_pictures(marks, page)
        self.listings = as_array(mark.box for mark in marks if mark.kind is Kind.LISTING)
        self.taken = as_array([])

    def _note_pictures(self, marks: list[Piece], page: PageMetrics) -> None:
        """With few words on it, a mark is a picture; with more, it may be the shading of cells."""
        largest = SETTINGS.background * page.width * page.height
        drawn = [mark.box for mark in marks if mark.kind in PICTURES and mark.box.area <= largest]
        boxes, shares = as_array(drawn), np.array([self._share_under_words(box) for box in drawn])
        is_tall = boxes[:, 3] - boxes[:, 1] >= SETTINGS.least_picture * page.em
        self.charts = as_array(find_charts(self._phrases, self.rules))
        self.all_drawings = boxes[shares < SETTINGS.drawing_words]  # however low
        self.pictures = np.vstack([boxes[is_tall & (shares < SETTINGS.picture_words)], self.charts])
        self.drawings = np.vstack([boxes[is_tall & (shares < SETTINGS.drawing_words)], self.charts])

    def lines_in(self, box: Box, without_prose: bool = False) -> list[PhraseLine]:
        """The lines of the free phrases whose centres lie in a box."""
        chosen = self._is_free & self._within(box)
        for paragraph in self.prose if without_prose else ():
            chosen &= ~self._within(paragraph)
        return in_lines(self._chosen(chosen), self.rules.upright) if chosen.any() else []

    def parts_text(self, gutter: float) -> bool:
        """Whether running text stands on both sides of a gutter."""
        return bool(
            (self.prose[:, 2] < gutter + self.em).any() and (self.prose[:, 0] > gutter).any()
        )

    def paragraphs_across(self, box: Box) -> np.ndarray:
        """The running text that starts at the left of a box and fills its width."""
        prose = reaching_into(self.prose, box)
        is_wide = prose[:, 2] - prose[:, 0] > SETTINGS.filling * box.width
        return prose[is_wide & (prose[:, 0] < box.x0 + SETTINGS.indent * self.em)]

    def blocks(self, box: Box, cuts: Sequence[float] = ()) -> bool:
        """Whether a caption, a table or running text lies in a box.

        Text that keeps between the `cuts` of a table's columns, after the first, is a cell.
        """
        first, last = np.searchsorted(cuts, self.prose[:, ::2] + (self.em, -self.em)).T
        obstacles = self.prose[(first < last) | (last == 0)], self.captions, self.taken
        return any(len(reaching_into(boxes, box, TOLERANCES.graze)) for boxes in obstacles)

    def cuts_text(self, box: Box) -> bool:
        """Whether words run out of a box at its sides."""
        x0, y0, x1, y1 = self._boxes.T
        is_level = (box.y0 < (y0 + y1) / 2) & ((y0 + y1) / 2 < box.y1)
        reach = SETTINGS.overhang * self.em
        return any(
            (is_level & (x0 < side - reach) & (x1 > side + reach)).any() for side in box[::2]
        )

    def take(self, box: Box) -> None:
        self._is_free &= ~self._within(box)
        self.taken = np.vstack([self.taken, box])
        self.prose = self.prose[~centres_in(self.prose, box)]
        self.gutters = [
            x
            for x in self.gutters
            if (np.abs(self.prose[:, ::2] - x) < SETTINGS.indent * self.em).any()
        ]

    def _chosen(self, mask: np.ndarray) -> list[Phrase]:
        return [self._phrases[at] for at in np.flatnonzero(mask).tolist()]

    def _within(self, box: Sequence[float]) -> np.ndarray:
        x, y = self._centres
        return (box[0] <= x) & (x <= box[2]) & (box[1] <= y) & (y <= box[3])

    def _fill_their_columns(self, margin: float, page: PageMetrics) -> np.ndarray:
        """Which are as wide as the page's text or as a column of it, and lie in no lattice."""
        paragraphs = self.prose
        widths = paragraphs[:, 2] - paragraphs[:, 0]
        columns = 1 + sum(map(self.parts_text, self.gutters))
        is_free = ~shared_areas(paragraphs, as_array(self.lattices)).any(axis=1)
        is_wide = widths > SETTINGS.text_width * page.width / columns
        is_free &= (columns > 1) | (paragraphs[:, 0] < margin + SETTINGS.indent * page.em)
        return is_free & is_wide & (widths > SETTINGS.ragged * widths.max(initial=0) / columns)

    def _is_label(self, lines: list[Line], box: np.ndarray) -> bool:
        """Whether a paragraph is only the long label of a row, with numbers beside it."""
        if len(lines) > SETTINGS.longest_label or (self.body == box).all(axis=1).any():
            return False
        beside = self._chosen(self._within((box[2], box[1], np.inf, box[3])))
        return any(each.is_value for each in beside)

    def _share_under_words(self, box: Box) -> float:
        return float(areas(self._boxes[self._within(box)]).sum() / box.area)


def _runs_on(lines: list[Line]) -> bool:
    """Whether sentences run from line to line."""
    running = sum(line.text[:1].islower() for line in lines[1:])
    return running > 0 and running >= SETTINGS.running * (len(lines) - 1)


def is_caption(text: str) -> bool:
    """Whether a line opens with a caption's lead, and not with one such as "Figure 2 shows"."""
    if not (lead := wording.CAPTION.match(text)):
        return False
    rest = text[lead.end() :].strip()
    return bool(not rest or lead["stop"] or rest[0].isupper())


def is_note(line: PhraseLine) -> bool:
    """Whether it opens the notes under a table. "Source" alone may head a column."""
    return bool(_NOTE.match(line[0].text))


def is_aside(line: PhraseLine) -> bool:
    """Whether it opens a caption or the notes."""
    return is_caption(f"{line[0].text} {line[-1].text}") or is_note(line)


def reaching_into(boxes: np.ndarray, box: Box, least: float = TOLERANCES.overlap) -> np.ndarray:
    """The boxes that share with one at least `least` of the smaller of the two."""
    if not len(boxes):
        return boxes
    shared = shared_areas(boxes, np.array([box]))[:, 0]
    return boxes[shared > least * np.minimum(areas(boxes), box.area)]


def _stacked(lines: list[Line], rules: Rules, em: float) -> list[list[Line]]:
    """The long, wordy lines that follow each other down the page with no rule between them."""
    long = sorted((line for line in lines if line.is_prose), key=lambda line: line.baseline)
    boxes = as_array(line.box for line in long)
    upper, lower = near_pairs(boxes[:, [0, 1, 0, 3]], SETTINGS.indent * em, SETTINGS.leading * em)
    (y, left, right), above, below = rules.level.T, boxes[upper], boxes[lower]
    slack, touch = SETTINGS.slack * em, TOLERANCES.touch
    is_between = (above[:, 3:] - slack < y) & (y < below[:, 1:2] + slack)
    is_across = (left < below[:, :1] + touch) & (right > below[:, 2:3] - touch)
    is_open = ~(is_between & is_across).any(axis=1)
    stacks = groups(len(long), upper[is_open].tolist(), lower[is_open].tolist())
    return [[long[at] for at in stack] for stack in stacks]


def _gutter_beside(paragraphs: list[list[Line]], page: PageMetrics) -> list[float]:
    """The gutter of a page that has little running text, all of it in one half."""
    boxes = [line.box for each in paragraphs for line in each]
    starts = [box.x0 for box in boxes if box.x0 > SETTINGS.middle[0] * page.width]
    if len(starts) >= SETTINGS.column_lines:
        return [min(starts) - SETTINGS.slack * page.em]
    ends = [box.x1 for box in boxes if box.x1 < SETTINGS.middle[1] * page.width]
    is_column = len(ends) >= max(SETTINGS.column_lines, len(boxes) / 2)
    return [max(ends) + SETTINGS.slack * page.em] if is_column else []
