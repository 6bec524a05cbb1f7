"""Puts the rules in the order in which a person would want to read them."""

from collections import Counter
from dataclasses import dataclass

from docdb.mining.language.literals import LABEL, LINK, kind_of, of_kind, property_of
from docdb.mining.language.vocabulary import Language
from docdb.mining.rules.rule import Rule, independent_trials, lower_bound


@dataclass(frozen=True)
class Ranking:
    # Confidence that a literal must earn: of two rules as sure, the shorter is the better.
    literal_cost: float = 0.04
    # More for a literal of the condition, which the reader has to keep in mind.
    condition_cost: float = 0.15
    # More for a neighbour that is hard to picture, such as `body`, or is just more of the same.
    dull_label_cost: float = 0.2
    # The baseline taken for a rule with nothing to compare to, such as one about all documents.
    unknown_baseline: float = 0.3
    # Rounds of varied rules that open the list, each about a screen long.
    rounds: int = 3
    # Rules of one target a round: more would crowd out the other targets.
    rules_a_target: int = 2
    # The least score in a round: variety is not worth showing a weak rule early.
    least_score: float = 0.3


RANKING = Ranking()


def ranked(language: Language, rules: list[Rule]) -> list[Rule]:
    """Some rounds of rules that differ from each other, then all the rest; each by score."""
    scores = {each: _score(language, each) for each in rules}
    rounds: list[tuple[list[Rule], Counter]] = [([], Counter()) for _ in range(RANKING.rounds)]
    rest, shown = [], set()
    for rule in sorted(rules, key=lambda x: (-scores[x], -x.support_count, -x.level, x.key)):
        if scores[rule] < RANKING.least_score or (gist := _gist(language, rule)) in shown:
            rest.append(rule)
            continue
        quotas = _quotas(language, rule)
        for chosen, used in rounds:
            if all(used[trait] < quota for trait, quota in quotas.items()):
                chosen.append(rule)
                used.update(quotas.keys())
                shown.add(gist)
                break
        else:
            rest.append(rule)
    return [rule for chosen, _ in rounds for rule in chosen] + rest


def _score(language: Language, rule: Rule) -> float:
    hierarchy, conditions = language.hierarchy, len(rule.antecedent) - 1
    has_no_rival = not conditions and hierarchy.parents[rule.target] is None
    is_of_blocks = hierarchy.is_of_blocks(rule.target)
    trials = independent_trials(is_of_blocks, rule.support_count, rule.document_count)
    others = map(language.value, of_kind(rule.pattern, LABEL)[1:])
    return (
        lower_bound(rule.confidence, trials)
        - (RANKING.unknown_baseline if has_no_rival else rule.baseline)
        - RANKING.literal_cost * rule.length
        - RANKING.condition_cost * conditions
        - RANKING.dull_label_cost
        * sum(x == rule.target or not hierarchy.is_leaf(x) for x in others)
    )


def _quotas(language: Language, rule: Rule) -> dict[object, int]:
    """A rule's traits, and how many rules of a round may share each."""
    kind = language.predicate(rule.consequent[0]).modality
    return {rule.target: RANKING.rules_a_target, (rule.target, kind): 1, rule.consequent: 1}


def _gist(language: Language, rule: Rule) -> frozenset[int]:
    """The same for mirror images, such as a figure above a caption and a caption under a figure."""
    return frozenset(property_of(each) for each in rule.pattern if kind_of(each) != LINK)
