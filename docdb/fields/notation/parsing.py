"""From values as people write them to the text that PostgreSQL casts."""

import re
import unicodedata
from functools import lru_cache

from docdb.fields.field import Reason
from docdb.fields.notation.dates import date_meanings
from docdb.fields.notation.numbers import number_meanings, usual_notation

_ANSWERS = dict.fromkeys(["true", "yes", "y", "x", "1"], "true")
_ANSWERS |= dict.fromkeys(["false", "no", "n", "0"], "false")
_FOOTNOTE_MARK = re.compile(r"[\u00b9\u00b2\u00b3\u2070\u2074-\u2079]+\)?")
_AMBIGUOUS = {"number": Reason.DECIMAL_MARK, "date": Reason.DATE_ORDER}


class Unreadable(Exception):
    def __init__(self, reason: Reason) -> None:
        self.reason = reason


@lru_cache(maxsize=20_000)  # a long table repeats its dates and prices
def meanings(text: str, kind: str, notation: str | None = None) -> dict[str, str]:
    """What a number or a date can mean, by notation. Do not change the result."""
    plain = _plain(text)
    return number_meanings(plain) if kind == "number" else date_meanings(plain, notation)


def options(text: str, kind: str, notation: str | None) -> tuple[str, ...]:
    """The values that a text can be: the one that `notation` gives it, or else all."""
    if kind not in _AMBIGUOUS:
        return (text.strip(" ,;:|"),)
    found = meanings(text, kind, notation)
    return (found[notation],) if notation in found else tuple(dict.fromkeys(found.values()))


def canonical(text: str, kind: str, notation: str | None, language: str) -> str:
    """The value of a text, number or date field. What could be two values raises Unreadable."""
    if kind not in _AMBIGUOUS:
        return text
    found = meanings(text, kind, notation)
    if notation in found:
        return found[notation]
    if notation or not found:
        raise Unreadable(Reason.NO_NUMBER if kind == "number" else Reason.NO_DATE)
    if len(set(found.values())) == 1:
        return next(iter(found.values()))
    # Of 1,234 only the thousand is taken on trust: three decimals are rare, a misread comma is not.
    if kind == "number" and "." not in (thousands := found[usual_notation(language)]):
        return thousands
    raise Unreadable(_AMBIGUOUS[kind])


def typed_in(text: str, kind: str, notation: str | None, language: str) -> str:
    """The same for a field of any kind, from a person, who may also write as docdb does."""
    if kind in ("checkbox", "signature"):
        if (answer := _ANSWERS.get(text.lower())) is None:
            raise Unreadable(Reason.UNCLEAR_MARK)
        return answer
    if kind == "rows":
        if not re.fullmatch(r"[0-9]{1,9}", text):
            raise Unreadable(Reason.NO_NUMBER)
        return str(int(text))
    if kind == "number" and notation != "comma" and re.fullmatch(r"-?\d+\.\d+", text):
        notation = "point"
    elif kind == "number" and re.fullmatch(r"-?(\d+\.(\d\d?|\d{4,})|(0|\d{4,})\.\d+)", text):
        notation = None
    return canonical(text, kind, notation, language)


def comparable(text: str, kind: str) -> str | None:
    """What two spellings of one value have in common. None if it is no value of this kind."""
    if kind not in _AMBIGUOUS:
        return "".join(text.split()) or None
    return " ".join(sorted(set(meanings(text, kind).values()))) or None


def _plain(text: str) -> str:
    """On one line, with the plain forms of digits, dashes and apostrophes."""
    text = unicodedata.normalize("NFKC", _FOOTNOTE_MARK.sub("", text))
    return " ".join(re.sub("[\u2010-\u2015\u2212]", "-", text).replace("\u2019", "'").split())
