"""Gathers a candidate's features: of its captions, of its place, and of its shape."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from docdb.fields.learning.arithmetic import Sums
from docdb.fields.learning.candidates import Candidate
from docdb.fields.learning.features.amounts import AmountFeatures
from docdb.fields.learning.features.captions import caption_features
from docdb.fields.learning.features.names import name_features
from docdb.fields.spans.credit_notes import cites_an_invoice
from docdb.fields.spans.finding import dates_in, line_ends_in_an_amount
from docdb.fields.spans.vocabulary import concepts_of, is_free_text, keys_of
from docdb.fields.tuning import PHRASES

_RANGE = r"(?:[-\u2013~]|to|thru|through|bis|au)"
_OPENS, _CLOSES = re.compile(rf" ?{_RANGE}(?: |\w|$)"), re.compile(rf"\d ?{_RANGE} ?$")


class Describer:
    """The features of one part's candidates for the field of this name."""

    def __init__(self, name: str, shape: str, candidates: Sequence[Candidate]) -> None:
        self._name, self._shape = keys_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)), shape
        self._candidates = candidates
        self._last_page = max((each.page for each in candidates), default=0)
        self._equals: dict[str, list[Candidate]] = defaultdict(list)
        for each in candidates:
            self._equals[each.key].append(each)
        self.sums = Sums(candidates if shape in ("amount", "number") else [])

    def distinct(self) -> list[Candidate]:
        """One candidate for each value and set of captions, as on pages that repeat their head."""
        chosen = {}
        for equals in self._equals.values():
            for each in equals if self._shape == "amount" else reversed(equals):
                chosen[each.key, each.captions] = each
        return list(chosen.values())

    def equals(self, key: str) -> list[Candidate]:
        return self._equals.get(key, [])

    def places(self, key: str) -> int:
        """On how many lines a value stands."""
        return len({each.line for each in self.equals(key)})

    def features(self, candidate: Candidate) -> list[str]:
        own = {"date": self._of_date, "code": _code_features, "name": name_features}
        return [
            *caption_features(candidate.captions, self._name),
            *self._of_place(candidate),
            *(own.get(self._shape) or self._amounts.of)(candidate),
        ]

    @cached_property
    def _amounts(self) -> AmountFeatures:
        return AmountFeatures(self._candidates, self.sums)

    @cached_property
    def _days(self) -> list[str]:
        return sorted(key for key, found in self._equals.items() if found[0].options)

    def _of_place(self, candidate: Candidate) -> Iterator[str]:
        span, phrase = candidate.span, candidate.span.phrase
        page = phrase.page
        yield "page:first" if candidate.page == 0 else "page:later"
        if candidate.page == self._last_page:
            yield "page:last"
        yield f"place:down {int(5 * candidate.box.y0 / page.height)}"
        yield f"place:across {int(3 * candidate.box.x_centre / page.width)}"
        if phrase.size > 1.2 * page.usual_size:
            yield "large"
        if phrase.is_bold:
            yield "bold"
        if len(phrase.texts) > PHRASES.prose:
            yield "in prose"
        if candidate.key == self._candidates[0].key:
            yield "first"
        if not candidate.options:
            yield "garbled"
        yield from _under_a_caption(candidate)
        if self._shape in ("date", "code") and cites_an_invoice(phrase):
            yield "of the credited invoice"
        count = self.places(candidate.key)
        yield from (f"repeats:{least}" for least in (2, 4) if count >= least)
        yield from (f"next:{key}" for key in keys_of(span.after)[:1])

    def _of_date(self, candidate: Candidate) -> Iterator[str]:
        span = candidate.span
        after = span.after or (span.phrase.right.text if span.phrase.right else "")
        if _OPENS.match(after):
            yield "opens a range"
        if _CLOSES.search(span.before):
            yield "closes a range"
        if re.match(r"[ ,]*(at )?\d\d? ?[:.] ?\d\d(?![\d./])", after):
            yield "has a time"
        if span.before[-1:].isalpha() and not concepts_of(keys_of(span.before)[-1:]):
            yield "part of a word"
        if not span.phrase.left and not span.before and line_ends_in_an_amount(span.phrase):
            yield "starts an item"
        if span.text.isdecimal():
            yield "packed"
        yield f"shape:{_shape_of(span.text)}"
        if candidate.key in self._days[:1]:
            yield "earliest"
        if candidate.key in self._days[-1:]:
            yield "latest"
        if self._days == [candidate.key]:
            yield "only date"


def _code_features(candidate: Candidate) -> Iterator[str]:
    span = candidate.span
    yield f"shape:{_shape_of(span.text)}"
    yield f"length:{min(len(span.text) // 2, 6)}"
    if re.fullmatch(r"\d\d?([/.-])\d\d?\1\d{2,4}|\d{4}-\d\d-\d\d|\D?[\d,.]*[.,]\d\d", span.text):
        yield "date or amount"
    if any(each.start <= span.start < each.end for each in dates_in(span.phrase)):
        yield "in a date"
    own = candidate.captions.own
    if (
        len(own) == 1
        and own != ("#",)
        and "number" in concepts_of(own)
        and len(span.text) > 4
        and not candidate.captions.head
    ):
        yield "just a number"  # by its caption
    if "address" in concepts_of(span.phrase.keys):
        yield "in an address"
    if re.search(r"\d:$", span.before) or span.after.startswith(":"):
        yield "part of a word"
    if keys_of(span.after):
        yield "followed"


def _under_a_caption(candidate: Candidate) -> Iterator[str]:
    """Whether it is rather the next in a column of captions, which have values on their right."""
    phrase, above = candidate.span.phrase, candidate.span.phrase.above
    if (
        not (above and above.right and candidate.captions.above)
        or candidate.captions.own is candidate.captions.left
    ):
        return
    if is_free_text(above.right.keys):
        yield "caption above has a value"
        if phrase.right and (phrase.is_bold, round(phrase.size)) == (
            above.is_bold,
            round(above.size),
        ):
            yield "like the caption above"


def _shape_of(text: str) -> str:
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d_]+", "a", text))
