"""Lists the spans of a part that could be a field's value."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from difflib import SequenceMatcher
from functools import cached_property, lru_cache

from docdb.box import Box
from docdb.fields.notation.dates import folded
from docdb.fields.notation.parsing import options
from docdb.fields.spans import finding
from docdb.fields.spans.captions import Captions, caption_line, captions_of
from docdb.fields.spans.phrases import Phrase, PhrasedPage, Span
from docdb.fields.spans.vocabulary import TOTALS, amount_named, concepts_of
from docdb.fields.tuning import LEARNING

# What is sought, by the field's kind. An amount has cents or a currency, and a code is one word.
SHAPES = {"amount": "number", "number": "number", "date": "date", "code": "text", "name": "text"}

_NUMBER_AFTER = re.compile(
    r"(?<=[^\W\d]|[ .]) ?[({\[](?=(?:\D?\d){4}|\D{1,3}\d{4})[\w -]+[)}\]]?\W*$"
)


@dataclass(frozen=True, eq=False)
class Candidate:
    """Without `options`, OCR has garbled it. With several, its notation is in doubt."""

    span: Span
    page: int  # its place among the part's pages, from 0
    kind: str
    options: tuple[str, ...]
    trust: float | None = None  # the odds of its reading, once its crop has been looked at
    unread: tuple[Box, Captions] | None = None  # where it should stand, if OCR found no words there

    @property
    def box(self) -> Box:
        return self.unread[0] if self.unread else self.span.box

    @property
    def line(self) -> tuple[int, int]:
        """Its page and its line there."""
        return self.page, self.span.phrase.line

    @cached_property
    def captions(self) -> Captions:
        return self.unread[1] if self.unread else captions_of(self.span)

    @cached_property
    def key(self) -> str:
        """Equal for equal values."""
        return key_of(self.options[0], self.kind) if self.options else f"?{id(self)}"

    def meaning(self, value: str, trust: float) -> "Candidate":
        return replace(self, options=(value,), trust=trust)


@lru_cache(maxsize=20_000)
def key_of(value: str, kind: str) -> str:
    if kind == "number":
        return f"{Decimal(value).normalize():f}"
    return value if kind == "date" else "".join(filter(str.isalnum, folded(value)))


def matches(candidates: Sequence[Candidate], value: str, kind: str) -> list[Candidate]:
    """The candidates that are a known value or, of texts, come nearest to its spelling."""
    key = key_of(value, kind)
    if kind != "text":
        return [e for e in candidates if any(key_of(option, kind) == key for option in e.options)]
    if exact := [each for each in candidates if each.key == key]:
        return exact
    if " " not in value and any(map(str.isdigit, value)):  # only OCR gets a code a little wrong
        candidates = [each for each in candidates if not each.captions.is_exact]
    near = {each.key for each in candidates if abs(len(each.key) - len(key)) <= len(key) // 4}
    alike = {each: likeness(each, key) for each in near if len(set(each) ^ set(key)) < 7}
    least = max([LEARNING.respelt, *alike.values()])
    return [each for each in candidates if alike.get(each.key, 0) >= least]


def without_number(name: str) -> str:
    """Without a number in brackets after it, such as a customer's: people copy that or do not."""
    return _NUMBER_AFTER.sub("", name).rstrip()


def bare_name(name: str) -> str:
    """Equal for equal names, with and without such a number."""
    return key_of(without_number(name), "text")


def likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other, autojunk=False).ratio()


def candidates_in(
    pages: Sequence[PhrasedPage], shape: str, notation: str | None
) -> tuple[list[Candidate], str | None]:
    """In reading order, with the notation that the part shows, or else `notation`."""
    kind = SHAPES[shape]
    spans = [
        (number, span)
        for number, page in enumerate(pages)
        if min(number, len(pages) - 1 - number) < LEARNING.most_pages // 2
        for span in _spans_on(page, shape, notation if notation == "ymd" else None)
    ]
    if kind != "text" and notation != "ymd":
        notation = finding.notation_shown([span for _, span in spans], kind, notation)
    found = [
        Candidate(span, at, kind, options(finding.mended(span.text, shape), kind, notation))
        for at, span in spans
    ]
    if shape == "amount":
        found += _unread_totals(pages, found)
        found.sort(key=lambda each: each.line)
    return found, notation


@lru_cache(maxsize=200)  # learning looks at each example's pages several times
def _spans_on(page: PhrasedPage, shape: str, notation: str | None) -> list[Span]:
    return [span for phrase in page.phrases for span in _spans(phrase, shape, notation)]


def _spans(phrase: Phrase, shape: str, notation: str | None) -> Iterator[Span]:
    if shape == "date":
        yield from finding.dates_in(phrase, notation)
        if not phrase.page.is_exact:
            yield from finding.garbled_dates_in(phrase)
    elif shape == "amount":
        yield from filter(_is_amount, finding.numbers_in(phrase))
        if not phrase.page.is_exact:
            yield from finding.garbled_amounts_in(phrase)
    elif shape == "number":
        yield from finding.numbers_in(phrase)
    elif shape == "code":
        yield from finding.codes_in(phrase)
    else:
        yield from finding.names_in(phrase)


def _is_amount(span: Span) -> bool:
    """Some senders bill in whole numbers, with the currency in the caption."""
    if finding.is_money(span.text):
        return True
    return span.phrase.page.is_exact and not span.after and captions_of(span).amount in TOTALS


def _unread_totals(pages: Sequence[PhrasedPage], found: list[Candidate]) -> Iterator[Candidate]:
    """The rest of each line that names a total but has no amount that OCR could read."""
    taken = {each.line for each in found}
    taken |= {(e.page, e.line[1] - 1) for e in found if caption_line(e.span.phrase)}
    for number, page in enumerate(pages):
        edge = max((each.box.x1 for each in found if each.page == number), default=page.width)
        for line in () if page.is_exact else page.lines:
            first, last = line[0], line[-1]
            said = concepts_of(first.keys, False)
            if (number, first.line) in taken or amount_named(said) not in TOTALS:
                continue
            if said & {"description", "price"} or any(
                len(key) > 3 for each in line[1:] for key in each.keys
            ):
                continue  # the head of a table
            start = _value_start(line)
            box = Box(start, last.box.y0, max(edge, last.box.x1), last.box.y1)
            if box.width > first.size and len(first.keys) <= 5:
                captions = Captions(first.keys, True, (), (), (), is_exact=False)
                yield Candidate(last.span(), number, "number", (), unread=(box, captions))


def _value_start(line: list[Phrase]) -> float:
    """Where what is left of an amount starts on a line, or else the room after its caption."""
    for word in (each for phrase in line for each in phrase.word_spans()):
        if re.search(r"\d\d(?! ?%)", word.text) or (
            word.phrase is not line[0] and word.text[0].isalnum()
        ):
            return word.box.x0
    return line[0].box.x1 + line[0].size
