"""Applies a run's confident rules to documents, and stores what breaks them."""

import logging
from collections import defaultdict

from docdb import progress
from docdb.db.connection import Connection
from docdb.db.queries import Rows, fetch, query
from docdb.errors import InputError, UsageError
from docdb.mining.applying.causes import Breach, causes
from docdb.mining.applying.constraints import is_constraint
from docdb.mining.applying.stored_rules import StoredRule, read_rules
from docdb.mining.catalogue import StoredRun
from docdb.mining.facts.snapshot import take_snapshot_like
from docdb.mining.language.hierarchy import Hierarchy

logger = logging.getLogger(__name__)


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
        rules = _chosen_rules(conn, run, hierarchy, min_confidence)
        for done, rule in enumerate(rules):
            progress.report("Checking rules", done, len(rules))
            found = conn.execute(query("mining/breaches"), [rule.rule_id, snapshot.run_id])
            for document_id, pages, blocks in found:
                breaches[document_id].append(Breach(rule, list(zip(pages, blocks, strict=True))))
    violations = [
        (x.rule.rule_id, run.run_id, *x.places[0], x.rule.severity, x.sentence, document_id)
        for document_id, each in breaches.items()
        for x in causes(hierarchy, each)
    ]
    _replace(conn, snapshot.documents, violations)
    counts = len(snapshot.documents), len(rules), run.run_id
    logger.info("Checked %d documents against %d rules of run %d.", *counts)
    rows = fetch(conn, query("mining/violations"), [snapshot.documents])
    rows.brief = rows.columns[:5]
    return rows


def _chosen_rules(
    conn: Connection, run: StoredRun, hierarchy: Hierarchy, min_confidence: float | None
) -> list[StoredRule]:
    rules = read_rules(conn, run, hierarchy)
    if min_confidence is None:
        rules = [each for each in rules if is_constraint(hierarchy, each)]
    elif 0 <= min_confidence <= 1:
        rules = [each for each in rules if each.confidence >= min_confidence]
    else:
        raise UsageError(f"min_confidence must be a fraction from 0 to 1, not {min_confidence}.")
    if not rules:  # or else any document would pass
        raise InputError(
            f"Run {run.run_id} has no rule that is sure enough to check with: "
            "mine more documents of one kind, or give a lower --min-confidence."
        )
    return rules


def _replace(conn: Connection, documents: list[int], violations: list[tuple]) -> None:
    with conn.transaction():
        # Two checks at once would each add their rows, unseen by the other's DELETE.
        conn.execute("SELECT pg_advisory_xact_lock(hashtext('docdb violations'))")
        conn.execute("DELETE FROM docdb_store.violations WHERE document_id = ANY (%s)", [documents])
        conn.cursor().executemany(query("mining/add_violation"), violations)
