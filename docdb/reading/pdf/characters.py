"""The characters of a page as PDFium lists them, and the words that they make.

Only each word's first and last character are asked for their place: a page then costs a few
milliseconds.
"""

import ctypes
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, compress, repeat
from typing import Any, Self

import numpy as np
import pypdfium2.raw as raw

from docdb.reading.pdf import calls

# PDFium puts U+FFFE for a hyphen that ends a line, and no line break after it.
WORD = re.compile(r"[^ \t\r\n\xa0\ufffe]+\ufffe?")
# Digits that may be a raised mark: after a word, at the end of a number, or before a word.
_JOINT = re.compile(
    r"\d(?:(?<=[a-z]{2}\d)|(?<=[a-z]{2}[.,]\d)|(?P<lead>(?<=\s\d)|(?<=\s\d\d))(?=[A-Za-z]{3})"
    r"|(?<=[\d%]\d)(?!\d\d))"
)
# Accents that are characters of their own, and the marks that combine with a letter.
_SPACING = "\xb4`\xa8\u02c6\u02dc\u02c7\xb8\u02d8\u02da\u02dd\u02d9\xaf\u02db"
_COMBINING = "\u0301\u0300\u0308\u0302\u0303\u030c\u0327\u0306\u030a\u030b\u0307\u0304\u0328"
_HANGING = "\xb8\u02db"
_HAN = "\u2e80"  # from here on, scripts may run down the page
_ACCENT = re.compile(f"[{_SPACING}]")


@dataclass(frozen=True)
class CharacterSettings:
    raised: float = 1.0  # points by which a digit leaves the baseline to be a footnote's mark
    accent_reach: int = 120  # characters between an accent and its letter: at most a line's
    space: float = 0.42  # of a small letter's height; the gaps within a word are narrower
    doubled: float = 0.3  # of a word's height: how far a false bold face or a shadow is shifted


SETTINGS = CharacterSettings()


@dataclass(frozen=True)
class Spans:
    """Words as stretches of characters, with boxes in the PDF's coordinates."""

    texts: list[str]
    starts: np.ndarray
    ends: np.ndarray
    boxes: np.ndarray  # left, bottom, right, top
    objects: np.ndarray  # the address of the text object of each word's first character

    @cached_property
    def originals(self) -> np.ndarray:
        """For each word, the first that says the same in the same place. Mostly that is itself."""
        spelling = np.array(list(map(hash, self.texts)), np.int64)
        left, bottom, right, top = self.boxes.T
        reach = SETTINGS.doubled * (top - bottom)
        row = _runs(spelling, bottom, reach)
        place = _runs(row, left, np.minimum(reach, (right - left) / 2))
        return np.unique(place, return_index=True)[1][place]


def _runs(groups: np.ndarray, values: np.ndarray, reach: np.ndarray) -> np.ndarray:
    """Numbers the runs of values within each group that lie within reach of each other."""
    order = np.lexsort((values, groups))
    is_new = (np.diff(groups[order]) != 0) | (np.diff(values[order]) > reach[order][1:])
    runs = np.zeros(len(order), int)
    runs[order[1:]] = np.cumsum(is_new)
    return runs


