"""Says features in plain English."""

from collections.abc import Iterable

from docdb.mining.facts.spellings import find_spellings
from docdb.mining.findings.features import Features
from docdb.mining.language.sentences import noun, of_document, with_article

_NEGATIONS = {
    "has a ": "has no ",
    "has an ": "has no ",
    "has no ": "has some ",
    "has ": "does not have ",
    "contains a form of ": "contains no form of ",
    "contains ": "does not contain ",
    "is ": "is not ",
    "lies ": "does not lie ",
}


def phrases_of(features: Features, rows: Iterable[int]) -> dict[int, str]:
    """What some features say of a document, such as "has a table"."""
    language, items = features.snapshot.language, features.items
    rows = set(rows)
    uses = {
        (items[x].label, items[x].term): features.bits[x]
        for x in sorted(rows)[::-1]
        if items[x].term
    }
    spellings = find_spellings(features.snapshot, uses)

    def phrase(row: int) -> str:
        _, label, pattern, term, times = items[row]
        if not term:
            return of_document(language, pattern)
        spelling = spellings[label, term]
        if times > 1:  # its other forms count too
            return f"contains {spelling._replace(is_sole=False)} at least {times} times"
        if label == language.hierarchy.document:
            return f"contains {spelling}"
        return f"has {with_article(noun(language.hierarchy, label))} that contains {spelling}"

    return {row: phrase(row) for row in rows}


def negated(phrase: str) -> str:
    for start, opposite in _NEGATIONS.items():
        if phrase.startswith(start):
            return opposite + phrase.removeprefix(start)
    return f"is not one that {phrase}"
