"""What patterns can say: the built-in predicates, and how each reads in English."""

from dataclasses import dataclass

MODALITIES = ("geometry", "relation", "text", "structure", "form", "field", "property", "user")


@dataclass(frozen=True)
class Predicate:
    """`phrase` follows its subject; {} stands for the value, or for the other object."""

    name: str
    modality: str
    phrase: str
    is_relation: bool = False
    has_value: bool = True
    reference_only: bool = False
    converse: str = ""  # a relation's phrase with its objects swapped
    qualifies: str = ""  # the relation without which this one does not appear in a pattern
    counts_as: str = ""  # the predicate whose limit it shares
    # A document has hundreds of these, so a pattern that holds one has two literals at most.
    in_pairs_only: bool = False


def _relation(name: str, phrase: str, converse: str, modality: str = "relation") -> Predicate:
    return Predicate(name, modality, phrase, is_relation=True, converse=converse)


def _alignment(name: str, phrase: str, relation: str) -> Predicate:
    return Predicate(
        name, "relation", phrase, is_relation=True, converse=phrase, qualifies=relation
    )


IS_A = Predicate("is_a", "", "is {}")

# Literals of one object are written in this order. A relation precedes those that qualify it.
BUILT_IN = (
    IS_A,
    Predicate("type_of", "geometry", "is {}"),
    Predicate("width", "geometry", "has the width {}"),
    Predicate("height", "geometry", "has the height {}"),
    Predicate("x_centre", "geometry", "has the horizontal position {}"),
    Predicate("y_centre", "geometry", "has the vertical position {}"),
    Predicate("font_size", "geometry", "has the font size {}"),
    Predicate("at_page", "structure", "is on the {} page", reference_only=True),
    Predicate("contains", "structure", "has {}", reference_only=True),
    Predicate("template", "form", "is on {}", reference_only=True),
    Predicate("template_page", "form", "is page {} of its form"),
    Predicate("comes_with", "form", "is in a document that also has {}", reference_only=True),
    Predicate("signed", "field", "is signed at “{}”"),
    Predicate("filled", "field", "has “{}” filled in", reference_only=True),
    Predicate("ticked", "field", "has “{}” ticked"),
    Predicate("unticked", "field", "has “{}” not ticked", reference_only=True),
    Predicate("field_value", "field", "has “{}”", reference_only=True),
    Predicate("has_property", "property", "has “{}”", reference_only=True, in_pairs_only=True),
    Predicate("has_term", "text", "contains {}"),
    Predicate("has_phrase", "text", "contains {}", counts_as="has_term"),
    Predicate("has_passage", "text", "contains {}", reference_only=True, in_pairs_only=True),
    _relation("on_top", "lies above {}", "lies under {}"),
    _relation("to_right", "lies to the right of {}", "lies to the left of {}"),
    _alignment("aligned_left", "is left-aligned with {}", "on_top"),
    _alignment("aligned_right", "is right-aligned with {}", "on_top"),
    _alignment("aligned_centre", "is centred with {}", "on_top"),
    _alignment("aligned_top", "is top-aligned with {}", "to_right"),
    _alignment("aligned_bottom", "is bottom-aligned with {}", "to_right"),
    _alignment("aligned_middle", "is level with {}", "to_right"),
    _relation("next_page", "is followed by {}", "follows {}", "structure"),
    _relation("part_of", "is part of {}", "has {}", "structure"),
)

LABEL_VALUED = ("is_a", "contains", "template", "comes_with")
PHRASE_VALUED = ("has_phrase", "has_passage")  # of a block, and of a document
COMPARING = ("has_property", "field_value")  # their values read 'name = value', >= or <

# For each binned predicate: a bin's name, the measure below which it ends, and its phrase.
# Lengths are parts of the page, and font sizes parts of the body font's.
BINS = {
    "width": (
        ("narrow", 0.25, "is narrow"),
        ("one_column", 0.5, "is one column wide"),
        ("wide", 0.7, "is wider than a column"),
        ("full_width", 1.0, "spans the page"),
    ),
    "height": (
        ("one_line", 0.022, "is one line high"),
        ("few_lines", 0.08, "is a few lines high"),
        ("tall", 0.3, "is many lines high"),
        ("very_tall", 1.0, "fills much of the page's height"),
    ),
    "x_centre": (
        ("left", 0.45, "lies on the left of the page"),
        ("centre", 0.55, "is centred on the page"),
        ("right", 1.0, "lies on the right of the page"),
    ),
    "y_centre": (
        ("top_margin", 0.09, "lies in the top margin"),
        ("upper", 0.36, "lies in the upper third of the page"),
        ("middle", 0.64, "lies in the middle third of the page"),
        ("lower", 0.9, "lies in the lower third of the page"),
        ("bottom_margin", 1.0, "lies in the bottom margin"),
    ),
    "font_size": (
        ("smaller", 0.94, "is set smaller than the body text"),
        ("body", 1.06, "is set in the size of the body text"),
        ("larger", 1.4, "is set larger than the body text"),
        ("much_larger", 10.0, "is set much larger than the body text"),
    ),
}
