"""What keeps a strong rule from being worth reading, apart from its baseline."""

from docdb.mining.canonical import Canon
from docdb.mining.language import Language
from docdb.mining.literals import ATTRIBUTE, LABEL, Literal, Pattern, of_kind, variable_of
from docdb.mining.predicates import LABEL_VALUED
from docdb.mining.rules import Rule
from docdb.mining.settings import Settings

UNDEFINED = "undefined"


class Worth:
    def __init__(self, language: Language, canon: Canon, settings: Settings) -> None:
        self._language, self._canon, self._settings = language, canon, settings

    def of_skeleton(self, skeleton: Pattern) -> bool:
        """A neighbour that may be anything tells nothing."""
        return not any(map(self._is_vague, of_kind(skeleton, LABEL)[1:]))

    def of_rule(self, antecedent: Pattern, consequent: Pattern) -> bool:
        concluded = of_kind(consequent, ATTRIBUTE)
        if len(concluded) > 1:
            return False
        given = of_kind(antecedent, ATTRIBUTE)
        names = [self._language.predicate(each).name for each in concluded]
        if "type_of" in names and "type_of" not in self._settings.consequent.required:
            return False  # the labels were given by it
        if any(map(self._is_vague_part, given + concluded)):
            return False
        return not any(self._implies(cause, effect) for cause in antecedent for effect in concluded)

    def finest(self, rules: list[Rule]) -> list[Rule]:
        """Without those that have the same matches as a rule at a finer level."""
        repeated = {
            (level, *self._canon.ancestor(rule, level), rule.support_count, rule.antecedent_count)
            for rule in rules
            for level in range(1, rule.level)
        }
        return [x for x in rules if (*x.key, x.support_count, x.antecedent_count) not in repeated]

    def _is_vague(self, label: Literal) -> bool:
        hierarchy, name = self._language.hierarchy, self._language.value(label)
        is_root = hierarchy.parents[name] is None and not hierarchy.is_leaf(name)
        return name == UNDEFINED or (is_root and hierarchy.is_of_blocks(name))

    def _is_vague_part(self, literal: Literal) -> bool:
        statement = self._language.statement(literal)
        return (statement.predicate, statement.value) == ("contains", UNDEFINED)

    def _implies(self, cause: Literal, effect: Literal) -> bool:
        """Whether the one holds by definition where the other does."""
        said, meant = self._language.statement(cause), self._language.statement(effect)
        if variable_of(cause) != variable_of(effect) or not (said.value and meant.value):
            return False
        if (said.predicate, meant.predicate) == ("field_value", "filled"):
            return said.value.startswith(f"{meant.value} = ")
        hierarchy = self._language.hierarchy
        return (
            said.predicate == meant.predicate
            and said.predicate in LABEL_VALUED
            and meant.value in hierarchy.lineage(said.value)
        )
