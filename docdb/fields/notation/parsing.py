"""From numbers and dates as people write them to the text that PostgreSQL casts."""

import datetime
import re
import unicodedata
from contextlib import suppress
from decimal import Decimal

from docdb.fields.field import Reason

_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₩₽₺₪]|USD|EUR|GBP|CHF|CAD|AUD|NZD|JPY|CNY|INR|MYR|SGD|[SDN][EKO]K|PLN|CZK|RM|Rs\.?|kr\.?|Fr\.|zł|%)"  # noqa: E501
_AMOUNT = re.compile(
    rf"(?P<open>\(?) ?(?P<sign>[-+]?) ?{_CURRENCY}? ?(?P<inner>[-(]?) ?"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?)(?:[.,]-{1,2}|\.)?"
    rf" ?{_CURRENCY}? ?(?P<close>[-)]?) ?{_CURRENCY}?"
)
_GROUPED = r"\d+|[1-9]\d{{0,2}}(?:{0}\d{{3}})+|[1-9]\d?(?:{0}\d\d)+{0}\d{{3}}"  # the last is Indian
_POINT_LANGUAGES = ("eng", "chi", "jpn", "kor", "heb", "hin", "msa", "tha")

# English, German, French, Spanish, Italian, Dutch and Portuguese, without accents.
_MONTHS = [
    "january januar janvier enero gennaio januari janeiro",
    "february februar fevrier febrero febbraio februari fevereiro",
    "march marz mars marzo maart marco mrt",
    "april avril abril aprile",
    "may mai mayo maggio mei maio",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
]
_DATE_NOISE = re.compile(
    r"[ t,]+\d\d?:\d\d(:\d\d)?( ?[ap]\.?m\.?)?$"  # a time
    r"|^(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b"
    r"|(?<=\d)(st|nd|rd|th|er)\b|\b(de|of)\b"
)
_ANSWERS = dict.fromkeys(["true", "yes", "y", "x", "1"], "true")
_ANSWERS |= dict.fromkeys(["false", "no", "n", "0"], "false")
_YEARS_AHEAD = 10  # a year of two digits lies at most so far in the future


class Unreadable(Exception):
    def __init__(self, reason: Reason) -> None:
        self.reason = reason


def canonical(text: str, kind: str, notation: str | None, language: str) -> str:
    """The value of a text, number or date field. What could be two values raises Unreadable."""
    if kind == "number":
        return _number(_plain(text), notation, language)
    if kind == "date":
        return _date(_plain(text), notation)
    return text


def typed_in(text: str, kind: str, notation: str | None, language: str) -> str:
    """The same for a field of any kind, from a person, who may also write as docdb does."""
    if kind in ("checkbox", "signature"):
        if (answer := _ANSWERS.get(text.lower())) is None:
            raise Unreadable(Reason.UNCLEAR_MARK)
        return answer
    if kind == "number" and notation != "comma" and re.fullmatch(r"-?\d+\.\d+", text):
        notation = "point"
    elif kind == "number" and re.fullmatch(r"-?\d+\.(\d\d?|\d{4,})", text):
        notation = None
    return canonical(text, kind, notation, language)


def gist(text: str, kind: str) -> str | None:
    """What two spellings of one value have in common. None if it is no value of this kind."""
    try:
        return "".join(canonical(text, kind, None, "eng").split()) or None
    except Unreadable as error:
        return text if error.reason in (Reason.DECIMAL_MARK, Reason.DATE_ORDER) else None


def _plain(text: str) -> str:
    """On one line, with the plain forms of digits, dashes and apostrophes."""
    text = re.sub("[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", text))
    return " ".join(text.replace("\u2019", "'").split())


