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
    """The entries of vocabulary.toml that these words belong to. OCR may have one letter wrong."""
    known = _concepts()
    found: set[str] = set()
    for key in keys:
        if key not in known and not is_exact:
            key = next((_mended()[each] for each in _blanked(key) if each in _mended()), key)
        found.update(known.get(key, ()))
    return frozenset(found)


def is_caption(keys: Keys) -> bool:
    """Whether all these words are a caption's."""
    return bool(keys) and all(concepts_of((key,)) - NOT_CAPTIONS - {"start", "end"} for key in keys)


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
        ("tendered" in said, Amount.TENDERED),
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


@cache
def _mended() -> dict[str, str]:
    """Each known word under its spellings with one letter left open. The first listed wins."""
    return {each: word for word in reversed(_concepts()) for each in _blanked(word)}


def _blanked(word: str) -> list[str]:
    if len(word) < _LEAST_MENDED:
        return []
    return [f"{word[:at]}?{word[at + 1 :]}" for at in range(len(word))]
