"""Makes a spreadsheet's column the known values of a field: finds its kind and its notation."""

import datetime
import re
from collections import Counter
from collections.abc import Callable, Sequence
from decimal import Decimal

from docdb.errors import InputError
from docdb.fields.field import NOTATIONS
from docdb.fields.learning.candidates import candidates_in, matches
from docdb.fields.notation.parsing import meanings, options
from docdb.fields.spans.phrases import PhrasedPage
from docdb.fields.spans.vocabulary import concepts_of, keys_of
from docdb.fields.tuning import LEARNING

Cell = str | Decimal | datetime.date  # a workbook says which are numbers and dates
Known = Sequence[tuple[Cell, Callable[[], Sequence[PhrasedPage]]]]  # with its document's pages

_MOST = 0.6  # of a column's cells, which decide its kind: the rest may be mistyped
_COUNTED = {"total", "amount", "tax", "count", "price", "gross", "net", "subtotal", "deduction"}


def kind_of(name: str, cells: Sequence[Cell]) -> str:
    """Whole numbers may count or identify. The column's name says which, or else their length."""
    texts, said = _texts(cells), concepts_of(keys_of(name))
    is_packed = all(text.isdecimal() for text in texts)
    dates = sum(bool(meanings(text, "date")) for text in texts)
    if dates > _MOST * len(texts) and (not is_packed or "date" in said):
        return "date"
    numbers = [text for text in texts if meanings(text, "number")]
    if len(numbers) <= _MOST * len(texts):
        return "text"
    if not all(re.fullmatch(r"[\d ]+", text) for text in numbers):
        return "number"
    is_code = any(re.match(r"0\d", text) for text in numbers) or min(map(len, numbers)) > 3
    if "number" in said and "count" not in said:
        return "text"
    return "text" if is_code and not said & _COUNTED else "number"


def values_of(name: str, kind: str, known: Known, notation: str | None) -> list[str | None]:
    """Each cell as docdb stores it; None if it is no value of this kind."""
    if kind == "text":
        return [" ".join(text.split()) for text in _texts([cell for cell, _ in known])]
    if not notation:
        notation = _notation(name, kind, [(c, pages) for c, pages in known if isinstance(c, str)])
    typed = "point" if kind == "number" else None
    found = [
        options(as_text(cell), kind, notation if isinstance(cell, str) else typed)
        for cell, _ in known
    ]
    return [each[0] if len(each) == 1 else None for each in found]


def as_text(cell: Cell) -> str:
    if isinstance(cell, datetime.date):
        return f"{cell:%Y-%m-%d}"
    return f"{cell:f}" if isinstance(cell, Decimal) else cell


def _texts(cells: Sequence[Cell]) -> list[str]:
    """Without the ".0" that pandas gives a column of whole numbers if one is missing."""
    texts = list(map(as_text, cells))
    is_padded = all(re.fullmatch(r"\d{3,}\.0", text) for text in texts)
    return [text[:-2] for text in texts] if is_padded else texts


def _notation(name: str, kind: str, known: Known) -> str | None:
    """That which the column's plain cells show, or else that by which the documents have them."""
    found = [meanings(str(cell), kind) for cell, _ in known]
    doubtful = [at for at, each in enumerate(found) if len(set(each.values())) > 1]
    if not doubtful:
        return None
    votes = Counter(next(iter(each)) for each in found if len(each) == 1)
    if not _leader(votes):
        for at in doubtful[: LEARNING.surveyed]:
            candidates = candidates_in(known[at][1](), kind, None)[0]
            plain = [each for each in candidates if len(each.options) == 1]
            votes.update(each for each, value in found[at].items() if matches(plain, value, kind))
    if leader := _leader(votes):
        return leader
    one, other, *_ = NOTATIONS[kind]
    raise InputError(
        f"In the column {name!r}, {known[doubtful[0]][0]!r} can be read in two ways, and the "
        f"documents do not say which: give --notation {name}={one} or {name}={other}."
    )


def _leader(votes: Counter[str]) -> str | None:
    return next(
        (each for each, count in votes.most_common(1) if count > _MOST * votes.total()), None
    )
