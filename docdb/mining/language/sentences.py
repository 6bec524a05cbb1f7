"""Says rules and patterns in plain English."""

import re
from collections.abc import Mapping

from docdb.mining.language.comparisons import Comparison
from docdb.mining.language.hierarchy import Hierarchy
from docdb.mining.language.literals import (
    ATTRIBUTE,
    LABEL,
    LINK,
    Literal,
    Pattern,
    ends_of,
    of_kind,
    variable_of,
)
from docdb.mining.language.vocabulary import Language
from docdb.mining.predicates import BINS, COMPARING, LABEL_VALUED, PHRASE_VALUED

Spellings = Mapping[tuple[str, str], object]  # by a label and a stem in its blocks, what to show

_PHRASES = {
    **{(measure, name): phrase for measure, bins in BINS.items() for name, _, phrase in bins},
    ("at_page", "intermediate"): "is on a middle page",
    ("at_page", "last_but_one"): "is on the last page but one",
    ("type_of", "image"): "is an image",
    ("type_of", "graphic"): "is a drawing",
    ("type_of", "horizontal_line"): "is a horizontal line",
    ("type_of", "vertical_line"): "is a vertical line",
}
_PLACES = {
    "collection": "is in the collection “{}”",
    "folder": "lies in the folder “{}”",
    "section": "has a section “{}”",
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def sentence(
    language: Language, antecedent: Pattern, consequent: Pattern, spellings: Spellings
) -> str:
    """A rule."""
    speaker = _Speaker(language, antecedent + consequent, spellings)
    subject = speaker.introduce(0)
    if len(antecedent) == 1:
        text = f"{subject} {listed(speaker.phrases(0, consequent))}."
        return text[0].upper() + text[1:]
    condition = listed(speaker.phrases(0, antecedent))
    conclusions = []
    names = {each: speaker.recall(each) for each in sorted(speaker.introduced)}
    for variable, name in names.items():
        if phrases := speaker.phrases(variable, consequent):
            conclusions.append(f"{name if len(names) > 1 else 'it'} {listed(phrases)}")
    return f"If {subject} {condition}, then {', and '.join(conclusions)}."


def of_document(language: Language, pattern: Pattern) -> str:
    """What a pattern says of a document in which it matches, such as "has a table"."""
    speaker = _Speaker(language, pattern, {})
    subject, phrases = speaker.introduce(0), speaker.phrases(0, pattern)
    if language.value(pattern[0]) == language.hierarchy.document:
        return listed(phrases)
    return f"has {subject} that {listed(phrases)}" if phrases else f"has {subject}"


def comparison(hierarchy: Hierarchy, said: Comparison) -> str:
    """What a property or a field's value says of its object."""
    name, operator, value = said
    if name in _PLACES and not said.is_cut:
        return _PLACES[name].format(value)
    if said.counted and hierarchy.is_countable(said.counted) and value.isdecimal():
        thing = said.counted if said.counted in ("page", "word") else noun(hierarchy, said.counted)
        if (operator, value) in (("=", "0"), ("<", "1")):
            return f"has no {thing}"
        amount = {"=": "exactly", ">=": "at least", "<": "fewer than"}[operator]
        things = re.sub("(?<![aeo])y$", "ie", thing) + "s"
        return f"has {amount} {int(value):,} {thing if value == '1' else things}"
    if not said.is_cut:
        return f"has “{name} = {value}”"
    later, earlier = ("on or after", "before") if said.is_of_dates else ("of at least", "below")
    return f"has “{name}” {later if operator == '>=' else earlier} {value}"


class _Speaker:
    """Brings in each object where it is first linked, and remembers which the reader has met."""

    def __init__(self, language: Language, literals: Pattern, spellings: Spellings) -> None:
        self._language, self._spellings = language, spellings
        self._labels = {variable_of(x): language.value(x) for x in of_kind(literals, LABEL)}
        self.introduced: list[int] = []

    def introduce(self, variable: int) -> str:
        label = self._labels[variable]
        is_another = any(self._labels[each] == label for each in self.introduced)
        self.introduced.append(variable)
        return f"another {self._noun(label)}" if is_another else with_article(self._noun(label))

    def recall(self, variable: int) -> str:
        label = self._labels[variable]
        alike = [each for each in self.introduced if self._labels[each] == label]
        ordinal = f"{_ORDINALS[alike.index(variable)]} " if len(alike) > 1 else ""
        return f"the {ordinal}{self._noun(label)}"

    def phrases(self, variable: int, side: Pattern) -> list[str]:
        """What one side says of an object: its attributes, then its links to later objects."""
        phrases = [
            self._attribute(x) for x in of_kind(side, ATTRIBUTE) if variable_of(x) == variable
        ]
        links = [each for each in of_kind(side, LINK) if ends_of(each)[0] == variable]
        for other in dict.fromkeys(map(variable_of, links)):
            phrases.append(self._relation([x for x in links if variable_of(x) == other], side))
        return phrases

    def _relation(self, links: list[Literal], side: Pattern) -> str:
        other = variable_of(links[0])
        verbs = [self._verb(each) for each in links]
        if other in self.introduced:
            name, details = self.recall(other), []
        else:
            name = self.introduce(other)
            details = self.phrases(other, side)
        if details:
            name += f" that {listed(details)}"
        if len(verbs) > 1 and all(each.endswith(" {}") for each in verbs):
            first, *more = (each.removesuffix(" {}") for each in verbs)
            return f"{first}, and {listed(more)}, {name}"
        return listed([x.replace("{}", "it" if i else name) for i, x in enumerate(verbs)])

    def _verb(self, link: Literal) -> str:
        """Its subject is the earlier object, and {} the later."""
        predicate = self._language.predicate(link)
        _, subject, other = self._language.arguments(link)
        if subject < other:
            return predicate.phrase
        return (
            predicate.converse or f"goes with {{}} (which {predicate.phrase.replace('{}', 'it')})"
        )

    def _attribute(self, literal: Literal) -> str:
        predicate, value = self._language.predicate(literal), self._language.value(literal)
        if predicate.name in LABEL_VALUED:
            value = with_article(self._noun(value))
        elif predicate.name in COMPARING:
            return comparison(self._language.hierarchy, Comparison.of(value))
        elif predicate.name in PHRASE_VALUED:
            value = f"“{value.rstrip('.,:;')}”"
        elif predicate.modality == "text":
            value = str(self._spellings[self._labels[variable_of(literal)], value])
        return _PHRASES.get((predicate.name, value)) or predicate.phrase.replace("{}", value)

    def _noun(self, label: str) -> str:
        return noun(self._language.hierarchy, label)


def noun(hierarchy: Hierarchy, label: str) -> str:
    """What an object with this label is called."""
    words = label.replace("_", " ")
    if hierarchy.parents[label] is None and not hierarchy.is_leaf(label):
        return "block" if hierarchy.is_of_blocks(label) else "page"
    if hierarchy.parents[label] and not hierarchy.is_of_blocks(label):
        return f"page of “{label}”"
    is_countable = hierarchy.is_leaf(label) and not words.endswith(("s", "ed", "code"))
    return words if is_countable else f"{words} block"


def with_article(name: str) -> str:
    return f"{'an' if name[:1].lower() in 'aeiou' else 'a'} {name}"


def listed(phrases: list[str]) -> str:
    """A comma ends a phrase's own clauses, so that the next is not read as one of them."""
    if len(phrases) <= 1:
        return "".join(phrases)
    *first, last = phrases
    return f"{', '.join(first)}{',' if ' that ' in first[-1] else ''} and {last}"
