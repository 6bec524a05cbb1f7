"""What keeps a strong rule from being worth reading, apart from its baseline."""

from docdb.mining.language.canonical import Canon
from docdb.mining.language.comparisons import PLACES, Comparison
from docdb.mining.language.literals import LABEL, Literal, Pattern, of_kind
from docdb.mining.language.vocabulary import Language, Statement
from docdb.mining.predicates import COMPARING, LABEL_VALUED
from docdb.mining.rules.rule import Rule
from docdb.mining.settings import LEVEL, Settings

UNDEFINED = "undefined"

# The share of a rule's objects that another must have to say the same.
_NEARLY_ALL = 0.9


class Filter:
    def __init__(self, language: Language, canon: Canon, settings: Settings) -> None:
        self._language, self._canon, self._hierarchy = language, canon, language.hierarchy
        self._required = set(settings.consequent.required)

    def passes_skeleton(self, skeleton: Pattern) -> bool:
        """A neighbour that may be any block tells nothing."""
        return not any(map(self._is_vague, of_kind(skeleton, LABEL)[1:]))

    def passes_conclusion(self, attributes: Pattern, of_new_object: bool) -> bool:
        """One attribute at most. The labels were given by type_of, and the size and place of a new
        object stand in the rules of its own label."""
        if len(attributes) != 1:
            return not attributes
        predicate = self._language.predicate(attributes[0])
        is_idle = predicate.modality == "geometry" if of_new_object else predicate.name == "type_of"
        return not is_idle or not self._required.isdisjoint((predicate.name, predicate.modality))

    def passes_rule(self, antecedent: Pattern, consequent: Pattern) -> bool:
        """Whether it says more than the definitions do."""
        given, concluded = (
            list(map(self._language.statement, x)) for x in (antecedent, consequent)
        )
        if [each.predicate for each in concluded] == ["part_of", "is_a"]:
            said = {each.value for each in given if each.predicate == "contains"}
            known = {x for each in said for x in self._hierarchy.lineage(str(each))}
            return concluded[1].value not in {
                self._hierarchy.page,
                self._hierarchy.document,
                *known,
            }
        if len(given) == 1 and concluded[0].predicate in COMPARING:
            return self._stands_alone(Comparison.of(str(concluded[0].value)))
        return not (
            self._hides_form_page(antecedent, given)
            or self._repeats_a_part(given, concluded)
            or any(self._implies(cause, effect) for cause in given for effect in concluded)
        )

    def is_accident(self, rule: Rule) -> bool:
        """Among the hundreds of things said of a document, many go together by chance."""
        predicates = list(map(self._language.predicate, rule.pattern))
        is_of_documents = rule.target == self._hierarchy.document
        is_open = any(
            x.in_pairs_only or (is_of_documents and x.modality == "user") for x in predicates
        )
        return is_open and len(rule.antecedent) > 1 and rule.p_value > LEVEL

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

    def _stands_alone(self, said: Comparison) -> bool:
        """Of a cut one side will do, and `contains` tells whether there is a label at all."""
        if said.is_cut:
            return said.operator == ">=" and said.value != "1"
        if said.counted != "page" and self._hierarchy.is_countable(said.counted):
            return said == ("page_number_count", "=", "0")
        return said.name not in PLACES

    def _repeats_a_part(self, given: list[Statement], concluded: list[Statement]) -> bool:
        """Whether it concludes that a whole contains what the condition names as its part."""
        parts = {each.subject for each in given if each.predicate == "part_of"}
        labels = {str(x.value) for x in given if x.predicate == "is_a" and x.subject in parts}
        known = {each for label in labels for each in self._hierarchy.lineage(label)}
        return any(each.predicate == "contains" and each.value in known for each in concluded)

    def _implies(self, cause: Statement, effect: Statement) -> bool:
        if cause.subject != effect.subject or not (cause.value and effect.value):
            return False
        if {cause.predicate, effect.predicate} & {*COMPARING}:
            return self._goes_without_saying(cause, effect)
        return (
            cause.predicate == effect.predicate
            and cause.predicate in LABEL_VALUED
            and effect.value in self._hierarchy.lineage(cause.value)
        )

    def _goes_without_saying(self, cause: Statement, effect: Statement) -> bool:
        """Two claims about one value or about size; or a place of filing, which a scope names."""
        given, concluded = (
            Comparison.of(str(x.value)).name if x.predicate in COMPARING else x.value
            for x in (cause, effect)
        )
        are_sizes = self._is_size(cause) and self._is_size(effect)
        return are_sizes or bool({given, concluded} & PLACES) or given == concluded != "section"

    def _is_size(self, said: Statement) -> bool:
        if said.predicate == "contains":
            return self._hierarchy.is_of_blocks(str(said.value))
        is_property = said.predicate == "has_property"
        return is_property and self._hierarchy.is_countable(Comparison.of(str(said.value)).counted)
