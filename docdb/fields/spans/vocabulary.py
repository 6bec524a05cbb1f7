"""What the words of a caption say, and which of a bill's amounts it names."""

import re
import tomllib
from collections import defaultdict
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path

from docdb.fields.notation.dates import folded
from docdb.fields.notation.numbers import CURRENCY

Keys = tuple[str, ...]  # words in lower case, without accents, digits and punctuation

NOT_CAPTIONS = frozenset({"company", "trade", "address", "contact"})  # a letterhead has these
_KEY = re.compile(r"[^\W\d_]+|#")
_CURRENCY = re.compile(rf"\b{CURRENCY}(?![A-Za-z])")
_LEAST_MENDED = 5  # letters of a word from which one may be misread and leave no doubt


class Amount(StrEnum):
    """Which amount a caption names."""

    FINAL = "final total"  # it says that nothing is still to be added
    DUE = "amount due"
    TOTAL = "total"
    NET = "net total"
    SUBTOTAL = "subtotal"
    TAX = "tax"
    TENDERED = "tendered"
    CHANGE = "change"
    ROUNDING = "rounding"
    COUNT = "count"
    DEDUCTION = "deduction"
    SURCHARGE = "surcharge"
    CARRIED = "carried"


TOTALS = (Amount.FINAL, Amount.DUE, Amount.TOTAL, Amount.NET)


@lru_cache(maxsize=50_000)
def keys_of(text: str) -> Keys:
    return tuple(_KEY.findall(folded(_CURRENCY.sub(" ", text))))


@lru_cache(maxsize=50_000)
def concepts_of(keys: Keys, is_exact: bool = True) -> frozenset[str]:
    """The entries of vocabulary.toml that these words belong to. OCR may have misread them."""
    known = _concepts()
    found: set[str] = set()
    for key in keys:
        for word in (key,) if key in known or is_exact else _meant(key):
            found.update(known.get(word, ()))
    return frozenset(found)


@lru_cache(maxsize=50_000)
def is_caption(keys: Keys) -> bool:
    """Whether all these words are a caption's."""
    return bool(keys) and all(concepts_of((key,)) - NOT_CAPTIONS - {"start", "end"} for key in keys)


def is_free_text(keys: Keys) -> bool:
    """Whether fewer than half of these words are a caption's."""
    return not keys or 2 * sum(is_caption((key,)) for key in keys) < len(keys)


@cache
def amount_named(said: frozenset[str]) -> Amount | None:
    """By a caption's concepts: "Total incl. tax" is final, and "Tax total" is the tax."""
    is_total = bool(said & {"total", "due"}) or ("amount" in said and bool(said & _QUALIFIERS))
    for holds, amount in (
        ("carried" in said, Amount.CARRIED),
        ("change" in said, Amount.CHANGE),
        ("deduction" in said and not said & {"including", "excluding"}, Amount.DEDUCTION),
        ("count" in said, Amount.COUNT),
        ("subtotal" in said or (is_total and "excluding" in said), Amount.SUBTOTAL),
        ("tax" in said and not (is_total and "including" in said), Amount.TAX),
        ("adjustment" in said or ("rounding" in said and not is_total), Amount.ROUNDING),
        (
            "tendered" in said and not ("due" in said and said & {"amount", "total"}),
            Amount.TENDERED,
        ),
        ("net" in said and (is_total or len(said) == 1), Amount.NET),
        (is_total and bool(said & _FINAL), Amount.FINAL),
        ("due" in said, Amount.DUE),
        (is_total, Amount.TOTAL),
        ("surcharge" in said, Amount.SURCHARGE),
    ):
        if holds:
            return amount
    return None


_FINAL = {"grand", "gross", "including", "rounded", "rounding"}
_QUALIFIERS = {*_FINAL, "net", "invoice", "excluding"}


@cache
def _concepts() -> dict[str, list[str]]:
    concepts = defaultdict(list)
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    for concept, words in tomllib.loads(text).items():
        for word in words.split():
            concepts[word].append(concept)
    return dict(concepts)


@lru_cache(maxsize=50_000)
def _meant(key: str) -> Keys:
    """The known word that OCR has misread as this, or the two that it has run together."""
    outline, misreadings = key.replace("l", "i"), _misreadings()
    for each in outline, *_blanked(outline):
        if each in misreadings:
            return (misreadings[each],)
    known = _concepts()
    for head, tail in ((key[:at], key[at:]) for at in range(len(key) - 2, 2, -1)):
        if head in known and (len(head) > 3 or len(tail) > 3):
            if tail in known and len(tail) > 2:
                return head, tail
            if re.fullmatch(CURRENCY, tail.upper()):
                return (head,)
    return ()


@cache
def _misreadings() -> dict[str, str]:
    """Each known word with i for l, and a long one with a letter open or lost. The first wins."""
    found: dict[str, str] = {}
    for word in reversed(_concepts()):
        outline = word.replace("l", "i")
        blanked = _blanked(outline)
        lost = [each.replace("?", "") for each in blanked]
        # With any letter lost, a short word is too often another word.
        found |= dict.fromkeys([*blanked, *(lost if len(word) > 6 else lost[-1:])], word)
    return found | {word.replace("l", "i"): word for word in _concepts() if len(word) > 2}


def _blanked(word: str) -> list[str]:
    if len(word) < _LEAST_MENDED:
        return []
    return [f"{word[:at]}?{word[at + 1 :]}" for at in range(len(word))]
