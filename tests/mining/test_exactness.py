"""On small random databases, mining finds just what the brute-force miner finds."""

import itertools
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docdb.mining import tuning
from docdb.mining.counting import counter, packing, shards
from docdb.mining.facts import blocks, chunks
from tests.mining.brute_force import BruteForce, parse
from tests.mining.rows import Block, Page, add_document

LABELS = ["title", "abstract", "paragraph", "figure", "page_number", "undefined"]
RELATIONS = {"on_top", "to_right", "aligned_left", "aligned_top", "near", "cites"}
RELATIONS |= {"part_of", "next_page"}
UNUSED = ["width", "height", "x_centre", "y_centre", "font_size", "aligned_right"]

_collections = map(str, itertools.count())


@pytest.fixture(scope="module")
def db(make_database):
    """With a symmetric relation and a directed one of the user's."""
    with make_database() as db:
        db.connection.execute("""
            CREATE TABLE docdb_user.ties (kind text, one bigint, other bigint);
            CREATE VIEW docdb_user.cites AS
                SELECT one AS block_id, other AS other_block_id FROM ties WHERE kind = 'cites';
            CREATE VIEW docdb_user.near (block_id, other_block_id) AS
                SELECT one, other FROM ties WHERE kind = 'near'
                UNION SELECT other, one FROM ties WHERE kind = 'near'
        """)
        yield db


def random_page(random, labels, most_blocks):
    blocks = [
        Block(
            random.choice(labels),
            " ".join(random.sample(["cat", "dog"], random.randint(0, 2))),
            random.choice(["text", "text", "image"]),
        )
        for _ in range(random.randint(0, most_blocks))
    ]
    relations = []
    for one, other in itertools.permutations(blocks, 2):
        if random.random() < 0.3:
            names = random.choice([["on_top"], ["on_top", "aligned_left"], ["to_right"]])
            relations += [(one, name, other) for name in names]
    return Page(blocks, relations)


def add_random_documents(conn, random, collection, most_blocks):
    """The facts that they should give."""
    labels = random.sample(LABELS, random.randint(1, 3))
    parents = dict(conn.execute("SELECT label, parent FROM labels").fetchall())
    facts = set()
    for _ in range(random.randint(2, 3)):
        pages = [random_page(random, labels, most_blocks) for _ in range(random.randint(1, 2))]
        document = f"d{add_document(conn, pages, collection)}"
        facts |= document_facts(document, pages, parents)
        for one, other in itertools.permutations([x for each in pages for x in each.blocks], 2):
            if random.random() < 0.06:
                tie = random.choice(["near", "cites"]), one.block_id, other.block_id
                conn.execute("INSERT INTO ties VALUES (%s, %s, %s)", tie)
                ends = f"b{one.block_id}", f"b{other.block_id}"
                facts |= {(tie[0], *ends), (tie[0], *ends[:: -1 if tie[0] == "near" else 1])}
    return facts, parents | {"page": None, "document": None}


def document_facts(document, pages, parents):
    facts = {("is_a", document, "document")}
    places = [["first", "last"]] if len(pages) == 1 else [["first", "last_but_one"], ["last"]]
    facts |= {("next_page", f"p{a.page_id}", f"p{b.page_id}") for a, b in itertools.pairwise(pages)}
    for each, place in zip(pages, places, strict=True):
        page = f"p{each.page_id}"
        facts |= {("is_a", page, "page"), ("part_of", page, document)}
        facts |= {("at_page", page, name) for name in place}
        facts |= {(name, f"b{a.block_id}", f"b{b.block_id}") for a, name, b in each.relations}
        for block in each.blocks:
            name, label = f"b{block.block_id}", block.label
            facts |= {("type_of", name, block.block_type)}
            facts |= {("has_term", name, term) for term in block.text.split()}
            facts |= {("at_page", name, value) for value in place}
            facts |= {("part_of", name, whole) for whole in (page, document)}
            facts |= {("contains", whole, label) for whole in (page, document)}
            facts -= {("contains", whole, "undefined") for whole in (page, document)}
            while label:
                facts.add(("is_a", name, label))
                label = parents[label]
    return facts


