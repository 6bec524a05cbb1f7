"""Finds the part of a collection to which a rule's matches are confined."""

import math
from dataclasses import dataclass

from docdb.mining.budget import Budget
from docdb.mining.counting.counter import matching_documents
from docdb.mining.facts.snapshot import Snapshot
from docdb.mining.fisher import p_value
from docdb.mining.language.comparisons import Comparison
from docdb.mining.language.literals import Literal
from docdb.mining.language.sentences import of_document
from docdb.mining.language.vocabulary import Language
from docdb.mining.rules.rule import Rule, Scope


@dataclass(frozen=True)
class Confinement:
    # The share of a rule's documents that must lie in the part.
    least_inside: float = 0.95
    # The share of the part's documents that must follow the rule, or it is not about that part.
    least_followed: float = 0.6
    # Documents outside the part; fewer are exceptions, and no other part.
    least_outside: int = 5
    # The chance that so many documents fall into the part by luck, for each part tried.
    most_luck: float = 1e-3


CONFINEMENT = Confinement()


def add_scopes(snapshot: Snapshot, budget: Budget, rules: list[Rule]) -> None:
    """A part is a collection, a folder, a property's value, a form, or a line of boilerplate."""
    language, size = snapshot.language, len(snapshot.documents)
    hierarchy = language.hierarchy
    document = language.label(0, hierarchy.document)
    ranks = {x: rank for x in language.literals_of(0) if (rank := _rank(language, x)) is not None}
    found = matching_documents(snapshot, budget, [(document, each) for each in ranks])
    parts = [(each, int.from_bytes(found[document, each].data)) for each in ranks]
    parts = [each for each in parts if size - each[1].bit_count() >= CONFINEMENT.least_outside]
    parts.sort(key=lambda each: (ranks[each[0]], each[1].bit_count(), each[0]))
    for rule in rules:
        is_of_forms = hierarchy.page in hierarchy.lineage(rule.target)[:-1]
        # A rule that names a part itself is worth a scope only if that names it more plainly.
        plainest = min((ranks[each] for each in rule.pattern if each in ranks), default=math.inf)
        if not is_of_forms:
            rule.scope = _scope(rule, [x for x in parts if ranks[x[0]] < plainest], size)


def scope_text(language: Language, scope: Scope) -> str:
    document = language.label(0, language.hierarchy.document)
    condition = of_document(language, (document, scope.attribute))
    return f"{'only' if scope.is_strict else 'nearly only'} where the document {condition}"


def _rank(language: Language, literal: Literal) -> int | None:
    """How plainly an attribute names a part, from 0; None if it names none."""
    name, value, hierarchy = (
        language.predicate(literal).name,
        language.value(literal),
        language.hierarchy,
    )
    if name == "has_property":
        said = Comparison.of(value)
        if said.is_cut or said.name == "section" or hierarchy.is_countable(said.counted):
            return None
        return {"collection": 0, "folder": 2}.get(said.name, 1)
    if name == "contains" and not hierarchy.is_of_blocks(value):
        return 3
    return 4 if name == "has_passage" else None


def _scope(rule: Rule, parts: list[tuple[Literal, int]], size: int) -> Scope | None:
    for attribute, members in parts:
        inside, count = (rule.documents & members).bit_count(), members.bit_count()
        strays = rule.document_count - inside
        if (
            inside >= CONFINEMENT.least_inside * rule.document_count
            and inside >= CONFINEMENT.least_followed * count
            and len(parts) * p_value(inside, rule.document_count, count, size)
            <= CONFINEMENT.most_luck
        ):
            return Scope(attribute, is_strict=not strays)
    return None
