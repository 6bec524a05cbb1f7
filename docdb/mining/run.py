"""One run, from its documents to its stored rules."""

import logging
import math
import time

from docdb.db.connection import Connection
from docdb.db.queries import query
from docdb.errors import InputError
from docdb.mining.budget import Budget, Shortfall
from docdb.mining.catalogue import find_run, give_name, require_free_name, warn_of_gaps
from docdb.mining.counting.counter import matching_documents
from docdb.mining.facts.snapshot import Snapshot, begin_run
from docdb.mining.facts.spellings import Spelling, Use, find_spellings
from docdb.mining.language.literals import LABEL, moved, of_kind, variable_of
from docdb.mining.rules.derivation import find_rules
from docdb.mining.rules.filtering import UNDEFINED
from docdb.mining.rules.ranking import ranked
from docdb.mining.rules.rule import Rule
from docdb.mining.rules.scopes import add_scopes
from docdb.mining.search.levelwise import find_patterns
from docdb.mining.settings import Settings
from docdb.mining.storing import store_run
from docdb.mining.tuning import TUNING

logger = logging.getLogger(__name__)


def mine(
    conn: Connection, collections: list[str], settings: Settings, like: int | None, name: str | None
) -> int:
    """The id of the new run. `like` is the run whose dictionaries to use."""
    start, budget = time.monotonic(), Budget(settings)
    require_free_name(conn, name)
    with begin_run(conn, collections, settings, like, keep=True) as selection:
        snapshot = selection.read_facts()
        targets = _targets(snapshot, settings)
        with snapshot.storing():
            portion = budget.portion(TUNING.searching_share)
            families, patterns_cut = find_patterns(snapshot, settings, targets, portion)
            rules, rules_cut = find_rules(snapshot, settings, targets, families, budget)
        spellings = _describe(snapshot, settings, rules)
        store_run(snapshot, targets, families, ranked(snapshot.language, rules), spellings)
        outcome = (
            time.monotonic() - start,
            families.candidate_count,
            _advice(patterns_cut, rules_cut),
        )
        conn.execute(query("mining/finish_run"), [*outcome, snapshot.run_id])
        give_name(conn, snapshot.run_id, name)
    if rules:
        logger.info("Run %d kept %d rules: `docdb rules` lists them.", snapshot.run_id, len(rules))
    else:
        logger.info(
            "Run %d kept no rule: lower the thresholds, or try --all-rules.", snapshot.run_id
        )
    warn_of_gaps(find_run(conn, snapshot.run_id))
    return snapshot.run_id


def _targets(snapshot: Snapshot, settings: Settings) -> dict[str, int]:
    """The targets with enough objects, and how many each has."""
    hierarchy = snapshot.language.hierarchy
    names = settings.targets or [
        label
        for label in snapshot.language.labels
        if hierarchy.is_leaf(label) and label not in (UNDEFINED, hierarchy.page)
    ]
    counts = {name: snapshot.reference_count(name) for name in names}
    targets = {name: count for name, count in counts.items() if count >= settings.min_count}
    skipped = ", ".join(f"{name} ({n})" for name, n in counts.items() if name not in targets)
    if not targets:
        raise InputError(
            f"Too little to mine: no target has min_count = {settings.min_count} objects. "
            f"Found: {skipped}."
        )
    if skipped:
        logger.info("Skipped, with fewer than %d objects: %s.", settings.min_count, skipped)
    return targets


def _describe(snapshot: Snapshot, settings: Settings, rules: list[Rule]) -> dict[Use, Spelling]:
    """Give the rules their scopes, and find the words for their stems. Neither is cut short."""
    language, budget = snapshot.language, Budget(settings, math.inf)
    if not settings.all_rules:
        add_scopes(snapshot, budget, rules)
    uses = {
        (labels[variable_of(each)], moved(each, 0))
        for rule in rules
        for labels in [[moved(label, 0) for label in of_kind(rule.pattern, LABEL)]]
        for each in rule.pattern
        if language.predicate(each).name == "has_term"
    }
    found = matching_documents(snapshot, budget, uses)
    named = {
        (language.value(label), language.value(term)): found[label, term] for label, term in uses
    }
    return find_spellings(snapshot, named)


def _advice(patterns: Shortfall | None, rules: Shortfall | None) -> str | None:
    parts = [
        f"It met {cut.limit}, and holds only the {kind} of up to {cut.length} literals."
        for kind, cut in (("patterns", patterns), ("rules", rules))
        if cut
    ]
    remedy = (
        "Raise min_support, lower max_literals or max_objects, name fewer targets, "
        "or raise that budget in a --config file."
    )
    return " ".join([*parts, remedy]) if parts else None
