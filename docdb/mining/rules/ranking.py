"""Puts the rules in the order in which a person would want to read them."""

import re
from collections import Counter
from dataclasses import dataclass
from math import prod

from docdb.mining.language.literals import ATTRIBUTE, LABEL, LINK, kind_of, of_kind, property_of
from docdb.mining.language.vocabulary import Language
from docdb.mining.predicates import IS_A, PHRASE_VALUED
from docdb.mining.rules.measures import has_rival
from docdb.mining.rules.merging import has_phrase
from docdb.mining.rules.news import NEWS, news
from docdb.mining.rules.rule import Rule, independent_trials, lower_bound
from docdb.mining.settings import LEVEL


@dataclass(frozen=True)
class Ranking:
    """A rule's score is its news times its gain over the baseline, times these factors."""

    # The power of its share of the documents: what holds in seven of a hundred says little of them.
    reach: float = 0.35
    # For each literal after the first: of two rules as sure, the shorter is the better.
    literal: float = 0.85
    # For a condition on a block, which the reader has to keep in mind.
    condition: float = 0.5
    # For a neighbour that is hard to picture, such as `body`, or is just more of the same.
    dull_label: float = 0.3
    # For a conditional rule that chance could explain.
    insignificant: float = 0.2
    # For a rule with fewer trials than so many: it tells of a document, not of the collection.
    anecdote: float = 0.02
    least_trials: int = 3
    # For each earlier rule of the same target and kind, and of the same target.
    same_kind: float = 0.8
    same_target: float = 0.95
    # For each earlier rule that concludes boilerplate or a word of it, and for each that concludes
    # house style: a few stand for all.
    same_boilerplate: float = 0.45
    same_house_style: float = 0.85
    # For each earlier rule with the same word or value, or with the same matches.
    same_value: float = 0.3
    same_matches: float = 0.6
    # For a mirror image of an earlier rule.
    mirror: float = 0.01
    # What repeats of one likeness leave at least, so that stale news still precedes a truism.
    least_left: float = 0.15
    # The baseline taken for a rule with nothing to compare to, such as one about all documents.
    unknown_baseline: float = 0.15
    # The places that are filled with an eye to variety, three screens, and the rules that vie.
    varied: int = 60
    contenders: int = 1000


RANKING = Ranking()


def ranked(language: Language, rules: list[Rule]) -> list[Rule]:
    """Each of the first places goes to the best rule, less what it shares with those before."""
    most = max((each.document_count for each in rules), default=1)
    scores = {x: _score(language, x) * (x.document_count / most) ** RANKING.reach for x in rules}
    rules = sorted(rules, key=lambda x: (-scores[x], -x.support_count, -x.level, x.key))
    phrases = " ".join(text.lower() for x, text in language.properties if x.name in PHRASE_VALUED)
    waiting = {each: _likenesses(language, each, phrases) for each in rules[: RANKING.contenders]}
    seen: Counter[object] = Counter()
    leading: list[Rule] = []

    def freshness(rule: Rule) -> float:
        return scores[rule] * prod(
            max(factor ** seen[key], min(factor, RANKING.least_left))
            for key, factor in waiting[rule].items()
        )

    while waiting and len(leading) < RANKING.varied:
        leading.append(max(waiting, key=freshness))
        seen.update(waiting.pop(leading[-1]).keys())
    return [*leading, *waiting, *rules[RANKING.contenders :]]


def _score(language: Language, rule: Rule) -> float:
    hierarchy, is_conditional = language.hierarchy, len(rule.antecedent) > 1
    baseline = rule.baseline if has_rival(language, rule) else RANKING.unknown_baseline
    gain = lower_bound(rule.confidence, rule.antecedent_document_count) - baseline
    others = map(language.value, of_kind(rule.pattern, LABEL)[1:])
    is_of_blocks = hierarchy.is_of_blocks(rule.target)
    trials = independent_trials(is_of_blocks, rule.support_count, rule.document_count)
    return (
        news(language, rule)
        * max(gain, rule.confidence / 100)
        * RANKING.literal ** (rule.length - 1)
        * RANKING.condition ** ((len(rule.antecedent) - 1) * is_of_blocks)
        * RANKING.dull_label ** sum(x == rule.target or not hierarchy.is_leaf(x) for x in others)
        * RANKING.insignificant ** (is_conditional and rule.p_value > LEVEL)
        * RANKING.anecdote ** (trials < RANKING.least_trials)
    )


def _likenesses(language: Language, rule: Rule, phrases: str) -> dict[object, float]:
    """What a rule can share with an earlier one, each with its factor. `phrases` are the run's."""
    kind = language.predicate(rule.consequent[0]).name, len(rule.antecedent) > 1
    said = frozenset(property_of(each) for each in rule.pattern if kind_of(each) != LINK)
    values = [
        language.value(each)
        for each in of_kind(rule.pattern, ATTRIBUTE)
        if language.predicate(each).modality not in ("geometry", "structure")
    ]
    likenesses: dict[object, float] = {
        rule.target: RANKING.same_target,
        (rule.target, kind): RANKING.same_kind,
        (rule.target, rule.support_count, rule.documents): RANKING.same_matches,
        said: RANKING.mirror,
        **{("value", each): RANKING.same_value for each in values},
    }
    modalities = {language.predicate(each).modality for each in rule.consequent}
    is_layout = modalities <= {"geometry", "relation", IS_A.modality}
    terms = [language.value(x) for x in rule.consequent if language.predicate(x).name == "has_term"]
    is_quoted = any(re.search(rf"\b{re.escape(each)}", phrases) for each in terms)
    if is_quoted or has_phrase(language, rule.consequent):
        likenesses["sort", "boilerplate"] = RANKING.same_boilerplate
    elif is_layout and news(language, rule) > NEWS.expected:
        likenesses["sort", "house style"] = RANKING.same_house_style
    return likenesses
