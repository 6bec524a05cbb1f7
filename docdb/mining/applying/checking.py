"""Checks documents against a run's surest rules and their own forms and values."""

import logging
from collections import defaultdict
from typing import NamedTuple

from docdb import progress
from docdb.db.connection import Connection
from docdb.db.queries import Rows, column, fetch, query, scalar
from docdb.errors import InputError, UsageError
from docdb.mining.applying.causes import Breach, causes
from docdb.mining.applying.constraints import is_constraint
from docdb.mining.applying.excuses import Excuses
from docdb.mining.applying.stored_rules import StoredRule, read_rules
from docdb.mining.catalogue import StoredRun
from docdb.mining.facts.snapshot import Snapshot, require_documents, take_snapshot_like

logger = logging.getLogger(__name__)

_WITHOUT_RULES = ("incomplete_parts", "duplicates")  # queries of sql/mining/check/


class _Outcome(NamedTuple):
    documents: list[int]
    run_id: int | None  # None if no rule was applied
    breaches: list[tuple[int, Breach]]  # each with its document


def check(
    conn: Connection,
    run: StoredRun | None,
    collections: list[str],
    where: str | None,
    min_confidence: float | None,
) -> Rows:
    """What is found replaces the earlier violations of the same documents."""
    if min_confidence is not None and not 0 <= min_confidence <= 1:
        raise UsageError(f"min_confidence must be a fraction from 0 to 1, not {min_confidence}.")
    outcome = run and _apply_rules(conn, run, collections, where, min_confidence)
    outcome = outcome or _without_rules(conn, run, require_documents(conn, collections, where))
    _store(conn, outcome)
    if not where and (count := scalar(conn, query("mining/check/unfinished"), [collections])):
        logger.warning("Documents not checked, because they failed or are not read yet: %d.", count)
    rows = fetch(conn, query("mining/check/violations"), [outcome.documents])
    rows.brief = rows.columns[:5]
    return rows


def _apply_rules(
    conn: Connection, run: StoredRun, collections: list[str], where: str | None, least: float | None
) -> _Outcome | None:
    with take_snapshot_like(conn, run, collections, where) as snapshot:
        hierarchy = snapshot.language.hierarchy
        rules = [
            each
            for each in read_rules(conn, run, hierarchy)
            if (is_constraint(hierarchy, each) if least is None else each.confidence >= least)
        ]
        if not rules:
            return None
        snapshot.store()
        found = _breaches(snapshot, rules, Excuses(conn, hierarchy, run.run_id))
    said = " + ".join(collections), run.run_id, len(snapshot.documents), len(rules)
    logger.info("Checked %r against run %d. Documents: %d. Rules: %d.", *said)
    breaches = [(document, x) for document, each in found.items() for x in causes(hierarchy, each)]
    return _Outcome(snapshot.documents, run.run_id, breaches)


def _breaches(
    snapshot: Snapshot, rules: list[StoredRule], excuses: Excuses
) -> dict[int, list[Breach]]:
    breaches, excused = defaultdict(list), set()
    for done, rule in enumerate(rules):
        progress.report("Checking rules", done, len(rules))
        found = snapshot.conn.execute(
            query("mining/check/breaches"), [rule.rule_id, snapshot.run_id]
        )
        for document, pages, blocks in found.fetchall():
            places = [
                x for x in zip(pages, blocks, strict=True) if not excuses.cover(rule, document, x)
            ]
            if places:
                breaches[document].append(Breach(rule, places))
            if len(places) < len(pages):
                excused.add(document)
    if excused:
        remark = "Documents where what rests on a doubtful label or value is left out: %d."
        logger.info(remark, len(excused))
    return breaches


def _without_rules(conn: Connection, run: StoredRun | None, documents: list[int]) -> _Outcome:
    """A document of which nothing can be asked must not pass as clean."""
    reason = "Nothing has been mined yet: run `docdb mine`."
    if run:
        reason = (
            f"Run {run.run_id} has no rule that is sure enough to check with: "
            "mine more documents of one kind, or lower the least confidence."
        )
    checkable = column(conn, query("mining/check/with_content"), {"documents": documents})
    if not checkable:
        raise InputError(reason)
    logger.info(
        "Documents checked for their forms and values alone: %d. %s", len(checkable), reason
    )
    if count := len(documents) - len(checkable):
        logger.warning("Documents not checked, because they hold no form or value: %d.", count)
    return _Outcome(checkable, None, [])


def _store(conn: Connection, outcome: _Outcome) -> None:
    with conn.transaction():
        # Two checks at once would each add their rows, unseen by the other's DELETE.
        conn.execute("SELECT pg_advisory_xact_lock(hashtext('docdb violations'))")
        documents = column(conn, query("mining/check/lock_documents"), [outcome.documents])
        holding = "SELECT true FROM docdb_store.runs WHERE run_id = %s FOR KEY SHARE"
        if outcome.run_id and not scalar(conn, holding, [outcome.run_id]):
            raise InputError(f"Run {outcome.run_id} was deleted during the check: check again.")
        chosen = {"documents": documents, "run": outcome.run_id}
        conn.execute(query("mining/check/mark_checked"), chosen)
        remaining = set(documents)
        conn.cursor().executemany(
            query("mining/check/add_violation"),
            [
                (document, *each.places[0], each.rule.severity, each.sentence, each.rule.rule_id)
                for document, each in outcome.breaches
                if document in remaining
            ],
        )
        for name in _WITHOUT_RULES:
            conn.execute(query(f"mining/check/{name}"), chosen, prepare=False)
