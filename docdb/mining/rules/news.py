"""Says how much of a rule an informed reader could not have guessed, from 0 to 1.

That a title is large or a caption says "Figure" is how the labeller finds them, and that a paper
has paragraphs is true of any. News is what differs from one kind of document to the next.
"""

import re
from dataclasses import dataclass

from docdb.mining.language.comparisons import Comparison
from docdb.mining.language.literals import LABEL, LINK, Literal, kind_of, of_kind, variable_of
from docdb.mining.language.vocabulary import Language
from docdb.mining.predicates import COMPARING, PHRASE_VALUED
from docdb.mining.rules.merging import has_phrase
from docdb.mining.rules.rule import Rule


@dataclass(frozen=True)
class News:
    # A line of boilerplate, or what users supplied: fields, properties, forms and their own views.
    particular: float = 1.0
    # A choice that each publisher or office makes anew, such as where the page number stands.
    house_style: float = 0.7
    # A single word that is no commonplace. It says less than a phrase.
    word: float = 0.5
    # How many there are of something.
    amount: float = 0.25
    # That two lines of boilerplate go together: they mark one form among several.
    same_print: float = 0.5
    # A cue of the labeller, or a habit of nearly all documents.
    expected: float = 0.03
    # What was known before any document was read.
    given: float = 0.003
    # What even the dullest condition counts for: it may still say where the conclusion holds.
    least_condition: float = 0.15


NEWS = News()

# For each label, the layout that is a matter of house style: predicates, or a predicate's values.
_HOUSE_STYLE = {
    "title": "left",
    "author": "left right larger smaller",
    "affiliation": "lower bottom_margin last",
    "abstract": "width smaller larger right",
    "paragraph": "width right",
    "section_title": "centre body much_larger",
    "subsection_title": "centre larger",
    "caption": "smaller centre",
    "references": "font_size",
    "footnote": "first",
    "figure": "upper width",
    "table": "upper",
    "running_head": "x_centre bottom_margin",
    "page_number": "x_centre top_margin bottom_margin",
}
_ARRANGED_BY_CHOICE = {
    ("caption", "on_top", "table"),
    ("table", "on_top", "caption"),
    ("caption", "on_top", "figure"),
    ("affiliation", "to_right", "author"),
    ("author", "to_right", "author"),
    ("page_number", "to_right", "running_head"),
}
_OPTIONAL_LABELS = {"index_term", "biography", "code", "toc_entry"}
_UNIVERSAL_LABELS = {"title", "paragraph"}
_USUAL_SECTIONS = {
    "abstract",
    "introduction",
    "references",
    "conclusion",
    "conclusions",
    "contents",
}
# Stems by which blocks are labelled, and those of any scholarly or business prose.
_COMMONPLACES = frozenset(
    re.findall(
        r"\w+",
        """
        abstract also approach base can case com comput confer data date depart edu email fig
        figur first follow found gmail howev index institut intern introduct journal keyword
        many may method model name new number one page paper perform present press problem
        proceed propos provid refer research result scienc section set show studi tabl term time
        total two univers use vol work
        """,
    )
)


def news(language: Language, rule: Rule) -> float:
    """That of its conclusion, lessened by a condition that is dull."""
    labels = {variable_of(each): language.value(each) for each in of_kind(rule.pattern, LABEL)}
    # A word is what a rule adds to the same rule without it, which has the credit for the rest.
    words = [each for each in rule.consequent if language.predicate(each).modality == "text"]
    concluded = max(_of_literal(language, each, labels) for each in words or rule.consequent)
    conditions = [each for each in rule.antecedent if kind_of(each) != LABEL]
    if not conditions:
        return NEWS.given if _is_given(language, rule.consequent[0]) else concluded
    if has_phrase(language, rule.antecedent) and has_phrase(language, rule.consequent):
        return NEWS.same_print
    given = min(_of_literal(language, each, labels) for each in conditions)
    return concluded * max(given, NEWS.least_condition) ** 0.5


def _is_given(language: Language, literal: Literal) -> bool:
    """Whether its share is known beforehand, as that of a cut or of an imported value is."""
    name = language.predicate(literal).name
    if name not in COMPARING:
        return False
    said = Comparison.of(language.value(literal))
    is_read = said.name in ("section", "template") or language.hierarchy.is_countable(said.counted)
    return said.is_cut or (name == "has_property" and not is_read)


def _of_literal(language: Language, literal: Literal, labels: dict[int, str]) -> float:
    predicate, hierarchy = language.predicate(literal), language.hierarchy
    if kind_of(literal) == LABEL:
        return NEWS.expected
    if predicate.modality in ("user", "form", "field") or predicate.name in PHRASE_VALUED:
        return NEWS.particular
    if kind_of(literal) == LINK:
        _, subject, other = language.arguments(literal)
        is_chosen = (labels[subject], predicate.name, labels[other]) in _ARRANGED_BY_CHOICE
        return NEWS.house_style if is_chosen or predicate.name == "next_page" else NEWS.expected
    value = language.value(literal)
    match predicate.name:
        case "has_term":
            return NEWS.expected if value in _COMMONPLACES else NEWS.word
        case "has_property":
            return _of_property(language, Comparison.of(value))
        case "contains" if not hierarchy.is_of_blocks(value):
            return NEWS.particular
        case "contains" if value in _UNIVERSAL_LABELS:
            return NEWS.given
        case "contains":
            return NEWS.house_style if value in _OPTIONAL_LABELS else NEWS.expected
    style = _HOUSE_STYLE.get(labels[variable_of(literal)], "").split()
    return NEWS.house_style if predicate.name in style or value in style else NEWS.expected


def _of_property(language: Language, said: Comparison) -> float:
    if said.name == "section":
        return NEWS.expected if said.value in _USUAL_SECTIONS else NEWS.house_style
    if said.counted in ("page", "page_number") and not said.is_cut:
        return NEWS.house_style
    if said.counted in ("running_head", "page_number", "paragraph", "word"):  # these count pages
        return NEWS.expected
    return NEWS.amount if language.hierarchy.is_countable(said.counted) else NEWS.particular
