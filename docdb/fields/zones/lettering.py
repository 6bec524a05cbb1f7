"""Gathers blots of ink into words, phrases and lines. Boxes are x0, y0, x1, y1, in pixels."""

import cv2
import numpy as np

from docdb.fields.tuning import FIELDS

Window = tuple[slice, slice]  # rows and columns of an image


class Lettering:
    """The blots of a mask. A set of them is an array of their numbers."""

    def __init__(self, ink: np.ndarray) -> None:
        count, labels = cv2.connectedComponents(ink)
        # Ink is sparse: going by its pixels alone is far quicker than OpenCV's statistics.
        self._places = np.flatnonzero(ink.view(bool))
        self._labels: np.ndarray = labels
        self._blots = labels.ravel()[self._places].astype(np.intp) - 1
        self.boxes = np.zeros((count - 1, 4), int)
        self.boxes[:, :2] = max(ink.shape)
        for axis, places in enumerate(np.divmod(self._places, ink.shape[1])[::-1]):
            np.minimum.at(self.boxes[:, axis], self._blots, places)
            np.maximum.at(self.boxes[:, axis + 2], self._blots, places + 1)
        self.areas = np.bincount(self._blots, minlength=count - 1)
        self.widths, self.heights = (self.boxes[:, 2:] - self.boxes[:, :2]).T
        self.is_letter = (self.heights >= FIELDS.least_letter) & (self.areas > 1.5 * self.heights)
        self.letters = np.flatnonzero(self.is_letter)

    def box(self, blots: np.ndarray) -> np.ndarray:
        return np.concatenate(
            [self.boxes[blots, :2].min(axis=0), self.boxes[blots, 2:].max(axis=0)]
        )

    def height(self, blots: np.ndarray) -> float:
        """Of the taller letters, which are the capitals and digits."""
        return float(np.sort(self.heights[blots])[int(0.7 * len(blots))])

    def mask(self, blots: np.ndarray, window: Window | None = None) -> np.ndarray:
        is_chosen = np.zeros(len(self.boxes) + 1, np.uint8)
        is_chosen[blots + 1] = 1
        if window:
            return is_chosen[self._labels[window]]
        mask = np.zeros(self._labels.shape, np.uint8)
        mask.ravel()[self._places] = is_chosen[self._blots + 1]
        return mask

    def areas_under(self, mask: np.ndarray) -> np.ndarray:
        """How many pixels of each blot the mask has."""
        is_under = mask.ravel()[self._places].view(bool)
        return np.bincount(self._blots[is_under], minlength=len(self.boxes))

    def gathered(self, letters: np.ndarray, gap: float) -> list[np.ndarray]:
        """Letters that are level and at most `gap` heights apart, from the top down."""
        if not len(letters):
            return []
        x0, y0, x1, y1 = self.boxes[letters].T
        reach = gap / 2 * np.clip(y1 - y0, self.height(letters), 2 * self.height(letters))
        bands = np.column_stack([x0 - reach, 0.7 * y0 + 0.3 * y1, x1 + reach, 0.3 * y0 + 0.7 * y1])
        bands = (np.maximum(bands, 0) / 2).astype(int)  # half the pixels tell as much
        canvas = np.zeros([side // 2 + 1 for side in self._labels.shape], np.uint8)
        for left, top, right, bottom in bands.tolist():
            canvas[top : bottom + 1, left : right + 1] = 1
        groups = cv2.connectedComponents(canvas, connectivity=4)[1][bands[:, 1], bands[:, 0]]
        order = np.argsort(groups, kind="stable")
        return np.split(letters[order], np.flatnonzero(np.diff(groups[order])) + 1)

    def within(self, zone: np.ndarray) -> np.ndarray:
        """A zone's letters. A word that runs a little over its edge stays whole."""
        chosen = [np.empty(0, int)]
        for word in self.gathered(self.letters, FIELDS.word_gap):
            x, y = ((self.boxes[word, :2] + self.boxes[word, 2:]) / 2).T
            is_inside = (zone[0] <= x) & (x <= zone[2]) & (zone[1] <= np.median(y) <= zone[3])
            share = np.average(is_inside, weights=self.widths[word])
            left, _, right, _ = self.box(word)
            # One that runs out of sight has run into the next zone's.
            ends = FIELDS.overlap < left and right < self._labels.shape[1] - FIELDS.overlap
            if share > 1 - FIELDS.inside:
                chosen.append(word if share >= FIELDS.inside and ends else word[is_inside])
        return np.concatenate(chosen)

    def lines(self, letters: np.ndarray) -> list[np.ndarray]:
        """A zone's letters by line. Commas and accents that stand out make no line of their own."""
        lines = self.gathered(letters, self._labels.shape[1])
        tallest = max(map(self.height, lines), default=0)
        return [line for line in lines if self.height(line) > 0.55 * tallest or len(line) > 3]

    def punctuated(self, line: np.ndarray) -> np.ndarray:
        """A line with the dots, commas and dashes that lie on it or just beyond its ends."""
        height = self.height(line)
        reach = self.box(line) + height * np.array([-0.9, -0.25, 0.6, 0.25])
        centres = (self.boxes[:, :2] + self.boxes[:, 2:]) / 2
        is_near = ((centres >= reach[:2]) & (centres <= reach[2:])).all(axis=1)
        is_small = (self.heights < 0.55 * height) | ~self.is_letter
        return np.union1d(line, np.flatnonzero(is_near & is_small & (self.areas > 3)))

    def dashed(self, line: np.ndarray, end: float) -> np.ndarray:
        """A line with the dashes that stand on its level further right, up to `end`."""
        height, (_, top, right, bottom) = self.height(line), self.box(line)
        x, y = ((self.boxes[:, :2] + self.boxes[:, 2:]) / 2).T
        is_level = (x > right) & (x < end) & (np.abs(y - (top + bottom) / 2) < 0.25 * height)
        is_flat = (self.widths > 2 * self.heights) & (self.heights > 1)
        is_short = (self.widths > 0.35 * height) & (self.widths < 1.2 * height)
        return np.union1d(line, np.flatnonzero(is_level & is_flat & is_short))


def window_of(box: np.ndarray, across: float = 0, down: float = 0) -> Window:
    """The slices that cut a box out of an image, with these margins."""
    x0, y0, x1, y1 = box.tolist()
    left, top = max(0, round(x0 - across)), max(0, round(y0 - down))
    return slice(top, max(round(y1 + down), top + 1)), slice(
        left, max(round(x1 + across), left + 1)
    )


def origin_of(window: Window) -> np.ndarray:
    """What to add to a box in the window to have it in the image."""
    return np.array([window[1].start, window[0].start] * 2)
