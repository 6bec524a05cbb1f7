import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import ExtraTreesClassifier

from docdb.errors import InputError
from docdb.layout.labelling import learned, stored_blocks
from docdb.layout.labelling.forest_growing import grow_forest
from docdb.layout.labelling.learned import Example, Learned
from docdb.sample.label_model import analysed
from docdb.sample.letters import make_letter
from docdb.sample.papers import make_paper
from docdb.sample.papers_style import JOURNAL
from docdb.sample.reports import make_report
from docdb.sample.typesetting import as_coco

LETTERS = [make_letter(seed, house=7) for seed in range(9)]
PAPERS = [make_paper(seed, JOURNAL, sections=2) for seed in range(6)]


@pytest.fixture(scope="module")
def office(make_database, tmp_path_factory):
    db, folder = make_database(), tmp_path_factory.mktemp("office")
    db.ingest([sample.save(folder) for sample in LETTERS[:-1] + PAPERS], workers=1)
    return db


@pytest.fixture
def db(make_database, office):
    with make_database(like=office) as db:
        yield db


def labels_of(db, sample):
    sql = "SELECT label, text FROM blocks JOIN documents USING (document_id) WHERE name = %s"
    return {(row["label"], row["text"]) for row in db.sql(sql, [sample.name]) if row["text"]}


def truth_of(sample):
    return {(block.label, block.text) for block in sample.blocks if block.text}


def teach(db, folder, samples):
    (path := folder / "labels.json").write_text(json.dumps(as_coco(samples)))
    db.import_labels(path)
    return db.train_labels()


def test_three_corrected_letters_teach_the_stored_and_the_later_ones(db, tmp_path, monkeypatch):
    monkeypatch.setattr(stored_blocks, "_MOST_ALONE", 0)  # as in a large collection
    papers_before = labels_of(db, PAPERS[0])
    (report,) = teach(db, tmp_path, LETTERS[:3])
    assert (report["kind"], report["documents"], report["shipped_accuracy"]) == ("other", 3, 0)
    assert report["accuracy"] > 0.9
    db.ingest(LETTERS[-1].save(tmp_path), workers=1)
    for letter in LETTERS[3:]:
        assert labels_of(db, letter) == truth_of(letter)
    assert labels_of(db, PAPERS[0]) == papers_before


def test_another_collection_does_not_learn(db, tmp_path):
    teach(db, tmp_path, LETTERS[:3])
    db.ingest(LETTERS[-1].save(tmp_path), collection="other", workers=1)
    assert "salutation" not in dict(labels_of(db, LETTERS[-1]))


def test_a_few_corrections_in_papers_change_their_like_and_nothing_else(db):
    before = db.sql("SELECT block_id, label FROM blocks ORDER BY 1")
    for row in db.sql("SELECT block_id FROM blocks WHERE label = 'index_term' LIMIT 2"):
        db.correct_label(row["block_id"], "footnote")
    db.train_labels()
    expected = [row | {"label": row["label"].replace("index_term", "footnote")} for row in before]
    assert db.sql("SELECT block_id, label FROM blocks ORDER BY 1") == expected


def test_training_never_overwrites_a_person_and_a_correction_can_be_taken_back(db):
    first, *others = (
        row["block_id"] for row in db.sql("SELECT block_id FROM blocks WHERE label = 'title'")
    )
    db.correct_label(first, "caption")
    for block in others:
        db.correct_label(block, "title")
    db.train_labels()
    sql = "SELECT label, label_source, label_confidence FROM blocks WHERE block_id = %s"
    assert list(db.sql(sql, [first])[0].values()) == ["caption", "person", 1]
    db.correct_label(first, None)
    db.train_labels()
    assert list(db.sql(sql, [first])[0].values())[:2] == ["title", "learned"]


def test_training_after_the_last_correction_is_taken_back_forgets_the_model(db):
    before = db.sql("SELECT * FROM blocks ORDER BY 1")
    block = db.sql("SELECT block_id FROM blocks WHERE label = 'title'")[0]["block_id"]
    db.correct_label(block, "caption")
    db.train_labels()
    db.correct_label(block, None)
    db.train_labels()
    assert db.sql("SELECT * FROM blocks ORDER BY 1") == before


def all_labels(db):
    return db.sql("SELECT block_id, label, label_source FROM blocks ORDER BY 1")


def correct_two(db, old, new):
    ids = [
        row["block_id"]
        for row in db.sql("SELECT block_id FROM blocks WHERE label = %s ORDER BY 1", [old])
    ]
    for block_id in ids[:2]:
        db.correct_label(block_id, new)
    return ids[:2]


def example_of(sample, old="", new=""):
    document, truth = analysed(sample)
    return Example(document, np.where(truth == old, new, ""))


