"""The sums that hold among a bill's amounts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import product

from docdb.fields.learning.candidates import Candidate
from docdb.fields.spans.vocabulary import TOTALS, Amount

_BASES = (Amount.SUBTOTAL, *TOTALS)
_MOST = 12  # different amounts under one caption that take part
_ROUNDING = Decimal("0.05")  # as far as tills round


class Sums:
    """What the captioned amounts and the columns of a part come to."""

    def __init__(self, candidates: Sequence[Candidate]) -> None:
        self._named: dict[Amount | None, list[Decimal]] = defaultdict(list)
        for each in candidates:
            if each.options and (value := Decimal(each.options[0])):
                named = self._named[each.captions.amount]
                if value not in named and len(named) < _MOST:
                    named.append(value)
        self.results: dict[Decimal, set[str]] = defaultdict(set)  # with how each comes about
        self.terms: dict[Decimal, set[str]] = defaultdict(set)  # what is added to each, or is it
        self.overpaid: set[Decimal] = set()
        self._add_up()
        # These prove no digit, as they come from one amount alone.
        changes = {e.key for e in candidates if e.options and e.captions.amount is Amount.CHANGE}
        self.paid_exactly = self._named[Amount.TENDERED] if changes == {"0"} else []
        for total in _column_sums(candidates):
            self.results[total].add("a column's sum")

    def hold_for(self, value: Decimal) -> bool:
        return value in self.results or value in self.terms

    def nearly(self, value: Decimal) -> list[Decimal]:
        """The results that differ from a value in one digit, and by more than rounding."""
        text = f"{value:.2f}"
        return [
            result
            for result, ways in self.results.items()
            if len(other := f"{result:.2f}") == len(text)
            and sum(map(str.__ne__, text, other)) == 1
            and abs(result - value) > _ROUNDING
            and ways & {"paid less change", "with tax", "a column's sum"}
        ]

    def _add_up(self) -> None:
        named = self._named
        bases = {value for amount in _BASES for value in named[amount]}
        for paid, change in product(named[Amount.TENDERED], named[Amount.CHANGE]):
            self.results[paid - abs(change)].add("paid less change")
            self.overpaid.add(paid)
        for base, tax in product(bases, named[Amount.TAX]):
            for more in (Decimal(), *named[Amount.SURCHARGE]):
                self._note(base, base + tax + more, "tax", bases)
                if base + tax + more in bases:
                    self.terms[tax].add("the tax")
        for base, off in product(bases, named[Amount.DEDUCTION]):
            self._note(base, base - abs(off), "a deduction", bases)
        for base, other in product(bases, {*bases, *named[Amount.ROUNDING], *self.results}):
            if 0 < abs(base - other) < _ROUNDING and not other % _ROUNDING and base % _ROUNDING:
                self.terms[base].add("before rounding")
                if other in bases or other in named[Amount.ROUNDING]:
                    self.results[other].add("rounded")

    def _note(self, base: Decimal, result: Decimal, what: str, bases: set[Decimal]) -> None:
        self.results[result].add(f"with {what}")
        if result in bases:
            self.terms[base].add(f"before {what}")


def _column_sums(candidates: Sequence[Candidate]) -> Iterator[Decimal]:
    """Of two or more uncaptioned amounts that end at one edge, down to each captioned one."""
    columns: list[tuple[float, list[Decimal]]] = []
    for each in candidates:
        if not each.options:
            continue
        reach = 1.5 * each.span.phrase.size
        column = next((values for edge, values in columns if abs(edge - each.box.x1) < reach), None)
        if column is None:
            columns.append((each.box.x1, column := []))
        if each.captions.amount not in (*_BASES, Amount.CARRIED):
            column += filter(None, [Decimal(each.options[0])])  # or with noughts, one proves itself
        elif len(column) > 1:
            yield sum(column, Decimal())
    yield from (sum(values, Decimal()) for _, values in columns if len(values) > 1)
