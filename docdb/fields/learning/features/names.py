"""The features of a name: its words, where it starts and ends, and what stands around it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from docdb.fields.learning.candidates import Candidate
from docdb.fields.notation.dates import folded
from docdb.fields.spans.finding import carries_on, values_in
from docdb.fields.spans.parties import has_legal_form, is_address, lines_from, return_address
from docdb.fields.spans.phrases import Phrase, PhrasedPage, Span
from docdb.fields.spans.vocabulary import Keys, concepts_of, is_caption, is_free_text, keys_of
from docdb.fields.tuning import LEARNING
from docdb.text.reader import CONFIDENCE

_JOINING = {"of", "for", "and", "the", "to", "für", "und", "de", "du", "et", "di", "van", "voor"}
_PREPOSITIONS = {"to", "by", "as"}  # that end a caption, as in "Remit to" and "Owned by"
_WEB_ADDRESS = re.compile(r"\S+@\S+\.\S+|www\.\S+")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def name_features(candidate: Candidate) -> Iterator[str]:
    span, is_exact = candidate.span, candidate.captions.is_exact
    yield from _of_words(candidate.options[0], is_exact)  # as a second look may have mended them
    if span.confidence < 0.3 and candidate.trust is None:
        yield "noise"
    if not span.start and span.end == return_address(span.phrase):
        yield "in a return address"
    else:
        yield from _of_start(span)
        yield from _of_end(span, is_exact)
        yield from _of_lines(span)
        yield from _of_phrase(span.phrase)
    yield from _of_surroundings(span.phrase, span.tail[-1] if span.tail else span.phrase)
    if not candidate.page:
        rank = _top_lines(span.phrase.page).get(span.phrase)
        yield from ("line:top", f"line:{rank}") if rank else ("line:further down",)
        if _is_in_web_address(span):
            yield "in a web address"


@lru_cache(maxsize=20_000)
def _of_words(text: str, is_exact: bool) -> tuple[str, ...]:
    keys, letters = keys_of(text), sum(map(str.isalpha, text))
    has_open_end = len(keys) > 2 and not concepts_of(keys[-1:])  # no vocabulary has every word
    facts = {
        "has a legal form": has_legal_form(text, is_exact),
        "no word of its own": _is_generic(keys, is_exact),
        "has an address": is_address(text),
        "figures and commas": re.search(r"\d\w?[,.] ", text) and not has_legal_form(text, is_exact),
        "has a date": values_in(text, "date"),
        "few letters": letters < 4 or letters < len(text) / 2,
        "no letters": not letters,
        "capitals": text.isupper(),
        "lower case": text.islower(),
        "like a caption": text.endswith(":") or is_caption(keys[:-1] if has_open_end else keys),
        "open bracket": text.count("(") != text.count(")"),
        "ends in a number": re.search(r"\d{4}\S* ?\S?[)}\]]$|\d{5}\S*( \(.*)?$", text),
    }
    return (
        *(name for name, holds in facts.items() if holds),
        *(f"has:{key}" for key in set(keys)),
        *(f"is:{concept}" for concept in concepts_of(keys, is_exact)),
        f"words:{min(len(text.split()), 5)}",
    )


def _of_start(span: Span) -> Iterator[str]:
    before, keys = keys_of(span.before), keys_of(span.text)
    starts_in_caption = _ends_caption(before + keys[:1])
    if span.start:
        yield "cut:speck" if _is_speck(span.phrase.span(0, span.start)) else "cut:start"
        is_after_caption = is_caption(before) or _ends_caption(before) or span.before.endswith(":")
        if is_after_caption and not starts_in_caption:
            yield "cut after:caption"
    if starts_in_caption or _ends_caption(keys[:2]) or (len(keys) > 2 and is_caption(keys[-2:])):
        yield "has a caption"


def _of_end(span: Span, is_exact: bool) -> Iterator[str]:
    after, keys = span.after.strip(), keys_of(span.after)
    if not after:
        return
    if re.fullmatch(r"[({\[][^)}\]]*\W*|\S*\d{5}\S*( \S| \(.*)?", after):
        yield "cut:bracket"
    else:
        yield "cut:speck" if _is_speck(span.phrase.span(span.end + 1)) else "cut:end"
    yield from (f"cut before:{each}" for each in concepts_of(keys, is_exact))
    if is_caption(keys) and " " in after and span.phrase.right and not re.search(r"\d{3}", after):
        yield "cut:caption"
    if (
        "company" in concepts_of(keys_of(span.text)[-1:])
        and not has_legal_form(after, is_exact)
        and keys
    ):
        yield "cut after:company"
    if values_in(after, "date") == [after]:
        yield "cut:date"
    if re.fullmatch(r"( [^\W\d_]{4,})+", span.after) and not is_caption(keys):
        yield "cut:plain words"


def _of_lines(span: Span) -> Iterator[str]:
    """Whether it takes in all the lines of a name, and no more."""
    lines = (span.phrase, *span.tail)
    for line, below in zip(lines, span.tail, strict=False):
        yield _join(line, below) or "two lines"
    first, last = lines[0], lines[-1]
    if last.below and carries_on(last, last.below) and _join(last, last.below) == "carried on":
        yield "unfinished"
    elif span.text.endswith((",", "&", "-")):
        yield "broken off"
    elif span.text.split()[-1] in _JOINING:
        yield "unfinished"
    if first.above and carries_on(first.above, first) and _join(first.above, first) == "carried on":
        yield "starts above"


@lru_cache(maxsize=5_000)
def _join(line: Phrase, below: Phrase) -> str | None:
    """Whether a name surely goes on in the line below, or may have been too long for one."""
    is_exact = line.page.is_exact
    if is_address(line.text) or is_address(below.text) or line.text.endswith(":"):
        return None
    if line.texts[-1] in _JOINING or below.texts[0] in _JOINING:
        return None if is_caption(line.keys[:1]) and len(line.keys) < 3 else "carried on"
    if "&" in (line.text[-1], below.text[0]) or (line.text[-1] in ",-" and len(below.texts) < 3):
        return "carried on"
    if _is_particular(below) or _is_particular(line):
        return None
    if _is_generic(keys_of(re.sub(r"\(.*?\)", "", below.text)), is_exact):
        return "carried on"
    if has_legal_form(below.text, is_exact) and not has_legal_form(line.text, is_exact):
        if _is_generic(below.keys[:1], is_exact):
            is_form_first = has_legal_form(below.texts[0], is_exact)
            return "carried on" if is_form_first else "wrapped"
        is_alike = abs(line.size - below.size) < 0.12 * line.size
        return "wrapped" if is_alike and line.box.width > 0.9 * below.box.width else None
    return None


@lru_cache(maxsize=5_000)
def _of_phrase(phrase: Phrase) -> tuple[str, ...]:
    found = [f"line is:{concept}" for concept in concepts_of(phrase.keys, phrase.page.is_exact)]
    if is_caption(phrase.keys):
        found.append("line is a caption")
    elif _is_particular(phrase):
        found.append("line is a particular")
    return tuple(found)


@lru_cache(maxsize=5_000)
def _of_surroundings(first: Phrase, last: Phrase) -> tuple[str, ...]:
    """How the lines from `first` to `last` stand to an address, and to other names over it."""
    is_exact, above, below = (
        first.page.is_exact,
        lines_from(first, "above", 3),
        lines_from(last, "below", 6),
    )
    head = list(takewhile(lambda each: not is_address(each.text), below))
    is_over = len(head) < min(len(below), 4) and not is_address(first.text)
    is_under = any(is_address(each.text) for each in above[:2])
    others = [each for each in head if not _is_particular(each)]
    is_legal = any(has_legal_form(e.text, is_exact) for e in (first, last, *others, *above))
    is_captioned = any(each.left and each.left.text.endswith(":") for each in (first, *others))
    is_plain = is_over and not (is_under or is_legal or is_captioned or _is_particular(first))
    facts = {
        "over an address": is_over,
        "under an address": is_under,
        "plain name of an address": is_plain,
        "first name of an address": is_plain and not any(map(_could_be_a_name, above[:1])),
        "part of its address": any(is_address(e.text) and first.text in e.text for e in below),
        "over a contact": any(concepts_of(each.keys) & {"contact", "tax"} for each in below),
        "under a return address": any(map(return_address, above)),
    }
    return tuple(name for name, holds in facts.items() if holds)


def _is_speck(rest: Span) -> bool:
    """Whether OCR has made it of a blot or a logo's edge. An initial is read with confidence."""
    signs = sum(map(str.isalnum, rest.text))
    if not signs:
        return not rest.phrase.page.is_exact
    return signs == 1 and rest.confidence < CONFIDENCE.legible


