"""Words into lines. A wide gap, such as a gutter or that between table cells, ends a line."""

import re
from dataclasses import dataclass

import numpy as np

from docdb.layout.geometry import Box, groups, near_pairs
from docdb.reading.words import BOLD, ITALIC, MATH, MONO, SIDEWAYS, Words


@dataclass(frozen=True)
class LineSettings:
    """Lengths are in font sizes."""

    space: float = 0.85  # wider than a word space, narrower than the narrowest gutter
    stretched_space: float = 3.0  # what justification makes of a space, at worst
    marker_gap: float = 3.2  # between a number or a bullet and its text
    shared_height: float = 0.45  # share of the lower box; an exponent has more, the next line less


SETTINGS = LineSettings()
_PLAIN = re.compile(
    r"[(\[\"\u201c\u2018]?[^\W\d_]{2,}(?:[-'\u2019/\u2013\u2014][^\W\d_]*)*\W{0,3}|[aAI]|[A-Z][^\W\d_]{2,}[\d,*\u2217\u2020]{1,6}"
)
_FUNCTIONS = {"log", "ln", "exp", "sin", "cos", "tan", "max", "min", "sup", "inf", "lim", "arg"}
_SYMBOL = re.compile(r"[=+<>|^\u00b1\u00d7\u2190-\u22ff\u27e8\u27e9\U0001d400-\U0001d7ff]")
_MARKER = re.compile(
    r"\[\w{1,6}\]|\(?\w{1,2}\)|(\d{1,2}|[A-Z]|[IVX]+)(\.\d{1,2})*\.?|[^\w\s]|"
    r"(?i:fig(ure|\.)?|table) ?\w{1,4}[.:]?"
)


@dataclass(slots=True)
class Line:
    """`bold` to `plain` are shares of its letters; plain ones stand in ordinary words."""

    box: Box
    baseline: float
    size: float
    text: str
    word_count: int
    letters: int
    first_style: int
    bold: float
    italic: float
    mono: float
    math: float
    plain: float

    @property
    def is_sideways(self) -> bool:
        return bool(self.first_style & SIDEWAYS)

    @property
    def is_prose(self) -> bool:
        """Whether it is long and wordy enough to be a full line of a paragraph."""
        return (
            self.letters * self.plain >= 18 and self.plain > 0.5 and self.box.width > 11 * self.size
        )


def find_lines(words: Words) -> list[Line]:
    if not len(words):
        return []
    starts = _run_starts(words)
    ends = [*starts[1:].tolist(), len(words)]
    spans = list(zip(starts.tolist(), ends, strict=True))
    boxes = _hulls(words.boxes, starts)
    first, second = _runs_to_join(words, boxes, starts, spans)
    lefts = boxes[:, 0].tolist()
    members = [
        [word for run in sorted(runs, key=lefts.__getitem__) for word in range(*spans[run])]
        for runs in groups(len(spans), first, second)
    ]
    return _measured(words, members)


def _hulls(boxes: np.ndarray, starts: np.ndarray) -> np.ndarray:
    low, high = np.minimum.reduceat(boxes[:, :2], starts), np.maximum.reduceat(boxes[:, 2:], starts)
    return np.hstack([low, high])


def _gaps(these: np.ndarray, those: np.ndarray) -> np.ndarray:
    """The gaps across and down between boxes, pair by pair."""
    return (np.maximum(these[:, :2], those[:, :2]) - np.minimum(these[:, 2:], those[:, 2:])).T


def _on_one_level(these: np.ndarray, those: np.ndarray) -> np.ndarray:
    lower = np.minimum(these[:, 3] - these[:, 1], those[:, 3] - those[:, 1])
    return -_gaps(these, those)[1] > SETTINGS.shared_height * lower


def _run_starts(words: Words) -> np.ndarray:
    """Where the runs begin: words that follow each other, in the file and on the page."""
    before, after = words.boxes[:-1], words.boxes[1:]
    across, down = _gaps(before, after)
    space = SETTINGS.space * np.maximum(words.sizes[:-1], words.sizes[1:])
    sideways = words.styles & SIDEWAYS > 0
    level = ~sideways[:-1] & ~sideways[1:] & (across < space) & _on_one_level(before, after)
    turned = sideways[:-1] & sideways[1:] & (across < 0) & (down < space)
    return np.flatnonzero(np.concatenate([[True], ~(level | turned)]))


