"""Finds the lines that head a table, and which of their cells head the columns that are sought."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby

from docdb.box import Box
from docdb.fields.field import Column
from docdb.fields.spans.finding import dates_in, is_money
from docdb.fields.spans.phrases import Phrase, PhrasedPage
from docdb.fields.spans.vocabulary import Keys, concepts_of, keys_of
from docdb.fields.tuning import ROWS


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
        return gaps.index(min(gaps))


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
        (None, bool(said & {"deduction", "date", "number", "other"}) and "count" not in said),
        (None, "tax" in said and not said & {"including", "excluding"}),
        ("description", "description" in said and not said & {"price", "total", "amount"}),
        ("quantity", "count" in said and "price" not in said),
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
    spans = phrase.word_spans()
    is_sought = any(keys_of(column.head) == phrase.keys for column in columns)
    marks: list[str | None] = []
    for span in spans:
        keys = keys_of(span.text)
        named = (each.name for each in columns if keys and keys_of(each.head) == keys)
        marks.append(usual_role(keys, phrase.page.is_exact) or next(named, None))
    is_one = len(spans) <= 2 and (
        None in marks
        or concepts_of(phrase.keys) & {"total"}
        or phrase.keys[:1] in (("item",), ("unit",))
    )
    if is_sought or is_one or (len(set(marks) - {None}) < 2 and len(spans) <= 3):
        over = phrase.above.keys if _is_stacked(phrase.above, phrase) and phrase.above else ()
        under = phrase.below.keys if _is_stacked(phrase, phrase.below) and phrase.below else ()
        keys = phrase.keys if is_sought else over + phrase.keys + under
        yield HeadCell(keys, phrase.box)
        return
    for _, run in groupby(zip(marks, spans, strict=True), lambda pair: pair[0]):
        words = [span for _, span in run]
        whole = phrase.span(words[0].start, words[-1].end)
        yield HeadCell(keys_of(whole.text), whole.box)


def _is_stacked(upper: Phrase | None, lower: Phrase | None) -> bool:
    """Whether two words make one head on two lines, as "Unit" over "price"."""
    if upper is None or lower is None or len(upper.texts) + len(lower.texts) > 3:
        return False
    is_close = upper.box.y_gap(lower.box) < ROWS.stacked * lower.size
    return is_close and bool(concepts_of(upper.keys) and concepts_of(lower.keys))


def _places(cells: list[HeadCell], columns: Sequence[Column], is_exact: bool) -> dict[str, int]:
    """A column is under its own words or, failing those, under others that say the same."""
    places: dict[str, int] = {}
    roles = [usual_role(cell.keys, is_exact) for cell in cells]
    for column in columns:
        sought = keys_of(column.head)
        role, fits = usual_role(sought), []
        for at, cell in enumerate(cells):
            likeness = (
                SequenceMatcher(None, "".join(sought), "".join(cell.keys)).ratio()
                if cell.keys[:1] and sought and cell.keys[0][0] == sought[0][0]
                else 0
            )
            is_same = likeness >= (1 if is_exact else ROWS.same_head)
            is_within = bool(sought) and set(sought) <= set(cell.keys) and role == roles[at]
            if at not in places.values() and (is_same or is_within or (role and role == roles[at])):
                # "Item" often heads a code, with the description after it.
                is_plain = cell.keys != ("item",) or is_same
                fits.append(
                    (is_same, is_within, is_plain, -at if role == "description" else at, at)
                )
        if fits:
            places[column.name] = max(fits)[-1]
    return places
