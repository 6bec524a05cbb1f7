"""Reads a part's line items, and checks them by the arithmetic that holds on its pages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from docdb.fields.field import Column, Entry, Reason
from docdb.fields.notation.parsing import options
from docdb.fields.rows.heads import Head, HeadCell, heads_in, usual_role
from docdb.fields.rows.lines import SUMS, Layout, Line, TableRows
from docdb.fields.spans.captions import captions_of
from docdb.fields.spans.finding import is_money, notation_shown, numbers_in, values_in
from docdb.fields.spans.phrases import PhrasedPage, SecondLook, Span
from docdb.fields.spans.vocabulary import TOTALS, Amount, keys_of
from docdb.fields.tuning import ROWS
from docdb.text.reader import CONFIDENCE

_CENT = Decimal("0.011")


class Item(NamedTuple):
    page: int  # among the part's, from 0
    cells: dict[str, Entry]


@dataclass(frozen=True)
class _Table:
    layout: Layout
    lines: list[Line]
    is_balanced: bool  # its key column adds up to a sum that the part states
    has_sum: bool  # and one stands under that column


def read_items(
    pages: Sequence[PhrasedPage],
    columns: Sequence[Column],
    notation: str | None,
    look: SecondLook,
    rows: TableRows | None = None,
) -> tuple[Entry, list[Item]]:
    """The entry for the whole table, whose value is the number of its rows, and those."""
    amounts = [
        span for page in pages for phrase in page.phrases for span in numbers_in(phrase)
        if is_money(span.text)
    ]  # fmt: skip
    notation = notation_shown(amounts, "number", notation)
    sums = _stated_sums(amounts, notation)
    tables = [
        _table(layout, layout.lines(pages, rows or {}), sums)
        for layout in _layouts(pages, columns, notation, amounts)
    ]
    table = max((each for each in tables if each.lines), key=_merit, default=None)
    if table is None:
        return Entry(reason=Reason.NO_TABLE), []
    items = [Item(line.page, _cells(table, line, look)) for line in table.lines]
    key = table.layout.key
    is_balanced = table.is_balanced or (
        key.kind == "number" and _settle_by_sum(items, key.name, sums)
    )
    count = str(len(items))
    if table.has_sum and not is_balanced:
        doubtful = [Item(page, _halved(cells)) for page, cells in items]
        stated = " ".join(f"{each:f}" for each in sorted(sums)) or "0"  # for corrections to reach
        return Entry(reason=Reason.UNBALANCED, text=stated, guesses=(count,)), doubtful
    if any(cell.reason for item in items for cell in item.cells.values()):
        return Entry(reason=Reason.DOUBTFUL, guesses=(count,)), items
    return Entry(count, 1.0 if is_balanced else ROWS.unchecked), items


def _halved(cells: dict[str, Entry]) -> dict[str, Entry]:
    return {name: replace(cell, confidence=cell.confidence / 2) for name, cell in cells.items()}


def _layouts(
    pages: Sequence[PhrasedPage],
    columns: Sequence[Column],
    notation: str | None,
    amounts: list[Span],
) -> Iterator[Layout]:
    tables: list[list[Head]] = []
    for head in heads_in(pages, columns):
        same = next(
            (
                each
                for each in tables
                if head.places.keys() == each[0].places.keys() and head.repeats(each[0])
            ),
            None,
        )
        if same:
            same.append(head)
        elif len(tables) < ROWS.most_tables:
            tables.append([head])
    roles = {usual_role(keys_of(each.head)): each for each in columns}
    for heads in tables:
        present = [each for each in columns if each.name in heads[0].places]
        amount, price = roles.get("amount"), roles.get("unit_price")
        if amount and price in present and amount not in present:
            # With one thing a line, its price is its amount.
            moved = [
                replace(each, places=each.places | {amount.name: each.places[price.name]})
                for each in heads
            ]
            yield Layout(moved, [each for each in columns if each is not price], amount, notation)
            continue
        numbers = [each for each in present if each.kind == "number"]
        key = amount if amount in present else (numbers[-1] if numbers else present[0])
        yield Layout(heads, columns, key, notation)
    if not tables and "amount" in roles and "description" in roles and amounts:
        yield _headless(pages, roles["description"], roles["amount"], notation, amounts)


def _headless(
    pages: Sequence[PhrasedPage],
    text: Column,
    amount: Column,
    notation: str | None,
    amounts: list[Span],
) -> Layout:
    """As a till prints: text on the left, and amounts down the right edge."""
    edge = max((each.box for each in amounts), key=lambda box: box.x1)
    cells = [HeadCell((), edge._replace(x0=0, x1=edge.x0 - 4 * edge.height)), HeadCell((), edge)]
    first = amounts[0].phrase
    head = Head(
        pages.index(first.page), max(first.line - 1, 0), cells, {text.name: 0, amount.name: 1}
    )
    return Layout([head], [text, amount], amount, notation)


def _stated_sums(amounts: list[Span], notation: str | None) -> set[Decimal]:
    """The part's totals and subtotals, and its totals less a tax."""
    named = [
        (captions_of(span).amount, Decimal(values[0]))
        for span in amounts
        if (values := options(span.text, "number", notation))
    ]
    sums = {value for amount, value in named if amount in (*TOTALS, Amount.SUBTOTAL, Amount.COUNT)}
    taxes = {value for amount, value in named if amount is Amount.TAX}
    return (sums | {each - tax for each in sums for tax in taxes}) - {Decimal()}


