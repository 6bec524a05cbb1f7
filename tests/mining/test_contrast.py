"""What tells groups apart: planted differences are found, chance is not, and counts are exact."""

import json
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import hypergeom

from docdb.errors import InputError, UsageError
from docdb.mining.findings.contrasts import locate_finding, search, share_p_values
from docdb.mining.findings.features import open_features
from docdb.mining.findings.recounting import condition, places
from docdb.mining.findings.selection import Finding
from docdb.mining.findings.significance import Claim
from docdb.mining.fisher import p_value
from docdb.mining.language.background import user_predicates
from tests.mining.offices import add_letters, import_column, letter, names
from tests.mining.rows import Block, add_document, article, page

CHOSEN = "name LIKE 'a%'"
COUNTS = "documents", "of_documents", "other_documents", "of_other_documents"


def planted(random, is_chosen):
    def drawn():
        return random.random() < (0.85 if is_chosen else 0.15)

    caption, table = Block("caption", "overdue" * drawn()), Block("table")
    figures = [
        Block("figure", block_type="image") for _ in range(random.randint(1, 2) + 2 * drawn())
    ]
    pair = [caption, table] if drawn() else [table, caption]
    total = random.randint(1, 400) + 1000 * drawn()
    relations = [(pair[0], "on_top", pair[1])]
    entries = {("total", "number"): str(total)}
    return letter(
        random, extra=[*pair, *figures], relations=relations, template=("bill", 1), entries=entries
    )


@pytest.fixture(scope="module")
def letters(make_database):
    db = make_database()
    add_letters(db, planted, 100)
    return db


def assert_recounted(db):
    findings = db.sql("SELECT * FROM findings")
    assert findings
    for each in findings:
        assert db.reader_sql(each["sql"]) == [{name: each[name] for name in COUNTS}]


def test_a_word_a_relation_a_count_and_a_field_lead_the_findings(letters):
    found = letters.contrast(where=CHOSEN)
    own = [row["sentence"] for row in found if row["group"] == CHOSEN][:4]
    assert sorted(each.partition(" of at least")[0] for each in own) == [
        "A document contains “overdue”.",
        "A document has a caption that lies above a table.",
        "A document has a page of “bill” that has “total”",
        "A document has at least 3 figures.",
    ]
    assert [row["p_value"] for row in found] == sorted(row["p_value"] for row in found)
    assert_recounted(letters)
    word = next(row for row in found if "overdue" in row["sentence"])
    blocks = letters.sql("SELECT document_id, page_id, block_id FROM blocks WHERE text = 'overdue'")
    assert locate_finding(letters.connection, word["finding_id"], range(200)) == {
        row["document_id"]: (row["page_id"], row["block_id"]) for row in blocks
    }
    assert not letters.runs()


def test_a_short_list_is_the_start_of_a_long_one(letters):
    def said(limit):
        found = letters.contrast(where=CHOSEN, limit=limit)
        return [(row["sentence"], row["p_value"]) for row in found if row["group"] == CHOSEN]

    assert said(2) == said(25)[:2]


def test_a_weaker_finding_does_not_pass_those_that_share_a_p_value():
    strong_word, strong_labelled_word, weaker_word, weakest = found = [
        Finding(None, (), p, log, None)
        for p, log in [(0.003, -15), (0.01, -15), (0.003, -12), (0.04, -9)]
    ]
    share_p_values(found)
    assert strong_word.p_value == strong_labelled_word.p_value == weaker_word.p_value == 0.01
    assert weakest.p_value == 0.04


