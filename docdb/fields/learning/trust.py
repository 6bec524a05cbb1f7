"""How likely OCR has read a candidate right, by all the evidence. Odds are natural logarithms."""

import datetime
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal

from docdb.box import Box
from docdb.fields.learning.candidates import Candidate, key_of, options
from docdb.fields.learning.model import Search
from docdb.fields.spans.finding import values_in
from docdb.fields.tuning import LEARNING

# Reads a box of a part's page again, in several ways: each text with its confidence.
SecondLook = Callable[[int, Box], Sequence[tuple[str, float]]]

CERTAIN = 20.0


def weighed(search: Search, candidate: Candidate, look: SecondLook) -> list[tuple[float, str]]:
    """The odds of each value that the page's reading or a second look gives, the best first."""
    kind, own = candidate.kind, candidate.options[:1]
    if candidate.captions.is_exact:
        return [(CERTAIN, value) for value in own]
    if kind == "text" and (spelling := search.memory.spelling(candidate)):
        return [(LEARNING.settled, spelling)]
    votes = [(_spelt(search, value), candidate.span.confidence) for value in own]
    if not votes or _odds(search, candidate, votes[0][0], votes) < LEARNING.settled:
        votes += _looks(search, candidate, look)
    values = {key_of(value, kind): value for value, _ in reversed(votes)}
    found = [(_odds(search, candidate, value, votes), value) for value in values.values()]
    return sorted(found, reverse=True)


def is_unusual(search: Search, value: str) -> bool:
    """Whether a value lies far outside the examples', or has decimals that none of them has."""
    known = [each.value for each in search.precedents if each.value]
    if search.model.kind == "date":
        years, year = [int(each[:4]) for each in known], int(value[:4])
        if year > datetime.date.today().year + 1 and year > max(years, default=0):
            return True
        return (
            len(years) > 4
            and year < min(years) - LEARNING.range_years
            or len(years) > 4
            and year > max(years) + LEARNING.range_years
        )
    if search.model.kind == "number":
        if search.model.shape == "amount" and len(value.partition(".")[2]) != 2:
            return all("." in each for each in known)
        sizes = [abs(float(each)) for each in known]
        return len(sizes) > 4 and abs(float(value)) > LEARNING.range_factor * max(sizes)
    return False


def _looks(search: Search, candidate: Candidate, look: SecondLook) -> Iterator[tuple[str, float]]:
    if candidate.span.tail:
        return
    for text, confidence in look(candidate.page, candidate.box):
        found = values_in(text, search.model.shape)
        if candidate.kind == "text" and candidate.span.text not in candidate.span.phrase.texts:
            found = [text]
        for each in found[-1:]:
            if values := options(each, candidate.kind, search.notation):
                yield _spelt(search, values[0]), confidence


def _spelt(search: Search, value: str) -> str:
    return search.memory.respelt(value) if search.model.shape == "name" else value


def _odds(
    search: Search, candidate: Candidate, value: str, votes: list[tuple[str, float]]
) -> float:
    kind = candidate.kind
    key = key_of(value, kind)
    agreeing = sorted(confidence for each, confidence in votes if key_of(each, kind) == key)
    odds = LEARNING.unsure_odds + (LEARNING.sure_odds - LEARNING.unsure_odds) * agreeing.pop() ** 3
    odds += LEARNING.agreeing * sum(agreeing)
    odds += LEARNING.dissenting * sum(c**2 for each, c in votes if key_of(each, kind) != key)
    elsewhere = search.describer.places(key) - (key == candidate.key)
    odds += LEARNING.repeated * min(elsewhere, 2) + LEARNING.unusual * is_unusual(search, value)
    if kind == "number":
        sums = search.describer.sums
        if sums.hold_for(Decimal(value)):
            odds += LEARNING.adds_up
        elif sums.nearly(Decimal(value)):
            odds += LEARNING.contradicted
    return odds
