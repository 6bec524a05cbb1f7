"""The slow and obviously right miner: it lists all that is true of each tuple of objects.

A fact or a literal is a tuple: its predicate and arguments. A pattern is a frozenset of literals.
"""

import re
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations, permutations

VARIABLES = "ABCDEFGH"
REFERENCE_ONLY = {"at_page", "contains", "template", "comes_with"}
QUALIFIES = {"aligned_left": "on_top", "aligned_top": "to_right"}

_CONSTANT = r"'(?:[^'\\]|\\x[0-9a-f]+\\|\\.)*'|\w+"
_LITERAL = re.compile(rf"({_CONSTANT})\((\w+)(?:, ({_CONSTANT}))?\)")


def parse(text):
    """The literals or facts in Prolog text, in order."""
    return [tuple(filter(None, each)) for each in _LITERAL.findall(text)]


class BruteForce:
    def __init__(self, facts, relations, parents, settings):
        self.facts, self.relations, self.parents, self.settings = (
            facts,
            relations,
            parents,
            settings,
        )
        self.depth = max(len(self.lineage(each)) for each in parents)
        self.symmetric = {
            name
            for name in relations
            if all((name, fact[2], fact[1]) in facts for fact in facts if fact[0] == name)
        }

    def lineage(self, label):
        return [*self.lineage(self.parents[label]), label] if self.parents[label] else [label]

    def references(self, target):
        return [fact[1] for fact in self.facts if (fact[0], fact[-1]) == ("is_a", target)]

    def name(self, *sides):
        """The same for patterns, or rules, that differ only in the names of their variables."""
        others = sorted({literal[1] for side in sides for literal in side} - {"A"})
        return min(
            tuple(tuple(sorted(self._renamed(each, names) for each in side)) for side in sides)
            for order in permutations(VARIABLES[1 : len(others) + 1])
            for names in [dict(zip(["A", *others], ["A", *order], strict=True))]
        )

    def patterns(self, target):
        """{(level, name): support count} of the frequent patterns."""
        references = self.references(target)
        frequent = {}
        for level in range(1, self.depth + 1):
            share = Fraction(str(self.settings["min_support"][level - 1]))
            counts = Counter(
                name for each in references for name in self._true(target, each, level)
            )
            for name, count in counts.items():
                ancestor = level - 1, self.name(self._at_level(name[0], level - 1 or 1))
                if (
                    count >= max(self.settings["min_count"], share * len(references))
                    and (level == 1 or ancestor in frequent)
                    and (level == 1 or any(each[1] != "A" for each in name[0]))
                ):
                    frequent[level, name] = count
        return frequent

    def rules(self, patterns):
        """{(level, name): (support count, antecedent count)} of the strong rules."""
        rules = {}
        for (level, (pattern,)), count in patterns.items():
            least = Fraction(str(self.settings["min_confidence"][level - 1]))
            for size in range(1, len(pattern)):
                for antecedent in filter(self._is_pattern, combinations(pattern, size)):
                    name = self.name(antecedent)
                    total = patterns.get((level, name)) or patterns[1, name]
                    if Fraction(count, total) >= least:
                        consequent = set(pattern) - set(antecedent)
                        rules[level, self.name(antecedent, consequent)] = count, total
        return rules

    def baseline(self, antecedent, consequent):
        """The highest confidence among a rule's rivals."""
        target = antecedent[0][2]
        own = self.references(target)
        others = set(self.references(self.lineage(target)[0])) - set(own)
        first, *given = antecedent
        rivals = [(others, antecedent, consequent)]
        for size in range(len(given)):
            for kept in combinations(given, size):
                if self._is_pattern([first, *kept]) and self._is_pattern(
                    [first, *kept, *consequent]
                ):
                    rivals.append((own, [first, *kept], consequent))
        if all(each[0] != "is_a" for each in consequent):
            for level in range(1, self.depth):
                coarser = self._at_level(antecedent, level)
                if self.count(own, coarser) > self.count(own, antecedent):
                    rivals.append((own, coarser, consequent))
        (predicate, subject, *value), *more = consequent
        if not more and subject != "A" and predicate not in self.relations:
            (label,) = (each[2] for each in given if each[:2] == ("is_a", subject))
            rivals.append((self.references(label), [first], [(predicate, "A", *value)]))
        return max(
            self.count(objects, [*left, *right]) / (self.count(objects, left) or 1)
            for objects, left, right in rivals
        )

    def count(self, references, literals):
        """How many of the objects match as A, whatever their label."""
        rest = [each for each in literals if each[:2] != ("is_a", "A")]
        others = sorted({each[1] for each in rest if each[0] == "is_a"})

        def matches(objects):
            names = dict(zip(["A", *others], objects, strict=True))
            return all(tuple(names.get(x, x) for x in each) in self.facts for each in rest)

        return sum(
            any(
                matches([reference, *order])
                for objects in self._tuples([reference])
                if len(objects) == len(others) + 1
                for order in permutations(objects[1:])
            )
            for reference in references
        )

    def _true(self, target, reference, level):
        """The names of all patterns that an object matches."""
        found = set()
        for objects in self._tuples([reference]):
            names = dict(zip(objects, VARIABLES, strict=False))
            labels, rest = defaultdict(list), set()
            for fact in self.facts:
                if fact[1] not in names or (fact[0] in self.relations and fact[2] not in names):
                    continue
                literal = self._renamed(fact, names)
                if fact[0] == "is_a":
                    labels[literal[1]] += [literal] * self._is_at(fact[2], level)
                elif literal[1] == "A" or fact[0] not in REFERENCE_ONLY:
                    rest.add(literal)
            labels["A"] = [("is_a", "A", target)]
            if not all(labels.values()):
                continue
            fixed = tuple(each for (each,) in labels.values())
            for size in range(self.settings["max_literals"] + 2 - len(fixed)):
                patterns = (fixed + each for each in combinations(sorted(rest), size))
                found.update(frozenset(each) for each in patterns if self._is_pattern(each))
        return {self.name(each) for each in found}

    def _tuples(self, objects):
        yield objects
        if len(objects) < self.settings["max_objects"]:
            pairs = [set(fact[1:]) for fact in self.facts if fact[0] in self.relations]
            for other in {each for pair in pairs if pair & {*objects} for each in pair} - {
                *objects
            }:
                yield from self._tuples([*objects, other])

    def _is_pattern(self, literals):
        links = [each for each in literals if each[0] in self.relations]
        reached = {"A"}
        for _ in links:
            reached |= {end for each in links if reached & set(each[1:]) for end in each[1:]}
        uses = Counter(each[0] for each in literals)
        return (
            reached == {each[1] for each in literals if each[0] == "is_a"}
            and all(each[1] in reached for each in literals)
            and all((QUALIFIES.get(name, name), *ends) in links for name, *ends in links)
            and all(uses[name] <= most for name, most in self.settings["limits"].items())
        )

    def _is_at(self, label, level):
        depth = len(self.lineage(label))
        return depth == level or (depth < level and label not in self.parents.values())

    def _at_level(self, pattern, level):
        return [
            (*each[:2], self.lineage(each[2])[:level][-1])
            if each[0] == "is_a" and each[1] != "A"
            else each
            for each in pattern
        ]

    def _renamed(self, literal, names):
        if literal[0] not in self.relations:
            return literal[0], names[literal[1]], *literal[2:]
        ends = [names[each] for each in literal[1:]]
        return literal[0], *(sorted(ends) if literal[0] in self.symmetric else ends)
