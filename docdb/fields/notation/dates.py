"""What a written date can mean, by the order of its day, month and year."""

import datetime
import re
import unicodedata
from contextlib import suppress
from functools import cache

ORDERS = ("dmy", "mdy", "ymd")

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
_TIME = re.compile(r"[ t,]+(?:at |um )?\d\d?: ?\d\d(?!\d).*$")  # with what a till prints after it
_NOISE = re.compile(
    r"^(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b"
    r"|\(?\b(mon|tue|wed|thu|fri|sat|sun)\)?$"
    r"|(?<=\d)(st|nd|rd|th|er)\b|\b(de|of|day|the|this)\b"
)
_YEARS_AHEAD = 10  # a year of two digits lies at most so far in the future


def date_meanings(text: str, notation: str | None = None) -> dict[str, str]:
    """The date, for each order in which people would write it so.

    Only with `notation` can 18-10-17 start with its year, or 03.04.2024 with its month. A date that
    spells its order out, by a month's name or a leading year, means the same in all orders.
    """
    text = _NOISE.sub(" ", _TIME.sub("", folded(text)))
    parts = re.findall(r"\d+|[^\W\d]+|[^-./,' ]", text)
    if len(parts) == 1 and len(parts[0]) in (6, 8):
        return _days({order: _unpacked(parts[0], order) for order in ORDERS})
    if len(parts) != 3:
        return {}
    is_year_first = len(parts[0]) == 4 and parts[0].isdecimal()
    if is_year_first:
        orders = ["ymd"]
    elif notation == "ymd" and _day(parts, "ymd"):
        return _days({"ymd": parts})
    elif notation != "mdy" and re.search(r"\d\. ?\d+\. ?\d", text) and _day(parts, "dmy"):
        orders = ["dmy"]
    else:
        orders = ["dmy", "mdy"]
    days = _days(dict.fromkeys(orders, parts))
    if days and (is_year_first or not "".join(parts).isdecimal()):
        return dict.fromkeys(ORDERS, next(iter(days.values())))
    return days


def folded(text: str) -> str:
    """In lower case and without accents."""
    if text.isascii():
        return text.lower()
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text)).casefold()


@cache
def month_named(text: str) -> int | None:
    """The month of three letters or more that only one month starts with."""
    numbers = [
        number
        for number, names in enumerate(_MONTHS, 1)
        if len(text) >= 3 and any(name.startswith(text) for name in names.split())
    ]
    return numbers[0] if len(numbers) == 1 else None


def _days(cuts: dict[str, list[str]]) -> dict[str, str]:
    return {order: day.isoformat() for order, parts in cuts.items() if (day := _day(parts, order))}


def _unpacked(digits: str, order: str) -> list[str]:
    year = len(digits) - 4
    first = year if order == "ymd" else 2
    return [digits[:first], digits[first : first + 2], digits[first + 2 :]]


def _day(parts: list[str], order: str) -> datetime.date | None:
    day, month, year = (parts[order.index(letter)] for letter in "dmy")
    if len(year) not in (2, 4) or len(day) > 2:
        return None
    with suppress(ValueError):
        month_number = int(month) if len(month) < 3 else month_named(month) or 0
        number = int(year)
        if len(year) == 2:
            latest = datetime.date.today().year + _YEARS_AHEAD
            number = latest - (latest - number) % 100
        if 1800 <= number < 2200:
            return datetime.date(number, month_number, int(day))
    return None