def _table(layout: Layout, lines: Iterator[Line], sums: set[Decimal]) -> _Table:
    """Its items up to the last sum that they add up to, or else up to its first total."""
    items: list[Line] = []
    total = since = Decimal()  # of all items, and of those since the last sum
    balanced, group, has_sum = 0, 0, False
    for line in lines:
        is_subtotal = line.is_bare and len(items) - group > 1 and line.figure in (total, since)
        if not line.named and not is_subtotal:
            if _is_item(line, items, layout):
                items.append(line)
                total, since = total + (line.figure or 0), since + (line.figure or 0)
            continue
        has_sum |= line.named in SUMS
        if total in sums and line.named is not Amount.CARRIED:
            balanced = len(items)
        since, group = Decimal(), len(items)
        is_last = items and line.named in TOTALS and line.page >= layout.heads[-1].page
        if is_last and (line.figure == total or not _is_group_total(line, items)):
            break
    if total in sums:
        balanced = len(items)
    # A subtotal is no end while more items follow it.
    is_balanced = bool(balanced) and (balanced == len(items) or _sum(items[:balanced]) == max(sums))
    # A table without the amounts that are sought, such as a summary of taxes, cannot add up.
    seeks_amounts = any(usual_role(keys_of(each.head)) == "amount" for each in layout.columns)
    is_checked = has_sum or (bool(sums) and seeks_amounts)
    return _Table(layout, items[:balanced] if is_balanced else items, is_balanced, is_checked)


def _is_item(line: Line, items: list[Line], layout: Layout) -> bool:
    """Among amounts with cents, a whole number is no amount, unless OCR has lost its point."""
    own, *first = (each.cells[layout.key.name][0] for each in (line, *items[:2]))
    if is_money(own.text) or len(layout.columns) == 1:
        return True
    has_cents = bool(first) and all(is_money(e.text) and e.confidence == 1 for e in first)
    return bool(layout.heads[0].wording) and not has_cents and len(line.cells) > 1


def _is_group_total(line: Line, items: list[Line]) -> bool:
    """Whether a line called a total sums up only the last few items."""
    return any(
        _sum(items[start:]) == line.figure for start in range(max(1, len(items) - 200), len(items))
    )


def _sum(lines: list[Line]) -> Decimal:
    return sum((each.figure or Decimal() for each in lines), Decimal())


def _merit(table: _Table) -> tuple[bool, bool, int, int]:
    """A summary by months adds up too, but has neither descriptions nor prices."""
    places = table.layout.heads[0].places
    roles = {usual_role(keys_of(each.head)) for each in table.layout.columns if each.name in places}
    is_itemised = bool(roles & {"description", "unit_price"})
    return is_itemised, table.is_balanced, len(places), len(table.lines)


def _cells(table: _Table, line: Line, look: SecondLook) -> dict[str, Entry]:
    layout = table.layout
    cells = {
        column.name: _cell(
            line.cells[column.name],
            column,
            layout.notation,
            line.page,
            look,
            table.is_balanced and column is layout.key,
        )
        for column in layout.columns
        if column.name in line.cells
    }
    roles = {usual_role(keys_of(each.head)): each.name for each in layout.columns}
    names = [roles.get(role, "") for role in ("quantity", "unit_price", "amount")]
    figures = {each.name for each in layout.columns if each.kind == "number"}
    if figures.issuperset(names):
        cells |= _multiplied_out(names, cells, line, layout)
    return {each.name: cells[each.name] for each in layout.columns if each.name in cells}


