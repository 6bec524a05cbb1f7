"""Reads a learnt field on a part: gives its value, or holds it for review with the best guesses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from docdb.fields.field import Entry, Reason
from docdb.fields.learning.candidates import Candidate, bare_name, key_of
from docdb.fields.learning.model import Model, Ranking, Search
from docdb.fields.learning.roles import OPTIONAL, Weights
from docdb.fields.learning.trust import weighed
from docdb.fields.spans.phrases import PhrasedPage, SecondLook
from docdb.fields.spans.votes import probability
from docdb.fields.tuning import LEARNING

_AMBIGUOUS = {"number": Reason.DECIMAL_MARK, "date": Reason.DATE_ORDER}


@dataclass(frozen=True)
class Answer:
    """The likeliest value, before anyone has asked whether it is likely enough."""

    entry: Entry
    page: int = 0  # among the part's, from 0
    doubt: Reason = Reason.NOT_FOUND  # what speaks most against it

    def at(self, threshold: float) -> Entry:
        """The entry if it is that likely, or else one that waits for review."""
        if self.entry.confidence >= threshold:
            return replace(self.entry, guesses=())
        return replace(self.entry, value=None, reason=self.doubt)


def read_field(
    model: Model, pages: Sequence[PhrasedPage], look: SecondLook, known: str | None = None
) -> tuple[int, Entry]:
    """With the place of its page among `pages`. A value that is `known` is only looked for."""
    search = Search(model, pages)
    if known is not None:
        ranked = [each for _, equals in search.ranked(model.weights)[0] for each in equals]
        for found in search.matching(ranked, known)[:1]:
            return found.page, replace(_entry_at(found), value=known, confidence=1.0)
    best = answer(search, model.weights, look)
    return best.page, best.at(model.threshold)


def answer(search: Search, weights: Weights, look: SecondLook) -> Answer:
    ranked, none = search.ranked(weights)
    readings = {
        equals[0]: weighed(search, equals[0], look)
        for at, (share, equals) in enumerate(ranked[: LEARNING.guesses])
        if share >= (LEARNING.least_reread if at else LEARNING.least_guess)
    }
    others = [value for found in readings.values() for _, value in found]
    # A second look may mend a value, and the mended one may add up or recur.
    changes = {
        each: each.meaning(found[0][1], found[0][0])
        for candidate, found in readings.items()
        if found and key_of(found[0][1], candidate.kind) != candidate.key
        for each in (
            search.describer.equals(candidate.key) if candidate.kind == "text" else [candidate]
        )
    }
    if changes:
        search.revise(changes)
        ranked, none = search.ranked(weights)
    if not ranked or none > ranked[0][0]:
        return Answer(
            Entry(None, none * _may_be_empty(search), guesses=_guesses(search, ranked, []))
        )
    share, equals = ranked[0]
    best = equals[0]
    if search.model.shape == "name":
        share = _name_share(search, ranked, none)
    odds, value = max(_reading(search, each, readings, look) for each in equals[:2])
    trust = probability(odds)
    doubt = Reason.RIVALS if share < trust else Reason.DOUBTFUL
    if share < trust and 2 * none > 1 - share:
        doubt = Reason.UNUSUAL
    if len(best.options) > 1:
        trust, doubt = trust / len(best.options), _AMBIGUOUS[best.kind]
    first = [value, *best.options[1:]] if value else []
    if search.is_credit and value and Decimal(value) > 0 and search.model.credit_sign != 1:
        value, first = f"-{value}", [f"-{value}", *first]
        if search.model.credit_sign is None:
            trust, doubt = trust / 2, Reason.CREDIT
    guesses = _guesses(search, ranked[1:], first, others)
    entry = replace(_entry_at(best), value=value or None, confidence=share * trust, guesses=guesses)
    return Answer(entry, best.page, doubt)


def _name_share(search: Search, ranked: Ranking, none: float) -> float:
    """That of the best name, with and without a number after it."""
    names = [(share, equals[0], bare_name(equals[0].options[0])) for share, equals in ranked]
    _, best, name = names[0]
    # Of a shop and its owner, only an example can say which one people book.
    is_open = search.model.role == "seller" and not search.memory.spelling(best)
    is_in_doubt = is_open and any(
        _is_owner(each) != _is_owner(best) and name not in other and other not in name
        for share, each, other in names
        if share > LEARNING.plausible * none
    )
    return sum(share for share, _, other in names if other == name) / (1 + is_in_doubt)


def _is_owner(candidate: Candidate) -> bool:
    return "owner" in candidate.captions.says(candidate.captions.own)


def _entry_at(candidate: Candidate) -> Entry:
    page = candidate.span.phrase.page
    return Entry(
        text=candidate.span.text if candidate.options else None,
        box=candidate.box.within(page.width, page.height),
        caption=" ".join(candidate.captions.own) or None,
    )


def _reading(
    search: Search,
    candidate: Candidate,
    readings: dict[Candidate, list[tuple[float, str]]],
    look: SecondLook,
) -> tuple[float, str]:
    if candidate.trust is not None:
        return candidate.trust, candidate.options[0]
    found = readings[candidate] if candidate in readings else weighed(search, candidate, look)
    for odds, value in found:
        if candidate.kind == "text" or key_of(value, candidate.kind) == candidate.key:
            return odds, value
    return -20.0, ""


def _may_be_empty(search: Search) -> bool:
    """Whether such a value is known to be missing at times, and OCR cannot have overlooked it."""
    lacking = sum(each.value is None for each in search.precedents)
    is_optional = search.model.role in OPTIONAL or lacking > 1
    is_read = bool(search.pages) and all(page.is_exact for page in search.pages)
    return search.memory.lacks_it or (is_optional and is_read)


def _guesses(
    search: Search,
    ranked: Ranking,
    first: Sequence[str],
    last: Sequence[str] = (),
) -> tuple[str, ...]:
    kind, values = search.model.kind, list(first)
    if kind == "number" and first:
        values += [f"{each:f}" for each in search.describer.sums.nearly(Decimal(first[0]))]
    for at, (share, equals) in enumerate(ranked[: LEARNING.guesses]):
        if share >= LEARNING.least_guess or not (at or first):
            values += equals[0].options
    distinct: dict[str, str] = {}
    for value in (*values, *last):
        distinct.setdefault(key_of(value, kind), value)
    return tuple(distinct.values())[: LEARNING.guesses]
