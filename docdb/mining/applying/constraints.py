"""Chooses the rules that are sure enough to serve as the constraints of a kind of document.

Among hundreds of confident rules, each sound document breaks a few by chance: its abstract is a
line longer, or its column ends sooner. So by default only the kinds of rule count that express a
design, and not the way that text happened to flow.
"""

from dataclasses import dataclass

from docdb.mining.applying.stored_rules import StoredRule
from docdb.mining.language.hierarchy import Hierarchy
from docdb.mining.language.vocabulary import Statement
from docdb.mining.predicates import BUILT_IN, LABEL_VALUED


@dataclass(frozen=True)
class Sureness:
    # Trials that follow a rule, of those and its exceptions: 23 of 24 is a rule and a fault.
    least_share: float = 0.95
    # The same for an entry in a field. A form has many that most people fill in, and not all.
    least_entry_share: float = 0.98
    # The highest probability that a condition's objects follow a rule on entries by luck.
    most_luck: float = 1e-5
    # Trials behind a rule on entries, or on the layout of blocks: of those there are many.
    least_trials: int = 10
    # The highest baseline of a rule on layout: above it, blocks of any label often do the same.
    most_layout_baseline: float = 0.15


SURENESS = Sureness()

_BUILT_IN = {each.name for each in BUILT_IN}
_PLACES_IN_A_FORM = {"is_a", "template", "template_page"}
_PARTS = {*_PLACES_IN_A_FORM, "contains", "comes_with", "part_of", "signed"}
_ENTRIES = {"filled", "ticked", "unticked"}
_FIXED_PLACES = {"top_margin", "bottom_margin", "centre", "first"}
# An article has these only if its author needs them, however many others do.
_OPTIONAL = {"figure", "table", "caption", "formula", "footnote", "subsection_title"}
# What lies next to these depends on where a page breaks.
_FLOWING = {"paragraph", "footnote", "running_head", "page_number"}


def is_constraint(hierarchy: Hierarchy, rule: StoredRule) -> bool:
    share = rule.trials / (rule.trials + rule.antecedent_count - rule.support_count)
    given, concluded = ({x.predicate for x in side} for side in (rule.antecedent, rule.consequent))
    is_plain = given <= _PLACES_IN_A_FORM and len({x.subject for x in rule.antecedent}) == 1
    if share < SURENESS.least_share:
        return False
    if not concluded <= _BUILT_IN:  # the user wrote it in order to have it checked
        return is_plain or _is_no_luck(rule)
    if hierarchy.is_of_blocks(rule.target):
        return is_plain and _is_by_design(hierarchy, rule)
    if "next_page" in concluded:
        return _is_page_order(rule)
    if concluded <= _ENTRIES:
        is_sure = share >= SURENESS.least_entry_share and rule.trials >= SURENESS.least_trials
        return is_sure and (is_plain or _is_no_luck(rule))
    labels = {each.value for each in rule.consequent if each.predicate in LABEL_VALUED}
    expects_part = concluded <= _PARTS and labels.isdisjoint(_OPTIONAL)
    return expects_part and (is_plain or (given <= _PARTS | _ENTRIES and _is_no_luck(rule)))


def _is_no_luck(rule: StoredRule) -> bool:
    return rule.baseline**rule.trials <= SURENESS.most_luck


def _is_page_order(rule: StoredRule) -> bool:
    """Whether it puts two pages of one form in order. What follows a form in a batch is chance."""
    match rule.antecedent[1:], rule.consequent:
        case [Statement("template_page") as own], [
            link,
            label,
            Statement("template_page") as other,
        ]:
            step = int(str(other.value)) - int(str(own.value))
            return label.value == rule.target and step == (1 if link.subject == "A" else -1)
    return False


def _is_by_design(hierarchy: Hierarchy, rule: StoredRule) -> bool:
    if rule.trials < SURENESS.least_trials or rule.baseline > SURENESS.most_layout_baseline:
        return False
    match rule.consequent:
        case [Statement("on_top" | "to_right"), Statement("is_a", value=str(label))]:
            return hierarchy.is_leaf(label) and _FLOWING.isdisjoint((rule.target, label))
        case [Statement("has_term" | "has_phrase")]:
            return rule.is_once_a_document
        case [Statement(predicate, value=value)]:
            return predicate == "font_size" or value in _FIXED_PLACES
    return False
