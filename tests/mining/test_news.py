"""What leads a run's rules, and that their sentences are true."""

import re
from decimal import Decimal
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from docdb.mining.facts.cuts import choose_cuts
from tests.mining.offices import add_letters, import_column, letter, names
from tests.mining.rows import Block, add_document, article, page

NOTICE = "Copyright 2014 by the Royal Institute of Kites, Leeds. All rights reserved."


def sentences(db, **filters):
    return [row["sentence"] for row in db.rules(**filters)]


def with_notice(**options):
    pages = article(**options)
    pages[0].blocks.append(Block("footnote", NOTICE, font=0.8))
    return pages


def test_boilerplate_is_one_phrase_and_goes_before_the_labellers_cues(db):
    for _ in range(12):
        add_document(db.connection, with_notice())
    db.mine()
    phrase = f"A footnote contains “{NOTICE[:-1]}”."
    assert sentences(db, target="footnote", modality="text") == [phrase]
    assert phrase in sentences(db, term="kite")
    found = sentences(db)
    assert NOTICE[:-1] in found[0]
    assert found.index("A title is set much larger than the body text.") > 5
    assert len(found) == len(set(found))
    assert db.rules()[0]["documents"] == "12 of 12 documents"
    assert not db.check()


def test_a_few_lines_of_boilerplate_stand_for_all(db):
    lines = ["Kite Board of Leeds", "Office for Red Tape", "Public Burden Notice", "Form Nine Act"]
    for number in range(20):
        printed = [Block("paragraph", x) for n, x in enumerate(lines) if n != number % 10 // 2]
        add_document(db.connection, [page(*printed, *["code"] * (number < 17))])
    db.mine(target="document")
    words = " ".join(lines).lower().split()
    quotes = [re.search(r"“(\w+)", each) for each in sentences(db)]
    is_quote = [bool(each) and each[1].lower() in words for each in quotes]
    assert sum(is_quote[:4]) == 1
    assert sum(is_quote) >= len(lines)


def test_a_rule_of_one_collection_among_several_says_so(db):
    for number in range(24):
        add_document(db.connection, with_notice() if number < 16 else article(), "ab"[number // 16])
    db.mine(["a", "b"], target="document")
    found = db.rules(term="kites")[0]
    assert found["sentence"].endswith("(only where the document is in the collection “a”).")
    assert (found["documents"], db.runs()[0]["collection"]) == ("16 of 24 documents", "a + b")


def test_a_property_gives_rules_unless_it_was_drawn_by_lot(db, tmp_path):
    add_letters(db, lambda random, x: letter(random, extra=[Block("table")] * x), 80)
    random = Random(0)
    import_column(db, tmp_path, "coin", {x: random.choice("ht") for x in names(db)})
    import_column(
        db, tmp_path, "fee", {x: n + 1000 * (x[0] == "a") for n, x in enumerate(names(db))}
    )
    db.mine(target="document", cut_count=1)
    (found,) = db.rules(modality="property", label="table")
    assert "“fee” of at least 1000" in found["sentence"]
    assert found["p_value"] < 0.001
    assert not [each for each in sentences(db) if "coin" in each and each.startswith("If")]


def test_neither_a_quantile_nor_an_import_nor_one_document_is_news(db, tmp_path):
    for number in range(12):
        pages = with_notice()
        pages[0].blocks += [Block("code", "zebra") for _ in range(6 * (number == 0))]
        add_document(db.connection, pages, name=str(number))
    import_column(db, tmp_path, "fee", {n: n for n in range(12)})
    import_column(db, tmp_path, "state", dict.fromkeys(range(12), "paid"))
    db.mine()
    found = sentences(db)
    cue = found.index("A title is set much larger than the body text.")
    for word in "“fee” of at least", "state = paid", "zebra":
        assert next(n for n, each in enumerate(found) if word in each) > cue


def test_a_word_is_shown_as_its_blocks_spell_it(db):
    for number in range(8):
        mixed = Block("caption", "results" if number % 2 else "resulting")
        add_document(
            db.connection,
            [page(Block("title", "proposal"), Block("abstract", "propose")), page(mixed)],
        )
    db.mine(min_gain=0)
    assert {
        "A title contains “proposal”.",
        "An abstract contains “propose”.",
        "A caption contains a form of “results”.",
    } <= set(sentences(db))


def test_no_rule_concludes_its_condition(mined):
    mined.mine(target=["page", "document"])
    pairs = [re.match("If a \\w+ (.*), then it (.*)\\.", each) for each in sentences(mined)]
    assert any(pairs)
    assert not [each[0] for each in pairs if each and each[2] in each[1].split(" and ")]


def test_a_view_with_any_name_reads_as_english(mined):
    mined.connection.execute(
        "CREATE VIEW docdb_user.many_formulas AS SELECT document_id FROM documents"
    )
    mined.mine(target="document")
    assert sentences(mined, modality="user") == ["A document counts as “many formulas”."]


@given(st.lists(st.decimals(-(10**30), 10**30, places=2), min_size=1), st.integers(1, 5))
def test_each_cut_parts_the_values_in_another_place(values, count):
    cuts = choose_cuts(sorted(values), "number", count)
    below = {sum(value < Decimal(cut) for value in values) for cut in cuts}
    assert len(below) == len(cuts) <= count
    assert below.isdisjoint({0, len(values)})
    assert bool(cuts) == (len(set(values)) > 1)
