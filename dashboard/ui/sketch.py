"""A sketch of a rule's objects on a page, from its literals alone."""

from dash import html

from docdb.dashboard.ui.arrangement import arrange
from docdb.dashboard.ui.sheets import placed
from docdb.dashboard.ui.widgets import Content, classes, div, muted
from docdb.dashboard.ui.wording import spoken
from docdb.dashboard.web.request import Row


def sketch(literals: list[Row]) -> Content:
    """Nothing, where no drawing would be true."""
    if (boxes := arrange(literals)) is None:
        return None
    given = [each for each in literals if each["side"] == "antecedent"]
    predicted = set(boxes) - {each[end] for each in given for end in ("subject", "object")}
    labels = {each["subject"]: each["value"] for each in literals if each["predicate"] == "is_a"}
    wholes = {each["object"] for each in literals if each["predicate"] == "part_of"}
    shapes = [
        div(
            classes("shape", predicted=name in predicted, other=name != "A", whole=name in wholes),
            html.Strong(f"{name}: {spoken(labels.get(name, ''))}"),
            style=placed(box),
        )
        for name, box in sorted(boxes.items(), key=lambda pair: -pair[1].area)
    ]
    return html.Figure(
        [div("sketch", *shapes), muted("Dashed: what it predicts") if predicted else None]
    )