def test_corrections_in_one_venue_leave_the_papers_of_another_alone():
    model = Learned.of([example_of(paper, "affiliation", "undefined") for paper in PAPERS[:3]])
    assert "affiliation" not in model.opinion(example_of(PAPERS[3])).choices
    other = example_of(make_paper(9, replace(JOURNAL, columns=1, margin=120), sections=2))
    assert "affiliation" in other.shipped.choices
    assert model.opinion(other).choices.tolist() == other.shipped.choices.tolist()


def test_what_letters_taught_leaves_reports_alone():
    model = Learned.of([Example(*analysed(letter)) for letter in LETTERS[:3]])
    for report in map(example_of, map(make_report, range(3))):
        assert model.opinion(report).choices.tolist() == report.shipped.choices.tolist()


def test_a_stored_model_is_not_upset_by_a_new_feature(monkeypatch):
    model = Learned.of([Example(*analysed(letter)) for letter in LETTERS[:3]])
    stored, letter = Learned.from_bytes(model.features, model.to_bytes()), example_of(LETTERS[4])
    expected, earlier = model.opinion(letter).probabilities, learned.block_features
    monkeypatch.setattr(
        learned, "block_features", lambda *given: {"new": np.ones(len(given[0]))} | earlier(*given)
    )
    assert stored.opinion(letter).probabilities == pytest.approx(expected)


def test_a_dry_run_prints_the_changes_and_undo_takes_each_training_back(db, cli):
    correct_two(db, "index_term", "footnote")
    untrained = all_labels(db)
    assert "index_term -> footnote: 4" in cli("labels", "train", "--dry-run").stdout
    assert all_labels(db) == untrained
    (report,) = db.train_labels()
    assert report["changes"] == [{"old_label": "index_term", "new_label": "footnote", "blocks": 4}]
    correct_two(db, "author", "caption")
    trained_once = all_labels(db)
    db.train_labels()
    assert "caption -> author: 4" in cli("labels", "train", "--undo").stdout
    assert all_labels(db) == trained_once
    db.train_labels(undo=True)
    assert [row["label"] for row in all_labels(db)].count("index_term") == 4
    with pytest.raises(InputError, match="no training to undo"):
        db.train_labels(undo=True)


def test_taking_back_the_last_correction_takes_back_what_it_taught_at_once(db):
    before, corrected = all_labels(db), correct_two(db, "index_term", "footnote")
    db.train_labels()
    for block_id in corrected:
        db.correct_label(block_id, None)
    assert all_labels(db) == before


def test_deleting_a_document_leaves_nothing_of_it_in_a_model(db, tmp_path):
    untaught = labels_of(db, LETTERS[1])
    teach(db, tmp_path, LETTERS[:1])
    stored = "SELECT count(*) FROM docdb_store.label_models WHERE 'word:dear' = ANY (features)"
    assert db.connection.execute(stored).fetchone() == (1,)
    db.delete(LETTERS[0].name)
    for table in ("label_models", "label_examples"):
        assert db.connection.execute(f"SELECT count(*) FROM docdb_store.{table}").fetchone() == (0,)
    assert labels_of(db, LETTERS[1]) == untaught


def test_a_model_that_an_upgrade_left_to_be_learnt_labels_the_next_document(db, tmp_path):
    teach(db, tmp_path, LETTERS[:3])
    db.connection.execute("UPDATE docdb_store.label_models SET features = NULL, arrays = NULL")
    db.ingest(LETTERS[-1].save(tmp_path), workers=1)
    assert labels_of(db, LETTERS[-1]) == truth_of(LETTERS[-1])


def test_two_people_take_back_labels_of_one_document_at_the_same_time(db):
    before = all_labels(db)

    def change_and_take_back(block_id):
        with db.another() as own:
            for label in ["footnote", None] * 8:
                own.correct_label(block_id, label)

    blocks = db.sql("SELECT block_id FROM blocks ORDER BY document_id, block_id LIMIT 2")
    with ThreadPoolExecutor() as people:
        list(people.map(change_and_take_back, [row["block_id"] for row in blocks]))
    assert all_labels(db) == before


def test_training_without_corrections_says_how_to_make_some(cli):
    result = cli("labels", "train")
    assert result.exit_code == 1
    assert "labels import" in result.stderr


def test_a_mistyped_label_or_block_is_refused(db):
    with pytest.raises(InputError, match="Did you mean 'title'"):
        db.correct_label(1, "titel")
    with pytest.raises(InputError, match="no block 0"):
        db.correct_label(0, "title")


def test_the_forest_as_plain_data_votes_as_scikit_learn_does():
    random = np.random.default_rng(0)
    rows, new = random.random((2, 200, 6), np.float32)
    labels = np.where(rows[:, 0] > rows[:, 1], "above", "below")
    forest = grow_forest(rows, labels, np.ones(200), 10, 0.5)
    twin = ExtraTreesClassifier(10, max_features=0.5, random_state=0).fit(
        rows, labels, np.ones(200)
    )
    assert forest.probabilities(new) == pytest.approx(twin.predict_proba(new), abs=0.01)
