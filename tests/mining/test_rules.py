"""What a run keeps, how it reads, and how it can be verified."""

import json

import pytest

from docdb.errors import InputError, UsageError
from tests.mining.brute_force import parse
from tests.mining.rows import Block, add_document, article, page

FIG = "A figure lies above a caption that contains “fig”."


def sentences(rows):
    return [row["sentence"] for row in rows]


def rule(db, sentence):
    (row,) = db.sql("SELECT * FROM latest_rules WHERE sentence = %s", [sentence])
    return row


def test_a_rule_has_its_prolog_its_measures_and_its_ancestor(mined):
    found = rule(mined, FIG)
    assert found["antecedent"] == "is_a(A, figure)"
    assert found["consequent"] == "on_top(A, B), is_a(B, caption), has_term(B, fig)"
    assert found["ancestor"] == "is_a(A, figure) -> on_top(A, B), is_a(B, body), has_term(B, fig)"
    assert (found["level"], found["support_count"], found["document_count"]) == (4, 11, 11)
    assert found["support"] == found["confidence"] == 11 / 12
    assert (found["baseline"], found["lift"]) == (0, None)
    assert found["modalities"] == ["relation", "text"]


def test_literals_are_rows(mined):
    rows = mined.sql(
        "SELECT side, position, predicate, subject, object, value FROM rule_literals "
        "WHERE rule_id = %s ORDER BY position",
        [rule(mined, FIG)["rule_id"]],
    )
    assert [tuple(row.values()) for row in rows] == [
        ("antecedent", 1, "is_a", "A", None, "figure"),
        ("consequent", 2, "on_top", "A", "B", None),
        ("consequent", 3, "is_a", "B", None, "caption"),
        ("consequent", 4, "has_term", "B", None, "fig"),
    ]


def test_the_reader_can_recount_a_rule_and_list_its_objects(mined):
    found = rule(mined, FIG)
    assert mined.reader_sql(found["sql"]) == [
        {"support_count": 11, "antecedent_count": 12, "reference_count": 12}
    ]
    assert mined.reader_sql(f"""
        SELECT name, label FROM rule_exceptions({found["rule_id"]})
        JOIN blocks USING (block_id, document_id) JOIN documents USING (document_id)
    """) == [{"name": "0.pdf", "label": "figure"}]
    assert mined.reader_sql(f"""
        SELECT count(*), text FROM rule_matches({found["rule_id"]}) AS match
        JOIN blocks ON blocks.block_id = match.block_ids[2] GROUP BY text
    """) == [{"count": 11, "text": "Fig. 1: results"}]


def test_the_baseline_is_the_same_rule_on_the_other_labels(mined):
    found = rule(mined, "A title is on the first page.")
    assert found["baseline"] == 4 / 9
    assert found["lift"] == pytest.approx(9 / 4)


def test_the_baseline_is_the_best_generalisation(db):
    for number in range(20):
        text, font = ("cat", 2) if number < 8 else ("dog", 2 if number < 10 else 1)
        add_document(db.connection, [page(Block("title", text, font=font))])
    db.mine()
    found = rule(db, "If a title contains “cat”, then it is set much larger than the body text.")
    assert (found["confidence"], found["baseline"]) == (1, 0.5)


def test_rules_worth_reading_leave_out_the_idle_and_the_coarse(mined):
    kept = mined.rules()
    assert all(row["confidence"] - row["baseline"] >= 0.2 - 1e-9 for row in kept)
    literals = {each for row in kept for each in parse(row["consequent"])}
    assert ("is_a", "B", "caption") in literals
    assert not literals & {("is_a", "B", "article"), ("type_of", "A", "image")}
    assert "A figure lies above a body block that contains “fig”." not in sentences(kept)
    mined.mine(targets="figure", all_rules=True)
    assert "A figure is an image." in sentences(mined.rules())
    coarse = rule(mined, "A figure lies above a body block that contains “fig”.")
    assert rule(mined, FIG)["ancestor_id"] == coarse["rule_id"]


