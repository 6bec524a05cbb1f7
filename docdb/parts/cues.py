"""What a page's words say of its place in a form: "Page 2 of 3", "Invoice no. 4711"."""

import re
from dataclasses import dataclass
from itertools import pairwise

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
_PHRASE_GAP = 1.5  # font sizes


@dataclass(frozen=True)
class Cues:
    number: int | None = None
    total: int | None = None
    serial: str | None = None  # of an invoice or the like


def cues_in(words: Words, height: float) -> Cues:
    """From the words of an upright page that is `height` points high."""
    lines = _lines(words)
    counters = [
        [int(each.replace("l", "1")) for each in found.groups() if each]
        for y, phrases in lines
        if not any("fax" in phrase for phrase in phrases)
        for text in (*phrases, *map(" ".join, pairwise(phrases)))
        if (found := _COUNTER.search(text))
        and (found[2] or found[4] or (len(text) < 40 and not _MARGIN < y / height < 1 - _MARGIN))
    ]
    possible = [each for each in counters if each[0] <= each[-1]]
    number, total = (*max(possible, key=len, default=()), None, None)[:2]
    serials = (found[1] for _, phrases in lines if (found := _SERIAL.search(" ".join(phrases))))
    return Cues(number, total, next(serials, None))


def _lines(words: Words) -> list[tuple[float, list[str]]]:
    """From the top down, each with its height on the page and its phrases in lower case."""
    rows = zip(words.baselines, words.boxes.tolist(), words.sizes, words.texts, strict=True)
    lines: list[tuple[float, list[tuple[float, float, float, str]]]] = []
    for baseline, (left, _, right, _), size, text in sorted(rows):
        if not lines or baseline - lines[-1][0] > size / 2:
            lines.append((baseline, []))
        lines[-1][1].append((left, right, size, text.lower()))
    return [(baseline, _phrases(sorted(line))) for baseline, line in lines]


def _phrases(line: list[tuple[float, float, float, str]]) -> list[str]:
    phrases, end = [], None
    for left, right, size, text in line:
        if end is None or left - end > _PHRASE_GAP * size:
            phrases.append(text)
        else:
            phrases[-1] += f" {text}"
        end = right
    return phrases
