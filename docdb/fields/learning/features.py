"""Describes each candidate by named features, which it has or has not."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache

from docdb.fields.learning.arithmetic import Sums
from docdb.fields.learning.candidates import Candidate
from docdb.fields.spans.captions import Captions
from docdb.fields.spans.finding import values_in
from docdb.fields.spans.phrases import Phrase, Span
from docdb.fields.spans.vocabulary import (
    TOTALS,
    Amount,
    Keys,
    amount_named,
    concepts_of,
    is_caption,
    keys_of,
)

_RANGE = r"(?:[-\u2013~]|to|thru|through|bis|au)"
_OPENS, _CLOSES = re.compile(rf" ?{_RANGE}(?: |\w|$)"), re.compile(rf"\d ?{_RANGE} ?$")
_JOINING = {"of", "for", "and", "the", "to", "für", "und", "de", "du", "et", "di", "van", "voor"}
_PARTICULARS = re.compile(r"\d{5}")  # of a postcode, or a number in a register
_PROSE = 10  # words of a phrase
_TOP_LINES = 7


class Describer:
    """The features of one part's candidates for the field of this name."""

    def __init__(self, name: str, shape: str, candidates: Sequence[Candidate]) -> None:
        self._name, self._shape = keys_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)), shape
        self._last_page = max((each.page for each in candidates), default=0)
        self._equals: dict[str, list[Candidate]] = defaultdict(list)
        for each in candidates:
            self._equals[each.key].append(each)
        self._order = {key: rank for rank, key in enumerate(self._equals)}
        self._ranks: dict[Phrase, int] = {}
        self.sums = Sums(candidates if shape in ("amount", "number") else [])
        if shape in ("amount", "number"):
            self._prepare_amounts(candidates)
        elif shape == "date":
            self._days = sorted(key for key, found in self._equals.items() if found[0].options)
        elif candidates:
            worded = [each for each in candidates[0].span.phrase.page.phrases if _is_worded(each)]
            self._ranks = {phrase: rank for rank, phrase in enumerate(worded[:_TOP_LINES])}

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
        return len({(each.page, each.span.phrase.line) for each in self.equals(key)})

    def features(self, candidate: Candidate) -> list[str]:
        own = {"date": self._of_date, "code": self._of_code, "name": self._of_name}
        return [
            *_of_captions(candidate.captions, self._name),
            *self._of_place(candidate),
            *own.get(self._shape, self._of_amount)(candidate),
        ]

    def _prepare_amounts(self, candidates: Sequence[Candidate]) -> None:
        read = [each for each in candidates if each.options]
        owed = {Decimal(e.key) for e in read if e.captions.amount is not Amount.TENDERED}
        self._largest = sorted(owed, reverse=True)[:2]
        places = [(each.captions.amount, _place(each)) for each in candidates]
        self._paid_at = min((at for amount, at in places if amount is Amount.CHANGE), default=None)
        roundings = (each for each in read if each.captions.amount is Amount.ROUNDING)
        self._is_rounded = any(Decimal(each.key) for each in roundings)
        totals = [at for amount, at in places if amount in TOTALS]
        self._last_total = max(
            (at for at in totals if not self._paid_at or at < self._paid_at), default=None
        )
        self._first_total = min(totals, default=None)
        self._greatest_total = max(
            (
                Decimal(each.key)
                for each in read
                if each.captions.amount in TOTALS and not self._is_payment(_place(each))
            ),
            default=Decimal(),
        )
        self._also = {
            key: Counter(each.captions.amount for each in equals if each.captions.amount)
            for key, equals in self._equals.items()
        }

    def _is_payment(self, at: tuple[int, int]) -> bool:
        """Whether a line stands between a total and the change, whatever the till calls it."""
        follows_total = self._first_total is not None and self._first_total < at
        return follows_total and self._paid_at == (at[0], at[1] + 1)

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
        if len(phrase.texts) > _PROSE:
            yield "in prose"
        if self._order[candidate.key] == 0:
            yield "first"
        if not candidate.options:
            yield "garbled"
        count = self.places(candidate.key)
        yield from (f"repeats:{least}" for least in (2, 4) if count >= least)
        yield from (f"next:{key}" for key in keys_of(span.after)[:1])

    def _of_amount(self, candidate: Candidate) -> Iterator[str]:
        captions, span, at = candidate.captions, candidate.span, _place(candidate)
        if captions.amount:
            yield f"amount:{captions.amount}"
        if captions.left and (head := amount_named(captions.says(captions.above or captions.head))):
            yield f"under:{head}"
        if at == self._last_total:
            yield "last total"
        if self._paid_at and at > self._paid_at:
            yield "after the change"
        if captions.amount in TOTALS and self._is_payment(at):
            yield "before the change"
        if span.phrase.right or re.search(r"\d", span.after):
            yield "followed"
        if not candidate.options:
            return
        value, text = Decimal(candidate.key), candidate.options[0]
        yield f"decimals:{len(text.partition('.')[2])}"
        yield "zero" if not value else "negative" if value < 0 else "positive"
        if captions.amount is Amount.TENDERED and value in self.sums.overpaid:
            yield "change is given"
        if captions.amount is Amount.ROUNDING and value >= 1:
            yield "rounded to"
        if self._is_rounded and value % Decimal("0.05"):
            yield "not rounded"
        if value in self.sums.paid_exactly:
            yield "paid exactly"
        is_explained = self.sums.results.get(value, set()) & {
            "with a deduction",
            "paid less change",
        }
        if 0 < value < self._greatest_total - 1 and at != self._last_total and not is_explained:
            yield "less than a total"
        if value in self._largest:
            yield f"largest:{self._largest.index(value) + 1}"
        for amount, count in self._also[candidate.key].items():
            if count > (amount is captions.amount):
                yield f"also:{amount}"
        for way in (*self.sums.results.get(value, ()), *self.sums.terms.get(value, ())):
            yield f"sum:{way}"

    def _of_date(self, candidate: Candidate) -> Iterator[str]:
        span = candidate.span
        after = span.after or (span.phrase.right.text if span.phrase.right else "")
        if _OPENS.match(after):
            yield "opens a range"
        if _CLOSES.search(span.before):
            yield "closes a range"
        if re.match(r"[ ,]*(at )?\d\d? ?[:.] ?\d\d(?![\d./])", after):
            yield "has a time"
        if span.text.isdecimal():
            yield "packed"
        yield f"shape:{_shape_of(span.text)}"
        if candidate.key in self._days[:1]:
            yield "earliest"
        if candidate.key in self._days[-1:]:
            yield "latest"

    def _of_code(self, candidate: Candidate) -> Iterator[str]:
        span = candidate.span
        yield f"shape:{_shape_of(span.text)}"
        yield f"length:{min(len(span.text) // 2, 6)}"
        if re.fullmatch(
            r"\d\d?([/.-])\d\d?\1\d{2,4}|\d{4}-\d\d-\d\d|\D?[\d,.]*[.,]\d\d", span.text
        ):
            yield "date or amount"
        if "address" in concepts_of(span.phrase.keys):
            yield "in an address"
        if re.search(r"\d:$", span.before) or span.after.startswith(":"):
            yield "part of a word"
        if keys_of(span.after):
            yield "followed"

    def _of_name(self, candidate: Candidate) -> Iterator[str]:
        yield from _of_extent(candidate.span, candidate.captions.is_exact)
        span, phrase, is_exact = candidate.span, candidate.span.phrase, candidate.captions.is_exact
        keys = keys_of(span.text)
        yield from (f"has:{key}" for key in set(keys))
        yield from (f"is:{concept}" for concept in concepts_of(keys, is_exact))
        yield from (f"ends:{concept}" for concept in concepts_of(keys[-1:], is_exact))
        yield from (f"line is:{concept}" for concept in concepts_of(phrase.keys, is_exact))
        yield f"words:{min(len(span.text.split()), 5)}"
        letters = sum(map(str.isalpha, span.text))
        if letters < 4 or letters < len(span.text) / 2:
            yield "few letters"
        if span.text.isupper() or span.text.islower():
            yield "capitals" if span.text.isupper() else "lower case"
        has_open_end = len(keys) > 2 and not concepts_of(keys[-1:])  # no vocabulary has every word
        if span.text.endswith(":") or is_caption(keys[:-1] if has_open_end else keys):
            yield "like a caption"
        if span.confidence < 0.3:
            yield "noise"
        if phrase in self._ranks:
            yield "line:top"
            yield f"line:{self._ranks[phrase] + 1}"
        else:
            yield "line:further down"
        if phrase.below and "address" in concepts_of(phrase.below.keys):
            yield "over an address"
        if phrase in self._ranks and _heads_particulars(phrase):
            yield "over a letterhead"


