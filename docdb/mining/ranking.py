"""Puts the rules in the order in which a person would want to read them."""

from collections import defaultdict
from dataclasses import dataclass

from docdb.mining.language import Language
from docdb.mining.literals import LABEL, LINK, of_kind
from docdb.mining.rules import Rule, lower_bound


@dataclass(frozen=True)
class Ranking:
    # Confidence that a literal must earn: of two rules as sure, the shorter is the better.
    literal_cost: float = 0.04
    # Leading rules of one target: more would crowd out the other targets.
    leaders_a_target: int = 2
    # The least score of a leading rule: variety is not worth showing a weak one early.
    least_leading_score: float = 0.2
    # The baseline taken for a rule with nothing to compare to, such as one about all documents.
    unknown_baseline: float = 0.4


RANKING = Ranking()


def ranked(language: Language, rules: list[Rule]) -> list[Rule]:
    """First the leaders, which differ in target and kind; then all others. Each part by score."""
    scores = {each: _score(language, each) for each in rules}
    leaders, others = [], []
    kinds: dict[str, set[str]] = defaultdict(set)
    shown = set()
    for rule in sorted(rules, key=lambda x: (-scores[x], -x.support_count, -x.level, x.key)):
        if (
            scores[rule] >= RANKING.least_leading_score
            and len(kinds[rule.target]) < RANKING.leaders_a_target
            and (kind := _kind(language, rule)) not in kinds[rule.target]
            and (subject := _subject(language, rule)) not in shown
        ):
            leaders.append(rule)
            kinds[rule.target].add(kind)
            shown.add(subject)
        else:
            others.append(rule)
    return leaders + others


def _score(language: Language, rule: Rule) -> float:
    """Objects of one document are much alike, so only documents count as independent trials."""
    baseline = rule.baseline
    if len(rule.antecedent) == 1 and language.hierarchy.parents[rule.target] is None:
        baseline = RANKING.unknown_baseline
    sureness = lower_bound(rule.confidence, rule.document_count)
    return sureness - baseline - RANKING.literal_cost * rule.length


def _kind(language: Language, rule: Rule) -> str:
    return language.predicate(rule.consequent[0]).modality


def _subject(language: Language, rule: Rule) -> object:
    """The same for mirror images, such as a figure above a caption and a caption under a figure."""
    pattern = rule.pattern
    if not of_kind(pattern, LINK):
        return pattern
    return frozenset(map(language.value, of_kind(pattern, LABEL)))
