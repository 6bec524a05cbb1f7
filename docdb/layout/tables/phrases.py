"""Words into phrases, the runs that no border of a cell can divide, and phrases into lines."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from itertools import pairwise
from operator import attrgetter
from statistics import median

import numpy as np

from docdb.box import Box
from docdb.layout.geometry import hull
from docdb.layout.tables.tolerances import TOLERANCES
from docdb.reading.words import BOLD, MATH, MONO, SIDEWAYS, Words


@dataclass(frozen=True)
class PhraseSettings:
    """Lengths are in font sizes, and gaps are between the letters' ink."""

    space: float = 0.62  # a word space with the letters' margins is narrower
    typed_space: float = 1.2  # the same in typewriter type
    stretch: float = 1.5  # times the page's usual space, where that is wider
    number_space: float = 0.2  # between two numbers, any space may be a border
    clear_gap: float = 1.5  # times the space: narrower gaps part cells only if they line up
    stretched_space: float = 3.0  # what justification makes of a space, at worst
    marker_gap: float = 2.5  # between a bullet and its text
    suffix_gap: float = 1.0  # between a number and its per cent sign or footnote's mark
    overlap: float = 0.5  # of two words in a row; also the shift between two that run sideways
    few_spaces: int = 5  # say nothing of the page's usual one
    same_line: float = 0.42  # between the baselines of one line
    next_word: float = 0.55  # the same for two words in a row, of which one may be raised
    half_line: float = 0.8  # the same for cells that are each centred in the height of one row
    title_size: float = 1.6  # times the size of the cells' type
    title_width: float = 2.5
    letter_width: float = 0.55  # on average, as of a label whose leaders are cut off
    raised: float = 0.8  # size of a footnote's mark against its number's, at most
    doubtful: float = 0.4  # what a gap counts that may be a space; a clear one counts 1


SETTINGS = PhraseSettings()
_DASHES = "\\-\u2010-\u2015\u2212"
_VALUE = re.compile(
    rf"[^\w]*(?:[A-Z]{{1,3}} ?[$])?\d[\d\W]*(?:[eE][{_DASHES}+]?\d+|[a-zA-Z]{{1,2}}\W*)?|"
    rf"[{_DASHES}.*#\u2020\u2021\u2026]{{1,3}}|\(?(?i:n[./]? ?a\.?|x)\)?"
)
_NUMBER = re.compile(rf"[{_DASHES}+$]?\d[\d.,]*%?")
_THOUSANDS = re.compile(r"\d{3}(?:[.,]\d+)?\W?")
_LEADER = re.compile(r"(?: ?[.\u2026\u00b7_]){4,} ?$|\u2026{2,}$")
_TYPED_RULE = re.compile(rf"[{_DASHES}_=+\u2500-\u257f]{{4,}}")
_BULLET = re.compile(
    r"[\u2022\u00b7\u25a0-\u25ff\u2756\u27a2\u2023\u2043\u2219]?|\(?(?:\d{1,2}|[a-z]|[ivx]+)[.)]"
)
_MARKER = re.compile(r"\W{1,2}|[(\[]?(?:\d{1,3}(?:\.\d{1,2})*|[A-Za-z]|[ivxIVX]+)[.):\]]?|\[\w+\]")
_PREFIXES = {"$", "\u20ac", "\u00a3", "\u00a5", "<", ">", "\u2264", "\u2265", "\u00b1"}
_SUFFIX = re.compile(r"%|\*{1,3}|\u00b1.*")


