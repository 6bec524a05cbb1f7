"""What a generated table says: statistics, a listing or descriptions, cell by cell."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from docdb.sample.prose import Writer


class TrueCell(NamedTuple):
    """Rows and columns count from 0."""

    row: int
    column: int
    row_span: int
    column_span: int
    text: str


@dataclass(frozen=True)
class Contents:
    """Only cells with text are listed. `sections` are the rows that hold a label alone."""

    cells: list[TrueCell]
    header_rows: int
    is_numeric: list[bool]  # of each column
    sections: frozenset[int] = frozenset()

    @property
    def row_count(self) -> int:
        return max(cell.row + cell.row_span for cell in self.cells)


def make_contents(random: Random, most_columns: int, most_rows: int) -> Contents:
    make = random.choice([statistics, statistics, statistics, listing, descriptions])
    return make(random, random.randint(2, most_columns), random.randint(3, most_rows))


def statistics(random: Random, columns: int, rows: int) -> Contents:
    """Labelled rows of numbers, perhaps under headers that span, in sections or in groups."""
    writer = Writer(random)
    stubs = 2 if columns > 3 and random.random() < 0.15 else 1
    cells = _header(random, stubs, columns)
    row = header_rows = max(cell.row for cell in cells) + 1
    numbers = [_numbers(random) for _ in range(columns)]
    blank, long = random.choice([0, 0, 0.1, 0.3]), random.choice([0, 0.3])
    has_sections, sections = stubs == 1 and rows > 5 and random.random() < 0.3, set()
    while (left := rows + header_rows - row) > 0:
        count = min(left, random.randint(2, 5))
        if has_sections:
            cells.append(TrueCell(row, 0, 1, 1, writer.phrase().capitalize()))
            sections.add(row)
            row += 1
        if stubs == 2:
            cells.append(TrueCell(row, 0, count, 1, writer.town()))
        for at in range(row, row + count):
            label = writer.heading(3).capitalize() if random.random() < long else writer.town()
            cells.append(TrueCell(at, stubs - 1, 1, 1, label))
            cells += [
                TrueCell(at, column, 1, 1, numbers[column]())
                for column in range(stubs, columns)
                if column == stubs or random.random() >= blank
            ]
        row += count
    is_numeric = [column >= stubs for column in range(columns)]
    return Contents(cells, header_rows, is_numeric, frozenset(sections))


def _header(random: Random, stubs: int, columns: int) -> list[TrueCell]:
    writer, size = Writer(random), random.choice([2, 2, 3])
    groups = (columns - stubs) // size if random.random() < 0.5 else 0
    depth, first = 1 + bool(groups), columns - groups * size
    year, unit = random.randint(1995, 2015), random.choice(["", "", " (%)", " (per head)"])
    name = random.choice(
        [
            lambda at: str(year + at),
            lambda _: writer.noun().title() + unit,
            lambda _: writer.phrase().capitalize() + unit,
        ]
    )
    cells = [
        TrueCell(0, column, depth, 1, name(column) if column >= stubs else writer.noun().title())
        for column in range(random.random() < 0.25, first)
    ]
    heads = [name(at) for at in range(size)]
    for start in range(first, columns, size):
        cells.append(TrueCell(0, start, 1, size, writer.phrase().capitalize()))
        cells += [TrueCell(1, start + at, 1, 1, head) for at, head in enumerate(heads)]
    return cells


def _numbers(random: Random) -> Callable[[], str]:
    """Numbers in one notation."""
    notation = random.choice(
        [
            lambda: f"{random.uniform(0, 100):.1f}",
            lambda: f"{random.uniform(-9, 9):.2f}",
            lambda: f"{random.uniform(0, 100):.0f}%",
            lambda: f"{int(10 ** random.uniform(1, 7)):,}",
            lambda: f"{int(10 ** random.uniform(2, 6)):,}".replace(",", " "),
            lambda: f"${10 ** random.uniform(1, 5):,.2f}",
            lambda: f"{random.randint(5, 900)} ({random.uniform(0, 99):.1f})",
            lambda: str(random.randint(0, 40)),
        ]
    )
    return lambda: notation() if random.random() > 0.03 else "n.a."


def listing(random: Random, columns: int, rows: int) -> Contents:
    """Records such as an invoice's lines: names, dates, a description that may wrap, amounts."""
    writer = Writer(random)
    words: list[Callable[[], str]] = [
        writer.date,
        writer.person,
        lambda: f"{writer.noun()[:2].upper()}-{random.randint(100, 9999)}",
        lambda: writer.heading(random.randint(1, 3)).capitalize(),
    ]
    texts = random.sample(words, min(columns - 1, random.randint(1, 3)))
    makers = [*texts, *(_numbers(random) for _ in range(columns - len(texts)))]
    return _plain(writer, makers, rows, len(texts))


def descriptions(random: Random, columns: int, rows: int) -> Contents:
    """Terms with sentences beside them."""
    writer = Writer(random)
    makers: list[Callable[[], str]] = [lambda: writer.phrase().capitalize()]
    makers += [random.choice([writer.heading, writer.town]) for _ in range(min(columns, 4) - 2)]
    makers.append(lambda: writer.sentences(1, 2))
    return _plain(writer, makers, min(rows, 6), len(makers))


def _plain(writer: Writer, makers: list[Callable[[], str]], rows: int, worded: int) -> Contents:
    cells = [
        TrueCell(row, column, 1, 1, make() if row else writer.noun().title())
        for row in range(rows + 1)
        for column, make in enumerate(makers)
    ]
    return Contents(cells, 1, [column >= worded for column in range(len(makers))])