def _runs_to_join(
    words: Words, boxes: np.ndarray, starts: np.ndarray, spans: list[tuple[int, int]]
) -> tuple[list[int], list[int]]:
    """Pairs of runs on one line: touching, a marker and its text, or parted by a wide space."""
    sizes = np.maximum.reduceat(words.sizes, starts)
    counts = np.diff(starts, append=len(words))
    one, other = near_pairs(boxes, SETTINGS.marker_gap * sizes.max(), 0)
    swap = boxes[one, 0] > boxes[other, 0]
    left, right = np.where(swap, other, one), np.where(swap, one, other)
    size = np.minimum(sizes[left], sizes[right])
    gap = _gaps(boxes[left], boxes[right])[0] / size
    upright = words.styles[starts] & SIDEWAYS == 0
    level = _on_one_level(boxes[left], boxes[right]) & upright[left] & upright[right]
    heights = boxes[:, 3] - boxes[:, 1]
    # A drop capital or a tall bracket would tie several lines together.
    level &= np.maximum(heights[left], heights[right]) < 2.2 * np.maximum(size, np.median(sizes))
    joins = level & (gap < 0.6) & ((gap > -2) | (np.minimum(counts[left], counts[right]) < 4))
    apart = level & ~joins & (gap > 0) & (gap < SETTINGS.marker_gap)
    wide = boxes[boxes[:, 2] - boxes[:, 0] > 8 * sizes]
    for pair in np.flatnonzero(apart).tolist():
        a, b = left[pair], right[pair]
        opening = words.texts[spans[b][0]]
        is_marker = counts[a] <= 2 and _MARKER.fullmatch(" ".join(words.texts[slice(*spans[a])]))
        joins[pair] = (is_marker and b == a + 1 and any(map(str.isalpha, opening[:2]))) or (
            gap[pair] < SETTINGS.stretched_space
            and (
                _is_bridged(boxes[a], boxes[b], wide, size[pair], lines=3 if b == a + 1 else 1)
                or (
                    b == a + 1
                    and _reads_on(words.texts[spans[a][1] - 1], opening)
                    and _is_unaligned(b, boxes, size[pair])
                )
            )
        )
    return left[joins].tolist(), right[joins].tolist()


def _reads_on(before: str, after: str) -> bool:
    """Whether two words look like neighbours in a sentence, and not like two cells."""
    is_wordy = all(_PLAIN.fullmatch(word) for word in (before, after))
    return is_wordy and (after[0].islower() or before[-1] in ".,;:")


def _is_unaligned(run: int, boxes: np.ndarray, size: float) -> bool:
    """Whether no run close above or below starts or is centred where this one is."""
    x0, y0, x1, _ = boxes[run]
    near = boxes[np.abs(boxes[:, 1] - y0) < 2.6 * size]
    offsets = np.minimum(np.abs(near[:, 0] - x0), np.abs(near[:, 0] + near[:, 2] - x0 - x1) / 2)
    return bool((offsets < 0.15 * size).sum() == 1)


def _is_bridged(
    left: np.ndarray, right: np.ndarray, wide: np.ndarray, size: float, lines: int
) -> bool:
    """Whether text close above or below runs across a gap, as it does not across a gutter."""
    if min(left[2] - left[0], right[2] - right[0]) > 12 * size and right[0] - left[2] > 1.3 * size:
        return False
    reach = (1.2 * lines - 0.6 if right[0] - left[2] < 1.3 * size else 0.6) * size
    spans = (wide[:, 0] < left[2]) & (wide[:, 2] > right[0])
    return bool((spans & (wide[:, 3] > left[1] - reach) & (wide[:, 1] < left[3] + reach)).any())


def _measured(words: Words, members: list[list[int]]) -> list[Line]:
    order = np.array([word for line in members for word in line])
    counts = np.array([len(line) for line in members])
    starts = np.cumsum(counts) - counts
    texts, styles = words.texts, words.styles
    letters = np.array(list(map(len, texts)))
    is_math = (styles & MATH > 0) | [
        text in _FUNCTIONS if text.isalpha() else bool(_SYMBOL.search(text)) for text in texts
    ]
    is_plain = ~is_math & [
        (len(text) > 1 and text.isalpha()) or bool(_PLAIN.fullmatch(text)) for text in texts
    ]
    marks = np.column_stack([styles & BOLD, styles & ITALIC, styles & MONO, is_math, is_plain]) > 0
    totals = np.add.reduceat(letters[order], starts)
    shares = np.add.reduceat((marks * letters[:, None])[order], starts) / totals.clip(1)[:, None]
    # The longest ordinary word shows a line's size and baseline; in a formula, the largest.
    is_wordy = np.repeat(shares[:, -1] > 0.4, counts)
    rank = np.where(is_wordy, (letters + 100 * is_plain)[order], words.sizes[order])
    typical = order[np.lexsort((-rank, np.repeat(starts, counts)))[starts]]
    columns = zip(
        members,
        _hulls(words.boxes[order], starts).tolist(),
        words.baselines[typical].tolist(),
        words.sizes[typical].tolist(),
        totals.tolist(),
        styles[order[starts]].tolist(),
        shares.tolist(),
        strict=True,
    )
    return [
        Line(Box(*box), baseline, size, _text(texts, line), len(line), total, style, *share)
        for line, box, baseline, size, total, style, share in columns
    ]


def _text(texts: list[str], members: list[int]) -> str:
    return " ".join(filter(None, [texts[word] for word in members]))
