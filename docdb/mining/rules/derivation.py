"""Derives the strong rules from the frequent patterns."""

from collections.abc import Iterator
from itertools import combinations

from docdb import progress
from docdb.mining.budget import Budget, OverBudget, Shortfall
from docdb.mining.facts.snapshot import Snapshot
from docdb.mining.language.literals import Pattern, joined, variable_of
from docdb.mining.language.vocabulary import Language
from docdb.mining.rules.filtering import Filter
from docdb.mining.rules.measures import add_p_values, measure
from docdb.mining.rules.merging import merged
from docdb.mining.rules.rule import Rule
from docdb.mining.rules.splits import Split, Splitter
from docdb.mining.search.families import Families, Family
from docdb.mining.settings import Settings
from docdb.mining.tuning import TUNING

Share = tuple[Pattern, Pattern]  # the attributes of the antecedent, and those of the consequent

_ROUNDING = 1e-9  # so that a gain of exactly `min_gain` passes


def find_rules(
    snapshot: Snapshot,
    settings: Settings,
    targets: dict[str, int],
    families: Families,
    budget: Budget,
) -> tuple[list[Rule], Shortfall | None]:
    """Every strong rule, or those worth reading, with their measures and in no order."""
    kind = _StrongRules if settings.all_rules else _RulesWorthReading
    derivation = kind(snapshot.language, settings, families)
    rules, shortfall = derivation.within(budget.portion(TUNING.deriving_share))
    progress.report("Measuring rules", 0, None)
    while True:
        try:
            portion = budget.portion(TUNING.measuring_share)
            measure(snapshot, portion, rules, with_documents=not settings.all_rules)
            break
        except OverBudget as limit:
            shortfall = Shortfall(max(each.length for each in rules) - 1, str(limit))
            rules = [each for each in rules if each.length <= shortfall.length]
    add_p_values(snapshot.language, rules, families.candidate_count * derivation.rules_a_pattern)
    return derivation.kept(rules, targets), shortfall


class _StrongRules:
    def __init__(self, language: Language, settings: Settings, families: Families) -> None:
        self._language, self._settings, self._families = language, settings, families
        self._splitter = Splitter(families)
        self._least_gain = -1.0
        self.rules_a_pattern = 2**settings.max_literals - 1  # at most

    def within(self, budget: Budget) -> tuple[list[Rule], Shortfall | None]:
        """The rules of as many lengths as the budget allows."""
        families = self._families.values()
        longest = max(each.length(max(each.counts, key=len)) for each in families)
        splits: dict[Family, list[Split]] = {}
        rules: list[Rule] = []
        for length in range(1, longest + 1):
            progress.report("Deriving rules", length - 1, longest)
            found = {}  # a symmetric pattern gives a rule more than once
            try:
                for family in families:
                    if family.length() <= length:
                        if family not in splits:
                            splits[family] = self._splits(family)
                        for rule in self._rules(family, splits[family], length):
                            found[rule.key] = rule
                            budget.check(rules=len(rules) + len(found))
                        budget.check()
            except OverBudget as limit:
                return rules, Shortfall(length - 1, str(limit))
            rules += found.values()
        return rules, None

    def kept(self, rules: list[Rule], targets: dict[str, int]) -> list[Rule]:
        """Of the rules with all their measures."""
        return rules

    def _splits(self, family: Family) -> list[Split]:
        return self._splitter.splits(family)

    def _shares(self, split: Split, attributes: Pattern) -> list[Share]:
        usable = [each for each in attributes if variable_of(each) in split.antecedent.variables]
        return [
            (given, tuple([each for each in attributes if each not in given]))
            for size in range(len(usable) + bool(split.consequent))
            for given in combinations(usable, size)
        ]

    def _is_wanted(self, antecedent: Pattern, consequent: Pattern) -> bool:
        given = list(map(self._language.predicate, antecedent[1:]))
        concluded = list(map(self._language.predicate, consequent))
        settings = self._settings
        return settings.antecedent.allows(given) and settings.consequent.allows(concluded)

    def _rules(self, family: Family, splits: list[Split], length: int) -> Iterator[Rule]:
        numerator, denominator = self._settings.least_confidence(family.level).as_integer_ratio()
        size = length - family.length()
        patterns = [each for each in family.counts.items() if len(each[0]) == size]
        for split in splits:
            for attributes, count in patterns:
                for given, concluded in self._shares(split, attributes):
                    total = split.antecedent.count(given)
                    if count * denominator >= numerator * total:
                        highest = count / total - self._least_gain
                        baseline = split.baseline(given, concluded, highest)
                        if baseline <= highest:
                            yield from self._rule(family, split, (given, concluded), baseline)

    def _rule(self, family: Family, split: Split, share: Share, baseline: float) -> Iterator[Rule]:
        """The rule, unless the bias or its coarser relatives speak against it."""
        given, concluded = share
        counts = family.counts[joined(given, concluded)], split.antecedent.count(given)
        baseline = max(baseline, self._splitter.coarser_baseline(family, split, given, concluded))
        sides = joined(split.antecedent.skeleton, given), joined(split.consequent, concluded)
        if counts[0] / counts[1] - baseline >= self._least_gain and self._is_wanted(*sides):
            sides = self._families.canon.rule(*sides)
            yield Rule(family.target, family.level, *sides, *counts, baseline)


class _RulesWorthReading(_StrongRules):
    """Those that beat their baseline and conclude one thing: a literal, or a new object."""

    def __init__(self, language: Language, settings: Settings, families: Families) -> None:
        super().__init__(language, settings, families)
        self._filter = Filter(language, families.canon, settings)
        self._least_gain = settings.min_gain - _ROUNDING
        self.rules_a_pattern = settings.max_literals

    def kept(self, rules: list[Rule], targets: dict[str, int]) -> list[Rule]:
        rules = [each for each in rules if each.confidence - each.baseline >= self._least_gain]
        rules = [each for each in rules if not self._filter.is_accident(each)]
        return merged(self._language, self._filter.without_repeats(rules, targets))

    def _splits(self, family: Family) -> list[Split]:
        if not self._filter.passes_skeleton(family.skeleton):
            return []
        splits = super()._splits(family)
        return [each for each in splits if len(each.consequent) <= 1 or each.adds_one_object()]

    def _shares(self, split: Split, attributes: Pattern) -> list[Share]:
        passes = self._filter.passes_conclusion
        if not split.consequent:
            return [
                (attributes[:place] + attributes[place + 1 :], (each,))
                for place, each in enumerate(attributes)
                if passes((each,), False)
            ]
        known = split.antecedent.variables
        concluded = tuple([each for each in attributes if variable_of(each) not in known])
        if not concluded:
            return [(attributes, ())]
        given = tuple([each for each in attributes if each not in concluded])
        return [(given, concluded)] if passes(concluded, True) else []

    def _is_wanted(self, antecedent: Pattern, consequent: Pattern) -> bool:
        sides = antecedent, consequent
        return self._filter.passes_rule(*sides) and super()._is_wanted(*sides)
