"""Sorts the lines under a table's head into items, sums, and the text that carries an item on."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby

from docdb.box import Box
from docdb.fields.field import Column
from docdb.fields.notation.parsing import options
from docdb.fields.rows.heads import Head
from docdb.fields.spans.finding import is_money, numbers_in
from docdb.fields.spans.phrases import Phrase, PhrasedPage, Span
from docdb.fields.spans.vocabulary import TOTALS, Amount, amount_named, concepts_of
from docdb.fields.tuning import ROWS

Lines = list[list[Phrase]]
TableRows = Mapping[int, Sequence[Box]]  # of the tables that layout has found, by page from 0

SUMS = (*TOTALS, Amount.SUBTOTAL, Amount.CARRIED)
_ADJUSTMENTS = (Amount.DEDUCTION, Amount.SURCHARGE)


@dataclass
class Line:
    """A line that has something in the table's key column."""

    page: int
    head: Head
    cells: dict[str, list[Span]] = field(default_factory=lambda: defaultdict(list))
    figure: Decimal | None = None  # in the key column, if that is a number
    named: Amount | None = None  # what its caption makes it, if it is no item
    numbers: list[Span] = field(default_factory=list)  # all that stand on it
    is_bare: bool = False  # nothing else stands on it


@dataclass(frozen=True)
class Layout:
    """A table's head wherever it is repeated, and how its columns are read."""

    heads: list[Head]
    columns: Sequence[Column]
    key: Column  # each item has something there
    notation: str | None

    def lines(self, pages: Sequence[PhrasedPage], rows: TableRows) -> Iterator[Line]:
        """From its first head to the end of the part."""
        head = self.heads[0]
        for number in range(head.page, len(pages)):
            own = {each.line: each for each in self.heads if each.page == number}
            start = min(own, default=0)
            head = own.get(start, head)
            last: tuple[Line, Phrase] | None = None  # the item that may run on, and its last line
            earlier: dict[str, list[Span]] = {}  # text that stands above the next item's figures
            for phrases, *others in self._by_row(
                head, pages[number].lines[start:], rows.get(number, ())
            ):
                if phrases[0].line in own:
                    head, last = own[phrases[0].line], None
                elif self.key.name in (line := self._line(head, number, phrases)).cells:
                    if others:
                        line.cells.update(self._texts(head, number, [phrases, *others]))
                    above = [name for name in earlier if not _is_worded(line.cells.get(name, []))]
                    for name in above:
                        line.cells[name][:0] = earlier[name]
                    last = None if line.named or others or above else (line, phrases[0])
                    earlier = {}
                    yield line
                elif last and self._carries_on(line, phrases, last[1]):
                    for name, spans in line.cells.items():
                        last[0].cells[name] += spans
                    last = last[0], phrases[0]
                else:
                    last, earlier = None, line.cells if self._is_text(line) else earlier

    def _by_row(self, head: Head, lines: Lines, rows: Sequence[Box]) -> Iterator[Lines]:
        """Each line alone; or, first among the other lines of its table's row, an item's.

        An amount may stand level with any line of a description, which only the row's edges tell.
        """

        def row_of(line: list[Phrase]) -> Box | None:
            box = line[0].box
            return next((e for e in rows if e.y0 <= box.y_centre < e.y1 and e.x_gap(box) < 0), None)

        for row, run in groupby(lines, row_of):
            own = list(run)
            read = [self._line(head, head.page, each) for each in own] if row and own[1:] else []
            keyed = [at for at, each in enumerate(read) if self.key.name in each.cells]
            if len(keyed) == 1 and self.key.kind == "number" and not read[keyed[0]].named:
                yield [own.pop(keyed[0]), *own]
            else:
                yield from ([each] for each in own)

    def _texts(self, head: Head, page: int, lines: Lines) -> dict[str, list[Span]]:
        """The text columns of several lines, from the top down."""
        read = [self._line(head, page, e).cells for e in sorted(lines, key=lambda e: e[0].line)]
        names = [each.name for each in self.columns if each.kind == "text"]
        texts = {name: [span for cells in read for span in cells.get(name, ())] for name in names}
        return {name: spans for name, spans in texts.items() if spans}

    def _line(self, head: Head, page: int, phrases: list[Phrase]) -> Line:
        line = Line(page, head, is_bare=len(phrases) == 1 and not phrases[0].keys)
        taken = defaultdict(list)
        by_place = {
            head.places[each.name]: each for each in self.columns if each.name in head.places
        }
        for phrase in phrases:
            for span in numbers_in(phrase):
                line.numbers.append(span)
                column = by_place.get(head.place_of(span.box))
                if column and column.kind == "number" and _stands_under(span, head, column):
                    earlier = line.cells[column.name]
                    if not earlier or _fit(span, head, column) > _fit(earlier[0], head, column):
                        line.cells[column.name] = [span]
                        taken[phrase].append(span.start)
        for phrase in phrases:
            for span in _pieces(phrase, min(taken[phrase], default=None), head):
                is_text = any(map(str.isalpha, span.text))
                column = by_place.get(head.place_of(span.box, is_text=is_text))
                if column and (column.kind != "number" or self._is_garbled(span, column, line)):
                    line.cells[column.name].append(span)
        if self.key.name in line.cells:
            values = options(line.cells[self.key.name][0].text, "number", self.notation)
            line.figure = Decimal(values[0]) if values and self.key.kind == "number" else None
            line.named = self._named(line, phrases)
        return line

    def _is_garbled(self, span: Span, column: Column, line: Line) -> bool:
        """Whether it is a figure that OCR has misread, and that must not be lost."""
        digits = sum(map(str.isdigit, span.text))
        is_figure = span.confidence < 1 and digits > len(span.text) / 2 and "/" not in span.text
        return is_figure and column.name not in line.cells and "%" not in span.text

    def _named(self, line: Line, phrases: list[Phrase]) -> Amount | None:
        """An item may be called "Total care" or "Cash box", but it then has more than an amount."""
        start = line.cells[self.key.name][0].box.x0
        captions = [each.keys for each in phrases if each.keys and each.box.x0 <= start]
        keys, is_exact = captions[-1] if captions else (), phrases[0].page.is_exact
        named = amount_named(concepts_of(keys, is_exact))
        if named is None and captions and len(captions) < 3:
            keys = captions[0]
            named = amount_named(concepts_of(keys, is_exact))
        if named is Amount.COUNT:
            named = Amount.TOTAL if "total" in concepts_of(keys) else None
        keys = tuple(key for key in keys if len(key) > 2 or concepts_of((key,)))  # "VAT at 20%"
        known = sum(bool(concepts_of((key,), is_exact)) for key in keys)
        numbers = sum(each.kind == "number" and each.name in line.cells for each in self.columns)
        if named in SUMS and (known == len(keys) or numbers < 2):
            is_led = amount_named(concepts_of(keys[:1], is_exact)) or amount_named(
                concepts_of(keys[-1:], is_exact)
            )
            return named if is_led in SUMS or 2 * known > len(keys) else None
        if named in _ADJUSTMENTS and phrases[0].box.x0 < phrases[0].page.width / 3:
            return None
        return named if numbers < 3 and 2 * known > len(keys) else None

    def _carries_on(self, line: Line, phrases: list[Phrase], above: Phrase) -> bool:
        is_near = above.box.y_gap(phrases[0].box) < ROWS.carried_on * above.size
        is_whole = sum(map(len, line.cells.values())) >= len(phrases)
        return is_near and is_whole and self._is_text(line)

    def _is_text(self, line: Line) -> bool:
        texts = {each.name for each in self.columns if each.kind == "text"}
        return bool(line.cells) and set(line.cells) <= texts