def test_the_first_rules_are_varied_and_without_mirror_images(mined):
    first = mined.rules(limit=10)
    targets = [row["target"] for row in first]
    assert max(map(targets.count, targets)) <= 2
    mirrors = {"A title lies above an author.", "An author lies under a title."}
    one, other = sorted(map(sentences(mined.rules()).index, mirrors))
    assert other - one > 10


def test_a_sentence_shows_the_word_for_a_stem(mined):
    (found,) = mined.rules(target="title", term="mining", level=1)
    assert found["consequent"] == "has_term(A, mine)"
    assert found["sentence"] == "A title contains “mining”."


def test_sentences_tell_objects_with_one_label_apart(mined):
    mined.mine(targets="paragraph", modalities=["relation"], max_objects=3, min_support=0.2,
               min_confidence=0.2, all_rules=True)  # fmt: skip
    assert (
        "If a paragraph lies under another paragraph, then the second paragraph lies under "
        "an abstract."
    ) in sentences(mined.rules())


@pytest.mark.parametrize("size, is_found", [(7, True), (6, False)])
def test_thresholds_compare_exactly(db, size, is_found):
    blocks = [Block("figure", block_type="image" if n < size else "graphic") for n in range(25)]
    add_document(db.connection, [page(*blocks)])
    db.mine(min_support=0.28, min_confidence=0.28, max_literals=1, all_rules=True)
    assert ("A figure is an image." in sentences(db.rules())) == is_found


def test_dictionaries_hold_the_terms_with_the_best_score(db):
    titles = [Block("title", text) for text in ("cat cat dog", "cat fox", "dog", "emu")]
    add_document(db.connection, [page(*titles, Block("abstract", "dog"))])
    db.mine(min_count=1, dictionary_size=3, dictionary_labels="identification")
    assert dict(db.connection.execute("SELECT term, score FROM dictionaries")) == {
        "cat": pytest.approx(2 / 3 * (2 / 4) ** 2 / 1),
        "dog": pytest.approx(1 * (2 / 4) ** 2 / 2),
        "emu": pytest.approx(1 * (1 / 4) ** 2 / 1),
    }


def test_rules_can_be_filtered(mined):
    assert {row["target"] for row in mined.rules(target=["title", "figure"])} == {"title", "figure"}
    assert {row["level"] for row in mined.rules(level=4)} == {4}
    assert FIG in sentences(mined.rules(label="caption", term="Figs", modality="relation"))
    assert all("fig" in row["consequent"] + row["antecedent"] for row in mined.rules(term="fig"))
    assert not mined.rules(target="title", label="figure")
    with pytest.raises(UsageError, match="Did you mean 'figure'"):
        mined.rules(target="figur")


def test_the_command_prints_counts_by_target_and_level(db, cli):
    for _ in range(5):
        add_document(db.connection, article())
    add_document(db.connection, [page("table")])
    result = cli("mine", "--min-support", "0.5,0.4,0.3,0.3", "--format", "json")
    counts = {row["target"]: row for row in json.loads(result.stdout)}
    assert "table (1)" in result.stderr
    assert counts["paragraph"]["objects"] == 20
    assert counts["title"]["level_4"] == len(db.rules(target="title", level=4)) > 0
    assert "A title lies above an author." in cli("rules").stdout
    assert "on_top(b1, b2).\n" in cli("facts").stdout
    assert cli("mine", "--min-support", "30%").exit_code == 2


def test_a_collection_too_small_to_mine_says_so(db):
    with pytest.raises(InputError, match="no documents"):
        db.mine()
    add_document(db.connection, article())
    with pytest.raises(InputError, match=r"Too little to mine.*paragraph \(4\)"):
        db.mine()
    with pytest.raises(InputError, match="Nothing has been mined"):
        db.rules()
