"""A run's rules, read back in order to try them on other documents."""

import logging
from dataclasses import dataclass

from docdb.db.connection import Connection
from docdb.db.queries import fetch, query
from docdb.mining.catalogue import StoredRun
from docdb.mining.language.background import user_predicates
from docdb.mining.language.hierarchy import Hierarchy
from docdb.mining.language.vocabulary import Statement
from docdb.mining.predicates import BUILT_IN, LABEL_VALUED
from docdb.mining.rules.rule import independent_trials, lower_bound

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class StoredRule:
    rule_id: int
    sentence: str
    support_count: int
    antecedent_count: int
    reference_count: int
    baseline: float
    trials: int  # independent cases that follow it
    antecedent: list[Statement]
    consequent: list[Statement]

    @property
    def target(self) -> str:
        return self.antecedent[0].value or ""

    @property
    def confidence(self) -> float:
        return self.support_count / self.antecedent_count

    @property
    def is_once_a_document(self) -> bool:
        """Whether it is about a block that a document has once, such as its keywords."""
        return self.support_count < 2 * self.trials

    @property
    def severity(self) -> float:
        """How bad it is to break it: the least confidence that its trials vouch for."""
        return lower_bound(self.confidence, self.trials)


def read_rules(conn: Connection, run: StoredRun, hierarchy: Hierarchy) -> list[StoredRule]:
    """By rank. A rule whose label or predicate is gone would fail everywhere, and is left out."""
    rows = conn.execute(query("mining/literals"), [run.run_id])
    statements = {literal_id: Statement(*words) for literal_id, *words in rows}
    gone = _names_gone(conn, hierarchy, statements)
    if gone:
        names = ", ".join(sorted(set(gone.values())))
        logger.warning("Left out the rules about what no longer exists: %s.", names)
    rules = []
    for row in fetch(conn, query("mining/stored_rules"), [run.run_id]):
        literal_ids, size = row.pop("literal_ids"), row.pop("antecedent_size")
        if gone.keys().isdisjoint(literal_ids):
            said = [statements[each] for each in literal_ids]
            is_of_blocks = hierarchy.is_of_blocks(row.pop("target"))
            count = independent_trials(
                is_of_blocks, row["support_count"], row.pop("document_count")
            )
            rules.append(
                StoredRule(**row, trials=count, antecedent=said[:size], consequent=said[size:])
            )
    return rules


def _names_gone(
    conn: Connection, hierarchy: Hierarchy, statements: dict[int, Statement]
) -> dict[int, str]:
    predicates = {each.name for each in (*BUILT_IN, *(x.predicate for x in user_predicates(conn)))}
    gone = {}
    for literal_id, each in statements.items():
        if each.predicate not in predicates:
            gone[literal_id] = each.predicate
        elif each.predicate in LABEL_VALUED and each.value not in hierarchy.parents:
            gone[literal_id] = str(each.value)
    return gone
