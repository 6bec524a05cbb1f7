"""A field, and what it holds on a page."""

from dataclasses import dataclass
from enum import StrEnum

from docdb.box import Box
from docdb.errors import UsageError, suggestion

KINDS = ("text", "number", "date", "checkbox", "signature")
SIDES = ("right", "below", "left", "above")
NOTATIONS = {"date": ("dmy", "mdy", "ymd"), "number": ("point", "comma")}


@dataclass(frozen=True)
class Zone:
    """Where a field lies and what it holds.

    It has either a `box`, from 0 to 1 on a template page's image, or words that it lies `beside`.
    """

    kind: str
    box: tuple[float, ...] | None = None
    beside: str | None = None
    side: str | None = None
    notation: str | None = None

    def check(self) -> None:
        _check_choice("kind", self.kind, KINDS)
        if (self.box is None) == (self.beside is None):
            raise UsageError("A field needs either a box or the words that it lies beside.")
        if self.box is not None and not _is_box(self.box):
            raise UsageError(
                "A box is x0,y0,x1,y1, from 0 to 1 from the page's top left, with x0 < x1 and "
                f"y0 < y1, unlike {','.join(map(str, self.box))}."
            )
        if self.beside is not None:
            _check_choice("side", self.side, SIDES)
            if not self.beside.isprintable() or not any(map(str.isalnum, self.beside)):
                raise UsageError(f"A field lies beside printed words, unlike {self.beside!r}.")
        if self.notation is not None:
            _check_choice(f"notation of a {self.kind}", self.notation, NOTATIONS.get(self.kind, ()))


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


def _check_choice(what: str, choice: str | None, choices: tuple[str, ...]) -> None:
    if choice not in choices:
        raise UsageError(f"There is no {what} {choice!r}.{suggestion(str(choice), choices)}")
