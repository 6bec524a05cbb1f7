"""The words that say what a value is: on its left, above it, and at the head of its column."""

import re
from dataclasses import dataclass
from functools import lru_cache

from docdb.fields.spans.parties import is_address
from docdb.fields.spans.phrases import Phrase, Span
from docdb.fields.spans.vocabulary import (
    NOT_CAPTIONS,
    TOTALS,
    Amount,
    Keys,
    amount_named,
    concepts_of,
    is_caption,
    is_free_text,
    keys_of,
)
from docdb.fields.tuning import PHRASES

_FIGURE = re.compile(r"\d(?![\d.,]* ?%)")  # a rate of tax is part of its caption


@dataclass(frozen=True)
class Captions:
    left: Keys
    is_direct: bool  # no figure stands between that and the value
    outer: Keys  # further left, as "Advertiser" is of "Name:"
    above: Keys
    head: Keys  # over the figures that stand above the value, if any do
    is_exact: bool

    @property
    def own(self) -> Keys:
        """The one that a reader would call its caption."""
        said = self.says(self.left) - NOT_CAPTIONS - {"postal"}  # "Address:" heads its own column
        if self.left and (said or not self.says(self.above)):
            return self.left
        return self.above or self.head

    @property
    def amount(self) -> Amount | None:
        """Which amount its line's caption names or, without one, the caption above it."""
        return amount_named(self.says(self.left or self.above))

    def says(self, keys: Keys) -> frozenset[str]:
        return concepts_of(keys, self.is_exact)


def captions_of(span: Span) -> Captions:
    phrase, most = span.phrase, PHRASES.caption_words
    left, is_direct, at = _worded(keys_of(span.before)), not _has_figure_last(span.before), phrase
    while not left and at.left and not _is_another_s(at.left, phrase):
        at = at.left
        left, is_direct = _worded(at.keys), is_direct and not _has_figure_last(at.text)
    if not left and (lone := caption_line(phrase)):
        left = lone.keys
    outer = at.left.keys[-most:] if at.left else ()
    above: Keys = ()
    head: Keys = ()
    if over := _caption_above(phrase):
        is_direct_above = over is phrase.above
        if span.before or span.after:  # values that have run together each have their caption
            over = min(over.page.lines[over.line], key=lambda each: each.box.x_gap(span.box))
        keys = over.keys_over(span.box)[:most]
        above, head = (keys, ()) if is_direct_above else ((), keys)
    return Captions(left[-most:], is_direct, outer, above, head, phrase.page.is_exact)


def caption_line(phrase: Phrase) -> Phrase | None:
    """The line before a lone figure, if it has only a caption, as tills print a large total."""
    lines = phrase.page.lines
    if not phrase.line or len(lines[phrase.line]) > 1 or _worded(phrase.keys):
        return None
    [before, *others] = lines[phrase.line - 1]
    is_lone = not others and before is not phrase.above and before.text.endswith(":")
    return before if is_lone and is_caption(before.keys) else None


def _is_another_s(left: Phrase, phrase: Phrase) -> bool:
    """Whether a phrase on the left belongs to another column, as an address beside a table does."""
    over = phrase.above
    if over is None or left.text.endswith((":", "#")) or any(map(str.isdigit, over.text)):
        return False
    if abs(over.box.x0 - phrase.box.x0) >= 3 * phrase.size or not concepts_of(over.keys):
        return False
    if is_address(left.text):
        return True
    said = concepts_of(left.keys)
    is_prose = is_caption(over.keys) and is_free_text(left.keys)
    is_apart = left.box.x_gap(phrase.box) >= PHRASES.apart * phrase.size
    return is_apart and (is_prose or not said or bool(said & NOT_CAPTIONS))


@lru_cache(maxsize=20_000)
def _worded(keys: Keys) -> Keys:
    """Stray letters, as OCR makes of a currency or a speck, are no caption."""
    is_worded = any(len(key) > 2 for key in keys) or (keys and concepts_of(keys))
    return keys if is_worded else ()


@lru_cache(maxsize=20_000)
def _has_figure_last(text: str) -> bool:
    return bool(_FIGURE.search(re.split(r"[^\W\d_]{3}", text)[-1]))


def _caption_above(phrase: Phrase) -> Phrase | None:
    over = phrase.above
    for _ in range(PHRASES.column_depth):
        if over is None or _worded(over.keys):
            return over
        if over.left and amount_named(concepts_of(over.left.keys)) in TOTALS:
            return None  # a total ends its column
        over = over.above
    return None
