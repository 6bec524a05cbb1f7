"""The words of a page as parallel arrays, wherever they came from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

import numpy as np

BOLD, ITALIC, MATH, MONO, SIDEWAYS = 1, 2, 4, 8, 16  # the bits of a word's style
DISTINCT = 64  # and the bit for a font or colour other than that of most of a born-digital page

# The reach of letters from the baseline, in font sizes; typefaces differ by a few hundredths.
ASCENT, X_HEIGHT, DESCENT = 0.70, 0.47, 0.21
UNCHECKED = 0.8  # the confidence in a word that was read from pixels, by whom is not known
_LEAST_SPACED = 4  # single letters in a row that are a spaced word, and not a list of symbols
_LOW_LETTERS = re.compile(r"[acegmnopqrsuvwxyz.,:;-]+")
_NARROW, _WIDE = re.compile(r"[fijlrtI.,:;!'()\[\]-]"), re.compile(r"[mwA-HK-Z]")
_DESCENDING = re.compile(r"[gjpqyQ()\[\]{}|@]")


@dataclass(frozen=True)
class Words:
    """Lengths are in points on the upright page, from its top left. A line's words are adjacent."""

    texts: list[str]
    boxes: np.ndarray  # n x 4: x0, y0, x1, y1
    baselines: np.ndarray
    sizes: np.ndarray
    styles: np.ndarray
    confidences: np.ndarray  # on the readers' scale from 0 to 1; a born-digital word has 1

    def __len__(self) -> int:
        return len(self.texts)

    def __add__(self, other: "Words") -> "Words":
        numbers = np.vstack([self.numbers, other.numbers])
        confidences = np.append(self.confidences, other.confidences)
        return Words.of(self.texts + other.texts, numbers, confidences)

    @property
    def numbers(self) -> np.ndarray:
        """The box, baseline, size and style, a row a word."""
        return np.column_stack([self.boxes, self.baselines, self.sizes, self.styles])

    def where(self, chosen: np.ndarray) -> "Words":
        """The words for which a mask is true."""
        texts = [self.texts[i] for i in np.flatnonzero(chosen)]
        return Words.of(texts, self.numbers[chosen], self.confidences[chosen])

    def scaled(self, zoom: float) -> "Words":
        """With all lengths multiplied."""
        boxes, baselines, sizes = self.boxes * zoom, self.baselines * zoom, self.sizes * zoom
        return replace(self, boxes=boxes, baselines=baselines, sizes=sizes)

    def unspaced(self) -> "Words":
        """With letters that are set apart, as in listings and headings, joined into their words."""
        lengths = np.where(self.styles & MATH, 0, list(map(len, self.texts)))
        is_single = lengths == 1
        gaps = (self.boxes[1:, 0] - self.boxes[:-1, 2]) / self.sizes[1:]
        follows = (gaps > -0.2) & (np.abs(np.diff(self.baselines)) < 0.5)
        # PDFium leaves two letters together now and then.
        is_single[1:-1] |= is_single[:-2] & is_single[2:] & (lengths[1:-1] == 2)
        spans = stretches(follows & is_single[:-1] & is_single[1:], least=_LEAST_SPACED - 1)
        if not spans:
            return self
        joins, numbers = np.zeros(len(self), bool), self.numbers
        for start, end in spans:
            letters = slice(start, end + 1)
            is_typed = self.styles[start] & MONO or _is_fixed_pitch(
                self.boxes[letters], self.sizes[start]
            )
            if is_typed or "".join(self.texts[letters]).isalpha():
                usual = min(np.median(gaps[start:end]), 0.35)
                joins[start + 1 : end + 1] = gaps[start:end] < usual + (0.45 if is_typed else 0.15)
                numbers[letters, -1] = self.styles[letters] | MONO * bool(is_typed)
        starts = np.flatnonzero(~joins)
        numbers[starts, 2] = np.maximum.reduceat(self.boxes[:, 2], starts)
        texts = ["".join(self.texts[a:b]) for a, b in pairwise([*starts.tolist(), len(self)])]
        return Words.of(texts, numbers[starts], np.minimum.reduceat(self.confidences, starts))

    @classmethod
    def of(
        cls,
        texts: Sequence[str] = (),
        numbers: np.ndarray | Sequence[float] = (),
        confidences: np.ndarray | float = 1.0,
    ) -> "Words":
        """The inverse of `.texts`, `.numbers` and `.confidences`; with no arguments, no words."""
        rows = np.asarray(numbers, float).reshape(-1, 7)
        styles, each = rows[:, 6].astype(np.uint8), np.full(len(rows), confidences, float)
        return cls(list(texts), rows[:, :4], rows[:, 4], rows[:, 5], styles, each)

    @classmethod
    def from_ink(
        cls,
        texts: Sequence[str],
        boxes: np.ndarray,
        lines: Sequence[int],
        confidences: np.ndarray | float = UNCHECKED,
    ) -> "Words":
        """Words of which only the ink's box and the number of the line are known.

        A word's letters say how much of the font's height its box spans, and so its font size.
        """
        boxes = np.asarray(boxes, float).reshape(-1, 4)
        spans = list(pairwise([*np.flatnonzero(np.diff(lines, prepend=-1)).tolist(), len(texts)]))
        rise = np.array([X_HEIGHT if _LOW_LETTERS.fullmatch(text) else ASCENT for text in texts])
        drop = np.array([DESCENT if _DESCENDING.search(text) else 0 for text in texts])
        letters = np.array([sum(map(str.isalnum, text)) for text in texts], int)
        widths, heights = (boxes[:, 2:] - boxes[:, :2]).clip(1).T

        def of_lines(values: np.ndarray) -> np.ndarray:
            """For each word, the median of its line, in which long words count most."""
            weights = (1 + letters**2 // 4).clip(1, 9)
            medians = [median(np.repeat(values[a:b], weights[a:b]).tolist()) for a, b in spans]
            return np.repeat(medians, [b - a for a, b in spans]).astype(float)

        baselines = of_lines(boxes[:, 3] - drop * heights / (rise + drop))
        lengths = np.array([_length(text) for text in texts])
        sizes = _steadied(of_lines(heights / (rise + drop)), of_lines(widths / lengths))
        bands = np.column_stack(
            [boxes[:, 0], baselines - ASCENT * sizes, boxes[:, 2], baselines + DESCENT * sizes]
        )
        runs_down = np.zeros(len(texts), bool)
        for a, b in spans:
            width, height = boxes[a:b, 2:].max(axis=0) - boxes[a:b, :2].min(axis=0)
            runs_down[a:b] = height > 2 * width and letters[a:b].sum() > 2
        bands[runs_down], sizes[runs_down] = boxes[runs_down], widths[runs_down]
        numbers = np.column_stack([bands, baselines, sizes, runs_down * SIDEWAYS])
        return cls.of(texts, numbers, confidences)


def _is_fixed_pitch(boxes: np.ndarray, size: float) -> bool:
    """Whether letters stand on a typewriter's grid. Fonts without a name say so in no other way."""
    steps = np.diff(boxes[:, 0] + boxes[:, 2]) / 2
    pitch = np.median(steps)
    return bool(0.45 < pitch / size < 0.8 and np.median(np.abs(steps - pitch)) < 0.08 * pitch)


def _length(text: str) -> float:
    """About how wide a word is, in font sizes."""
    narrow, wide = (len(letters.findall(text)) for letters in (_NARROW, _WIDE))
    return max(0.2, 0.49 * len(text) - 0.2 * narrow + 0.22 * wide - 0.04)


def _steadied(by_height: np.ndarray, by_width: np.ndarray) -> np.ndarray:
    """Sizes from both measures. Widths span more pixels, but hold only within one typeface."""
    ratios = by_width / by_height
    ratios = ratios / np.median(ratios) if len(ratios) else ratios
    return by_height * np.where(np.abs(np.log(ratios)) < 0.3, ratios**0.7, 1)


def weighted_median(values: np.ndarray, weights: np.ndarray) -> float:
    """0 of no values."""
    return (
        float(np.quantile(values, 0.5, weights=weights, method="inverted_cdf"))
        if len(values)
        else 0.0
    )


def letter_shape(letters: np.ndarray) -> tuple[float, float]:
    """The width and height of a typical letter among boxes of blots, of which many may be bits."""
    widths, heights = (letters[:, 2:] - letters[:, :2]).T
    height = weighted_median(heights, np.minimum(widths, heights))
    return float(np.median(widths[np.abs(heights - height) <= height / 4])), height


def stretches(marks: np.ndarray, least: int) -> list[list[int]]:
    """The start and end of each run of at least so many true values."""
    edges = np.flatnonzero(np.diff(marks, prepend=False, append=False)).reshape(-1, 2)
    return edges[edges[:, 1] - edges[:, 0] >= least].tolist()


def moved(boxes: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """Boxes after a 2 x 3 map. A slight turn moves them without making them grow."""
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2 @ matrix[:, :2].T + matrix[:, 2]
    halves = np.abs(boxes[:, 2:] - boxes[:, :2]) / 2 @ np.abs(np.rint(matrix[:, :2])).T
    return np.hstack([centres - halves, centres + halves])
