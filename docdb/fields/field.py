"""A field, and what it holds on a page."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from docdb.box import Box
from docdb.errors import UsageError, suggestion

KINDS = ("text", "number", "date", "checkbox", "signature", "rows")
LEARNT_KINDS = ("text", "number", "date")
SIDES = ("right", "below", "left", "above")
NOTATIONS = {
    "date": ("dmy", "mdy", "ymd"),
    "number": ("point", "comma"),
    "rows": ("point", "comma"),
}
SQL_TYPES = dict(
    zip(KINDS, ("text", "numeric", "date", "boolean", "boolean", "integer"), strict=True)
)
LONGEST_NAME = 63  # bytes of a name in PostgreSQL
MOST_COLUMNS = 50


class Column(NamedTuple):
    """A column of a field of rows: its name in docdb, its kind, and the words that head it."""

    name: str
    kind: str
    head: str


@dataclass(frozen=True)
class Zone:
    """Where a template's field lies and what it holds.

    It has a `box`, from 0 to 1 on a template page's image; or `labels`, any of which it lies
    beside, perhaps `under` a column's head; or, of rows, `columns`.
    """

    kind: str
    box: tuple[float, ...] | None = None
    labels: tuple[str, ...] = ()
    side: str | None = None
    notation: str | None = None
    under: str | None = None
    pattern: str | None = None
    columns: tuple[Column, ...] = ()

    def check(self) -> None:
        check_choice("kind", self.kind, KINDS)
        if (self.kind == "rows") != bool(self.columns) or (
            self.columns and (self.box or self.labels)
        ):
            raise UsageError(
                "A field of rows needs its columns and no place; others have no columns."
            )
        if not self.columns and (self.box is None) == (not self.labels):
            raise UsageError("A field needs either a box or the words that it lies beside.")
        if self.box is not None and not _is_box(self.box):
            raise UsageError(
                "A box is x0,y0,x1,y1, from 0 to 1 from the page's top left, with x0 < x1 and "
                f"y0 < y1, unlike {','.join(map(str, self.box))}."
            )
        if self.labels:
            check_choice("side", self.side, SIDES)
        if self.under is not None and self.side != "right":
            raise UsageError("A column's head goes with a row's label: give the words on its left.")
        for words in *self.labels, *([] if self.under is None else [self.under]):
            if not words.isprintable() or not any(map(str.isalnum, words)):
                raise UsageError(f"A field lies beside printed words, unlike {words!r}.")
        if self.notation is not None:
            check_choice(f"notation of a {self.kind}", self.notation, NOTATIONS.get(self.kind, ()))
        self._check_pattern()
        self._check_columns()

    def _check_pattern(self) -> None:
        if self.pattern is not None and self.kind not in LEARNT_KINDS:
            raise UsageError("Only a text, a number or a date can have a pattern.")
        try:
            re.compile(self.pattern or "")
        except re.error as error:
            raise UsageError(f"The pattern is no regular expression: {error}.") from None

    def _check_columns(self) -> None:
        names = [column.name for column in self.columns]
        if len(set(names)) < len(names) or len(names) > MOST_COLUMNS:
            raise UsageError(f"Rows have at most {MOST_COLUMNS} columns, each with its own name.")
        for name, kind, head in self.columns:
            check_name(name, "column")
            check_choice("kind of column", kind, LEARNT_KINDS)
            if not head.isprintable() or not any(map(str.isalpha, head)):
                raise UsageError(f"A column is headed by printed words, unlike {head!r}.")


class Reason(StrEnum):
    """Why a value is not known."""

    ILLEGIBLE = "handwritten or illegible"
    UNCLEAR_MARK = "unclear mark"
    NO_NUMBER = "not a number"
    NO_DATE = "not a date"
    DECIMAL_MARK = "decimal mark is ambiguous"
    DATE_ORDER = "order of day and month is ambiguous"
    NO_PLACE = "its place was not found"
    NO_LABEL = "its label was not found"
    NO_PAGE = "its page was not found"
    NOT_FOUND = "nothing on the pages looks like it"
    RIVALS = "several values could be it"
    DOUBTFUL = "its reading is doubtful"
    UNUSUAL = "it is unlike the field's other values"
    CREDIT = "its sign on a credit note is not known"
    NO_MATCH = "it does not match the pattern"
    ASSERTION = "it fails an assertion"
    NO_TABLE = "its table was not found"
    UNBALANCED = "its lines do not add up"


@dataclass(frozen=True)
class Entry:
    """What a zone holds. With neither a value nor a reason, it is empty."""

    value: str | None = None
    confidence: float = 0.0
    reason: Reason | None = None
    text: str | None = None  # the letters as they stand, if they are legible
    box: Box | None = None  # from 0 to 1 on the upright page
    guesses: tuple[str, ...] = ()  # what a value that is not known may be, the likeliest first
    caption: str | None = None  # the words by which it was found

    @property
    def status(self) -> str:
        return "unreadable" if self.reason else "empty" if self.value is None else "read"


def _is_box(box: tuple[float, ...]) -> bool:
    return len(box) == 4 and 0 <= box[0] < box[2] <= 1 and 0 <= box[1] < box[3] <= 1


def check_name(name: str, what: str) -> None:
    if not (name.strip() and name.isprintable() and len(name.encode()) <= LONGEST_NAME):
        raise UsageError(
            f"A {what}'s name has 1 to {LONGEST_NAME} bytes of printable characters, "
            f"unlike {name[:70]!r}."
        )


def check_choice(what: str, choice: str | None, choices: tuple[str, ...]) -> None:
    if choice not in choices:
        raise UsageError(f"There is no {what} {choice!r}.{suggestion(str(choice), choices)}")
