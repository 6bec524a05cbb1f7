"""Finds what tells some documents from the others, and stores it."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

import numpy as np
from psycopg import sql

from docdb import progress
from docdb.db.connection import Connection
from docdb.db.queries import Rows, column, query, scalar
from docdb.errors import InputError, UsageError
from docdb.mining.facts.snapshot import choose_documents
from docdb.mining.findings.features import Features, open_features
from docdb.mining.findings.groups import Grouping, by_condition, by_property, quoted
from docdb.mining.findings.recounting import condition, places
from docdb.mining.findings.selection import Finding, Selector
from docdb.mining.findings.significance import Claim, corrected_p_values, raw_log_p_values
from docdb.mining.findings.wording import negated, phrases_of
from docdb.mining.language.background import user_predicates
from docdb.mining.language.sentences import listed
from docdb.mining.settings import LEVEL

logger = logging.getLogger(__name__)

_COLUMNS = (
    *("group", "sentence", "documents", "of_documents", "other_documents", "of_other_documents"),
    *("p_value", "finding_id"),
)
_LEAST_GROUP = 2  # documents: one alone differs from the others in everything
_MOST_GROUPS = 100  # each is tested on every feature, in every shuffle
# Findings sought for a claim however few are shown, so that a short list begins a long one.
_LEAST_SOUGHT = 25


def contrast(
    conn: Connection,
    collections: list[str],
    by: str | None,
    values: list[str],
    where: str | None,
    limit: int,
) -> Rows:
    """The findings replace those of the same question. `limit` is for each group."""
    if (by is None) == (where is None) or (values and where):
        raise UsageError(
            "Make the groups either by a property or with a condition: give --by, "
            "such as collection or folder, or else --where."
        )
    if by is not None:
        grouping = by_property(conn, collections, by, values)
    else:
        grouping = by_condition(conn, collections, str(where))
    groups = _large_groups(grouping)
    grouped = sorted(each for group in grouping.groups for each in group.documents)
    if not values and (lacking := len(choose_documents(conn, collections, None)) - len(grouped)):
        logger.info("Documents left out, because they have no %r: %d.", by, lacking)
    chosen = f"document_id = ANY ('{set(grouped)}')"
    with open_features(conn, collections, _LEAST_GROUP, chosen) as features:
        claims = _claims(grouping, groups, grouping.numbers(features.snapshot.documents))
        features = grouping.without_its_own(features)
        findings = search(features, claims, limit)
        rows = list(_rows(features, grouping, collections, findings))
    question = {
        "collections": collections,
        "property": by and grouping.definition,
        "condition": where,
    }
    _store(conn, question, grouped, rows)
    if not rows:
        logger.info("Nothing tells these groups apart better than chance would (level %s).", LEVEL)
    shown = Rows(({name: row[name] for name in _COLUMNS} for row in rows), _COLUMNS)
    shown.brief = shown.columns[:-1]
    return shown


def locate_finding(
    conn: Connection, finding_id: int, documents: Sequence[int]
) -> dict[int, tuple[int, int | None]]:
    """For some documents the first page, and the block if any, on which a finding shows.

    A lack shows nowhere, and nor does a fact about the whole document.
    """
    stored = "SELECT place_sql FROM docdb_store.findings WHERE finding_id = %s"
    if not (place_sql := scalar(conn, stored, [finding_id])):
        return {}
    statement = sql.SQL(query("mining/findings/place"))
    rows = conn.execute(statement.format(place_sql=sql.SQL(place_sql), documents=list(documents)))
    return {document: (page, block) for document, page, block in rows}


def search(features: Features, claims: list[Claim], limit: int) -> list[Finding]:
    """The findings, best first, and at most `limit` of each group."""
    if not claims or not features.items or not limit:
        return []
    progress.report("Testing differences", 0, None)
    logs = np.array([raw_log_p_values(features.bits, each.favoured) for each in claims])
    p_values = corrected_p_values(features, claims, logs)
    selector, found = Selector(features), []
    for claim, own_logs, own_p_values in zip(claims, logs, p_values, strict=True):
        single = selector.select(claim, own_logs, own_p_values, max(limit, _LEAST_SOUGHT))
        found += [*single, *selector.pairs(claim, own_logs, len(claims), single)]
    found = selector.without_mirrors(found)
    if selector.put_down_to_length:
        logger.info("The groups differ in length. What that alone explains is left out.")
    share_p_values(found)
    found.sort(key=lambda x: (x.p_value, x.strength, x.turn, features.kinds[x.rows[0]]))
    ranks = {each.group: count() for each in claims}
    return [each for each in found if next(ranks[each.claim.group]) < limit]


def share_p_values(found: list[Finding]) -> None:
    """Equally strong findings take the highest of their p-values, so that their kinds take turns.

    Those that came after them rise as far, or a weaker finding would pass them.
    """
    ties = defaultdict(list)
    for each in sorted(found, key=lambda x: (x.p_value, x.strength)):
        ties[each.strength].append(each)
    highest = 0.0
    for tie in ties.values():
        highest = max(highest, tie[-1].p_value)
        for each in tie:
            each.p_value = highest


def _claims(grouping: Grouping, groups: list[int], numbers: np.ndarray) -> list[Claim]:
    """Of two groups, what one lacks is what the other has."""
    lacks = (False, True) if len(grouping.groups) > 2 else (False,)
    return [Claim(numbers == each, each, is_lack) for each in groups for is_lack in lacks]


def _large_groups(grouping: Grouping) -> list[int]:
    groups = [n for n, each in enumerate(grouping.groups) if len(each.documents) >= _LEAST_GROUP]
    if len(groups) > _MOST_GROUPS:
        raise InputError(
            f"{grouping.definition!r} makes {len(groups)} groups, and the limit is {_MOST_GROUPS}: "
            "choose one with a condition."
        )
    return groups


def _rows(
    features: Features, grouping: Grouping, collections: list[str], findings: list[Finding]
) -> Iterator[dict[str, Any]]:
    snapshot = features.snapshot
    phrases = phrases_of(features, (row for each in findings for row in each.rows))
    views, documents = user_predicates(snapshot.conn), np.array(snapshot.documents)
    for rank, finding in enumerate(findings, 1):
        claim, group = finding.claim, grouping.groups[finding.claim.group]
        phrase = _together([phrases[each] for each in finding.rows])
        items = [features.items[each] for each in finding.rows]
        tests = [condition(snapshot.language, views, each) for each in items]
        holds = finding.holders ^ claim.is_lack
        yield {
            "rank": rank,
            "group": group.name,
            "sentence": f"A document {negated(phrase) if claim.is_lack else phrase}.",
            "documents": int((holds & claim.members).sum()),
            "of_documents": int(claim.members.sum()),
            "other_documents": int((holds & ~claim.members).sum()),
            "of_other_documents": int((~claim.members).sum()),
            "p_value": float(finding.p_value),
            "matches": documents[holds].tolist(),
            "in_group": claim.members[holds].tolist(),
            "place_sql": None if claim.is_lack else places(snapshot.language, views, items[0]),
            "sql": query("mining/findings/recount").format(
                in_group=group.condition,
                holds="NOT " * claim.is_lack + "\n           AND ".join(tests),
                collections=", ".join(map(quoted, collections)),
                compared=grouping.condition,
            ),
        }


def _together(phrases: list[str]) -> str:
    if all(each.startswith("contains ") and each.endswith("”") for each in phrases):
        return "contains " + listed([each.removeprefix("contains ") for each in phrases])
    return listed(phrases)


def _store(
    conn: Connection, question: dict[str, Any], documents: list[int], rows: list[dict[str, Any]]
) -> None:
    with conn.transaction():
        # A deletion removes the findings that it sees, so none may come in between.
        if len(column(conn, query("mining/check/lock_documents"), [documents])) < len(documents):
            raise InputError("A document was deleted during the search: start it again.")
        conn.execute("SELECT pg_advisory_xact_lock(hashtext('docdb findings'))")
        conn.execute(query("mining/findings/drop_findings"), question)
        for row in rows:
            row["finding_id"] = scalar(conn, query("mining/findings/add_finding"), question | row)
