"""Derives the strong rules from the frequent patterns, and measures each against its baseline."""

from collections.abc import Iterator
from itertools import combinations

from docdb import progress
from docdb.mining.budget import Budget, OverBudget
from docdb.mining.counting import Question, answer
from docdb.mining.families import Families, Family
from docdb.mining.language import Language
from docdb.mining.literals import LABEL, LINK, Pattern, ends_of, joined, of_kind, variable_of
from docdb.mining.rules import Rule
from docdb.mining.search import Shortfall
from docdb.mining.settings import Settings
from docdb.mining.snapshot import Snapshot
from docdb.mining.splits import Split, Splitter
from docdb.mining.worth import Worth

_ROUNDING = 1e-9  # so that a gain of exactly `min_gain` passes


def find_rules(
    snapshot: Snapshot, settings: Settings, families: Families
) -> tuple[list[Rule], Shortfall | None]:
    """Every strong rule, or those worth reading, in no order."""
    derivation = _Derivation(snapshot.language, settings, families)
    rules, shortfall = derivation.within(Budget(settings))
    progress.report("Measuring rules", 0, None)
    while True:
        try:
            _measure(snapshot, Budget(settings), rules)
            break
        except OverBudget as limit:
            shortfall = Shortfall(max(each.length for each in rules) - 1, str(limit))
            rules = [each for each in rules if each.length <= shortfall.length]
    if not settings.all_rules:
        rules = [x for x in rules if x.confidence - x.baseline >= settings.min_gain - _ROUNDING]
        rules = derivation.worth.finest(rules)
    return rules, shortfall


class _Derivation:
    def __init__(self, language: Language, settings: Settings, families: Families) -> None:
        self._language, self._settings, self._families = language, settings, families
        self._splitter = Splitter(families)
        self.worth = Worth(language, families.canon, settings)

    def within(self, budget: Budget) -> tuple[list[Rule], Shortfall | None]:
        """The rules of as many lengths as the budget allows, with their generalisations' baseline."""
        families = [
            each
            for each in self._families.values()
            if self._settings.all_rules or self.worth.of_skeleton(each.skeleton)
        ]
        longest = max((x.length(max(x.counts, key=len)) for x in families), default=0)
        splits: dict[Family, list[Split]] = {}
        rules: list[Rule] = []
        for length in range(1, longest + 1):
            progress.report("Deriving rules", length - 1, longest)
            found = {}  # a symmetric pattern gives a rule more than once
            try:
                for family in families:
                    if family.length() == length or family.length() + 1 == length == 1:
                        splits[family] = self._splits(family)
                    if family in splits:
                        found.update(
                            {x.key: x for x in self._rules(family, splits[family], length)}
                        )
                        budget.check(rules=len(rules) + len(found))
            except OverBudget as limit:
                return rules, Shortfall(length - 1, str(limit))
            rules += found.values()
        return rules, None

    def _splits(self, family: Family) -> list[Split]:
        splits = self._splitter.splits(family)
        return splits if self._settings.all_rules else list(filter(_concludes_one_thing, splits))

    def _rules(self, family: Family, splits: list[Split], length: int) -> Iterator[Rule]:
        least = self._settings.least_confidence(family.level)
        numerator, denominator = least.numerator, least.denominator
        all_rules = self._settings.all_rules
        shares = _every_share if all_rules else _simple_shares
        size = length - family.length()
        for attributes, count in family.counts.items():
            if len(attributes) != size:
                continue
            for split in splits:
                for given, concluded in shares(split, attributes):
                    antecedent_count = split.antecedent.count(given)
                    if count * denominator < numerator * antecedent_count:
                        continue
                    gain = -1.0 if all_rules else self._settings.min_gain - _ROUNDING
                    enough = count / antecedent_count - gain
                    baseline = split.baseline(given, concluded, enough)
                    if baseline > enough:
                        continue
                    antecedent = joined(split.antecedent.skeleton, given)
                    consequent = joined(split.consequent, concluded)
                    if not self._is_wanted(antecedent, consequent):
                        continue
                    counts = count, antecedent_count
                    baseline = max(baseline, self._coarser(family, split, given, attributes))
                    if baseline <= enough:
                        sides = self._families.canon.rule(antecedent, consequent)
                        yield Rule(family.target, family.level, *sides, *counts, baseline)

    def _is_wanted(self, antecedent: Pattern, consequent: Pattern) -> bool:
        predicate = self._language.predicate
        return (
            self._settings.antecedent.allows([predicate(each) for each in antecedent[1:]])
            and self._settings.consequent.allows([predicate(each) for each in consequent])
            and (self._settings.all_rules or self.worth.of_rule(antecedent, consequent))
        )

    def _coarser(self, family: Family, split: Split, given: Pattern, attributes: Pattern) -> float:
        """The highest confidence with coarser labels in the antecedent, and so more matches."""
        highest = 0.0
        if of_kind(split.consequent, LABEL):  # coarser there, it would be another conclusion
            return highest
        own = split.antecedent.count(given)
        ancestor = family.ancestor
        while ancestor:
            skeleton = self._language.at_level(split.antecedent.skeleton, ancestor.level)
            if (count := self._splitter.part(ancestor.level, skeleton).count(given)) > own:
                highest = max(highest, ancestor.counts[attributes] / count)
            ancestor = ancestor.ancestor
        return highest


def _concludes_one_thing(split: Split) -> bool:
    """One literal, or one new object with its literals."""
    return len(split.consequent) <= 1 or _is_one_object(split)


def _is_one_object(split: Split) -> bool:
    labels = of_kind(split.consequent, LABEL)
    if len(labels) != 1:
        return False
    new = variable_of(labels[0])
    return all(new in (variable_of(x), ends_of(x)[0]) for x in of_kind(split.consequent, LINK))


def _simple_shares(split: Split, attributes: Pattern) -> list[tuple[Pattern, Pattern]]:
    """The attributes of antecedent and consequent, where that is to say one thing."""
    if not split.consequent:
        return [(attributes[:i] + attributes[i + 1 :], (x,)) for i, x in enumerate(attributes)]
    known = split.antecedent.variables
    given = tuple([each for each in attributes if variable_of(each) in known])
    return [(given, tuple([each for each in attributes if each not in given]))]


def _every_share(split: Split, attributes: Pattern) -> Iterator[tuple[Pattern, Pattern]]:
    usable = [each for each in attributes if variable_of(each) in split.antecedent.variables]
    for size in range(len(usable) + bool(split.consequent)):
        for given in combinations(usable, size):
            yield given, tuple([each for each in attributes if each not in given])


def _measure(snapshot: Snapshot, budget: Budget, rules: list[Rule]) -> None:
    """Count each rule's documents, and raise its baseline to its confidence on other labels."""
    asked = [_questions(snapshot.language, each) for each in rules]
    counts = answer(snapshot, budget, (question for each in asked for question in each))
    for rule, (documents, *on_all) in zip(rules, asked, strict=True):
        rule.document_count = counts[documents]
        if on_all and (others := counts[on_all[0]] - rule.antecedent_count):
            rule.baseline = max(rule.baseline, (counts[on_all[1]] - rule.support_count) / others)


def _questions(language: Language, rule: Rule) -> list[Question]:
    pattern = rule.pattern
    questions = [Question(rule.target, pattern, by_document=True)]
    if (root := language.hierarchy.at_level(rule.target, 1)) != rule.target:
        questions += [Question(root, rule.antecedent), Question(root, pattern)]
    return questions