def _multiplied_out(
    names: list[str], cells: dict[str, Entry], line: Line, layout: Layout
) -> dict[str, Entry]:
    """Quantity, price and amount, if they fit, or do with a neighbouring figure for one of them.

    Where columns stand close, a figure may lie under its neighbour's head.
    """
    own = {name: cells.get(name, Entry()) for name in names}
    if settled := _settled_by_product(own):
        return settled
    taken = {line.cells[name][0].box for name in names if name in cells}
    for span, name in product(line.numbers, names[:2]):
        place = line.head.places.get(name)
        if place is None or span.box in taken or abs(line.head.place_of(span.box) - place) > 1:
            continue
        other = replace(_entry_at([span]), guesses=options(span.text, "number", layout.notation))
        if settled := _settled_by_product(own | {name: other}):
            return settled
    return {}


def _entry_at(spans: list[Span]) -> Entry:
    page = spans[0].phrase.page
    text = " ".join(each.text for each in spans)
    return Entry(text=text, box=spans[0].box.within(page.width, page.height))


def _cell(
    spans: list[Span],
    column: Column,
    notation: str | None,
    page: int,
    look: SecondLook,
    is_proven: bool,
) -> Entry:
    entry, first = _entry_at(spans), spans[0]
    confidence = 1.0 if is_proven else min(each.confidence for each in spans)
    values = options(entry.text or "", column.kind, notation if column.kind == "number" else None)
    if column.kind == "text" or (len(values) == 1 and confidence >= CONFIDENCE.sure):
        if confidence < CONFIDENCE.doubtful:
            return replace(entry, reason=Reason.DOUBTFUL, guesses=values)
        return replace(entry, value=values[0], confidence=confidence)
    if confidence == 1:
        unclear = Reason.DATE_ORDER if column.kind == "date" else Reason.DECIMAL_MARK
        return replace(entry, reason=unclear if values else Reason.NO_DATE, guesses=values)
    again = [
        (value, sureness)
        for reading, sureness in look(page, first.box)
        for each in values_in(reading, column.kind)[-1:]
        for value in options(each, column.kind, notation)
    ]
    guesses = tuple(dict.fromkeys([*values, *(value for value, _ in again)]))
    best = max([confidence, *(sureness for _, sureness in again)])
    if len(guesses) == 1 and values and len(again) > 1 and best >= CONFIDENCE.legible:
        return replace(entry, value=guesses[0], confidence=best)
    return replace(entry, reason=Reason.DOUBTFUL, guesses=guesses)


def _readings(cell: Entry) -> list[Decimal]:
    return list(map(Decimal, [cell.value] if cell.value else cell.guesses))


def _proven(cell: Entry, value: Decimal) -> Entry:
    return replace(cell, value=f"{value:f}", confidence=1.0, reason=None, guesses=())


def _settled_by_product(cells: dict[str, Entry]) -> dict[str, Entry]:
    """Quantity, price and amount, if just one choice of their readings multiplies out."""
    quantities, prices, amounts = map(_readings, cells.values())
    fitting = [
        (quantity, price, amount)
        for quantity in quantities for price in prices for amount in amounts
        if abs(quantity * price - amount) < _CENT
    ]  # fmt: skip
    if len(fitting) != 1:
        return {}
    return {
        name: _proven(cells[name], value) for name, value in zip(cells, fitting[0], strict=True)
    }


def _settle_by_sum(items: list[Item], key: str, sums: set[Decimal]) -> bool:
    """Whether the column adds up, perhaps by another reading of one cell, which then gets that."""
    readings = [_readings(each.cells[key]) for each in items]
    total = sum(each[0] for each in readings if each)
    fitting = [
        (at, other)
        for at, values in enumerate(readings)
        for other in values[1:]
        if total - values[0] + other in sums
    ]
    if not all(readings) or (total not in sums and len(fitting) != 1):
        return False
    changed = {} if total in sums else dict(fitting)
    for at, item in enumerate(items):
        item.cells[key] = _proven(item.cells[key], changed.get(at, readings[at][0]))
    return True
