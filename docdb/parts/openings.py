"""How much a page's words look like the first page of a form, whichever form that may be."""

import re
from statistics import median

from docdb.forms.matching.wording import KIND_OF_FORM, Phrase, lines_of
from docdb.parts.tuning import SPLITTING
from docdb.reading.words import Words

_FORM_NUMBER = re.compile(r"\bomb\b|\b(?:form|formular|cerfa|modelo|schedule) \W?[a-z-]{0,4}\d")
_ATTACHMENT = re.compile(
    r"^\W*(?:dear|gentlemen|sehr geehrte|madame, monsieur|estimad[oa]|exhibit|attachment|appendix"
    r"|annexe?|anlage|enclosure|terms (?:and|&) conditions)\b|\b(?:continued|fortsetzung)\W*$"
)
_RECEIPT = (
    re.compile(r"^\W*(?:sub\W?)?(?:total|summe)\b"),
    re.compile(r"^\W*(?:cash|change|visa|bar|rückgeld|espèces|efectivo)\b"),
)
_ITEM = re.compile(r"(\d{1,2})\. +[^\W\d]{2}")
_CAPTION = re.compile(r"^\d{1,2}[a-z.]? +[^\W\d]|[^\W\d]{2}:(?:\s|$)")


def is_start(words: Words) -> bool:
    """Whether a page surely looks like the first of a form."""
    return opening_of(lines_of(words), None) >= SPLITTING.sure_opening


def opening_of(lines: list[list[Phrase]], page_number: int | None) -> float:
    """From 0 to 1. `page_number` is the one that the page gives itself."""
    phrases = [phrase for line in lines for phrase in line]
    if not phrases:
        return 0.0
    heading = [phrase for line in lines[: SPLITTING.heading_lines] for phrase in line]
    short = [
        phrase
        for phrase in heading
        if len(phrase.text.split()) <= SPLITTING.title_words and not phrase.text.endswith(".")
    ]
    large = SPLITTING.title_size * median(phrase.size for phrase in phrases)
    upper = [phrase for line in lines[: 2 * SPLITTING.heading_lines] for phrase in line]
    captions = sum(bool(_CAPTION.search(phrase.text)) for phrase in phrases)
    has_number = any(_FORM_NUMBER.search(phrase.text) for phrase in heading)
    is_attached = not has_number and any(_ATTACHMENT.search(phrase.text) for phrase in upper)
    is_paid = all(any(sign.search(phrase.text) for phrase in phrases) for sign in _RECEIPT)
    items = (int(found[1]) for phrase in phrases if (found := _ITEM.match(phrase.text)))
    is_attached |= not has_number and min(items, default=1) > SPLITTING.first_item
    opening = (
        SPLITTING.names_a_kind * any(KIND_OF_FORM.search(phrase.text) for phrase in short)
        + SPLITTING.has_title * any(_is_title(phrase, large) for phrase in short)
        + SPLITTING.has_form_number * has_number
        + SPLITTING.is_receipt * is_paid
        + SPLITTING.has_captions * (captions >= SPLITTING.least_captions)
        + SPLITTING.is_page_one * (page_number == 1)
        + SPLITTING.is_attachment * is_attached
    )
    return round(min(max(opening, 0.0), 1.0), 2)


def _is_title(phrase: Phrase, least_size: float) -> bool:
    """Stamps and signatures are large too, but are read as few letters."""
    return phrase.size >= least_size and re.search(r"[^\W\d]{5}", phrase.text) is not None
