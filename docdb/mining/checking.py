"""Applies a run's confident rules to documents, and stores what breaks them."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from docdb import progress
from docdb.db.connection import Connection
from docdb.db.queries import Rows, fetch, query
from docdb.mining.catalogue import StoredRun
from docdb.mining.constraints import Constraint, choose_constraints
from docdb.mining.hierarchy import Hierarchy
from docdb.mining.predicates import LABEL_VALUED
from docdb.mining.snapshot import take_snapshot_like
from docdb.mining.stored_rules import read_rules

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Breach:
    """The objects of one document that break one rule, as pairs of a page and a block."""

    constraint: Constraint
    places: list[tuple[int | None, int | None]]

    @property
    def expected_labels(self) -> set[str]:
        said = self.constraint.rule.consequent
        return {str(each.value) for each in said if each.predicate in LABEL_VALUED}

    @property
    def sentence(self) -> str:
        rule = self.constraint.rule
        where = "here" if len(self.places) == 1 else f"in {len(self.places)} places"
        expected = rule.sentence[0].lower() + rule.sentence[1:-1]
        seen = f"{rule.support_count:,} of {rule.antecedent_count:,}"
        return f"Not so {where}: {expected} (true of {seen} when mined)."


def check(
    conn: Connection,
    run: StoredRun,
    collection: str,
    where: str | None,
    min_confidence: float | None,
) -> Rows:
    """What is found replaces the earlier violations of the same documents."""
    breaches = defaultdict(list)
    with take_snapshot_like(conn, run, collection, where) as snapshot:
        hierarchy = snapshot.language.hierarchy
        rules = read_rules(conn, run, hierarchy)
        constraints = choose_constraints(conn, run, hierarchy, rules, min_confidence)
        for done, constraint in enumerate(constraints):
            progress.report("Checking rules", done, len(constraints))
            parameters = [constraint.rule.rule_id, snapshot.run_id]
            for document_id, pages, blocks in conn.execute(query("mining/breaches"), parameters):
                places = list(zip(pages, blocks, strict=True))
                breaches[document_id].append(Breach(constraint, places))
    causes = [(key, x) for key, each in breaches.items() for x in _causes(hierarchy, each)]
    _store(conn, run, snapshot.documents, causes)
    counts = len(snapshot.documents), len(constraints), run.run_id
    logger.info("Checked %d documents against %d rules of run %d.", *counts)
    return fetch(conn, query("mining/violations"), [snapshot.documents])


def _causes(hierarchy: Hierarchy, breaches: list[Breach]) -> Iterator[Breach]:
    """One document's breaches, without those that an earlier one explains.

    A missing abstract breaks each rule that expects one, or a label above it. A misplaced block
    breaks many rules about itself, and their mirror images.
    """
    missing: set[str] = set()
    blamed: set[object] = set()
    for breach in sorted(breaches, key=lambda each: _directness(hierarchy, each)):
        labels = breach.expected_labels
        objects = [_blame(breach, page, block) for page, block in breach.places]
        if labels & missing or all(each & blamed for each in objects):
            continue
        missing.update(each for label in labels for each in hierarchy.lineage(label))
        blamed.update(*objects)
        yield breach


def _directness(hierarchy: Hierarchy, breach: Breach) -> tuple:
    """A rule about a whole names a cause better than one about its parts, and a fine label too."""
    rule = breach.constraint.rule
    return (
        rule.target != hierarchy.document,
        hierarchy.is_of_blocks(rule.target),
        not all(map(hierarchy.is_leaf, breach.expected_labels)),
        len(rule.antecedent) + len(rule.consequent),
        -breach.constraint.severity,
    )


def _blame(breach: Breach, page: int | None, block: int | None) -> set[object]:
    """Breaches that share one of these have the same cause. A page can have several faults."""
    rule = breach.constraint.rule
    if block is None:
        return {(page, *(str(each) for each in rule.consequent))}
    pair = {(page, frozenset({rule.target, each})) for each in breach.expected_labels}
    return {block, *pair}


def _store(
    conn: Connection, run: StoredRun, documents: list[int], causes: list[tuple[int, Breach]]
) -> None:
    rows = [
        (
            x.constraint.rule.rule_id,
            run.run_id,
            *x.places[0],
            x.constraint.severity,
            x.sentence,
            key,
        )
        for key, x in causes
    ]
    with conn.transaction():
        # Two checks at once would each add their rows, unseen by the other's DELETE.
        conn.execute("LOCK docdb_store.violations IN SHARE UPDATE EXCLUSIVE MODE")
        conn.execute("DELETE FROM docdb_store.violations WHERE document_id = ANY (%s)", [documents])
        conn.cursor().executemany(query("mining/add_violation"), rows)
