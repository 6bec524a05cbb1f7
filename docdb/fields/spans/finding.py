"""Finds the spans of a phrase that could be a number, a date, a code or a name."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import starmap

from docdb.fields.notation.dates import folded, month_named
from docdb.fields.notation.numbers import CURRENCY
from docdb.fields.notation.parsing import meanings
from docdb.fields.spans.parties import has_legal_form, return_address
from docdb.fields.spans.phrases import Phrase, PhrasedPage, Span
from docdb.fields.spans.vocabulary import concepts_of, is_caption, keys_of
from docdb.fields.tuning import PHRASES

_MONTH = r"(?P<{}>[^\W\d_]{{3,10}})\.?"
_YEAR = r"(?:\d{4}|\d\d(?! ?[:.]\d))(?!\d)"
_DATE = re.compile(
    r"(?<![\d/.])(?=(?P<date>"
    r"\d{4}(?P<a>[-/.]) ?\d\d?(?P=a) ?\d\d?(?!\d)"
    r"|\d\d? ?(?P<b>[-/.]) ?\d\d? ?(?P=b) ?(?:\d{4}|\d\d)(?!\d|(?P=b)\d\d?(?![\d/]))"
    rf"|\d\d?(?:st|nd|rd|th|er|\.)?[-/ ]?(?:de |(?:day )?of )?"
    rf"{_MONTH.format('c')}[-/,]? ?(?:de )?{_YEAR}"
    rf"|\b{_MONTH.format('d')}[-/ ]?\d\d?(?:st|nd|rd|th)?(?:[-/,] ?| ){_YEAR}"
    r"|(?<![\w-])(?:20\d{6}|\d{4}20\d\d)(?![\w-])"
    r"))"
)
_GARBLED_DATE = re.compile(r"(?<![\w/])[\w@]{1,2}([-/])[\w@]{1,3}[-/]?[\w@]{2,5}(?![\w/])")
_NUMBER = re.compile(
    rf"(?:(?<!\S)[-(\u2212])?(?:{CURRENCY} ?)?(?:(?<![\w)/])-|(?<=RM)-)?(?<![\d/])(?<!\d[.,:-])"
    r"(?P<digits>\d{1,3}(?:[ \xa0\u202f'\u2019]\d{3})+,\d\d(?!\d)"  # grouped by spaces
    r"|\d+(?:[.,'\u2019]\d{3})*(?: ?[.,] ?\d\d(?![\d.,/:]?\d)|[.,]\d+)?"
    r"|(?<![^\s$€£=:-])\.\d\d)"
    r"(?![\d/]|[.,:-]\d| ?%)(?:\)|-(?!\S)| ?CR\b)?"
)
_CODE = re.compile(r"[^\s:#(),;]*\d[^\s:#(),;]*(?<![./-])")
_CENTS = re.compile(rf"\d? ?[.,] ?\d\d(?!\d)|{CURRENCY}")
_CAPITALISED = re.compile(
    r"[A-ZÀ-Þ][\w&.'-]*(?:,? (?:(?:of|for|and|the|de|&) )*[A-ZÀ-Þ][\w&.'-]*)*"
)
_US_ADDRESS = re.compile(r"[a-zA-Z], [A-Z]{2} \d{5}\b")
_ABROAD = re.compile(r"\b(?:VAT|IBAN|GST|USt|TVA|ABN|Ltd|GmbH)\b")  # of the United States
_NOT_DOLLARS = re.compile(
    r"[€£₹] ?\d|\d ?€|\b(?:EUR|GBP|CHF|AUD|NZD|INR|MYR|SGD|RM|GST)(?![A-Za-z])"
)
_DIGIT, _LETTER = re.compile(r"\d"), re.compile(r"[^\W_]")
_LOST_SLASHES = re.compile(r"(?<![\d/])([0-3]\d)[7/]([0-3]\d)[7/](20\d\d)(?![\d/])")
_FAR_YEAR = re.compile(r"(?<=\d[-/.7])2[3689](?=[0-3]\d(?!\d))")  # a slashed nought looks so
_LOST_MARK = re.compile(r"(?<![\d.,:/-])(?<!\d )(\d{1,4}) (\d\d)(?= ?[A-Z*]{0,3}$)")


def values_in(text: str, shape: str) -> list[str]:
    """The amounts, numbers, dates or codes in a text. A name is all of it."""
    if shape == "name":
        return [text]
    finder = {"date": _dates, "code": _codes}.get(shape, _numbers)
    return [text[start:end] for start, end in finder(text)]


def dates_in(phrase: Phrase, notation: str | None = None) -> Iterator[Span]:
    return starmap(phrase.span, _dates(phrase.text, notation))


def numbers_in(phrase: Phrase) -> Iterator[Span]:
    """With their signs and currencies. Percentages, times and the parts of dates are none."""
    return starmap(phrase.span, _numbers(phrase.text))


def codes_in(phrase: Phrase) -> Iterator[Span]:
    """Words with a digit, such as an invoice's number."""
    return starmap(phrase.span, _codes(phrase.text))


