"""The literals that one run's facts allow, and what each of them says."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from docdb.mining.language import literals
from docdb.mining.language.hierarchy import Hierarchy
from docdb.mining.language.literals import (
    LABEL,
    LINK,
    Literal,
    Pattern,
    kind_of,
    property_of,
    variable_of,
)
from docdb.mining.language.prolog import atom
from docdb.mining.predicates import IS_A, Predicate

VARIABLES = "ABCDEFGH"


class Statement(NamedTuple):
    """A literal in words, as `rule_literals` has it."""

    predicate: str
    subject: str
    object: str | None
    value: str | None

    def __str__(self) -> str:
        second = self.object or (self.value and atom(self.value))
        return f"{atom(self.predicate)}({self.subject}{f', {second}' if second else ''})"


class Language:
    """`properties` and `relations` are indexed by their ids in the facts."""

    def __init__(
        self,
        hierarchy: Hierarchy,
        properties: list[tuple[Predicate, str]],
        relations: list[Predicate],
        symmetric: set[int],
    ) -> None:
        self.hierarchy = hierarchy
        self.properties = properties
        self.relations = relations
        self.symmetric = symmetric
        self._property_ids = {(each.name, value): i for i, (each, value) in enumerate(properties)}
        self._relation_ids = {each.name: i for i, each in enumerate(relations)}
        self.labels = {value: i for i, (each, value) in enumerate(properties) if each is IS_A}
        self.predicate = cache(self._predicate)
        self.statement = cache(self._statement)
        self.prolog = cache(lambda literal: str(self.statement(literal)))
        self.coarser = cache(self._coarser)

    def text(self, pattern: Iterable[Literal]) -> str:
        return ", ".join(map(self.prolog, pattern))

    def label(self, variable: int, name: str) -> Literal:
        return literals.label(variable, self.labels[name])

    def value(self, literal: Literal) -> str:
        """The label, term or bin of a literal that is no link."""
        return self.properties[property_of(literal)][1]

    def literal(self, statement: Statement) -> Literal | None:
        """None if it holds of nothing in these facts."""
        subject = VARIABLES.index(statement.subject)
        if statement.object:
            relation = self._relation_ids.get(statement.predicate)
            other = VARIABLES.index(statement.object)
            return None if relation is None else self.link(relation, subject, other)
        property_id = self._property_ids.get((statement.predicate, statement.value or ""))
        make = literals.label if statement.predicate == IS_A.name else literals.attribute
        return None if property_id is None else make(subject, property_id)

    def link(self, relation: int, subject: int, other: int) -> Literal:
        """A symmetric relation has one literal for both directions."""
        is_reversed = subject > other and relation not in self.symmetric
        return literals.link(min(subject, other), max(subject, other), 2 * relation + is_reversed)

    def arguments(self, link: Literal) -> tuple[int, int, int]:
        """The relation, subject and other object of a link."""
        earlier, variable, bit = literals.ends_of(link)
        relation, is_reversed = divmod(bit, 2)
        return (relation, variable, earlier) if is_reversed else (relation, earlier, variable)

    def links(self, earlier: int, variable: int) -> list[Literal]:
        """All that can link two variables."""
        ends = (earlier, variable), (variable, earlier)
        relations = range(len(self.relations))
        return sorted({self.link(relation, *each) for relation in relations for each in ends})

    def qualified(self, link: Literal) -> Literal | None:
        """The link that this one only qualifies, if it cannot stand alone."""
        _, subject, other = self.arguments(link)
        relation = self._relation_ids.get(self.predicate(link).qualifies)
        return None if relation is None else self.link(relation, subject, other)

    def literals_of(self, variable: int) -> Iterator[Literal]:
        """The labels and attributes that a variable can have."""
        for property_id, (predicate, _) in enumerate(self.properties):
            if predicate is IS_A:
                yield literals.label(variable, property_id)
            elif variable == 0 or not predicate.reference_only:
                yield literals.attribute(variable, property_id)

    def at_level(self, pattern: Pattern, level: int) -> Pattern:
        """The pattern with the labels of all objects but A read no more finely than `level`."""
        return tuple([self.coarser(each, level) for each in pattern])

    def _coarser(self, literal: Literal, level: int) -> Literal:
        if kind_of(literal) != LABEL or variable_of(literal) == 0:
            return literal
        return self.label(variable_of(literal), self.hierarchy.at_level(self.value(literal), level))

    def _predicate(self, literal: Literal) -> Predicate:
        if kind_of(literal) == LINK:
            return self.relations[self.arguments(literal)[0]]
        return self.properties[property_of(literal)][0]

    def _statement(self, literal: Literal) -> Statement:
        name = self.predicate(literal).name
        if kind_of(literal) == LINK:
            _, subject, other = self.arguments(literal)
            return Statement(name, VARIABLES[subject], VARIABLES[other], None)
        return Statement(name, VARIABLES[variable_of(literal)], None, self.value(literal) or None)
