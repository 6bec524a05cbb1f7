"""A sketch of a rule's objects on a page, from its literals alone."""

from dataclasses import dataclass, field

from dash import html

from docdb.dashboard.ui.sheets import placed
from docdb.dashboard.ui.widgets import Content, classes, div, muted
from docdb.dashboard.ui.wording import spoken
from docdb.dashboard.web.request import Row

# All in parts of the page.
_GAP = 0.04
_MARGIN = 0.04
_LEAST = 0.3, 0.15  # the width and the height that hold a name
_STAGGER = 0.06  # sets apart neighbours that the rule does not call aligned

# For a relation between neighbours: the axis, and on which side of its object the subject lies.
_NEIGHBOURS = {"on_top": (1, -1), "to_right": (0, 1), "next_page": (0, -1), "part_of": (1, 1)}
# For an alignment: the edge that the two share, from -1 to 1.
_ALIGNMENTS = {
    "aligned_left": -1, "aligned_centre": 0, "aligned_right": 1,
    "aligned_top": -1, "aligned_middle": 0, "aligned_bottom": 1,
}  # fmt: skip
_SIZES = {"width": 0, "height": 1}
_CENTRES = {"x_centre": 0, "y_centre": 1}


@dataclass
class Shape:
    """An object's box. The lists hold x and then y."""

    is_given: bool  # by the antecedent; otherwise the rule predicts it
    label: str = ""
    notes: list[str] = field(default_factory=list)
    centre: list[float] = field(default_factory=lambda: [0.5, 0.5])
    size: list[float] = field(default_factory=lambda: [0.62, 0.2])

    def edge(self, axis: int, side: int) -> float:
        return self.centre[axis] + side * self.size[axis] / 2


def sketch(literals: list[Row]) -> Content:
    shapes = arranged(literals)
    has_predicted = not all(shape.is_given for shape in shapes.values())
    page = div("sketch", *(_box(variable, shape) for variable, shape in shapes.items()))
    return html.Figure([page, muted("Dashed: what it predicts") if has_predicted else None])


def arranged(literals: list[Row]) -> dict[str, Shape]:
    """By variable. A lies where its literals put it, and each other beside an earlier one."""
    shapes: dict[str, Shape] = {}
    for literal in literals:
        for variable in filter(None, (literal["subject"], literal["object"])):
            shapes.setdefault(variable, Shape(is_given=literal["side"] == "antecedent"))
        if literal["object"] is None:
            _describe(shapes[literal["subject"]], literal)
    relations = [each for each in literals if each["object"]]
    for variable in list(shapes)[1:]:
        _place(
            variable,
            shapes,
            [each for each in relations if variable == max(each["subject"], each["object"])],
        )
    for axis, name in enumerate(_CENTRES):
        is_placed = any(each["predicate"] == name for each in literals)
        _fit(list(shapes.values()), axis, is_centred=not is_placed)
    return shapes


def _describe(shape: Shape, literal: Row) -> None:
    predicate, value = literal["predicate"], literal["value"]
    if predicate == "is_a":
        shape.label = value
    elif predicate in _SIZES:
        shape.size[_SIZES[predicate]] = max(_middle(literal), _LEAST[_SIZES[predicate]])
    elif predicate in _CENTRES:
        shape.centre[_CENTRES[predicate]] = _middle(literal)
    elif predicate == "has_term":
        shape.notes.append(f"“{value}”")
    else:
        shape.notes.append(spoken(f"{predicate} {value or ''}"))


def _middle(literal: Row) -> float:
    return (max(literal["low"], 0) + min(literal["high"], 1)) / 2


def _place(variable: str, shapes: dict[str, Shape], relations: list[Row]) -> None:
    """Beside the object of its first relation, past any shape that is there already."""
    first, shape = relations[0], shapes[variable]
    earlier = min(first["subject"], first["object"])
    axis, side = _NEIGHBOURS.get(first["predicate"], (1, -1))
    side *= 1 if first["subject"] == variable else -1
    other, across = shapes[earlier], 1 - axis
    shape.centre[axis] = other.edge(axis, side) + side * (_GAP + shape.size[axis] / 2)
    shape.centre[across] = other.centre[across] + _STAGGER
    for each in relations:
        if each["predicate"] in _ALIGNMENTS and earlier in (each["subject"], each["object"]):
            edge = _ALIGNMENTS[each["predicate"]]
            shape.centre[across] = other.edge(across, edge) - edge * shape.size[across] / 2
    while any(_overlap(shape, each) for name, each in shapes.items() if name < variable):
        shape.centre[across] += _GAP


def _overlap(one: Shape, other: Shape) -> bool:
    return all(
        abs(one.centre[axis] - other.centre[axis]) < (one.size[axis] + other.size[axis]) / 2
        for axis in (0, 1)
    )


def _fit(shapes: list[Shape], axis: int, is_centred: bool) -> None:
    """Shrinks and moves them together, to the middle or just far enough to lie on the page."""
    low = min(shape.edge(axis, -1) for shape in shapes)
    span = max(shape.edge(axis, 1) for shape in shapes) - low
    scale = min(1, (1 - 2 * _MARGIN) / span)
    room = 1 - span * scale
    start = room / 2 if is_centred else min(max(low, _MARGIN), room - _MARGIN)
    for shape in shapes:
        shape.centre[axis] = start + (shape.centre[axis] - low) * scale
        shape.size[axis] *= scale


def _box(variable: str, shape: Shape) -> Content:
    box = [shape.edge(axis, side) for side in (-1, 1) for axis in (0, 1)]
    return div(
        classes("shape", predicted=not shape.is_given, other=variable != "A"),
        html.Strong(f"{variable}: {spoken(shape.label)}"),
        ", ".join(shape.notes),
        style=placed(box),
    )
