import random
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from docdb.box import Box
from docdb.dashboard.ui.arrangement import arrange
from docdb.mining.predicates import BINS

PAGE = Box(0, 0, 1, 1)
MEASURES = ("width", "height", "x_centre", "y_centre")


def near(one, other):
    return abs(one - other) < 0.006


RELATIONS = {
    "on_top": lambda a, b: a.y1 < b.y0 and a.x_gap(b) < 0,
    "to_right": lambda a, b: b.x1 < a.x0 and a.y_gap(b) < 0,
    "next_page": lambda a, b: a.x1 < b.x0,
    "part_of": lambda a, b: b.x0 < a.x0 and a.x1 < b.x1 and b.y0 < a.y0 and a.y1 < b.y1,
    "aligned_left": lambda a, b: near(a.x0, b.x0),
    "aligned_right": lambda a, b: near(a.x1, b.x1),
    "aligned_centre": lambda a, b: near(a.x_centre, b.x_centre),
    "aligned_top": lambda a, b: near(a.y0, b.y0),
    "aligned_bottom": lambda a, b: near(a.y1, b.y1),
    "aligned_middle": lambda a, b: near(a.y_centre, b.y_centre),
}


def literal(predicate, subject, other=None, low=None, high=None):
    return {"predicate": predicate, "subject": subject, "object": other, "low": low, "high": high}


def assert_true_of(literals, boxes):
    pages = {each["subject"]: each["object"] for each in literals if each["predicate"] == "part_of"}
    for each in literals:
        name, box = each["predicate"], boxes[each["subject"]]
        if name in RELATIONS:
            assert RELATIONS[name](box, boxes[each["object"]]), each
        elif name in MEASURES:
            page = next((boxes[whole] for whole in pages.values() if boxes[whole].holds(box)), PAGE)
            moved = Box(box.x0 - page.x0, box.y0 - page.y0, box.x1 - page.x0, box.y1 - page.y0)
            assert (
                each["low"] <= getattr(moved.within(page.width, page.height), name) < each["high"]
            )
    for one, other in combinations(boxes.values(), 2):
        is_nested = RELATIONS["part_of"](one, other) or RELATIONS["part_of"](other, one)
        assert one.gap(other) > 0 or (pages and is_nested)
    assert all(-1e-6 <= edge <= 1 + 1e-6 for box in boxes.values() for edge in box)


def test_every_mined_rules_sketch_is_true_of_its_literals(db):
    db.mine("papers", targets=["caption", "author"], max_objects=3, max_literals=5, min_gain=0.05)
    rules = [db.describe_rule(row["rule_id"]) for row in db.rules(1) + db.rules(2)[:60]]
    assert any("C" in rule["consequent"] for rule in rules)
    for rule in rules:
        assert_true_of(rule["literals"], arrange(rule["literals"]))


@st.composite
def cells(draw):
    """Three boxes, each in its own cell of a grid of two by three."""
    places = st.tuples(st.integers(0, 1), st.integers(0, 2))
    boxes = []
    for column, row in draw(st.lists(places, min_size=3, max_size=3, unique=True)):
        x0, y0 = 0.03 + column / 2 + draw(st.sampled_from([0, 0.1])), 0.03 + row / 3
        width, height = (
            draw(st.sampled_from([0.12, 0.3])),
            draw(st.sampled_from([0.018, 0.05, 0.2])),
        )
        boxes.append(Box(x0, y0, x0 + width, y0 + height))
    return dict(zip("ABC", boxes, strict=True))


@given(cells(), st.integers(0, 999))
def test_whatever_holds_of_some_real_boxes_is_drawn_truly(real, seed):
    literals = [
        literal(name, a, b)
        for a in real
        for b in real
        if a != b
        for name, holds in RELATIONS.items()
        if name != "next_page" and holds(real[a], real[b])
    ]
    for variable, box in real.items():
        for name in MEASURES:
            edges = [0, *(end for _, end, _ in BINS[name])]
            high = next(end for end in edges if end > getattr(box, name))
            literals.append(literal(name, variable, None, edges[edges.index(high) - 1], high))
    chosen = random.Random(seed).sample(literals, 7)
    assert_true_of(chosen, arrange(chosen))


def test_a_block_is_placed_on_its_own_page_of_two():
    literals = [
        literal("next_page", "A", "B"),
        literal("part_of", "C", "B"),
        literal("x_centre", "C", None, 0, 0.45),
    ]
    assert_true_of(literals, arrange(literals))


def test_what_cannot_be_drawn_truly_is_not_drawn():
    assert arrange([literal("on_top", "A", "B"), literal("on_top", "B", "A")]) is None