def _dates(text: str, notation: str | None = None) -> Iterator[tuple[int, int]]:
    end = 0
    for found in _DATE.finditer(text) if _DIGIT.search(text) else ():
        month = found["c"] or found["d"]
        if found.start() < end or (month and not month_named(folded(month))):
            continue
        if meanings(found["date"], "date", notation):
            end = found.end("date")
            yield found.span("date")


def garbled_dates_in(phrase: Phrase) -> Iterator[Span]:
    """What has the looks of a date that OCR has misread, or follows a date's caption."""
    for found in _GARBLED_DATE.finditer(phrase.text):
        is_misread = len(_DIGIT.findall(found[0])) >= 4 and found[0].count(found[1]) == 2
        if is_misread and not meanings(found[0], "date"):
            yield phrase.span(*found.span())
            return
    for word in phrase.word_spans() if not any(_dates(phrase.text)) else ():
        caption = word.before or (phrase.left.text if phrase.left else "")
        is_announced = "date" in concepts_of(keys_of(caption)[-1:], False)
        has_digits = len(_DIGIT.findall(word.text)) > 5 and ":" not in word.text[1:]
        if has_digits and (is_announced or any(_dates(mended(word.text, "date")))):
            yield word


def garbled_amounts_in(phrase: Phrase) -> Iterator[Span]:
    """An amount at its end whose decimal mark OCR has lost."""
    return (phrase.span(*found.span()) for found in _LOST_MARK.finditer(phrase.text))


def mended(text: str, shape: str) -> str:
    """Without OCR's errors that leave no doubt: "23 32" for an amount, "1770472818" for a date."""
    if shape == "amount":
        return _LOST_MARK.sub(r"\1.\2", text)
    if shape == "date":
        return _LOST_SLASHES.sub(r"\1/\2/\3", _FAR_YEAR.sub("20", text.replace("@", "0")))
    return text


def _numbers(text: str) -> Iterator[tuple[int, int]]:
    for found in _NUMBER.finditer(text) if _DIGIT.search(text) else ():
        start, end = found.span()
        if text[start] == "(" and text[end - 1] != ")":
            start += 1
        elif text[end - 1] == ")" and text[start] != "(":
            end -= 1
        # 20.00SR has a tax code after it, and RM20.00 a currency before, but A20B is no number.
        is_in_word = text[start - 1 : start].isalpha() or text[end : end + 1].isalpha()
        if (not is_in_word or is_money(found[0])) and meanings(text[start:end], "number"):
            yield start, end


