"""Makes one rule of those that differ in wording and have the same matches."""

from collections import defaultdict

from docdb.mining.language.comparisons import Comparison
from docdb.mining.language.literals import Pattern, variable_of
from docdb.mining.language.vocabulary import Language
from docdb.mining.overlap import overlap
from docdb.mining.predicates import PHRASE_VALUED
from docdb.mining.rules.rule import Rule

# The overlap from which a rule on a phrase speaks for another: a scan misreads a few words.
_NEARLY_SAME = 0.85


def merged(language: Language, rules: list[Rule]) -> list[Rule]:
    """Of each such set the shortest, and one with a phrase before those with its words."""
    kept: dict[object, list[Rule]] = defaultdict(list)
    for rule in sorted(rules, key=lambda each: _preference(language, each)):
        rivals = kept[_outline(language, rule)]
        if not any(_speaks_for(language, each, rule) for each in rivals):
            rivals.append(rule)
    return [rule for each in kept.values() for rule in each]


def has_phrase(language: Language, pattern: Pattern) -> bool:
    return any(language.predicate(each).name in PHRASE_VALUED for each in pattern)


def _preference(language: Language, rule: Rule) -> tuple:
    is_plain = not has_phrase(language, rule.pattern)
    return rule.length, is_plain, rule.p_value, -rule.support_count, -rule.level, rule.key


def _outline(language: Language, rule: Rule) -> object:
    """The same for rules that can be merged. `check` needs each of those about forms."""
    is_conditional = len(rule.antecedent) > 1
    if is_conditional and any(language.predicate(each).in_pairs_only for each in rule.pattern):
        return rule.target
    if language.predicate(rule.consequent[0]).name == "has_property":
        said = Comparison.of(language.value(rule.consequent[0]))
        return said if said.name == "section" else (rule.target, said.name)
    if not language.hierarchy.is_of_blocks(rule.target):
        return rule.key
    concluded = tuple(
        ("text", variable_of(each)) if language.predicate(each).modality == "text" else each
        for each in rule.consequent
    )
    return rule.target, is_conditional, concluded


def _speaks_for(language: Language, rule: Rule, other: Rule) -> bool:
    is_loose = has_phrase(language, rule.pattern) or rule.target == language.hierarchy.document
    counts = [(rule.support_count, other.support_count)]
    if language.hierarchy.is_of_blocks(rule.target):
        counts.append((rule.antecedent_count, other.antecedent_count))
    likeness = min(overlap(rule.documents, other.documents), *(min(x) / max(x) for x in counts))
    return likeness >= (_NEARLY_SAME if is_loose else 1)