def _is_worded(spans: list[Span]) -> bool:
    """Whether a text is more than an article's number, or a count with its unit."""
    words = [word for span in spans for word in span.text.split()]
    return any(
        word.isalpha() or (not any(map(str.isdigit, word)) and len(word) > 2) for word in words
    )


def _fit(span: Span, head: Head, column: Column) -> tuple[bool, float]:
    gap = head.cells[head.places[column.name]].box.x_gap(span.box)
    return gap < 0 and is_money(span.text), -gap


def _stands_under(span: Span, head: Head, column: Column) -> bool:
    """A number that ends a description is not the next column's."""
    gap = head.cells[head.places[column.name]].box.x_gap(span.box)
    is_in_text = any(map(str.isalpha, span.before[-3:] + span.after[:3])) and not is_money(
        span.text
    )
    if span.before.endswith(("-", ":", "#")):  # the end of a code or a time
        return False
    return gap < (0 if is_in_text else ROWS.beside_head * span.phrase.size)


def _pieces(phrase: Phrase, end: int | None, head: Head) -> Iterator[Span]:
    """A phrase up to its first number in a column, cut where a word starts under another head."""
    words = [each for each in phrase.word_spans() if end is None or each.end <= end]
    start = 0
    for at, word in enumerate(words[1:], 1):
        gap = word.box.x0 - words[at - 1].box.x1
        is_aligned = any(abs(cell.box.x0 - word.box.x0) < 0.15 * phrase.size for cell in head.cells)
        if is_aligned and gap > ROWS.cell_gap * phrase.size:
            yield phrase.span(words[start].start, words[at - 1].end)
            start = at
    if words:
        yield phrase.span(words[start].start, words[-1].end)