def _of_extent(span: Span, is_exact: bool) -> Iterator[str]:
    """Where a name starts and ends, as against its phrase."""
    phrase, keys = span.phrase, keys_of(span.text)
    if span.start:
        yield "cut:start" if keys_of(span.before) or is_exact else "cut:speck"
        before = keys_of(span.before)
        if before[-1:] == ("to",):  # as in "Remit to"
            before = before[:-1]
        if is_caption(before[-1:]) and keys[:1] != ("to",):
            yield "cut after:caption"
    if span.after:
        yield "cut:bracket" if span.after.lstrip()[:1] == "(" else "cut:end"
        yield from (f"cut before:{each}" for each in concepts_of(keys_of(span.after), is_exact))
        if is_caption(keys_of(span.after)) and len(span.after.split()) > 1 and phrase.right:
            yield "cut:caption"
        if values_in(span.after, "date") == [span.after.strip()]:
            yield "cut:date"
        if re.fullmatch(r"( [^\W\d_]{4,})+", span.after) and not is_caption(keys_of(span.after)):
            yield "cut:plain words"
    if values_in(span.text, "date"):
        yield "has a date"
    line = phrase.keys
    is_addressed = line[1:2] == ("to",) and is_caption(line[:1]) and "to" in keys[:2]
    if is_addressed or (len(keys) > 2 and is_caption(keys[-2:])):
        yield "has a caption"
    if span.text.count("(") != span.text.count(")"):
        yield "open bracket"
    if re.search(r"\d{4}\S* ?\S?\)$|\d{5}\S*$", span.text):
        yield "ends in a number"
    if span.tail:
        yield "two lines"
        if phrase.text.endswith((",", "&", "-")) and len(span.tail.texts) < 3:
            yield "carried on"
        if _is_joined(phrase, span.tail):
            yield "carried on"
        if span.tail.keys and all("company" in concepts_of((k,)) for k in span.tail.keys):
            yield "carried on"
    elif span.text.endswith((",", "&", "-")):
        yield "broken off"
    elif span.text.split()[-1] in _JOINING or (phrase.below and _is_joined(phrase, phrase.below)):
        yield "unfinished"


