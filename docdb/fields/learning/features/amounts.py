"""The features of an amount: what its caption calls it, and how it fits the other amounts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from docdb.fields.learning.arithmetic import Sums, Way
from docdb.fields.learning.candidates import Candidate
from docdb.fields.notation.numbers import CURRENCY
from docdb.fields.spans.vocabulary import TOTALS, Amount, amount_named
from docdb.fields.tuning import LEARNING


class AmountFeatures:
    """Of one part's candidates."""

    def __init__(self, candidates: Sequence[Candidate], sums: Sums) -> None:
        self._sums = sums
        read = [each for each in candidates if each.options]
        owed = {Decimal(e.key) for e in read if e.captions.amount is not Amount.TENDERED}
        self._largest = sorted(owed, reverse=True)[:2]
        self._named: dict[str, Counter[Amount]] = defaultdict(Counter)  # by value
        lines = defaultdict(list)
        for each in candidates:
            if each.captions.amount:
                self._named[each.key][each.captions.amount] += 1
                lines[each.captions.amount].append(each.line)
        self._change = min(lines[Amount.CHANGE], default=None)
        self._payment = min(lines[Amount.TENDERED], default=None)
        self._totals = sorted(line for amount in TOTALS for line in lines[amount])
        self._last_total = max(
            (line for line in self._totals if not self._change or line < self._change), default=None
        )
        totals = (e for e in read if e.captions.amount in TOTALS and not self._is_payment(e.line))
        self._greatest_total = max((Decimal(each.key) for each in totals), default=Decimal())

    def of(self, candidate: Candidate) -> Iterator[str]:
        yield from self._of_line(candidate)
        if candidate.options:
            yield from self._of_value(candidate)

    def _of_line(self, candidate: Candidate) -> Iterator[str]:
        captions, line = candidate.captions, candidate.line
        if captions.amount:
            yield f"amount:{captions.amount}"
        if captions.left and (head := amount_named(captions.says(captions.above or captions.head))):
            yield f"under:{head}"
        if line == self._last_total:
            yield "last total"
        if self._change and line > self._change:
            yield "after the change"
        if captions.amount in TOTALS and self._is_payment(line):
            yield "before the change"
        if self._payment == (line[0], line[1] + 1):
            yield "before the payment"
        if not candidate.unread and _is_followed(candidate):
            yield "followed"

    def _of_value(self, candidate: Candidate) -> Iterator[str]:
        sums, named, value = self._sums, candidate.captions.amount, Decimal(candidate.key)
        ways = sums.results.get(value, set())
        yield f"decimals:{len(candidate.options[0].partition('.')[2])}"
        yield "zero" if not value else "negative" if value < 0 else "positive"
        if named is Amount.TENDERED and value in sums.overpaid:
            yield "change is given"
        is_priced = re.search(CURRENCY, candidate.span.text)
        if (
            named is Amount.COUNT
            and is_priced
            and "total" in candidate.captions.says(candidate.captions.own)
        ):
            yield "total of a count"  # as in "Total for 7 items: $165"
        if named is Amount.ROUNDING and value >= 1:
            yield "rounded to"
        if named is Amount.TAX and value in sums.payable:
            yield "tax that is paid"  # OCR has lost the "incl." of "Total incl. VAT"
        if sums.is_rounded and value % LEARNING.coin:
            yield "not rounded"
        if value in sums.paid_exactly:
            yield "paid exactly"
        if value in sums.payable:
            yield "payable"
        is_explained = ways & {Way.LESS_DEDUCTION, Way.PAID} or candidate.line == self._last_total
        if 0 < value < self._greatest_total - 1 and not is_explained:
            yield "less than a total"
        if (
            "tax" in candidate.captions.says(candidate.captions.own)
            and 3 * abs(value) < self._greatest_total
        ):
            yield "as small as a tax"  # as after "Total includes VAT"
        if value in self._largest:
            yield f"largest:{self._largest.index(value) + 1}"
        for amount, count in self._named[candidate.key].items():
            if count > (amount is named):
                yield f"also:{amount}"
        yield from (f"sum:{way}" for way in (*ways, *sums.terms.get(value, ())))

    def _is_payment(self, line: tuple[int, int]) -> bool:
        """Whether a line stands between a total and the change, whatever the till calls it."""
        follows_total = bool(self._totals) and self._totals[0] < line
        return follows_total and self._change == (line[0], line[1] + 1)


def _is_followed(candidate: Candidate) -> bool:
    """Whether more than a speck stands on its right."""
    span = candidate.span
    right = span.phrase.right.text if span.phrase.right else ""
    return bool(re.search(r"\d", span.after) or re.search(r"\d|\w\w", right))
