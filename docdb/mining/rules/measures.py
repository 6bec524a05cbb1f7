"""The measures of a rule that the frequent patterns do not give, and that need more counting."""

import sys
from typing import NamedTuple

import numpy as np
from scipy.special import bdtrc

from docdb.mining.budget import Budget
from docdb.mining.counting.counter import Question, answer, matching_documents
from docdb.mining.facts.snapshot import Snapshot
from docdb.mining.language.literals import ATTRIBUTE, LABEL, kind_of, moved, of_kind, variable_of
from docdb.mining.language.vocabulary import Language
from docdb.mining.rules.rule import Rule


class _Rival(NamedTuple):
    """A confidence to beat: matches over total, each without the rule's own if it holds them."""

    matches: Question
    total: Question
    holds_own: bool


def measure(snapshot: Snapshot, budget: Budget, rules: list[Rule], *, with_documents: bool) -> None:
    """Count each rule's documents, and raise its baseline to the confidence of its rivals."""
    sides = {side for each in rules for side in (each.pattern, each.antecedent)}
    rivals = [_rivals(snapshot.language, each) for each in rules]
    questions = [question for each in rivals for rival in each for question in rival[:2]]
    if with_documents:
        found = matching_documents(snapshot, budget, sides)
        counts = answer(snapshot, budget, questions)
        for rule in rules:
            rule.documents = int.from_bytes(found[rule.pattern].data)
            rule.antecedent_documents = int.from_bytes(found[rule.antecedent].data)
            rule.document_count = rule.documents.bit_count()
            rule.antecedent_document_count = rule.antecedent_documents.bit_count()
    else:
        counts = answer(snapshot, budget, questions + [Question(each, True) for each in sides])
        for rule in rules:
            rule.document_count = counts[Question(rule.pattern, True)]
            rule.antecedent_document_count = counts[Question(rule.antecedent, True)]
    for rule, its_rivals in zip(rules, rivals, strict=True):
        for matches, total, holds_own in its_rivals:
            if others := counts[total] - holds_own * rule.antecedent_count:
                confidence = (counts[matches] - holds_own * rule.support_count) / others
                rule.baseline = max(rule.baseline, confidence)


def add_p_values(language: Language, rules: list[Rule], tried: int) -> None:
    """The binomial tail of each confidence under its baseline, times the rules tried.

    The trials are the documents that meet the antecedent, since the blocks of one are much alike.
    A rule about all pages or documents has no rival, and is tested against a coin.
    """
    trials = np.array([each.antecedent_document_count for each in rules], np.int64)
    successes = np.array(
        [
            each.antecedent_document_count * each.support_count // each.antecedent_count
            for each in rules
        ],
        np.int64,
    )
    chances = [each.baseline if has_rival(language, each) else 0.5 for each in rules]
    # A baseline of 0 was measured too, and only says that the chance is small.
    tails = bdtrc(successes - 1, trials, np.maximum(chances, 1 / (trials + 2)))
    for rule, tail in zip(rules, tails.tolist(), strict=True):
        rule.p_value = min(1.0, max(tail * tried, sys.float_info.min))


def has_rival(language: Language, rule: Rule) -> bool:
    return len(rule.antecedent) > 1 or language.hierarchy.parents[rule.target] is not None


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
