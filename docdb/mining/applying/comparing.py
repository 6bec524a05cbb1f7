"""Recounts a run's rules on other documents."""

from docdb import progress
from docdb.db.connection import Connection
from docdb.db.rows import Rows
from docdb.errors import InputError
from docdb.mining.applying.stored_rules import StoredRule, read_rules
from docdb.mining.budget import Budget, OverBudget
from docdb.mining.catalogue import StoredRun
from docdb.mining.counting.counter import Question, answer
from docdb.mining.facts.snapshot import take_snapshot_like
from docdb.mining.language.vocabulary import Language, Statement

_COLUMNS = (
    *("rule_id", "sentence", "difference", "confidence", "other_confidence"),
    *("support", "other_support"),
    *("other_support_count", "other_antecedent_count", "other_reference_count"),
)


def compare(conn: Connection, run: StoredRun, collections: list[str], where: str | None) -> Rows:
    """The largest changes of confidence first; last, the rules whose antecedent is never met."""
    with take_snapshot_like(conn, run, collections, where) as snapshot:
        rules = read_rules(conn, run, snapshot.language.hierarchy)
        asked = [_questions(snapshot.language, each) for each in rules]
        progress.report("Recounting rules", 0, None)
        try:
            questions = (question for each in asked for question in each if question)
            counts = answer(snapshot, Budget(run.settings), questions)
        except OverBudget as limit:
            raise InputError(
                f"The recount met the run's {limit}: choose fewer documents."
            ) from None
    rows = Rows.of(
        _COLUMNS,
        (
            _row(rule, *(counts[each] if each else 0 for each in questions))
            for rule, questions in zip(rules, asked, strict=True)
        ),
    )
    rows.sort(key=lambda row: -row["other_antecedent_count"])
    rows.sort(key=lambda row: 1 if row["difference"] is None else -abs(row["difference"]))
    rows.brief = list(_COLUMNS[:5])
    return rows


def _questions(language: Language, rule: StoredRule) -> list[Question | None]:
    """For its support, antecedent and reference counts; None where a literal holds of nothing."""

    def question(statements: list[Statement]) -> Question | None:
        literals = {language.literal(each) for each in statements}
        known = tuple(sorted(each for each in literals if each is not None))
        return None if None in literals else Question(known)

    sides = rule.antecedent + rule.consequent, rule.antecedent, rule.antecedent[:1]
    return [question(each) for each in sides]


def _row(rule: StoredRule, support_count: int, antecedent_count: int, references: int) -> tuple:
    confidence = support_count / antecedent_count if antecedent_count else None
    return (
        rule.rule_id,
        rule.sentence,
        None if confidence is None else confidence - rule.confidence,
        rule.confidence,
        confidence,
        rule.support_count / rule.reference_count,
        support_count / references if references else None,
        support_count,
        antecedent_count,
        references,
    )