def _heads_particulars(phrase: Phrase) -> bool:
    """Whether it has no figures itself, and the next line starts a firm's address or numbers."""
    below = phrase.below
    if below is None or _PARTICULARS.search(phrase.text):
        return False
    return bool(_PARTICULARS.search(below.text) or concepts_of(below.keys) & {"address", "contact"})


def _is_joined(line: Phrase, below: Phrase) -> bool:
    """Whether two lines meet at a word with which no name ends or starts."""
    return line.texts[-1] in _JOINING or below.texts[0] in _JOINING


@lru_cache(maxsize=20_000)
def _of_captions(captions: Captions, name: Keys) -> tuple[str, ...]:
    own, says = captions.own, captions.says
    found = {f"caption:{key}" for key in own} | {f"says:{each}" for each in says(own)}
    found.add(f"caption={' '.join(own)}")
    if own is captions.left and own:
        found.add("caption on the left" if captions.is_direct else "figures between")
        found |= {f"outer says:{each}" for each in says(captions.outer)}
    elif own:
        found.add("caption above" if captions.above else "in a column")
    else:
        found.add("no caption")
    if captions.head:
        found.add("under figures")
    for side in "left", "outer", "above", "head":
        found |= {f"{side}:{key}" for key in getattr(captions, side)}
    # A field's name is often its caption. A bare "Name:" takes its meaning from further left.
    if own is captions.left and says(own) == {"name"} and len(own) == 1:
        own = captions.outer + own
    best = max(own, captions.left, captions.above, key=lambda keys: len(_shared(keys, name)))
    if shared := _shared(best, name):
        found.add("named")
        if len(shared) == len(name):
            found.add("named in full")
        if all(_shared((key,), name) or says((key,)) in ({"name"}, {"number"}) for key in best):
            found.add("named alone")
            telling = [word for word in name if concepts_of((word,)) != {"number"}]
            if telling and set(telling) <= set(shared):
                found.add("named exactly")
        if best is captions.above and captions.left and captions.left is captions.own:
            found.add("named only above")
    return tuple(found)


def _shared(keys: Keys, name: Keys) -> list[str]:
    """The words of a field's name that a caption has, perhaps shortened."""
    return [word for word in name if any(_is_form_of(key, word) for key in keys)]


def _is_form_of(key: str, word: str) -> bool:
    is_shortened = min(len(key), len(word)) > 2 and (key.startswith(word) or word.startswith(key))
    return key == word or is_shortened or concepts_of((key,)) == concepts_of((word,)) == {"number"}


def _place(candidate: Candidate) -> tuple[int, int]:
    return candidate.page, candidate.span.phrase.line


def _shape_of(text: str) -> str:
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d_]+", "a", text))


def _is_worded(phrase: Phrase) -> bool:
    return any(len(key) > 3 for key in phrase.keys)
