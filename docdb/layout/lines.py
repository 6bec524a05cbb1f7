"""Words into lines. A wide gap, such as a gutter or that between table cells, ends a line."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise, starmap

import numpy as np

from docdb.box import Box
from docdb.layout import wording
from docdb.layout.geometry import gaps_between, groups, near_pairs
from docdb.reading.words import BOLD, DISTINCT, ITALIC, MATH, MONO, SIDEWAYS, Words, stretches


@dataclass(frozen=True)
class LineSettings:
    """Lengths are in font sizes."""

    space: float = 0.85  # wider than a word space, narrower than the narrowest gutter
    typed_space: float = 1.25  # the same in typewriter type, where two spaces part columns
    touch: float = 0.6  # pieces this near are one line, in whatever order the file has them
    gutter: float = 1.3  # most gutters are wider
    stretched_space: float = 3.0  # what justification makes of a space, at worst
    marker_gap: float = 3.2  # between a number or a bullet and its text
    shared_height: float = 0.45  # share of the lower box; an exponent has more, the next line less
    tallest: float = 2.2  # a drop capital or a tall bracket would tie several lines together
    overprint: float = 2.0  # by which two texts overlap if one is printed over the other
    overprinted_words: int = 4  # in each of them; fewer may be an index or an accent
    wide_run: float = 8.0  # a run of words that can bridge a gap in the line above or below
    column: float = 12.0  # the narrowest
    column_lines: int = 5  # that end together at a column's margin, and not by chance
    flush: float = 0.3  # by which their ends may differ
    bridge_reach: tuple[float, float] = (0.6, 3.0)  # above and below a gap: a wide, a narrow one
    aligned_reach: float = 2.6  # above and below a run, where the cells of its column would stand
    alignment: float = 0.15  # by which such cells' edges or centres differ
    wide_space: float = 0.7  # share of `space` from which a gap may have been stretched
    evenness: float = 0.25  # by which the stretched spaces of one line differ
    prose_letters: int = 18  # in ordinary words, on a full line of a paragraph
    prose_width: float = 11.0  # of such a line
    wordy: float = 0.4  # share of its letters in ordinary words, below which a line is a formula


SETTINGS = LineSettings()
_PLAIN = re.compile(
    r"[(\[\"\u201c\u2018]?[^\W\d_]{2,}(?:[-'\u2019/\u2013\u2014][^\W\d_]*)*\W{0,3}|[aAI]|"
    r"[A-Z][^\W\d_]{2,}[\d,*\u2217\u2020]{1,6}"  # a name with its footnote marks
)
_FUNCTIONS = {"log", "ln", "exp", "sin", "cos", "tan", "max", "min", "sup", "inf", "lim", "arg"}
_SYMBOL = re.compile(r"[=+<>|^\u00b1\u00d7\u2190-\u22ff\u27e8\u27e9\U0001d400-\U0001d7ff]")
# What a font of symbols may give for its bullet, and which is no mark of a note.
_ODD = re.compile(
    r"[l-z]|[^\x00-\x7f\u2010-\u2022\u2217\u00a7\u00a9\u00ab\u00b6\u00b2\u00b3\u00b9]"
)
_MISREAD_BULLETS = set("e+*~=>\u00a2\u00ab\u00bb\u00b0\u00a9\u00ae")
_DOTTED_NUMBER = re.compile(r"\d{1,2}\.(\d\.?){0,3}")
_ORDINARY, _SYMBOLS, _OTHER = range(3)  # kinds of word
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
    distinct: float
    plain: float
    words: list[int]  # its words' indices among the page's
    has_bullet: bool
    is_prose: bool = field(init=False)  # long and wordy enough to be a full line of a paragraph
    # What later steps of segmentation find out:
    is_underlined: bool = False
    is_entry: bool = False  # of a table of contents
    runs_in: bool = False  # it is a heading, and its paragraph starts in the same row

    @property
    def is_sideways(self) -> bool:
        return bool(self.first_style & SIDEWAYS)

    def __post_init__(self) -> None:
        is_wordy = self.letters * self.plain >= SETTINGS.prose_letters and 2 * self.plain > 1
        self.is_prose = is_wordy and self.box.width > SETTINGS.prose_width * self.size


def find_lines(words: Words) -> list[Line]:
    if not len(words):
        return []
    runs = _Runs(words)
    lefts = runs.boxes[:, 0].tolist()
    members = [
        [word for run in sorted(line, key=lefts.__getitem__) for word in runs.members[run]]
        for line in groups(len(lefts), *runs.pairs_on_one_line())
    ]
    return measured_lines(words, members)


class _Runs:
    """Words that follow each other closely, both in the file and on the page."""

    def __init__(self, words: Words) -> None:
        starts = _run_starts(words)
        self.members = [range(*span) for span in pairwise([*starts.tolist(), len(words)])]
        self.boxes = _hulls(words.boxes, starts)
        self._texts = words.texts
        self._sizes = np.maximum.reduceat(words.sizes, starts)
        self._counts = np.diff(starts, append=len(words))
        self._is_upright = words.styles[starts] & SIDEWAYS == 0
        self._wide = self.boxes[
            self.boxes[:, 2] - self.boxes[:, 0] > SETTINGS.wide_run * self._sizes
        ]

    def pairs_on_one_line(self) -> tuple[list[int], list[int]]:
        boxes, sizes = self.boxes, self._sizes
        one, other = near_pairs(boxes, SETTINGS.marker_gap * sizes.max(), 0)
        left, right = np.where(boxes[one, 0] > boxes[other, 0], (other, one), (one, other))
        size = np.minimum(sizes[left], sizes[right])
        gap = gaps_between(boxes[left], boxes[right])[0] / size
        is_level = _on_one_level(boxes[left], boxes[right])
        is_level &= self._is_upright[left] & self._is_upright[right]
        heights = boxes[:, 3] - boxes[:, 1]
        tallest = SETTINGS.tallest * np.maximum(size, np.median(sizes))
        is_level &= np.maximum(heights[left], heights[right]) < tallest
        is_overprinted = (
            np.minimum(self._counts[left], self._counts[right]) >= SETTINGS.overprinted_words
        )
        is_overprinted &= gap < -SETTINGS.overprint
        joins = is_level & (gap < SETTINGS.touch) & ~is_overprinted
        apart = is_level & (gap >= SETTINGS.touch) & (gap < SETTINGS.marker_gap)
        for at in np.flatnonzero(apart).tolist():
            joins[at] = self._is_one_line(left[at], right[at], gap[at], size[at])
        return left[joins].tolist(), right[joins].tolist()

    def _is_one_line(self, left: int, right: int, gap: float, size: float) -> bool:
        """Whether a wide gap follows a number or a bullet, or is a stretched space."""
        follows = right == left + 1
        ending = [self._texts[word] for word in self.members[left][-3:]]
        opening = self._texts[self.members[right][0]]
        if follows and _MARKER.fullmatch(" ".join(ending)) and any(map(str.isalpha, opening[:2])):
            return not self._ends_column(left, size)
        if len(ending) == 1 and _DOTTED_NUMBER.fullmatch(ending[0]) and opening[:1].isupper():
            return True  # OCR may read a column of numbers before their texts
        if len(ending) == 1 and _is_bullet(ending[0]) and self._counts[right] > 1 - follows:
            return True
        if gap >= SETTINGS.stretched_space:
            return False
        reach = SETTINGS.bridge_reach[int(follows and gap < SETTINGS.gutter)] * size
        return self._is_bridged(left, right, gap, size, reach) or (
            follows and _reads_on(ending[-1], opening) and self._is_unaligned(right, size)
        )

    def _ends_column(self, run: int, size: float) -> bool:
        """Whether it ends where a column's lines do, as an equation's number before a gutter."""
        is_flush = np.abs(self._wide[:, 2] - self.boxes[run, 2]) < SETTINGS.flush * size
        return bool(is_flush.sum() >= SETTINGS.column_lines)

    def _is_bridged(self, left: int, right: int, gap: float, size: float, reach: float) -> bool:
        """Whether text close above or below runs across a gap, as it does not across a gutter."""
        before, after = Box(*self.boxes[left]), Box(*self.boxes[right])
        if min(before.width, after.width) > SETTINGS.column * size and gap > SETTINGS.gutter:
            return False
        x0, y0, x1, y1 = self._wide.T
        is_near = (y1 > before.y0 - reach) & (y0 < before.y1 + reach)
        return bool((is_near & (x0 < before.x1) & (x1 > after.x0)).any())

    def _is_unaligned(self, run: int, size: float) -> bool:
        """Whether no run close above or below starts or is centred where this one is."""
        x0, y0, x1, _ = self.boxes[run]
        near = self.boxes[np.abs(self.boxes[:, 1] - y0) < SETTINGS.aligned_reach * size]
        offsets = np.minimum(np.abs(near[:, 0] - x0), np.abs(near[:, 0] + near[:, 2] - x0 - x1) / 2)
        return bool((offsets < SETTINGS.alignment * size).sum() == 1)


def _hulls(boxes: np.ndarray, starts: np.ndarray) -> np.ndarray:
    low, high = np.minimum.reduceat(boxes[:, :2], starts), np.maximum.reduceat(boxes[:, 2:], starts)
    return np.hstack([low, high])


def _on_one_level(these: np.ndarray, those: np.ndarray) -> np.ndarray:
    lower = np.minimum(these[:, 3] - these[:, 1], those[:, 3] - those[:, 1])
    return -gaps_between(these, those)[1] > SETTINGS.shared_height * lower


def _run_starts(words: Words) -> np.ndarray:
    before, after = words.boxes[:-1], words.boxes[1:]
    across, down = gaps_between(before, after)
    spaces = np.where(words.styles & MONO, SETTINGS.typed_space, SETTINGS.space) * words.sizes
    space = np.maximum(spaces[:-1], spaces[1:])
    sideways = words.styles & SIDEWAYS > 0
    level = ~sideways[:-1] & ~sideways[1:] & _on_one_level(before, after)
    stretched = np.where(
        level & (across >= SETTINGS.wide_space * space), across / words.sizes[1:], np.inf
    )
    level &= (across < space) | _are_justified(words.texts, stretched)
    turned = sideways[:-1] & sideways[1:] & (across < 0) & (down < space)
    return np.flatnonzero(np.concatenate([[True], ~(level | turned)]))


def _are_justified(texts: list[str], gaps: np.ndarray) -> np.ndarray:
    """Which wide gaps between words are the equal spaces of a justified line, and part no cells."""
    is_wide, found = gaps < SETTINGS.stretched_space, np.zeros(len(gaps), bool)
    for start, end in stretches(is_wide, least=2):
        is_wordy = 2 * sum(text[:1].islower() for text in texts[start : end + 1]) >= end - start
        found[start:end] = is_wordy and np.ptp(gaps[start:end]) < SETTINGS.evenness
    return found


def _reads_on(before: str, after: str) -> bool:
    """Whether two words look like neighbours in a sentence, and not like two cells."""
    is_wordy = all(_PLAIN.fullmatch(word) for word in (before, after))
    return is_wordy and (after[0].islower() or before[-1] in ".,;:")


def measured_lines(words: Words, members: list[list[int]]) -> list[Line]:
    """A line for each list of words' indices."""
    order = np.array([word for line in members for word in line])
    counts = np.array([len(line) for line in members])
    starts = np.cumsum(counts) - counts
    texts, styles = words.texts, words.styles
    letters = np.fromiter(map(len, texts), int, len(texts))
    kinds = np.fromiter(map(_kind_of, texts), int, len(texts))
    is_math = (styles & MATH > 0) | (kinds == _SYMBOLS)
    is_plain = ~is_math & (kinds == _ORDINARY)
    faces = (styles & BOLD, styles & ITALIC, styles & MONO, is_math, styles & DISTINCT, is_plain)
    marks = np.column_stack(faces) > 0
    totals = np.add.reduceat(letters[order], starts)
    shares = np.add.reduceat((marks * letters[:, None])[order], starts) / totals.clip(1)[:, None]
    # The longest ordinary word shows a line's size and baseline; in a formula, the largest.
    is_wordy = np.repeat(shares[:, -1] > SETTINGS.wordy, counts)
    rank = np.where(is_wordy, (letters + 100 * is_plain)[order], words.sizes[order])
    typical = order[np.lexsort((-rank, np.repeat(starts, counts)))[starts]]
    columns = zip(
        map(Box._make, _hulls(words.boxes[order], starts).tolist()),
        words.baselines[typical].tolist(),
        words.sizes[typical].tolist(),
        [_text(texts, line) for line in members],
        counts.tolist(),
        totals.tolist(),
        styles[order[starts]].tolist(),
        *shares.T.tolist(),
        members,
        _have_bullets(words, members),
        strict=True,
    )
    return list(starmap(Line, columns))


