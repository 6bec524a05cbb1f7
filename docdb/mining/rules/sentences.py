"""Says a rule in plain English."""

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
from docdb.mining.predicates import BINS, LABEL_VALUED
from docdb.mining.rules.rule import Rule

_PHRASES = {
    **{(measure, name): phrase for measure, bins in BINS.items() for name, _, phrase in bins},
    ("at_page", "intermediate"): "is on a middle page",
    ("at_page", "last_but_one"): "is on the last page but one",
    ("type_of", "image"): "is an image",
    ("type_of", "graphic"): "is a drawing",
    ("type_of", "horizontal_line"): "is a horizontal line",
    ("type_of", "vertical_line"): "is a vertical line",
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def sentence(language: Language, rule: Rule, spellings: dict[str, str]) -> str:
    """`spellings` has the words to show for stems."""
    antecedent, consequent = rule.antecedent, rule.consequent
    speaker = _Speaker(language, antecedent + consequent, spellings)
    subject = speaker.introduce(0)
    if len(antecedent) == 1:
        text = f"{subject} {_listed(speaker.phrases(0, consequent))}."
        return text[0].upper() + text[1:]
    condition = _listed(speaker.phrases(0, antecedent))
    conclusions = []
    names = {each: speaker.recall(each) for each in sorted(speaker.introduced)}
    for variable, name in names.items():
        if phrases := speaker.phrases(variable, consequent):
            conclusions.append(f"{name if len(names) > 1 else 'it'} {_listed(phrases)}")
    return f"If {subject} {condition}, then {', and '.join(conclusions)}."


class _Speaker:
    """Brings in each object where it is first linked, and remembers which the reader has met."""

    def __init__(self, language: Language, literals: Pattern, spellings: dict[str, str]) -> None:
        self._language, self._spellings = language, spellings
        self._labels = {variable_of(x): language.value(x) for x in of_kind(literals, LABEL)}
        self.introduced: list[int] = []

    def introduce(self, variable: int) -> str:
        label = self._labels[variable]
        is_another = any(self._labels[each] == label for each in self.introduced)
        self.introduced.append(variable)
        return f"another {self._noun(label)}" if is_another else _with_article(self._noun(label))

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
            noun, details = self.recall(other), []
        else:
            noun = self.introduce(other)
            details = self.phrases(other, side)
        if details:
            noun += f" that {_listed(details)}"
        if len(verbs) > 1 and all(each.endswith(" {}") for each in verbs):
            first, *more = (each.removesuffix(" {}") for each in verbs)
            return f"{first}, and {_listed(more)}, {noun}"
        return _listed([x.replace("{}", "it" if i else noun) for i, x in enumerate(verbs)])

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
            value = _with_article(self._noun(value))
        elif predicate.modality == "text":
            value = self._spellings.get(value, value)
        return _PHRASES.get((predicate.name, value)) or predicate.phrase.replace("{}", value)

    def _noun(self, label: str) -> str:
        hierarchy = self._language.hierarchy
        words = label.replace("_", " ")
        if hierarchy.parents[label] is None and not hierarchy.is_leaf(label):
            return "block" if hierarchy.is_of_blocks(label) else "page"
        if hierarchy.parents[label] and not hierarchy.is_of_blocks(label):
            return f"page of “{label}”"
        is_countable = hierarchy.is_leaf(label) and not words.endswith(("s", "ed"))
        return words if is_countable else f"{words} block"


def _with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def _listed(phrases: list[str]) -> str:
    """A comma ends a phrase's own clauses, so that the next is not read as one of them."""
    if len(phrases) <= 1:
        return "".join(phrases)
    *first, last = phrases
    return f"{', '.join(first)}{',' if ' that ' in first[-1] else ''} and {last}"
