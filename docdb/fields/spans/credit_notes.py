"""Tells a credit note from an invoice. It prints its amounts as one does, and often cites one."""

import re
from functools import lru_cache

from docdb.fields.notation.dates import folded
from docdb.fields.spans.finding import line_ends_in_an_amount
from docdb.fields.spans.phrases import Phrase, PhrasedPage
from docdb.fields.spans.vocabulary import concepts_of
from docdb.fields.tuning import PHRASES

_TITLE = re.compile(
    r"(?:tax |vat )?(?:credit ?(?:note|nota|memo)|gutschrift|storno-?rechnung|rechnungskorrektur"
    r"|(?:facture d.)?avoir\b|nota d[ei] credito|factura rectificativa)"
)


@lru_cache(maxsize=64)
def is_credit_note(page: PhrasedPage) -> bool:
    """Whether a title or a caption in its upper half says so, and not the line of an item."""
    upper = (each for each in page.phrases if each.box.y0 < page.height / 2 and _is_title(each))
    return any(not line_ends_in_an_amount(each) for each in upper)


def cites_an_invoice(phrase: Phrase) -> bool:
    """Whether it stands on a credit note, and speaks of the invoice that this takes back."""
    if not is_credit_note(phrase.page):
        return False
    own = [each for each in (phrase.left, phrase) if each]
    return not any(map(_is_title, own)) and any("invoice" in concepts_of(e.keys) for e in own)


def _is_title(phrase: Phrase) -> bool:
    return len(phrase.keys) <= PHRASES.caption_words and bool(_TITLE.match(folded(phrase.text)))
