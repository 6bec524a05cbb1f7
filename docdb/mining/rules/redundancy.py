"""What keeps a strong rule from being worth reading, apart from its baseline."""

from docdb.mining.language.canonical import Canon
from docdb.mining.language.literals import LABEL, Literal, Pattern, of_kind
from docdb.mining.language.vocabulary import Language, Statement
from docdb.mining.predicates import LABEL_VALUED
from docdb.mining.rules.rule import Rule
from docdb.mining.settings import Settings

UNDEFINED = "undefined"

# The share of a rule's objects that another must have to say the same.
_NEARLY_ALL = 0.9


class Worth:
    def __init__(self, language: Language, canon: Canon, settings: Settings) -> None:
        self._language, self._canon, self._hierarchy = language, canon, language.hierarchy
        self._required = set(settings.consequent.required)

    def of_skeleton(self, skeleton: Pattern) -> bool:
        """A neighbour that may be any block tells nothing."""
        return not any(map(self._is_vague, of_kind(skeleton, LABEL)[1:]))

    def of_conclusion(self, attributes: Pattern, of_new_object: bool) -> bool:
        """One attribute at most. The labels were given by type_of, and the size and place of a new
        object stand in the rules of its own label."""
        if len(attributes) != 1:
            return not attributes
        predicate = self._language.predicate(attributes[0])
        is_idle = predicate.modality == "geometry" if of_new_object else predicate.name == "type_of"
        return not is_idle or not self._required.isdisjoint((predicate.name, predicate.modality))

    def of_rule(self, antecedent: Pattern, consequent: Pattern) -> bool:
        """Whether it says more than the definitions do."""
        given, concluded = (
            list(map(self._language.statement, x)) for x in (antecedent, consequent)
        )
        if [each.predicate for each in concluded] == ["part_of", "is_a"]:
            return concluded[1].value not in (self._hierarchy.page, self._hierarchy.document)
        return not (
            self._hides_form_page(antecedent, given)
            or any(self._implies(cause, effect) for cause in given for effect in concluded)
        )

    def without_repeats(self, rules: list[Rule], targets: dict[str, int]) -> list[Rule]:
        """Of rules with nearly the same matches, the finest, and the one without a condition."""
        finest: dict[tuple, int] = {}
        for rule in rules:
            for level in range(1, rule.level):
                key = level, *self._canon.ancestor(rule.antecedent, rule.consequent, level)
                finest[key] = max(rule.support_count, finest.get(key, 0))
        return [
            each
            for each in rules
            if finest.get(each.key, 0) < _NEARLY_ALL * each.support_count
            and not self._is_idly_conditional(each, targets[each.target])
        ]

    def _is_idly_conditional(self, rule: Rule, reference_count: int) -> bool:
        """If nearly every title has an author, "if it has one, then" need not be said."""
        is_about_two = len(of_kind(rule.antecedent, LABEL)) > 1
        is_common = rule.antecedent_count >= _NEARLY_ALL * reference_count
        return is_about_two and is_common and not self._required

    def _is_vague(self, label: Literal) -> bool:
        hierarchy, name = self._hierarchy, self._language.value(label)
        is_root = hierarchy.parents[name] is None and not hierarchy.is_leaf(name)
        return name == UNDEFINED or (is_root and hierarchy.is_of_blocks(name))

    def _hides_form_page(self, antecedent: Pattern, given: list[Statement]) -> bool:
        """A field also says which page of its form this is, and would take the credit for that."""
        long_forms = self._hierarchy.long_forms
        unnamed = {x.subject for x in given if x.predicate == "is_a" and x.value in long_forms}
        unnamed -= {each.subject for each in given if each.predicate == "template_page"}
        return any(
            said.subject in unnamed and self._language.predicate(literal).modality == "field"
            for literal, said in zip(antecedent, given, strict=True)
        )

    def _implies(self, cause: Statement, effect: Statement) -> bool:
        if cause.subject != effect.subject or not (cause.value and effect.value):
            return False
        if (cause.predicate, effect.predicate) == ("field_value", "filled"):
            return cause.value.startswith(f"{effect.value} = ")
        return (
            cause.predicate == effect.predicate
            and cause.predicate in LABEL_VALUED
            and effect.value in self._hierarchy.lineage(cause.value)
        )