@dataclass(slots=True, eq=False)
class Phrase:
    """`first` and `last` are its columns, once they are known."""

    x0: float
    y0: float
    x1: float
    y1: float
    baseline: float
    size: float
    is_bold: bool
    math: float  # share of its letters in mathematical type
    mono: float  # and in typewriter type
    space: float  # the widest gap, in points, that is only a space
    text: str
    words: list[tuple[float, float, str]]  # where each starts and ends, and its text
    is_value: bool  # a number, or what stands for a missing one
    first: int = 0
    last: int = 0

    @property
    def box(self) -> Box:
        return Box(self.x0, self.y0, self.x1, self.y1)

    @property
    def x(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def y(self) -> float:
        return (self.y0 + self.y1) / 2

    def followed_by(self, other: "Phrase") -> "Phrase":
        """One phrase of two, in the type of the longer."""
        text = f"{self.text} {other.text}".strip()
        whole = (self if len(self.text) > len(other.text) else other).copy()
        whole.x0, whole.y0, whole.x1, whole.y1 = hull([self.box, other.box])
        whole.text, whole.words, whole.is_value = text, self.words + other.words, is_value(text)
        whole.first, whole.last = self.first, max(self.last, other.last)
        return whole

    def copy(self) -> "Phrase":
        return Phrase(*_FIELDS(self))

    def cut_before(self, word: int) -> tuple["Phrase", "Phrase"]:
        """Two phrases of one."""
        halves = []
        for words in (self.words[:word], self.words[word:]):
            text = " ".join(each[2] for each in words).strip()
            half = replace(self, x0=words[0][0], x1=words[-1][1], words=words)
            halves.append(replace(half, text=text, is_value=is_value(text)))
        return halves[0], halves[1]


_FIELDS = attrgetter(*(each.name for each in fields(Phrase)))
PhraseLine = list[Phrase]  # from the left


def is_value(text: str) -> bool:
    return bool(_VALUE.fullmatch(text))


def is_title(phrase: Phrase, usual_size: float) -> bool:
    """Whether its type is too large for a header. A short word's size may be misjudged."""
    is_long = phrase.x1 - phrase.x0 > SETTINGS.title_width * phrase.size
    return is_long and phrase.size > SETTINGS.title_size * usual_size


def is_marker(text: str) -> bool:
    """Whether it can be the bullet or the number of an item in a list."""
    return bool(_MARKER.fullmatch(text))


def find_phrases(words: Words, uprights: np.ndarray) -> tuple[list[Phrase], list[Box]]:
    """The phrases, without dot leaders, and the boxes of rules that were typed as dashes."""
    texts, boxes = list(words.texts), words.boxes.copy()
    is_kept, typed_rules = np.ones(len(words), bool), []
    for at, text in enumerate(texts):
        if text[-1:].isalnum():
            continue
        x0, y0, x1, y1 = boxes[at].tolist()
        if _TYPED_RULE.fullmatch(text):
            typed_rules.append(Box(x0, (y0 + y1) / 2, x1, (y0 + y1) / 2))
            is_kept[at] = False
        elif (text and not text.strip("|_")) or (
            text == "." and "." in texts[at - 1 : at] + texts[at + 1 : at + 2]
        ):
            is_kept[at] = False
        elif leader := _LEADER.search(text):
            texts[at], is_kept[at] = text[: leader.start()], leader.start() > 0
            boxes[at, 2] = min(x1, x0 + SETTINGS.letter_width * words.sizes[at] * leader.start())
    words = replace(words, texts=texts, boxes=boxes)
    words = words if is_kept.all() else words.where(is_kept)
    return (_joined(words, uprights) if len(words) else []), typed_rules


def _joined(words: Words, uprights: np.ndarray) -> list[Phrase]:
    texts, boxes, sizes = words.texts, words.boxes, words.sizes
    before, after, size = boxes[:-1], boxes[1:], np.maximum(sizes[:-1], sizes[1:])
    gaps = (after[:, 0] - before[:, 2]) / size
    is_level = np.abs(np.diff(words.baselines)) < SETTINGS.next_word * size
    is_level &= gaps > -SETTINGS.overlap
    spaces = np.where(words.styles & MONO, SETTINGS.typed_space, _space(texts, gaps, is_level))
    joins = is_level & (gaps < np.maximum(spaces[:-1], spaces[1:]))
    is_number = np.array([not text[-1:].isalpha() and _is_number(text) for text in texts])
    for at in np.flatnonzero(joins & is_number[:-1] & is_number[1:]).tolist():
        is_group = texts[at].lstrip("-+$").isdigit() and _THOUSANDS.fullmatch(texts[at + 1])
        joins[at] = bool(is_group) or gaps[at] < SETTINGS.number_space
    close = np.flatnonzero(joins)
    joins[close] = ~_are_walled_off(before[close], after[close], uprights)
    is_sideways = words.styles & SIDEWAYS > 0
    is_turned = is_sideways[:-1] & is_sideways[1:]
    is_turned &= np.abs(after[:, 0] - before[:, 0]) < SETTINGS.overlap * size
    is_turned &= np.maximum(after[:, 1] - before[:, 3], before[:, 1] - after[:, 3]) < size
    joins = np.where(is_sideways[:-1] | is_sideways[1:], is_turned, joins)

    starts = np.flatnonzero(np.concatenate([[True], ~joins]))
    letters = np.array(list(map(len, texts))) + 0.01
    styles = (words.styles[:, None] & np.array([BOLD, MATH, MONO]) > 0) * letters[:, None]
    shares = np.add.reduceat(styles, starts) / np.add.reduceat(letters, starts)[:, None]
    largest = np.lexsort((-sizes, np.cumsum(np.concatenate([[0], ~joins]))))[starts]
    hulls = [np.minimum.reduceat(boxes[:, :2], starts), np.maximum.reduceat(boxes[:, 2:], starts)]
    numbers = np.column_stack([*hulls, words.baselines[largest], sizes[largest]]).tolist()
    placed = list(zip(boxes[:, 0].tolist(), boxes[:, 2].tolist(), texts, strict=True))
    spans, widest = pairwise([*starts.tolist(), len(texts)]), (spaces * sizes)[largest].tolist()
    phrases = []
    for place, (bold, math, mono), space, (a, b) in zip(
        numbers, shares.tolist(), widest, spans, strict=True
    ):
        text = " ".join(texts[a:b]).strip()
        x0, y0, x1, y1, baseline, size = place
        rest = bold > 0.5, math, mono, space, text, placed[a:b], is_value(text)
        phrases.append(Phrase(x0, y0, x1, y1, baseline, size, *rest))
    return phrases


def _is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def _space(texts: list[str], gaps: np.ndarray, is_level: np.ndarray) -> float:
    """The widest space on a page. Typewriter type that is scanned or unnamed shows only in this."""
    is_lower = np.array([text.islower() for text in texts[1:]], bool)
    in_sentences = is_level & is_lower & (gaps < SETTINGS.typed_space)
    usual = median(gaps[in_sentences].tolist()) if in_sentences.sum() > SETTINGS.few_spaces else 0
    return min(max(SETTINGS.space, SETTINGS.stretch * usual), SETTINGS.typed_space)


def _are_walled_off(before: np.ndarray, after: np.ndarray, uprights: np.ndarray) -> np.ndarray:
    """Whether a rule stands between two words."""
    x, top, bottom = uprights.T
    y = (before[:, 1:2] + before[:, 3:4]) / 2
    is_between = (before[:, 2:3] - TOLERANCES.touch < x) & (x < after[:, 0:1] + TOLERANCES.touch)
    return (is_between & (top < y) & (y < bottom)).any(axis=1)


def in_lines(phrases: Iterable[Phrase], uprights: np.ndarray) -> list[PhraseLine]:
    """From the top. Bullets, currency signs and footnote marks join what they belong to."""
    lines: list[PhraseLine] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.baseline):
        lead = lines[-1][0] if lines else phrase
        reach = SETTINGS.same_line * max(phrase.size, lead.size)
        if lines and phrase.baseline - lead.baseline < reach:
            lines[-1].append(phrase)
        else:
            lines.append([phrase])
    attached = (_attached(sorted(line, key=lambda each: each.x0), uprights) for line in lines)
    return [line for line in attached if line]