def notation_shown(spans: Sequence[Span], kind: str, usual: str | None) -> str | None:
    """That of the values that can be read in one way only. OCR can fake one such, but not many."""
    found = {text: meanings(text, kind) for text in {span.text for span in spans}}
    # The time 09.20.00 says nothing of the date 10/01/18.
    marks = {_mark(text) for text, each in found.items() if kind == "date" and len(each) == 2}
    shown = Counter(
        next(iter(each))
        for text, each in found.items()
        if len(each) == 1 and (not marks or _mark(text) in marks)
    )
    if not shown:
        return usual
    [(leader, count)] = shown.most_common(1)
    is_clear = count > 2 * (shown.total() - count)
    if is_clear and (not usual or count > 1 or all(span.confidence == 1 for span in spans)):
        return leader
    return usual if usual in shown else None


def _mark(date: str) -> str:
    return date.strip("0123456789 ")[:1]


def customary_order(pages: Sequence[PhrasedPage]) -> str | None:
    """That of day and month where a part comes from, as far as its money and addresses tell."""
    text = "\n".join(phrase.text for page in pages[:1] for phrase in page.phrases)
    if _US_ADDRESS.search(text):
        return "mdy" if "$" in text and not _ABROAD.search(text) else None
    return "dmy" if _NOT_DOLLARS.search(text) else None


def is_money(text: str) -> bool:
    """Whether a number has cents or a currency."""
    return bool(_CENTS.search(text))


def line_ends_in_an_amount(phrase: Phrase) -> bool:
    last = phrase.page.lines[phrase.line][-1]
    return any(is_money(each.text) and not each.after for each in numbers_in(last))


def _codes(text: str) -> Iterator[tuple[int, int]]:
    return (found.span() for found in _CODE.finditer(text) if len(found[0]) > 1)


def names_in(phrase: Phrase) -> Iterator[Span]:
    """The phrase; that without a few words at either end; and with the lines that carry it on."""
    text = phrase.text
    cuts = {(0, len(text)), (0, return_address(phrase) or 0)}
    if len(phrase.texts) > PHRASES.longest_name:
        cuts |= {found.span() for found in _CAPITALISED.finditer(text)}
    elif not is_caption(phrase.keys) or _DIGIT.search(text):
        cuts |= set(_trimmings(phrase))
    yield from (phrase.span(*each) for each in sorted(cuts) if _LETTER.search(text, *each))
    lines = [phrase]
    while (
        len(lines) < PHRASES.name_lines
        and (below := lines[-1].below)
        and carries_on(lines[-1], below)
    ):
        lines.append(below)
        if len(lines) == 2 or has_legal_form(below.text, phrase.page.is_exact):
            yield Span(phrase, 0, len(text), tuple(lines[1:]))


def _trimmings(phrase: Phrase) -> Iterator[tuple[int, int]]:
    """Where a name may start and end. It is cut at both ends only where one cut has a reason."""
    text, starts, count = phrase.text, phrase.starts, len(phrase.texts)
    firsts = starts[: min(count, PHRASES.trimmed_words + 1)]
    firsts += [found.end() for found in re.finditer(r":(?=[^\s\d/])", text)]
    likely = {len(text), *(found.start() for found in re.finditer(r"(?<=\S) ?[({\[]", text))}
    likely |= {
        start - 1
        for start, word in zip(starts[1:], phrase.texts, strict=True)
        if has_legal_form(word, phrase.page.is_exact)
    }
    lasts = likely | {start - 1 for start in starts[max(1, count - PHRASES.trimmed_words) :]}
    for first in firsts:
        is_likely = first < 3 or is_caption(keys_of(text[:first])[:1])
        yield from ((first, last) for last in (lasts if is_likely else likely))


def carries_on(phrase: Phrase, below: Phrase) -> bool:
    """Whether a short phrase stands under another as the next line of one text would."""
    if not (phrase.keys and below.keys) or phrase.text.endswith(":") or is_caption(phrase.keys):
        return False
    one, other, size = phrase.box, below.box, phrase.size
    is_aligned = min(abs(one.x0 - other.x0), abs(one.x_centre - other.x_centre) / 2) < size
    is_near = one.y_gap(other) < size and abs(below.size - size) < 0.3 * size
    is_short = len(below.texts) <= PHRASES.longest_name // 2
    return is_aligned and is_near and is_short
