"""Tells the lines that name a party to a bill from those of its address."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from docdb.fields.spans.phrases import Phrase
from docdb.fields.spans.vocabulary import concepts_of, keys_of

_POSTCODE = re.compile(
    r"(?<![\w-])\d{5},? +[^\W\d]{2}|[^\W\d]{2},? +\d{5}(?:-\d{4})?\W*$"  # with its town
    r"|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\b[A-Z]\d[A-Z] \d[A-Z]\d\b"  # British, Canadian
    r"|(?:^|[A-Z]-)\d{4} (?:[A-Z]{2} )?[A-ZÄÖÜ][a-zäöü]"  # Austrian, Swiss, Dutch
)
_STREET = re.compile(  # by endings and short forms, which mean other things elsewhere
    r"(?i)(?:stra(?:ss|ß)e|str\.|weg|platz|gasse|allee|straat|laan) ?\d"
    r"|^\d+\w? .+ (?:dr|ln|ct|pl|pkwy|hwy|\w*way|circle|court|place|close|square)\b"
)
# Such as S.A., e.K. or A/S, of which no vocabulary has all.
_INITIALS = re.compile(r"(?<= )(?:[A-Z]/[A-Z]|(?:[A-Za-z]\. ?){1,3}[A-Za-z]\.?)(?= ?(?:$|[({\[]))")
_ONE_LINE = re.compile(r"(?P<name>.+?)(?P<mark> [-\u2013·•|*] |, )(?=[^,·•|]*\d.*(?P=mark))")


@lru_cache(maxsize=20_000)
def has_legal_form(text: str, is_exact: bool) -> bool:
    """Whether it has a word such as Ltd or GmbH."""
    return "company" in concepts_of(keys_of(text), is_exact) or bool(_INITIALS.search(text))


@lru_cache(maxsize=20_000)
def is_address(text: str) -> bool:
    """Whether it has a street with a number, or a postcode."""
    if not any(map(str.isdigit, text)):
        return False
    is_street = "address" in concepts_of(keys_of(text)) or _STREET.search(text)
    return bool(
        is_street or (_POSTCODE.search(text) and "number" not in concepts_of(keys_of(text)))
    )


def return_address(phrase: Phrase | None) -> int | None:
    """Where the name ends in "Name · Street · Town", as it stands over a letter's recipient."""
    found = phrase and _ONE_LINE.match(phrase.text)
    if not (phrase and found and _POSTCODE.search(phrase.text, found.end())):
        return None
    is_apart = found["mark"] != ", " or phrase.size < 0.9 * phrase.page.usual_size
    return found.end("name") if is_apart and not is_address(found["name"]) else None


def lines_from(phrase: Phrase, side: str, count: int) -> list[Phrase]:
    """The next phrases "above" or "below" it, without those that have only figures or specks."""

    def chain(at: Phrase) -> Iterator[Phrase]:
        while at := getattr(at, side):
            yield at

    worded = (e for e in chain(phrase) if any(len(key) > 2 for key in e.keys) or is_address(e.text))
    return list(islice(worded, count))