def test_a_difference_in_a_number_is_said_once(db, tmp_path):
    add_letters(db, lambda random, _: letter(random), 45)
    import_column(db, tmp_path, "fee", {x: n for n, x in enumerate(names(db))})
    import_column(db, tmp_path, "desk", {x: "xyz"[n // 15] for n, x in enumerate(names(db))})
    assert [row["group"] for row in db.contrast("desk", values=["x", "z"])] == ["z"]
    assert sorted(row["group"] for row in db.contrast("desk") if row["group"] != "y") == ["x", "z"]


def test_groups_drawn_by_lot_seldom_have_a_finding(letters):
    random = np.random.default_rng(0)
    with open_features(letters.connection, ["default"], 2) as features:
        lots = [random.random(features.size) < 0.5 for _ in range(20)]
        found = [search(features, [Claim(x, 0, False), Claim(~x, 1, False)], 5) for x in lots]
    assert sum(map(bool, found)) <= 3


def test_without_a_finding_it_says_so_and_keeps_its_columns(letters):
    rows = letters.contrast(where="document_id % 4 < 2")
    assert not rows
    assert list(rows.as_frame())[:3] == ["group", "sentence", "documents"]


def test_a_property_makes_groups_and_does_not_explain_itself(db, cli, tmp_path):
    add_letters(db, lambda random, x: letter(random, extra=[Block("paragraph", "paid" * x)]), 44)
    import_column(db, tmp_path, "State", {x: f"it's {x[0]}" for x in names(db)[:40]})
    for _ in range(2):
        (found,) = json.loads(cli("contrast", "--by", "state", "--format", "json").stdout)
    assert (found["group"], found["sentence"]) == ("it's a", "A document contains “paid”.")
    assert [found[each] for each in COUNTS] == [20, 20, 0, 20]
    assert len(db.sql("SELECT * FROM findings")) == 1
    assert_recounted(db)


def test_of_three_groups_one_may_lack_something(db, tmp_path):
    for number in range(45):
        add_document(db.connection, article(without=["abstract"] * (number < 15)), name=f"{number}")
    import_column(db, tmp_path, "venue", {number: "xyz"[number // 15] for number in range(45)})
    found = {(row["group"], row["sentence"]) for row in db.contrast("venue")}
    assert ("x", "A document has no abstract.") in found
    assert_recounted(db)
    assert not db.contrast("venue", values=["y", "z"])


def test_two_words_that_tell_only_together_are_a_finding(db):
    def make(random, is_chosen):
        words = "late fee" if is_chosen else random.choice(["late bus", "bus fee"])
        return letter(random, extra=[Block("paragraph", f"{words} bus")])

    add_letters(db, make, 48)
    found = db.contrast(where=CHOSEN)[0]
    assert found["sentence"] in (
        f"A document contains “{a}” and “{b}”." for a, b in permutations(["late", "fee"])
    )
    assert_recounted(db)


def test_boilerplate_speaks_for_its_words_and_the_place_of_filing_comes_last(db, tmp_path):
    def make(random, is_chosen):
        notice = "Printed by Acme Kites, Leeds" if is_chosen else "sent out on plain paper"
        return letter(random, extra=[Block("paragraph", notice)])

    add_letters(db, make, 40)
    db.connection.execute("UPDATE docdb_store.documents SET collection = left(name, 1)")
    import_column(db, tmp_path, "desk", {x: x[0] for x in names(db)})
    assert [row["sentence"] for row in db.contrast("desk") if row["group"] == "a"] == [
        "A document contains “Printed by Acme Kites, Leeds”.",
        "A document is in the collection “a”.",
    ]


def test_length_is_named_and_not_what_it_brings(db):
    add_letters(
        db, lambda random, x: letter(random, words=random.randint(80, 120) if x else 12), 60
    )
    found = [row["sentence"] for row in db.contrast(where=CHOSEN)]
    assert found
    assert all(each.endswith(" words.") for each in found)


def test_every_feature_holds_of_the_documents_that_its_sql_chooses(db, tmp_path):
    for number in range(6):
        entries = {
            ("urgent", "checkbox"): str(number < 3).lower(),
            ("day", "date"): f"202{number}-03-04",
        }
        notice = Block("footnote", "Printed by Acme Ltd." if number else "Other")
        form = page(notice, template=("claim", 1), entries=entries)
        pages = article(without=["author", "figure"][: number % 3])
        add_document(db.connection, [*pages, form][number % 2 :], name=str(number))
    import_column(db, tmp_path, "fee", {number: number**2 / 2 for number in range(6)})
    db.connection.execute(
        "CREATE VIEW docdb_user.initial AS SELECT block_id, left(text, 1) AS value FROM blocks"
    )
    with open_features(db.connection, ["default"], 2) as features:
        snapshot, views = features.snapshot, user_predicates(db.connection)
        assert len(set(features.kinds)) == 6
        for row, feature in enumerate(features.items):
            test = condition(snapshot.language, views, feature)
            if feature.times == 1 and (shown := places(snapshot.language, views, feature)):
                test = f"nullif({test}, NOT EXISTS ({shown}))"
            found = db.connection.execute(f"SELECT {test} FROM documents AS d ORDER BY document_id")
            assert [x for (x,) in found] == features.holders(row).tolist(), test


@given(st.lists(st.integers(0, 40), min_size=4, max_size=4).filter(any))
def test_fishers_test_agrees_with_scipy(cells):
    inside, matches, group, size = cells[0], sum(cells[:2]), cells[0] + cells[2], sum(cells)
    expected = hypergeom.sf(inside - 1, size, matches, group) if size > 1 else 1
    assert p_value(inside, matches, group, size) == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize(
    "question, error, message",
    [
        ({}, UsageError, "either by a property or"),
        ({"by": "page_cont"}, InputError, "Did you mean 'page_count'"),
        ({"by": "collection"}, InputError, "the same 'collection'"),
        ({"where": "true"}, InputError, "Every document"),
        ({"where": "nam = 1"}, UsageError, "does not exist"),
        ({"by": "total", "collection": "typo"}, UsageError, "no collection 'typo'"),
    ],
)
def test_a_question_without_groups_is_refused(letters, question, error, message):
    with pytest.raises(error, match=message):
        letters.contrast(**question)