def _number(text: str, notation: str | None, language: str) -> str:
    found = _AMOUNT.fullmatch("0" if text == "-0-" else text)  # as tax forms ask for it
    if not found:
        raise Unreadable(Reason.NO_NUMBER)
    signs = "".join(found.group("open", "sign", "inner", "close"))
    if signs not in ("", "+", "-", "()"):
        raise Unreadable(Reason.NO_NUMBER)
    digits = re.sub(r" ?([.,]) ?", r"\1", found["digits"])
    marks = {"point": ".", "comma": ",", None: ".,"}[notation]
    meanings = {mark: number for mark in marks if (number := _decimal(digits, mark)) is not None}
    if not meanings:
        raise Unreadable(Reason.NO_NUMBER)
    # Of 1,234 only the thousand is taken on trust: three decimals are rare, a misread comma is not.
    if len(set(meanings.values())) > 1:
        usual = "." if language.startswith(_POINT_LANGUAGES) else ","
        if usual in digits:
            raise Unreadable(Reason.DECIMAL_MARK)
        meanings = {usual: meanings[usual]}
    number = next(iter(meanings.values()))
    return f"{'-' if signs in ('-', '()') and number else ''}{number:f}"


def _decimal(digits: str, mark: str) -> Decimal | None:
    """What the digits mean if this is the decimal mark."""
    whole, _, fraction = digits.partition(mark)
    patterns = (_GROUPED.format(re.escape(separator)) for separator in ".,' ")
    if whole and not any(re.fullmatch(pattern, whole) for pattern in patterns):
        return None
    if mark in digits and not fraction.isdecimal():
        return None
    return Decimal(re.sub(r"\D", "", whole) + "." + fraction)


def _date(text: str, order: str | None) -> str:
    text = _DATE_NOISE.sub(
        " ", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text)).lower()
    )
    parts = re.findall(r"\d+|[^\W\d]+|[^-./, ]", text)
    if len(parts) == 1 and len(packed := parts[0]) in (6, 8):
        candidates = {each: _unpacked(packed, each) for each in ("dmy", "mdy", "ymd")}
    else:
        candidates = dict.fromkeys(_orders(text, parts, order), parts)
    dates = {each: date for each, cut in candidates.items() if (date := _day(cut, each))}
    # The notation settles doubt, but does not forbid a date that spells its order out.
    is_plain = len(parts) == 3 and (len(parts[0]) == 4 or not "".join(parts).isdecimal())
    meanings = set(dates.values())
    if order in dates or (order and not is_plain):
        meanings = {dates[order]} if order in dates else set()
    if len(meanings) != 1:
        raise Unreadable(Reason.DATE_ORDER if meanings else Reason.NO_DATE)
    return meanings.pop().isoformat()


def _orders(text: str, parts: list[str], order: str | None) -> list[str]:
    """The orders in which people write such parts."""
    if len(parts) != 3:
        return []
    if len(parts[0]) == 4:
        return ["ymd"]
    if order:
        return ["dmy", "mdy", order]
    return (
        ["dmy"] if re.search(r"\d\. ?\d+\. ?\d", text) and int(parts[1]) <= 12 else ["dmy", "mdy"]
    )


def _unpacked(digits: str, order: str) -> list[str]:
    year = len(digits) - 4
    first = year if order == "ymd" else 2
    return [digits[:first], digits[first : first + 2], digits[first + 2 :]]


def _day(parts: list[str], order: str) -> datetime.date | None:
    day, month, year = (parts[order.index(letter)] for letter in "dmy")
    if len(year) not in (2, 4) or len(day) > 2:
        return None
    with suppress(ValueError):
        number = int(year)
        if len(year) == 2:
            latest = datetime.date.today().year + _YEARS_AHEAD
            number = latest - (latest - number) % 100
        if 1800 <= number < 2200:
            return datetime.date(number, _month(month), int(day))
    return None


def _month(text: str) -> int:
    """By its number, or by three letters or more that only one month starts with."""
    numbers = [
        number
        for number, names in enumerate(_MONTHS, 1)
        if len(text) >= 3 and any(name.startswith(text) for name in names.split())
    ]
    return numbers[0] if len(numbers) == 1 else int(text if len(text) < 3 else 0)
