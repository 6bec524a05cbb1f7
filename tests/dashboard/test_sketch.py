from itertools import combinations

import pytest

from docdb.dashboard.ui.sketch import arranged


def test_each_mined_rules_sketch_keeps_its_relations_and_fits_the_page(db):
    db.mine("papers", targets=["caption", "author"], max_objects=3, max_literals=5, min_gain=0.05)
    rules = [db.describe_rule(row["rule_id"]) for row in db.rules()[::3][:60]]
    assert any("C" in rule["consequent"] for rule in rules)
    for rule in rules:
        shapes = arranged(rule["literals"])
        for shape in shapes.values():
            assert all(0 < shape.edge(axis, -1) < shape.edge(axis, 1) < 1 for axis in (0, 1))
        for one, other in combinations(shapes.values(), 2):
            assert any(
                one.edge(axis, 1) <= other.edge(axis, -1) + 1e-9
                or other.edge(axis, 1) <= one.edge(axis, -1) + 1e-9
                for axis in (0, 1)
            )


def test_a_figure_is_drawn_above_the_caption_that_it_predicts():
    def literal(side, predicate, subject, other=None, value=None):
        return {
            "side": side,
            "predicate": predicate,
            "subject": subject,
            "object": other,
            "value": value,
        }

    shapes = arranged(
        [
            literal("antecedent", "is_a", "A", value="figure"),
            literal("consequent", "on_top", "A", "B"),
            literal("consequent", "aligned_left", "A", "B"),
            literal("consequent", "is_a", "B", value="caption"),
        ]
    )
    figure, caption = shapes.values()
    assert figure.edge(1, 1) < caption.edge(1, -1)
    assert figure.edge(0, -1) == pytest.approx(caption.edge(0, -1))
    assert (figure.is_given, caption.is_given, caption.label) == (True, False, "caption")
