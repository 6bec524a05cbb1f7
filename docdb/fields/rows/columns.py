"""The columns that people ask for, from how they write them."""

import re
from collections.abc import Iterable

from docdb.fields.field import LEARNT_KINDS, Column
from docdb.fields.spans.vocabulary import concepts_of, keys_of

_FIGURES = {
    "count",
    "price",
    "amount",
    "total",
    "subtotal",
    "tax",
    "net",
    "gross",
    "deduction",
    "measure",
}


def columns_of(written: str | Iterable[str]) -> tuple[Column, ...]:
    """From `name[:kind][=Printed head]`, several or with commas between."""
    texts = [written] if isinstance(written, str) else written
    return tuple(_column(each) for text in texts for each in text.split(",") if each.strip())


def _column(written: str) -> Column:
    name, _, head = (each.strip() for each in written.partition("="))
    if found := re.fullmatch(rf"(.*?) ?: ?({'|'.join(LEARNT_KINDS)})", name):
        return Column(found[1], found[2], head or found[1])
    keys = keys_of(f"{name} {head}")
    said = concepts_of(keys) - ({"count"} if "item" in keys else set())
    is_figure = bool(said & _FIGURES) and keys != ("unit",)
    return Column(
        name, "date" if "date" in said else "number" if is_figure else "text", head or name
    )


ITEMS = columns_of("description, quantity, unit_price, amount")
