"""The sums that hold among a bill's amounts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from enum import StrEnum
from itertools import combinations, pairwise, product

from docdb.fields.learning.candidates import Candidate
from docdb.fields.spans.vocabulary import TOTALS, Amount
from docdb.fields.tuning import LEARNING

_BASES = (Amount.SUBTOTAL, *TOTALS)


class Way(StrEnum):
    """How an amount comes about."""

    PAID = "paid less change"
    WITH_TAX = "with tax"
    LESS_DEDUCTION = "with a deduction"
    ROUNDED = "rounded"
    COLUMN = "a column's sum"
    TOTALS = "two totals together"


class Sums:
    """What the captioned amounts and the columns of a part come to."""

    def __init__(self, candidates: Sequence[Candidate]) -> None:
        read = [each for each in candidates if each.options]
        self._named: dict[Amount | None, list[Decimal]] = defaultdict(list)
        for each in read:
            value, named = Decimal(each.options[0]), self._named[each.captions.amount]
            if value and value not in named and len(named) < LEARNING.most_terms:
                named.append(value)
        self._named[Amount.CHANGE] = self._named[Amount.CHANGE] or list(_unnamed_changes(read))
        self._bases = {value for amount in _BASES for value in self._named[amount]}
        self.results: dict[Decimal, set[Way]] = defaultdict(set)
        self.terms: dict[Decimal, set[str]] = defaultdict(set)  # what is added to each, or is it
        self.overpaid: set[Decimal] = set()
        self.is_rounded = bool(self._named[Amount.ROUNDING])
        # These prove no digit, as they come from one amount alone.
        changes = {each.key for each in read if each.captions.amount is Amount.CHANGE}
        self.paid_exactly = self._named[Amount.TENDERED] if changes == {"0"} else []
        self._add_up()
        self._round()
        for total in _column_sums(read):
            self.results[total].add(Way.COLUMN)
        self.payable = self._payable()

    def hold_for(self, value: Decimal) -> bool:
        return value in self.results or value in self.terms

    def nearly(self, value: Decimal) -> list[Decimal]:
        """The results and totals that OCR could misread as a value, not by rounding."""
        # A sum does not contradict its own term.
        kinds = Amount.TAX, Amount.SURCHARGE, Amount.DEDUCTION, *_BASES
        added = {abs(each) for amount in kinds for each in self._named[amount]}
        proven = (e for e, ways in self.results.items() if ways - {Way.LESS_DEDUCTION, Way.ROUNDED})
        totals = (each for amount in (Amount.FINAL, Amount.TOTAL) for each in self._named[amount])
        return [
            other
            for other in dict.fromkeys([*proven, *(() if self.hold_for(value) else totals)])
            if abs(other - value) > LEARNING.coin
            and abs(other - value) not in added
            and _differ_in_a_digit(f"{value:.2f}", f"{other:.2f}")
        ]

    def _add_up(self) -> None:
        named, bases = self._named, self._bases
        for paid, change in product(named[Amount.TENDERED], named[Amount.CHANGE]):
            self.results[paid - abs(change)].add(Way.PAID)
            self.overpaid.add(paid)
        for base, tax in product(bases, named[Amount.TAX]):
            for more in (Decimal(), *named[Amount.SURCHARGE]):
                self.results[base + tax + more].add(Way.WITH_TAX)
                if base + tax + more in bases:
                    self.terms[base].add("before tax")
                    self.terms[tax].add("the tax")
        for base, off in product(bases, named[Amount.DEDUCTION]):
            self.results[base - abs(off)].add(Way.LESS_DEDUCTION)
            if base - abs(off) in bases:
                self.terms[base].add("before a deduction")
        for base, balance in product(bases, named[Amount.CARRIED]):
            if base + balance in bases and base != balance:
                self.terms[base].add("before an old balance")
                self.terms[base + balance].add("with an old balance")
        # As where goods with and without tax are totalled apart.
        for one, other in combinations({*named[Amount.TOTAL], *named[Amount.FINAL]}, 2):
            self.results[one + other].add(Way.TOTALS)

    def _round(self) -> None:
        coin, roundings = LEARNING.coin, self._named[Amount.ROUNDING]
        stated = {*self._bases, *roundings}
        for base in (each for each in self._bases if each % coin):
            # The sign of a rounding is often lost, or means the opposite.
            adjusted = {base + sign * each for each in roundings for sign in (1, -1)}
            for other in {*stated, *adjusted, *self.results, *self.paid_exactly}:
                if abs(base - other) < coin and not other % coin:
                    self.terms[base].add("before rounding")
                    if other in stated or other in adjusted:
                        self.results[other].add(Way.ROUNDED)

    def _payable(self) -> list[Decimal]:
        """What was paid, if the amounts above the total come to that too."""
        paid = {value for value, ways in self.results.items() if Way.PAID in ways}
        # A column also comes to the cash, by the total and a change whose caption is garbled.
        owed = {Way.WITH_TAX, Way.ROUNDED, Way.LESS_DEDUCTION, *([Way.COLUMN] if paid else [])}
        paid = paid or set(self._named[Amount.TENDERED])
        return [
            value
            for value in paid
            if value in self._named[Amount.SUBTOTAL] or owed & self.results.get(value, set())
        ]


def _unnamed_changes(read: Sequence[Candidate]) -> Iterator[Decimal]:
    """What follows the cash under a garbled caption, if the cash less that stands above."""
    for paid, after in pairwise(read):
        is_next = after.line == (paid.page, paid.line[1] + 1) and not after.captions.amount
        if paid.captions.amount is Amount.TENDERED and is_next and (change := Decimal(after.key)):
            rest = Decimal(paid.key) - change
            if any(each.line < paid.line and Decimal(each.key) == rest for each in read):
                yield Decimal(after.options[0])


def _differ_in_a_digit(read: str, right: str) -> bool:
    """A digit is another, or a currency before them all was taken for one."""
    if len(read) == len(right):
        return sum(map(str.__ne__, read, right)) == 1
    return read[1:] == right


def _column_sums(candidates: Sequence[Candidate]) -> Iterator[Decimal]:
    """Of two or more uncaptioned amounts that end at one edge, down to each captioned one."""
    columns: list[tuple[float, list[Decimal]]] = []
    for each in candidates:
        reach = 1.5 * each.span.phrase.size
        column = next((values for edge, values in columns if abs(edge - each.box.x1) < reach), None)
        if column is None:
            columns.append((each.box.x1, column := []))
        if each.captions.amount in (Amount.TENDERED, Amount.CHANGE):
            continue
        if each.captions.amount not in (*_BASES, Amount.CARRIED):
            column += filter(None, [Decimal(each.options[0])])  # or with noughts, one proves itself
        elif len(column) > 1:
            yield sum(column, Decimal())
    yield from (sum(values, Decimal()) for _, values in columns if len(values) > 1)
