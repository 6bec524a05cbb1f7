"""Chooses the rules that are sure enough to serve as the constraints of a kind of document."""

from dataclasses import dataclass

from docdb.db.connection import Connection
from docdb.mining.catalogue import StoredRun
from docdb.mining.hierarchy import Hierarchy
from docdb.mining.rules import lower_bound
from docdb.mining.stored_rules import StoredRule


@dataclass(frozen=True)
class Constraint:
    rule: StoredRule

    @property
    def severity(self) -> float:
        return lower_bound(self.rule.confidence, self.rule.document_count)


def choose_constraints(
    conn: Connection,
    run: StoredRun,
    hierarchy: Hierarchy,
    rules: list[StoredRule],
    min_confidence: float | None,
) -> list[Constraint]:
    return [Constraint(each) for each in rules if each.confidence >= (min_confidence or 1)]
