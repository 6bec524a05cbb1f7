"""Parses a search: words, "a phrase", this or that, -not."""

import re
from typing import NamedTuple

from docdb.errors import UsageError

_MOST_TERMS = 64
_MOST_CHARACTERS = 2000
_TERM = re.compile(r'(-?)(?:"([^"]*)"?|([^\s"]+))')
# Phones and word processors curl the quotes.
_PLAIN = str.maketrans(dict.fromkeys("“”„«»", '"') | {"\0": " "})


class Term(NamedTuple):
    """A word or a phrase."""

    text: str
    is_excluded: bool


def parse(words: str) -> list[list[Term]]:
    """The alternatives that `or` separates. All the terms of one must hold."""
    found = _TERM.findall(words.translate(_PLAIN))
    if len(found) > _MOST_TERMS or len(words) > _MOST_CHARACTERS:
        raise UsageError(
            f"A search takes at most {_MOST_TERMS} words or phrases, "
            f"and {_MOST_CHARACTERS:,} characters."
        )
    alternatives: list[list[Term]] = [[]]
    for place, (minus, phrase, word) in enumerate(found, 1):
        if word.lower() == "or" and not minus and alternatives[-1] and place < len(found):
            alternatives.append([])
        elif text := (phrase or word).strip():
            alternatives[-1].append(Term(text, bool(minus)))
    return [terms for terms in alternatives if terms]
