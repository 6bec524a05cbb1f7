"""Finds the lines that head a table, and which of their cells head the columns that are sought."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby, pairwise

from docdb.box import Box
from docdb.fields.field import Column
from docdb.fields.spans.finding import dates_in, is_money
from docdb.fields.spans.phrases import Phrase, PhrasedPage
from docdb.fields.spans.vocabulary import Keys, concepts_of, keys_of
from docdb.fields.tuning import ROWS
from docdb.reading.words import MONO


@dataclass(frozen=True)
class HeadCell:
    keys: Keys
    box: Box


@dataclass(frozen=True)
class Head:
    page: int
    line: int
    cells: list[HeadCell]
    places: dict[str, int]  # of the columns that it has, among the cells

    @property
    def wording(self) -> str:
        return " ".join(key for cell in self.cells for key in cell.keys)

    def repeats(self, other: "Head") -> bool:
        """Whether it heads the same table again, though OCR may read it otherwise."""
        return SequenceMatcher(None, self.wording, other.wording).ratio() >= ROWS.same_head

    def place_of(self, box: Box, *, is_text: bool = False) -> int:
        """The cell under which something stands. Text starts under its head, and may run on."""
        if is_text:
            box = box._replace(x1=min(box.x1, box.x0 + ROWS.text_start * box.height))
        gaps = [cell.box.x_gap(box) for cell in self.cells]
        nearest, *others = sorted(range(len(gaps)), key=gaps.__getitem__)
        # A short figure at the far end of its cell may be nearer to the next head than to its own.
        is_between = not is_text and gaps[nearest] > 0 and nearest not in self.places.values()
        return others[0] if is_between and others and abs(others[0] - nearest) == 1 else nearest


def heads_in(pages: Sequence[PhrasedPage], columns: Sequence[Column]) -> Iterator[Head]:
    """The lines without figures that name at least two of the columns, or the only one."""
    for number, page in enumerate(pages):
        for line in page.lines:
            if any(len(each.texts) > ROWS.longest_head or _has_value(each) for each in line):
                continue
            cells = [cell for phrase in line for cell in _cells(phrase, columns)]
            places = _places(cells, columns, page.is_exact)
            if len(places) >= min(2, len(columns)):
                yield Head(number, line[0].line, cells, places)


def usual_role(keys: Keys, is_exact: bool = True) -> str | None:
    """Which of a bill's usual columns a head names."""
    said = concepts_of(keys, is_exact)
    for role, holds in (
        (None, bool(said & {"number", "other"}) and ("count" not in said or "item" in keys)),
        (None, bool(said & {"deduction", "date"})),
        (None, "tax" in said and not said & {"including", "excluding"}),
        ("description", "description" in said and not said & {"price", "total", "amount"}),
        ("quantity", "count" in said and "price" not in said),
        ("unit_price", keys[:2] in (("p", "u"), ("u", "p"))),
        ("amount", "total" in said or "subtotal" in said),
        ("unit_price", "price" in said and keys != ("unit",)),
        ("amount", "amount" in said or said in ({"net"}, {"gross"})),
    ):
        if holds:
            return role
    return None


def _has_value(phrase: Phrase) -> bool:
    return any(map(str.isdigit, phrase.text)) and (is_money(phrase.text) or any(dates_in(phrase)))


def _cells(phrase: Phrase, columns: Sequence[Column]) -> Iterator[HeadCell]:
    """A phrase is one cell, unless it holds several heads that stand close together."""
    heads = {keys_of(column.head): column.name for column in columns}
    spans, is_exact = phrase.word_spans(), phrase.page.is_exact
    words = [keys_of(span.text) for span in spans]
    marks = [usual_role(keys, is_exact) or heads.get(keys) for keys in words]
    is_compound = "total" in concepts_of(phrase.keys) or phrase.keys[:1] in (("item",), ("unit",))
    is_one = len(set(marks) - {None}) < 2 or (len(spans) == 2 and is_compound)
    is_set = is_exact and not int(phrase.numbers[0][6]) & MONO
    is_spaced = is_set and any(
        a.box.x_gap(b.box) > ROWS.cell_gap * phrase.size for a, b in pairwise(spans)
    )
    if phrase.keys in heads:
        yield HeadCell(phrase.keys, phrase.box)
    elif is_one and len(spans) <= 3 and not is_spaced:
        stacked = (_stacked_keys(phrase, phrase.above), _stacked_keys(phrase, phrase.below))
        yield HeadCell(stacked[0] + phrase.keys + stacked[1], phrase.box)
    else:
        for _, run in groupby(zip(marks, spans, strict=True), lambda pair: pair[0]):
            own = [span for _, span in run]
            whole = phrase.span(own[0].start, own[-1].end)
            yield HeadCell(keys_of(whole.text), whole.box)


def _stacked_keys(phrase: Phrase, other: Phrase | None) -> Keys:
    """The other line of a head on two, as "Unit" over "price", or "Total" over "$"."""
    if other is None or len(phrase.texts) + len(other.texts) > 3:
        return ()
    is_close = phrase.box.y_gap(other.box) < ROWS.stacked * phrase.size
    is_head = usual_role(other.keys) or other.keys == ("unit",)
    return (
        other.keys if is_close and is_head and (concepts_of(phrase.keys) or not phrase.keys) else ()
    )


def _places(cells: list[HeadCell], columns: Sequence[Column], is_exact: bool) -> dict[str, int]:
    """A column is under its own words or, failing those, under others that say the same."""
    places: dict[str, int] = {}
    roles = _roles(cells, is_exact)
    for column in columns:
        sought = keys_of(column.head)
        role, fits = usual_role(sought), []
        for at, cell in enumerate(cells):
            is_same = _is_spelt("".join(sought), "".join(cell.keys), is_exact)
            is_within = set(sought) <= set(cell.keys) and role == roles[at]
            if at not in places.values() and (is_same or is_within or (role and role == roles[at])):
                # "Item" often heads a code, with the description after it.
                is_plain = cell.keys != ("item",) or is_same
                order = -at if role == "description" else at
                fits.append((is_same, is_within, is_plain, order, at))
        if fits:
            places[column.name] = max(fits)[-1]
    return places


def _roles(cells: list[HeadCell], is_exact: bool) -> list[str | None]:
    """What the heads' words say and, where they leave it open, what their order does."""
    roles = [usual_role(cell.keys, is_exact) for cell in cells]
    if "amount" not in roles and roles.count("unit_price") == 2 and roles[-1] == "unit_price":
        roles[-1] = "amount"  # the price of one, and of all
    if "quantity" not in roles or "amount" not in roles:
        return roles
    unknown = [at for at, cell in enumerate(cells) if not concepts_of(cell.keys, is_exact)]
    quantity = roles.index("quantity")
    if (
        "unit_price" not in roles
        and roles[quantity + 2 : quantity + 3] == ["amount"]
        and quantity + 1 in unknown
    ):
        roles[quantity + 1] = "unit_price"
    if "description" not in roles and quantity in (1, 2) and quantity - 1 in unknown:
        roles[quantity - 1] = "description"
    return roles


def _is_spelt(sought: str, found: str, is_exact: bool) -> bool:
    if is_exact or abs(len(sought) - len(found)) > 2:
        return sought == found
    return SequenceMatcher(None, sought, found).ratio() >= ROWS.same_head
