"""What a page's words say of its place in a form: "Page 2 of 3", "Invoice no. 4711"."""

import re
from dataclasses import dataclass
from itertools import pairwise

from docdb.forms.matching.wording import lines_of
from docdb.parts.openings import opening_of
from docdb.reading.words import Words

_PAGE = r"(?:page|pg|sheet|seite|blatt|p[aá]gina|pag|side|sida|strona)"
_OF = r"(?:of|/|von|de|sur|di|van|av|af|z)"
# A fax machine counts the pages of a whole batch, and pads its numbers with zeros.
_COUNTER = re.compile(
    rf"^\W*{_PAGE}\W{{0,3}}(?:no\W{{0,3}})?([1-9l]\d{{0,2}})(?: ?{_OF} ?([1-9l]\d{{0,2}}))?\W*$"
    rf"|{_PAGE}\W{{0,3}}([1-9l]\d{{0,2}}) ?{_OF} ?([1-9l]\d{{0,2}})\b"
    rf"|\b{_PAGE} ([1-9]\d?)$"
)
_BILL = r"(?:invoice|rechnung|facture|factura|fattura|factuur)"
_NUMBER = r"(?:number|nummer|num[eé]ro|n[or°º]|#)"
_SERIAL = re.compile(
    rf"\b(?:{_BILL}|(?:{_BILL}|inv|order|contract)s?\W{{0,2}}{_NUMBER})\W{{0,3}}"
    r"(?!(?:19|20)\d\d(?![\w-]))([a-z]{0,4}-?\d[\w-]{3,})\b(?![/.]\d)"  # no year, and no date
)
_MARGIN = 0.13  # of the page's height, at its head and foot: elsewhere "see page 2" is prose


@dataclass(frozen=True)
class Cues:
    number: int | None = None
    total: int | None = None
    serial: str | None = None  # of an invoice or the like
    opening: float = 0  # how much it looks like a form's first page, from 0 to 1


def cues_in(words: Words, height: float) -> Cues:
    """From the words of an upright page that is `height` points high."""
    phrases = lines_of(words)
    lines = [(line[0].baseline, [phrase.text for phrase in line]) for line in phrases]
    counters = [
        [int(each.replace("l", "1")) for each in found.groups() if each]
        for y, texts in lines
        if not any("fax" in text for text in texts)
        for text in (*texts, *map(" ".join, pairwise(texts)))
        if (found := _COUNTER.search(text))
        and (found[2] or found[4] or (len(text) < 40 and not _MARGIN < y / height < 1 - _MARGIN))
    ]
    possible = [each for each in counters if each[0] <= each[-1]]
    number, total = (*max(possible, key=len, default=()), None, None)[:2]
    serials = (found[1] for _, texts in lines if (found := _SERIAL.search(" ".join(texts))))
    return Cues(number, total, next(serials, None), opening_of(phrases, number))
