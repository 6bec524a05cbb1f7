"""The measures of a rule that the frequent patterns do not give, and that need more counting."""

from typing import NamedTuple

from docdb.mining.budget import Budget
from docdb.mining.counting.counter import Question, answer
from docdb.mining.facts.snapshot import Snapshot
from docdb.mining.language.literals import ATTRIBUTE, LABEL, kind_of, moved, of_kind, variable_of
from docdb.mining.language.vocabulary import Language
from docdb.mining.rules.rule import Rule


class _Rival(NamedTuple):
    """A confidence to beat: matches over total, each without the rule's own if it holds them."""

    matches: Question
    total: Question
    holds_own: bool


def measure(snapshot: Snapshot, budget: Budget, rules: list[Rule]) -> None:
    """Count each rule's documents, and raise its baseline to the confidence of its rivals."""
    documents = [Question(each.pattern, by_document=True) for each in rules]
    rivals = [_rivals(snapshot.language, each) for each in rules]
    questions = [question for each in rivals for rival in each for question in rival[:2]]
    counts = answer(snapshot, budget, documents + questions)
    for rule, in_documents, its_rivals in zip(rules, documents, rivals, strict=True):
        rule.document_count = counts[in_documents]
        for matches, total, holds_own in its_rivals:
            if others := counts[total] - holds_own * rule.antecedent_count:
                confidence = (counts[matches] - holds_own * rule.support_count) / others
                rule.baseline = max(rule.baseline, confidence)


def _rivals(language: Language, rule: Rule) -> list[_Rival]:
    """The same rule on other labels; and what it concludes of a neighbour, on all of its label."""
    rivals = []
    if (root := language.hierarchy.at_level(rule.target, 1)) != rule.target:
        first = language.label(0, root)
        matches, total = (Question((first, *x[1:])) for x in (rule.pattern, rule.antecedent))
        rivals.append(_Rival(matches, total, holds_own=True))
    concluded, *more = rule.consequent
    if not more and kind_of(concluded) == ATTRIBUTE and variable_of(concluded) > 0:
        label = moved(of_kind(rule.antecedent, LABEL)[variable_of(concluded)], 0)
        rivals.append(_Rival(Question((label, moved(concluded, 0))), Question((label,)), False))
    return rivals
