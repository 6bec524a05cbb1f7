"""How likely OCR has read a candidate right, by all the evidence. Odds are natural logarithms."""

import datetime
import math
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from docdb.fields.learning.candidates import Candidate, key_of, without_number
from docdb.fields.learning.model import Search
from docdb.fields.learning.spelling import agreed
from docdb.fields.notation.parsing import options
from docdb.fields.spans.finding import mended, values_in
from docdb.fields.spans.phrases import SecondLook
from docdb.fields.spans.vocabulary import concepts_of, keys_of
from docdb.fields.spans.votes import Vote, tally
from docdb.fields.tuning import LEARNING, VOTES
from docdb.text.reader import CONFIDENCE

CERTAIN = 20.0


def weighed(search: Search, candidate: Candidate, look: SecondLook) -> list[tuple[float, str]]:
    """The odds of each value that the page's reading or a second look gives, the best first."""
    kind, own = candidate.kind, candidate.options[:1]
    spelling = search.memory.spelling(candidate) if kind == "text" else None
    is_exact = candidate.span.confidence == 1
    is_open = not is_exact or search.model.shape == "name"  # one supplier has one spelling
    if is_open and spelling and _may_respell(candidate.key, candidate.span.confidence, spelling):
        return [(CERTAIN if is_exact else VOTES.settled, spelling)]
    if is_exact:
        return [(CERTAIN, value) for value in own]
    votes = [(_spelt(search, value), candidate.span.confidence) for value in own]
    if not own and not candidate.unread:
        votes += _votes(search, candidate, candidate.span.text, candidate.span.confidence)
    found = _tallied(search, candidate, votes)
    if found and found[0][0] >= VOTES.settled:
        return found
    votes += _looks(search, candidate, look)
    if search.model.shape == "name":
        return _name_weighed(search, candidate, votes)
    if kind == "number":  # the page's arithmetic has a say, though it has not seen the digits
        sums = search.describer.sums
        implied = {each for value, _ in votes for each in sums.nearly(Decimal(value))}
        if not own and search.model.role == "total":
            implied.update(sums.payable)
        votes += [(f"{each:.2f}", 0.0) for each in implied]
    return _tallied(search, candidate, votes)


def _name_weighed(
    search: Search, candidate: Candidate, votes: list[Vote]
) -> list[tuple[float, str]]:
    spellings, elsewhere = search.memory.spellings, Counter(candidate.span.phrase.page.words.texts)
    elsewhere.subtract(candidate.span.text.split())
    votes = agreed(votes, lambda word: elsewhere[word] > 0 or bool(concepts_of(keys_of(word))))
    [(odds, name), *others] = _tallied(search, candidate, votes)
    confidence = max((sure for text, sure in votes if text == name), default=0)
    spelling = spellings.meant(name, is_exact=False)
    if spelling and _may_respell(key_of(name, "text"), confidence, spelling):
        return [(VOTES.settled, spelling)]
    return [(odds + LEARNING.unanimous * (len(votes) > 2 and not others), name), *others]


def _may_respell(key: str, confidence: float, spelling: str) -> bool:
    """What is plainly legible keeps its letters: Anne is not Anna."""
    return confidence < CONFIDENCE.sure or key_of(spelling, "text") == key


def is_unusual(search: Search, value: str) -> bool:
    """Whether a value lies far outside the examples', or is an amount without cents."""
    known = [each.value for each in search.precedents if each.value]
    is_known = len(known) >= LEARNING.range_examples
    if search.model.kind == "date":
        years, year = [int(each[:4]) for each in known], int(value[:4])
        if is_known:
            return (
                not min(years) - LEARNING.range_years <= year <= max(years) + LEARNING.range_years
            )
        return year > datetime.date.today().year + LEARNING.range_years
    if search.model.kind == "number":
        if search.model.shape == "amount" and len(value.partition(".")[2]) != 2:
            return True
        sizes = [abs(float(each)) for each in known]
        return is_known and abs(float(value)) > LEARNING.range_factor * max(sizes) > 0
    return False


def _looks(search: Search, candidate: Candidate, look: SecondLook) -> Iterator[Vote]:
    span = candidate.span
    lines = [each.box for each in (span.phrase, *span.tail)] if span.tail else [candidate.box]
    for readings in zip(*(look(candidate.page, box) for box in lines), strict=False):
        texts, confidences = zip(*readings, strict=True)
        yield from _votes(search, candidate, " ".join(texts), min(confidences))


def _votes(search: Search, candidate: Candidate, text: str, confidence: float) -> Iterator[Vote]:
    """The value that a reading of a candidate's box gives, if it gives one that could be right."""
    span, shape = candidate.span, search.model.shape
    found = values_in(mended(text, shape), shape)
    if candidate.kind == "text" and span.text not in span.phrase.texts:
        found = [without_number(text) if span.after else text]
    for each in found[-1:]:
        values = options(each, candidate.kind, search.notation)
        if values and not is_unusual(search, values[0]):
            yield _spelt(search, values[0]), confidence


def _spelt(search: Search, value: str) -> str:
    return search.memory.spellings.respelt(value) if search.model.shape == "name" else value


def _tallied(search: Search, candidate: Candidate, votes: list[Vote]) -> list[tuple[float, str]]:
    """Readings exclude each other, so what speaks for one speaks against the others."""
    found = tally(votes, lambda value: key_of(value, candidate.kind))
    odds = {value: own + _evidence(search, candidate, value) for own, value in found}
    legible = {key_of(text, candidate.kind) for text, sure in votes if sure >= LEARNING.disputing}
    if candidate.kind != "text" and len(legible) > 1:
        odds = {value: each + LEARNING.disputed for value, each in odds.items()}
    rivals = {
        value: sum(math.exp(each) for other, each in odds.items() if other != value)
        for value in odds
    }
    return sorted(((odds[each] - math.log1p(rivals[each]), each) for each in odds), reverse=True)


def _evidence(search: Search, candidate: Candidate, value: str) -> float:
    """What the rest of the part and the examples say of a reading."""
    kind = candidate.kind
    key = key_of(value, kind)
    places = search.describer.places
    odds = LEARNING.unusual * is_unusual(search, value)
    elsewhere = places(key) - (key == candidate.key)
    if search.model.shape == "name":
        odds += LEARNING.repeated * search.memory.spellings.knows(value)
        odds += LEARNING.uncapitalised * (value[:1].islower() and not value.islower())
    elif kind == "date":
        odds += LEARNING.repeated * _is_in_a_code(search, candidate, value)
    elif kind == "number":
        sums, number = search.describer.sums, Decimal(value)
        near = sums.nearly(number)
        if sums.hold_for(number) or (number in sums.payable and not candidate.options):
            odds += LEARNING.adds_up
        elif near:
            odds += LEARNING.contradicted
        # A worn digit is misread in the same way wherever it stands.
        if any(places(key_of(str(each), kind)) >= places(key) for each in near):
            elsewhere = 0
    return odds + LEARNING.repeated * min(elsewhere, 2)


def _is_in_a_code(search: Search, candidate: Candidate, day: str) -> bool:
    """Whether a number on the page has the date's digits, as tills' numbers of receipts do."""
    digits = day[2:].replace("-", "")
    return any(
        digits in text and text != candidate.span.text
        for text in search.pages[candidate.page].words.texts
    )