def _could_be_a_name(phrase: Phrase) -> bool:
    is_legible = phrase.span().confidence >= CONFIDENCE.doubtful and not phrase.text.islower()
    return is_legible and not _is_particular(phrase) and is_free_text(phrase.keys)


def _is_particular(phrase: Phrase) -> bool:
    """Whether it gives a number in a register, or a contact, or is only a caption."""
    said = concepts_of(phrase.keys, phrase.page.is_exact)
    is_numbered = said & {"number", "other", "tax"} and any(map(str.isdigit, phrase.text))
    return bool(is_numbered or said & {"contact", "heading"} or is_caption(phrase.keys))


def _ends_caption(keys: Keys) -> bool:
    return len(keys) > 1 and keys[-1] in _PREPOSITIONS and is_caption(keys[-2:-1])


def _is_generic(keys: Keys, is_exact: bool) -> bool:
    """Whether it has only such words as "Hardware" and "Ltd", beside single letters."""
    words = [key for key in keys if len(key) > 1]
    return bool(words) and all(concepts_of((e,), is_exact) & {"company", "trade"} for e in words)


def _is_in_web_address(span: Span) -> bool:
    addresses = _web_addresses(span.phrase.page)
    if not addresses or _WEB_ADDRESS.search(span.phrase.text):
        return False
    words = {*keys_of(span.text), *keys_of(span.text.lower().translate(_UMLAUTS))}
    return any(len(each) > 3 and each in addresses and not concepts_of((each,)) for each in words)


@lru_cache(maxsize=64)
def _web_addresses(page: PhrasedPage) -> str:
    return " ".join(_WEB_ADDRESS.findall(folded(" ".join(page.words.texts))))


@lru_cache(maxsize=64)
def _top_lines(page: PhrasedPage) -> dict[Phrase, int]:
    """The first phrases that could be a name, with their ranks from 1."""
    worded = [
        each
        for each in page.phrases
        if any(len(key) > 2 for key in each.keys) and not is_caption(each.keys)
    ]
    return {phrase: rank for rank, phrase in enumerate(worded[: LEARNING.top_lines], 1)}