def interleaved(lines: list[PhraseLine]) -> list[PhraseLine]:
    """With the lines joined that stand half a line apart, as cells do that are centred in a row."""
    joined = lines[:1]
    for line in lines[1:]:
        last = joined[-1]
        is_near = (
            line[0].baseline - min(each.baseline for each in last)
            < SETTINGS.half_line * line[0].size
        )
        if is_near and all(a.x1 < b.x0 or b.x1 < a.x0 for a in last for b in line):
            joined[-1] = sorted(last + line, key=lambda each: each.x0)
        else:
            joined.append(line)
    return joined


def _attached(line: PhraseLine, uprights: np.ndarray) -> PhraseLine:
    whole = line[:1]
    for phrase in line[1:]:
        left = whole[-1]
        if (
            _belong_together(left, phrase)
            and not _are_walled_off(np.array([left.box]), np.array([phrase.box]), uprights).any()
        ):
            whole[-1] = left.followed_by(phrase)
        else:
            whole.append(phrase)
    return [phrase for phrase in whole if phrase.text]


def _belong_together(left: Phrase, right: Phrase) -> bool:
    gap = (right.x0 - left.x1) / max(left.size, right.size)
    if left.text in _PREFIXES:
        return right.is_value
    if gap > SETTINGS.marker_gap:
        return False
    if left.is_value and right.is_value:
        is_raised = right.size < SETTINGS.raised * left.size
        return gap < SETTINGS.suffix_gap and (is_raised or bool(_SUFFIX.fullmatch(right.text)))
    is_marked = not right.is_value and _BULLET.fullmatch(left.text)
    return bool(is_marked) or gap < 2 * SETTINGS.number_space


def gap_weight(left: Phrase, right: Phrase) -> float:
    """How much the gap between two phrases speaks for a border between columns."""
    gap = right.x0 - left.x1
    reads_on = right.text[0].islower() and not (left.is_value or right.is_value)
    least = SETTINGS.stretched_space * right.size if reads_on else SETTINGS.clear_gap * right.space
    return 1.0 if gap >= least else SETTINGS.doubtful


def box_of(lines: list[PhraseLine]) -> Box:
    return hull(each.box for line in lines for each in line)


def has_gap(line: PhraseLine) -> bool:
    """Whether a line looks like a row of several cells."""
    return any(
        gap_weight(left, right) == 1 or (left.is_value and right.is_value)
        for left, right in pairwise(line)
    )
