"""Parts documents into groups, by a property, a field or a condition."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

import numpy as np
from psycopg import sql

from docdb.db.connection import Connection
from docdb.db.queries import column, query
from docdb.errors import InputError, suggestion
from docdb.mining.configuration import require_known
from docdb.mining.facts.cuts import choose_cuts
from docdb.mining.facts.snapshot import choose_documents
from docdb.mining.findings.features import Feature, Features
from docdb.mining.language.comparisons import PLACES
from docdb.mining.language.literals import LABEL, of_kind
from docdb.mining.language.vocabulary import Language

# More different numbers or dates than the months of a year are measures, and are cut in two.
_MOST_CODES = 12


@dataclass(frozen=True)
class Group:
    name: str
    documents: set[int]
    condition: str  # in SQL, of the document `d`


@dataclass(frozen=True)
class Grouping:
    groups: list[Group]
    definition: str  # the name or the condition from which it was made
    condition: str = "true"  # in SQL: the document `d` is in one of the groups

    def numbers(self, documents: list[int]) -> np.ndarray:
        """Each document's group; -1 for none."""
        places = {each: n for n, group in enumerate(self.groups) for each in group.documents}
        return np.array([places.get(each, -1) for each in documents])

    def without_its_own(self, features: Features) -> Features:
        """Leave out what only repeats the definition: a property must not explain itself."""
        language = features.snapshot.language
        names = {x: _names(language, x) for x in features.items if not x.term}
        mentioned = {
            name
            for name in {*PLACES, *(x for each in names.values() for x in each)}
            if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", self.definition, re.IGNORECASE)
        }
        if mentioned & PLACES:
            mentioned |= PLACES
        return features.chosen([mentioned.isdisjoint(names.get(x, ())) for x in features.items])


def by_condition(conn: Connection, collections: list[str], where: str) -> Grouping:
    chosen = set(choose_documents(conn, collections, where))
    others = set(choose_documents(conn, collections, None)) - chosen
    if not chosen or not others:
        raise InputError(f"{'Every' if chosen else 'No'} document meets the condition {where}.")
    ids = f"(SELECT document_id FROM docdb.documents WHERE (\n{where}\n    ))"
    groups = [
        Group(where, chosen, f"d.document_id IN {ids}"),
        Group(f"not ({where})", others, f"d.document_id NOT IN {ids}"),
    ]
    return Grouping(groups, where)


def by_property(
    conn: Connection, collections: list[str], given: str, only: Sequence[str] = ()
) -> Grouping:
    """A group for each value, or for some. Documents without one are in none."""
    chosen = {"name": given, "collections": collections}
    rows = conn.execute(query("mining/findings/values"), chosen, prepare=False).fetchall()
    if not rows:
        known = column(conn, "SELECT DISTINCT property FROM docdb.document_properties")
        hint = "" if given in known else suggestion(given, known)
        raise InputError(f"None of these documents has a property {given!r}.{hint}")
    view, name = rows[0][:2]
    rows = [each[2:] for each in rows if each[:2] == (view, name)]
    values = {document: value for document, _, value in rows}
    if len(values) < len(rows):
        raise InputError(f"A document has several values of {name!r}, so it makes no groups.")
    key = "property" if view == "document_properties" else "field"
    having = f"SELECT document_id FROM docdb.{view} WHERE {key} = {quoted(name)} AND value"
    require_known(name, only, set(values.values()), "value")
    compared = f"IN ({', '.join(map(quoted, only))})" if only else "IS NOT NULL"
    values = {document: value for document, value in values.items() if not only or value in only}
    kinds = {kind for _, kind, _ in rows}
    if kinds in ({"number"}, {"date"}) and len(set(values.values())) > _MOST_CODES:
        tests = _halves(values, kinds.pop())
    else:
        tests = defaultdict(set)
        for document, value in values.items():
            tests[value, f" = {quoted(value)}"].add(document)
    groups = [
        Group(x, tests[x, test], f"d.document_id IN ({having}{test})") for x, test in sorted(tests)
    ]
    if len(groups) < 2:
        raise InputError(f"All of these documents have the same {name!r}: {groups[0].name}.")
    return Grouping(groups, name, f"d.document_id IN ({having} {compared})")


def quoted(value: object) -> str:
    """As a constant of SQL."""
    return sql.Literal(value).as_string().strip()


def _halves(values: dict[int, str], kind: str) -> dict[tuple[str, str], set[int]]:
    def number(text: str) -> Decimal:
        return Decimal(date.fromisoformat(text).toordinal() if kind == "date" else text)

    (cut,) = choose_cuts(sorted(map(number, values.values())), kind, 1)
    low = {document for document, value in values.items() if number(value) < number(cut)}
    return {
        (f"{operator} {cut}", f" IS NOT NULL AND {ordered(kind, operator, cut)}"): members
        for operator, members in (("<", low), (">=", values.keys() - low))
    }


def ordered(kind: str, operator: str, cut: str) -> str:
    """A condition on the columns `kind` and `value`, which casts only what can be cast."""
    cast = "date" if kind == "date" else "numeric"
    return f"CASE kind WHEN '{kind}' THEN value::{cast} END {operator} {quoted(cut)}"


def _names(language: Language, feature: Feature) -> set[str]:
    """The properties, fields and views on which a pattern rests."""
    hierarchy, names = language.hierarchy, set()
    for label in map(language.value, of_kind(feature.pattern, LABEL)):
        if hierarchy.is_of_blocks(label):
            names.add(f"{label}_count")
        elif hierarchy.parents[label] and len(feature.pattern) == 1:
            names.add("template")
    if said := feature.comparison(language):
        return names | {said.name}
    for literal in feature.pattern[1:]:
        predicate = language.predicate(literal)
        if predicate.modality == "field":
            names.add(language.value(literal))
        elif predicate.modality == "user":
            names.add(predicate.name)
        elif predicate.name == "at_page":
            names.add("page_count")
    return names
