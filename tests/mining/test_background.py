"""Users' views, templates and fields as predicates."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docdb.errors import UsageError
from docdb.mining.language.prolog import atom
from tests.mining.brute_force import parse
from tests.mining.rows import add_document, page


def rules_of(db):
    return {f"{row['antecedent']} -> {row['consequent']}": row for row in db.rules()}


def test_views_become_predicates(mined):
    mined.connection.execute("""
        CREATE VIEW docdb_user.has_digit AS SELECT block_id FROM blocks WHERE text ~ '[0-9]';
        CREATE VIEW docdb_user.initial AS SELECT block_id, left(text, 1) AS value FROM blocks;
        CREATE VIEW docdb_user.sums_up AS
            SELECT a.block_id, t.block_id AS title_block_id FROM blocks AS a, blocks AS t
            WHERE a.label = 'abstract' AND t.label = 'title';
        COMMENT ON VIEW docdb_user.initial IS 'starts with {}';
        CREATE VIEW docdb_user.report AS SELECT block_id, text, 1 / 0 AS broken FROM blocks
    """)
    mined.mine()
    found = {text: row["sentence"] for text, row in rules_of(mined).items()}
    assert found["is_a(A, caption) -> has_digit(A)"] == "A caption has digit."
    assert found["is_a(A, author) -> initial(A, 'A')"] == "An author starts with A."
    assert (
        found["is_a(A, abstract) -> sums_up(A, B), is_a(B, title)"]
        == "An abstract sums up a title."
    )
    assert sum(line.startswith("sums_up(") for line in mined.facts()) == 12  # within documents


def test_any_value_and_name_stay_text(mined):
    value = "it's 100% {x}\n\\ ). :- halt. é"
    mined.connection.execute("CREATE TABLE docdb_user.notes (value text)")
    mined.connection.execute("INSERT INTO docdb_user.notes VALUES (%s)", [value])
    mined.connection.execute("""
        CREATE VIEW docdb_user."Odd %s {name}'" AS
        SELECT block_id, value FROM blocks, notes WHERE label = 'title'""")
    mined.mine(targets="title")
    (found,) = mined.rules(modality="user", level=1)
    assert found["consequent"] == r"'Odd %s {name}\''(A, 'it\'s 100% {x}\xa\\\ ). :- halt. é')"
    (statement,) = mined.sql(f"SELECT sql FROM rules WHERE rule_id = {found['rule_id']}")
    assert mined.sql(statement["sql"])[0]["support_count"] == 12
    assert mined.compare()[0]["difference"] == 0


@given(st.text(min_size=1), st.text(min_size=1))
def test_different_texts_are_different_single_constants(one, other):
    assert parse(f"p(b1, {atom(one)})") == [("p", "b1", atom(one))]
    assert atom(one).isprintable()
    assert (atom(one) == atom(other)) == (one == other)


@pytest.mark.parametrize(
    "view, message",
    [
        ("width AS SELECT block_id FROM blocks", "called like a built-in"),
        ("length AS SELECT block_id, x0 AS value FROM blocks", "called like a built-in"),
        ("odd AS SELECT block_id, text::int AS value FROM blocks", r"\(odd\) failed: invalid"),
    ],
)
def test_a_view_that_cannot_serve_is_named_and_can_be_forbidden(mined, view, message):
    mined.connection.execute(f"CREATE VIEW docdb_user.{view}")
    with pytest.raises(UsageError, match=message):
        mined.mine()
    assert mined.mine(targets="title", forbidden="user")


def add_filings(conn):
    for number in range(12):
        forms = [f"return_{number % 2}", "table"] if number < 10 else ["letter"]
        add_document(conn, [page("table", template=(name, 1)) for name in forms])


def test_templates_are_targets_and_can_be_grouped(db):
    add_filings(db.connection)
    db.mine(template_groups={"returns": ["return_0", "return_1"]})
    found = rules_of(db)
    assert found["is_a(A, return_0) -> comes_with(A, table_form)"]["sentence"] == (
        "A page of “return_0” is in a document that also has a page of “table_form”."
    )
    assert found["is_a(A, table_form) -> next_page(B, A), is_a(B, returns)"]["level"] == 2
    assert "is_a(A, document), contains(A, return_0) -> contains(A, returns)" not in found


@pytest.mark.parametrize(
    "groups, message",
    [
        ({"all": ["leter"]}, r"template_groups.all: .* Did you mean 'letter'"),
        ({"a": ["letter"], "b": ["letter"]}, "is in 'a' already"),
        ({"a": ["b"], "b": ["a"]}, "member of itself"),
        ({"title": ["letter"]}, "has that name already"),
    ],
)
def test_groups_must_make_a_tree(db, groups, message):
    add_filings(db.connection)
    with pytest.raises(UsageError, match=message):
        db.mine(template_groups=groups)


def test_ticks_and_values_are_predicates(db):
    for number in range(16):
        is_married = number % 2 == 0
        entries = {
            ("married", "checkbox"): str(is_married).lower(),
            ("spouse", "text"): f"Person {number}" if is_married else None,
            ("rate", "number"): "2" if is_married else "1",
            ("never", "checkbox"): "false",
        }
        add_document(db.connection, [page(template=("claim", 1), entries=entries)])
    db.mine()
    found = rules_of(db)
    assert found["is_a(A, claim), ticked(A, married) -> filled(A, spouse)"]["sentence"] == (
        "If a page of “claim” has “married” ticked, then it has “spouse” filled in."
    )
    assert "is_a(A, claim), unticked(A, married) -> field_value(A, 'rate = 1')" in found
    assert not [line for line in db.facts() if "Person" in line or "never" in line]
