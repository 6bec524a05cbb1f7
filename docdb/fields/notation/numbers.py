"""What a written number can mean, by which sign is its decimal mark."""

import re
from decimal import Decimal

CURRENCY = (
    r"(?:[A-Z]{0,2}[$€£¥₹₩₽₺₪]|USD|EUR|GBP|CHF|CAD|AUD|NZD|JPY|CNY|INR|MYR|SGD|[SDN][EKO]K|PLN|CZK"
    r"|RM|Rs\.?|kr\.?|Fr\.|zł|%)"
)
_AMOUNT = re.compile(
    rf"(?P<open>\(?) ?(?P<sign>[-+]?) ?{CURRENCY}?[* ]*(?P<inner>[-(]?) ?"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?)(?:[.,]-{1,2}|\.)?"
    rf" ?{CURRENCY}? ?(?P<close>[-)]?) ?{CURRENCY}? ?(?P<side>(?i:[cd]r\.?))?[*†‡ ]*"
)
_GROUPED = r"\d+|[1-9]\d{{0,2}}(?:{0}\d{{3}})+|[1-9]\d?(?:{0}\d\d)+{0}\d{{3}}"  # the last is Indian
_WHOLE = re.compile("|".join(_GROUPED.format(re.escape(separator)) for separator in ".,' "))
_POINT_LANGUAGES = ("eng", "chi", "jpn", "kor", "heb", "hin", "msa", "tha")
_MARKS = {"point": ".", "comma": ","}


def number_meanings(text: str) -> dict[str, str]:
    """The number, for each notation in which the text is one. A credit is negative."""
    found = _AMOUNT.fullmatch("0" if text == "-0-" else text.lstrip("* "))  # as tax forms ask
    if not found:
        return {}
    signs = "".join(found.group("open", "sign", "inner", "close"))
    if found["side"]:
        signs += "-" if found["side"][0] in "cC" else "+"
    if signs not in ("", "+", "-", "()"):
        return {}
    digits = re.sub(r" ?([.,]) ?", r"\1", found["digits"])
    return {
        notation: f"{'-' if signs in ('-', '()') and number else ''}{number:f}"
        for notation, mark in _MARKS.items()
        if (number := _decimal(digits, mark)) is not None
    }


def usual_notation(language: str) -> str:
    return "point" if language.startswith(_POINT_LANGUAGES) else "comma"


def _decimal(digits: str, mark: str) -> Decimal | None:
    """What the digits mean if this is the decimal mark."""
    whole, _, fraction = digits.partition(mark)
    if (whole and not _WHOLE.fullmatch(whole)) or (mark in digits and not fraction.isdecimal()):
        return None
    return Decimal(re.sub(r"\D", "", whole) + "." + fraction)