@lru_cache(maxsize=1 << 14)  # most words of a page stood on the pages before
def _kind_of(word: str) -> int:
    if word in _FUNCTIONS or (not word.isalpha() and _SYMBOL.search(word)):
        return _SYMBOLS
    return _ORDINARY if (len(word) > 1 and word.isalpha()) or _PLAIN.fullmatch(word) else _OTHER


def _is_bullet(word: str) -> bool:
    """A bullet from a font of symbols has no text at all."""
    return not word or word in wording.BULLETS


def _have_bullets(words: Words, members: list[list[int]]) -> list[bool]:
    """Which lines open with a bullet, or with an odd character that serves as one."""
    texts, found = words.texts, [False] * len(members)
    leads = {at: line for at, line in enumerate(members) if line[1:]}
    counts = Counter(texts[line[0]] for line in leads.values())
    for at, (first, second, *rest) in leads.items():
        lead = texts[first]
        if (lead and lead[0] in wording.BULLETS) or (
            len(lead) < 2 and _serves_as_bullet(words, first, second, counts[lead] > 1)
        ):
            found[at] = any(texts[word][:1].isalnum() for word in (second, *rest[:1]))
    return found


def _serves_as_bullet(words: Words, first: int, second: int, recurs: bool) -> bool:
    """A font of symbols gives any character for its bullet, or none, and OCR a similar one."""
    text, style = words.texts[first], words.styles[first]
    is_symbol = style & DISTINCT and not style & (MATH | ITALIC) and _ODD.fullmatch(text)
    is_symbol = is_symbol or (words.confidences[first] < 1 and text in _MISREAD_BULLETS)
    is_apart = words.boxes[second, 0] - words.boxes[first, 2] > SETTINGS.touch * words.sizes[second]
    leads_capitals = recurs and words.texts[second][:1].isupper()
    return bool((is_symbol or not text) and (is_apart or leads_capitals))


def _text(texts: list[str], members: list[int]) -> str:
    return " ".join(filter(None, [texts[word] for word in members]))