@dataclass(frozen=True)
class Characters:
    """A page's text. `places` gives PDFium's index for each character of it."""

    handle: int  # of PDFium's text page
    text: str
    places: np.ndarray

    @classmethod
    def of(cls, text_page: Any) -> Self:
        text = _text_of(text_page)
        return cls(calls.address(text_page.raw), text, np.arange(len(text)))

    def arguments(self, at: np.ndarray) -> list[list[int]]:
        """What PDFium's functions take to speak of these characters."""
        return [[self.handle] * len(at), self.places[at].tolist()]

    def asked(self, function: Callable[..., Any], at: np.ndarray) -> list[Any]:
        return list(map(function, *self.arguments(at)))

    def boxes(self, at: np.ndarray) -> np.ndarray:
        """Left, bottom, right and top."""
        return calls.filled(calls.char_box, self.arguments(at), 4, np.float64)[:, [0, 2, 1, 3]]

    def origins(self, at: np.ndarray) -> np.ndarray:
        return calls.filled(calls.char_origin, self.arguments(at), 2, np.float64)

    def spans(self) -> Spans:
        """The words. A raised number, as of a footnote, is a word of its own."""
        found = np.fromiter(chain.from_iterable(map(re.Match.span, WORD.finditer(self.text))), int)
        joints = np.array(
            [each.end() - (each["lead"] is None) for each in _JOINT.finditer(self.text)], int
        )
        rises = np.abs(self.origins(joints) - self.origins(joints - 1)).min(axis=1)
        cuts = np.unique(joints[rises > SETTINGS.raised])
        starts, ends = _cut(found, cuts)
        first, last = self.boxes(starts), self.boxes(ends - 1)
        if stacked := self._stacked(starts, ends, first, last):
            starts, ends = _cut(found, np.union1d(cuts, stacked))
            first, last = self.boxes(starts), self.boxes(ends - 1)
        boxes = np.hstack([np.minimum(first, last)[:, :2], np.maximum(first, last)[:, 2:]])
        cut = map(self.text.__getitem__, map(slice, starts.tolist(), ends.tolist()))
        texts = _whole(" ".join(cut)).split(" ") if len(starts) else []
        objects = np.array([each or 0 for each in self.asked(calls.char_object, starts)], np.uint64)
        return Spans(texts, starts, ends, boxes, objects)

    def _stacked(
        self, starts: np.ndarray, ends: np.ndarray, first: np.ndarray, last: np.ndarray
    ) -> list[int]:
        """Where to cut a column of single signs, as of dollars, which PDFium runs together."""
        is_under = (
            (last[:, 3] < first[:, 1]) & (last[:, 0] < first[:, 2]) & (last[:, 2] > first[:, 0])
        )
        starts, ends = starts[is_under], ends[is_under]
        a, b = np.abs(calls.matrices(calls.char_matrix, self.arguments(starts))[:, :2].T)
        level = zip(starts[a > b].tolist(), ends[a > b].tolist(), strict=True)
        return [
            at for start, end in level if self.text[start] < _HAN for at in range(start + 1, end)
        ]

    def blanked(self, at: np.ndarray) -> Self:
        """With spaces in the place of some characters."""
        letters = list(self.text)
        for each in at.tolist():
            letters[each] = " "
        return replace(self, text="".join(letters))

    def accented(self) -> Self:
        """With the accents that TeX sets apart joined to their letters.

        PDFium lists such an accent anywhere in its line, with spaces that the page does not have.
        """
        accents = [found.start() for found in _ACCENT.finditer(self.text)]
        if not accents:
            return self
        letters, is_kept = list(self.text), np.ones(len(self.text), bool)
        boxes = np.zeros((len(self.text), 4))
        is_near = np.zeros(len(self.text), bool)
        for accent in accents:
            is_near[self._around(accent)] = True
        boxes[is_near] = self.boxes(np.flatnonzero(is_near))
        for accent in accents:
            if (letter := self._letter_at(accent, boxes)) is None:
                continue
            mark = _COMBINING[_SPACING.index(self.text[accent])]
            joined = unicodedata.normalize("NFC", letters[letter].replace("\u0131", "i") + mark)
            if len(joined) == 1:
                letters[letter], is_kept[accent] = joined, False
                is_kept[self._false_space(accent, boxes)] = False
        text = "".join(compress(letters, is_kept.tolist()))
        return replace(self, text=text, places=self.places[is_kept])

    def _around(self, at: int) -> slice:
        return slice(max(0, at - SETTINGS.accent_reach), at + SETTINGS.accent_reach)

    def _letter_at(self, accent: int, boxes: np.ndarray) -> int | None:
        """The letter that an accent stands over, or hangs from."""
        around = self._around(accent)
        (left, bottom, right, top), own = boxes[around].T, boxes[accent]
        middle, gap = (own[0] + own[2]) / 2, np.maximum(own[1] - top, bottom - own[3])
        fits = (left < middle) & (middle < right) & (gap < (top - bottom) / 2)
        fits &= (own[1] < bottom) if self.text[accent] in _HANGING else (own[3] > top)
        letters = (around.start + at for at in np.flatnonzero(fits).tolist())
        return next((at for at in letters if at != accent and self.text[at].isalpha()), None)

    def _false_space(self, accent: int, boxes: np.ndarray) -> slice:
        """The spaces around an accent, if the letters on either side of them belong to one word."""
        around = self._around(accent)
        before = around.start + len(self.text[around.start : accent].rstrip()) - 1
        following = self.text[accent + 1 : around.stop]
        after = accent + 1 + len(following) - len(following.lstrip())
        if before < 0 or after >= len(self.text):
            return slice(0)
        one, other = boxes[before], boxes[after]
        heights = one[3] - one[1], other[3] - other[1]
        # A full stop is too low to measure a space by.
        height = max(min(heights), 0.6 * max(heights))
        is_level = min(one[3], other[3]) > max(one[1], other[1])
        is_joined = is_level and -height < other[0] - one[2] < SETTINGS.space * height
        return slice(before + 1, after) if is_joined else slice(0)


def _cut(edges: np.ndarray, cuts: np.ndarray) -> np.ndarray:
    """The starts and the ends of words, given as one row of both, after further cuts."""
    return np.sort(np.vstack([edges.reshape(-1, 2), np.column_stack([cuts, cuts])]), axis=0).T


def _text_of(text_page: Any) -> str:
    """The page's text, with one character for each of PDFium's."""
    count = text_page.count_chars()
    units = np.zeros(2 * count + 2, np.uint16)
    pointer = units.ctypes.data_as(ctypes.POINTER(ctypes.c_ushort))
    if raw.FPDFText_GetText(text_page, 0, count, pointer) == count + 1:
        return units[:count].astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
    # The text leaves control characters out, so its positions are not the characters'.
    codes = map(raw.FPDFText_GetUnicode, repeat(text_page.raw), range(count))
    return "".join(
        "\ufffe" if code == 2 and raw.FPDFText_IsHyphen(text_page, at) else chr(min(code, 0x10FFFF))
        for at, code in enumerate(codes)
    )


def _whole(text: str) -> str:
    """A text with its surrogate pairs joined and the hyphens that end its lines restored."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\ufffe", "-")