def mine_both_ways(db, seed, shape, targets, most_blocks):
    random, collection = Random(seed), next(_collections)
    facts, parents = add_random_documents(db.connection, random, collection, most_blocks)
    if not targets:
        facts = {each for each in facts if each[0] != "part_of"}
    chosen = {
        "max_objects": shape[0],
        "max_literals": shape[1],
        "min_support": [random.choice([0.1, 0.25, 0.4, 0.5]) for _ in range(4)],
        "min_confidence": [random.choice([0.5, 0.75, 1]) for _ in range(4)],
        "min_count": random.randint(1, 2),
        "limits": {"has_term": random.randint(1, 2), "contains": 2, "part_of": 2},
    }
    counts = db.mine(collection, targets=targets, forbidden=UNUSED, all_rules=True, **chosen)
    assert set(parse("".join(x for x in db.facts() if x[0] not in "%:"))) == facts
    return BruteForce(facts, RELATIONS, parents, chosen), counts


def assert_same_findings(conn, twin, run_id, target):
    key = [run_id, target]
    patterns = conn.execute(
        "SELECT level, pattern, support_count FROM patterns WHERE (run_id, target) = (%s, %s)", key
    ).fetchall()
    expected = twin.patterns(target)
    assert {(level, twin.name(parse(text))): n for level, text, n in patterns} == expected
    assert len(patterns) == len(expected)
    rules = conn.execute(
        "SELECT level, antecedent, consequent, support_count, antecedent_count FROM rules "
        "WHERE (run_id, target) = (%s, %s)",
        key,
    ).fetchall()
    found = {(level, twin.name(parse(a), parse(c))): (n, m) for level, a, c, n, m in rules}
    assert found == twin.rules(expected)
    assert len(rules) == len(found)
    for text in [each[1] for each in patterns] + [f"{each[1]}, {each[2]}" for each in rules]:
        assert_well_formed(parse(text), target)


def assert_well_formed(literals, target):
    assert literals[0] == ("is_a", "A", target)
    known = {"A"}
    for predicate, *arguments in literals:
        variables = set(arguments if predicate in RELATIONS else arguments[:1])
        assert variables & known
        known |= variables


def assert_same_measures(db, twin, run_id):
    """Of some rules: the counts that their own queries give, and their baselines."""
    for rule in db.sql(
        "SELECT * FROM rules WHERE run_id = %s ORDER BY rule_key LIMIT 12", [run_id]
    ):
        (counts,) = db.sql(rule["sql"])
        assert counts.items() <= rule.items()
        assert rule["baseline"] == twin.baseline(
            parse(rule["antecedent"]), parse(rule["consequent"])
        )
        assert [{"count": rule["document_count"]}] == db.sql(
            "SELECT count(DISTINCT document_id) FROM rule_matches(%s)", [rule["rule_id"]]
        )


@settings(max_examples=20)
@given(seed=st.integers(0, 10**6), shape=st.sampled_from([(2, 4), (3, 4), (3, 5), (3, 6), (4, 6)]))
def test_patterns_and_rules_of_blocks_equal_brute_force(db, seed, shape):
    twin, counts = mine_both_ways(db, seed, shape, targets=[], most_blocks=4 if shape[0] < 4 else 3)
    for row in counts:
        assert_same_findings(db.connection, twin, row["run_id"], row["target"])
    assert_same_measures(db, twin, counts[0]["run_id"])


@settings(max_examples=6)
@given(seed=st.integers(0, 10**6), shape=st.sampled_from([(2, 4), (3, 4), (3, 5)]))
def test_patterns_and_rules_of_pages_and_documents_equal_brute_force(db, seed, shape):
    twin, counts = mine_both_ways(db, seed, shape, targets=["page", "document"], most_blocks=2)
    for row in counts:
        assert_same_findings(db.connection, twin, row["run_id"], row["target"])
    assert_same_measures(db, twin, counts[0]["run_id"])


@pytest.mark.parametrize("seed", range(4))
def test_chunks_segments_and_batches_change_no_count(db, monkeypatch, seed):
    tiny = replace(
        tuning.TUNING,
        chunk_objects=1,
        documents_a_read=2,
        batch_candidates=9,
        padding_bits=0,
        packing_step=2,
        copy_bytes=1,
    )
    for module in blocks, counter, chunks, packing, shards:
        monkeypatch.setattr(module, "TUNING", tiny)
    twin, counts = mine_both_ways(db, seed, (3, 4), targets=[], most_blocks=5)
    for row in counts:
        assert_same_findings(db.connection, twin, row["run_id"], row["target"])
