"""Stores what a run found."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator

from docdb import progress
from docdb.db.connection import Connection
from docdb.db.queries import column
from docdb.mining.facts.snapshot import Snapshot
from docdb.mining.facts.spellings import Spelling, Use
from docdb.mining.language.canonical import Canon
from docdb.mining.language.literals import property_of
from docdb.mining.language.sentences import sentence
from docdb.mining.language.vocabulary import Language
from docdb.mining.predicates import MODALITIES
from docdb.mining.rules.rule import Rule
from docdb.mining.rules.scopes import scope_text
from docdb.mining.search.families import Families

_RULE_COLUMNS = (
    "rule_id, run_id, rank, rule_key, target, level, antecedent, consequent, sentence, ancestor, "
    "ancestor_id, baseline, support_count, antecedent_count, reference_count, document_count, "
    "antecedent_size, literal_ids, modalities, p_value, antecedent_document_count, scope, "
    "scope_property_id"
)


def store_run(
    snapshot: Snapshot,
    targets: dict[str, int],
    families: Families,
    rules: list[Rule],
    spellings: dict[Use, Spelling],
) -> None:
    """`rules` are in the order of their rank."""
    conn, run_id, language = snapshot.conn, snapshot.run_id, snapshot.language
    progress.report("Storing", 0, None)
    pattern_counts: Counter[tuple[str, int]] = Counter()
    _copy(
        conn,
        "patterns (run_id, target, level, pattern, support_count, reference_count)",
        _pattern_rows(snapshot, targets, families, pattern_counts),
    )
    used = {each for rule in rules for each in rule.antecedent + rule.consequent}
    _copy(
        conn,
        "literals (run_id, literal_id, predicate, subject, object, value)",
        ((run_id, each, *language.statement(each)) for each in used),
    )
    rule_ids = column(
        conn,
        "SELECT nextval(pg_get_serial_sequence('docdb_store.rules', 'rule_id')) "
        "FROM generate_series(1, %s)",
        [len(rules)],
    )
    by_id = dict(zip(rule_ids, rules, strict=True))
    rows = _rule_rows(snapshot, targets, families.canon, by_id, spellings)
    _copy(conn, f"rules ({_RULE_COLUMNS})", rows)
    words = {(run_id, term, each.word) for (_, term), each in spellings.items()}
    _copy(conn, "spellings (run_id, term, word)", words)
    rule_counts = Counter((each.target, each.level) for each in rules)
    _copy(
        conn,
        "run_counts (run_id, target, level, reference_count, pattern_count, rule_count)",
        (
            (
                run_id,
                target,
                level,
                count,
                pattern_counts[target, level],
                rule_counts[target, level],
            )
            for target, count in targets.items()
            for level in range(1, language.hierarchy.depth + 1)
        ),
    )


def _copy(conn: Connection, table: str, rows: Iterable[tuple]) -> None:
    with conn.cursor().copy(f"COPY docdb_store.{table} FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)


def _pattern_rows(
    snapshot: Snapshot,
    targets: dict[str, int],
    families: Families,
    totals: Counter[tuple[str, int]],
) -> Iterator[tuple]:
    text = snapshot.language.text
    for family in families.values():
        start = snapshot.run_id, family.target, family.level
        reference_count = targets[family.target]
        rows = [
            (*start, text(family.pattern(attributes)), count, reference_count)
            for attributes, count in family.distinct(families.canon)
        ]
        totals[family.target, family.level] += len(rows)
        yield from rows


def _rule_rows(
    snapshot: Snapshot,
    targets: dict[str, int],
    canon: Canon,
    rules: dict[int, Rule],
    spellings: dict[Use, Spelling],
) -> Iterator[tuple]:
    language = snapshot.language
    ids = {rule.key: rule_id for rule_id, rule in rules.items()}
    for rank, (rule_id, rule) in enumerate(rules.items(), 1):
        sides = language.text(rule.antecedent), language.text(rule.consequent)
        ancestor = ancestor_id = None
        if rule.level > 1:
            coarser = canon.ancestor(rule.antecedent, rule.consequent, rule.level - 1)
            ancestor = " -> ".join(map(language.text, coarser))
            ancestor_id = ids.get((rule.level - 1, *coarser))
        text = sentence(language, rule.antecedent, rule.consequent, spellings)
        scope = rule.scope and scope_text(language, rule.scope)
        yield (
            rule_id,
            snapshot.run_id,
            rank,
            hashlib.sha256(f"{rule.level}: {' -> '.join(sides)}".encode()).hexdigest()[:16],
            rule.target,
            rule.level,
            *sides,
            f"{text[:-1]} ({scope})." if scope else text,
            ancestor,
            ancestor_id,
            rule.baseline,
            rule.support_count,
            rule.antecedent_count,
            targets[rule.target],
            rule.document_count,
            len(rule.antecedent),
            _array(map(str, rule.antecedent + rule.consequent)),
            _array(_modalities(language, rule)),
            rule.p_value,
            rule.antecedent_document_count,
            scope,
            rule.scope and property_of(rule.scope.attribute),
        )


def _modalities(language: Language, rule: Rule) -> list[str]:
    used = {language.predicate(each).modality for each in rule.antecedent + rule.consequent}
    return [each for each in MODALITIES if each in used]


def _array(words: Iterable[str]) -> str:
    """For numbers and plain words; psycopg takes ten times as long over a list."""
    return f"{{{','.join(words)}}}"
