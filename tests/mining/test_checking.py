"""A run's rules on other documents: `compare` and `check`."""

import pytest

from docdb import progress
from docdb.errors import InputError, UsageError
from tests.mining.rows import Block, add_document, article, page


def findings(violations):
    return sorted((row["name"], row["sentence"].partition(" (")[0]) for row in violations)


def test_compare_on_the_same_documents_gives_the_same_counts(mined):
    mined.mine(targets="paragraph", max_objects=3, all_rules=True)
    own = {x["rule_id"]: (x["support_count"], x["antecedent_count"]) for x in mined.rules()}
    again = mined.compare()
    assert {
        x["rule_id"]: (x["other_support_count"], x["other_antecedent_count"]) for x in again
    } == own
    assert len(mined.runs()) == 2


def test_compare_counts_below_the_thresholds_and_puts_differences_first(mined):
    for number in range(10):
        without = ["abstract", "caption"] if number else ["abstract"]
        add_document(mined.connection, article(without=without), "new")
    rows = mined.compare(collection="new")
    by_sentence = {row["sentence"]: row for row in rows}
    assert by_sentence["A figure lies above a caption."]["other_confidence"] == 0.1
    assert by_sentence["A document has an abstract."]["difference"] == -1
    assert by_sentence["An abstract is on the first page."]["other_confidence"] is None
    differences = [-1 if x["difference"] is None else abs(x["difference"]) for x in rows]
    assert differences == sorted(differences, reverse=True)


def test_each_cause_is_reported_once(mined):
    moved = article()
    moved[1].blocks[-1].box = (0.1, 0.02, 0.12, 0.04)
    for name, pages in {
        "sound": article(),
        "no figure": article(without=["figure", "caption"]),
        "no caption": article(without=["caption"]),
        "two faults": article(without=["abstract", "page_number"]),
        "moved": moved,
    }.items():
        add_document(mined.connection, pages, "new", name)
    violations = mined.check(collection="new")
    assert findings(violations) == [
        ("moved", "Not so here: a page number lies in the bottom margin"),
        ("no caption", "Not so here: a figure lies above a caption"),
        ("two faults", "Not so here: a document has a page number"),
        ("two faults", "Not so here: a document has an abstract"),
    ]
    stored = mined.sql("SELECT label FROM violations JOIN blocks USING (block_id) ORDER BY label")
    assert stored == [{"label": "figure"}, {"label": "page_number"}]


def test_a_fault_among_the_mined_documents_is_found(db, cli):
    for number in range(24):
        add_document(
            db.connection, article(without=["abstract"] * (number == 7)), name=f"{number}.pdf"
        )
    db.mine()
    assert findings(db.check()) == [("7.pdf", "Not so here: a document has an abstract")]
    assert cli("check").exit_code == 1
    assert cli("check", "--where", "name <> '7.pdf'").exit_code == 0
    assert len(db.sql("SELECT * FROM violations")) == 1
    db.delete(["7.pdf"])
    assert not db.sql("SELECT * FROM docdb_store.violations")


def filing(*numbers, is_signed=True):
    entries = {1: {("name", "text"): "A"}, 2: {("signature", "signature"): str(is_signed).lower()}}
    return [page(template=("claim", number), entries=entries[number]) for number in numbers]


def test_missing_pages_and_signatures_are_found_in_a_batch(db):
    add_document(db.connection, [each for _ in range(20) for each in filing(1, 2)])
    db.mine()
    batch = filing(1, 2, 1, 1, 2, 1) + filing(1, 2, is_signed=False)
    add_document(db.connection, batch, name="batch")
    violations = db.check(where="name = 'batch'")
    expected = {row["page_number"]: row["sentence"] for row in violations}
    assert len(violations) == 3
    assert "followed by another page of “claim” that is page 2" in expected[3]
    assert expected[6] == expected[3]
    assert "is signed at “signature”" in expected[8]


def test_a_lower_confidence_applies_more_rules_worst_first(mined):
    assert not mined.check()
    add_document(mined.connection, article(without=["author"]), name="anonymous")
    violations = mined.check(min_confidence=0.9)
    assert [row["name"] for row in violations][:: len(violations) - 1] == ["anonymous", "0.pdf"]


def test_a_run_without_sure_rules_passes_nothing(db):
    for number in range(10):
        add_document(db.connection, [page(Block("figure" if number % 2 else "table"))])
    db.mine()
    with pytest.raises(InputError, match="no rule that is sure enough"):
        db.check()


def test_rules_about_what_is_gone_are_left_out(mined, caplog):
    mined.connection.execute(
        "CREATE VIEW docdb_user.bold AS SELECT block_id FROM blocks WHERE label = 'title'"
    )
    mined.mine()
    mined.connection.execute("DROP VIEW docdb_user.bold")
    assert not mined.check()
    assert "no longer exists: bold" in caplog.text


def statuses(db):
    return {row["status"] for row in db.sql("SELECT status FROM checks")}


def test_a_pinned_run_checks_whatever_is_mined_later(mined):
    mined.mine(name="house style")
    with pytest.raises(UsageError, match="called 'house style' already"):
        mined.mine(name="house style")
    mined.pin_run("house style")
    add_document(mined.connection, article(without=["abstract"]), name="new")
    mined.mine(target="figure")
    assert findings(mined.check()) == [("new", "Not so here: a document has an abstract")]
    mined.unpin_run(2)
    assert not mined.check()
    mined.delete_runs("house style")
    assert [row["run_id"] for row in mined.runs()] == [3, 1]


def test_a_document_is_clean_only_once_it_was_checked(mined):
    assert statuses(mined) == {"not checked"}
    mined.check()
    assert statuses(mined) == {"clean"}
    mined.delete_runs(1)
    assert statuses(mined) == {"not checked"}
    with pytest.raises(InputError, match="Nothing has been mined"):
        mined.check()


def test_a_run_that_is_deleted_during_a_check_is_named(mined):
    add_document(mined.connection, article(without=["abstract"]))

    def delete(task, done, total):
        if (task, done) == ("Checking rules", 0):
            with mined.another() as other:
                other.delete_runs(1)

    with progress.watched_by(delete), pytest.raises(InputError, match="deleted during the check"):
        mined.check()


def test_what_rests_on_a_doubtful_label_is_not_reported(mined):
    unlabelled, called_text = article(), article()
    unlabelled[0].blocks[2].label = "undefined"
    called_text[1].blocks[2].label = "paragraph"  # "Fig. 1: results"
    for pages in unlabelled, called_text:
        add_document(mined.connection, pages)
    assert not mined.check()
    mined.connection.execute("UPDATE docdb_store.blocks SET label_source = 'person'")
    assert len(mined.check()) == 2


def test_an_illegible_entry_is_neither_filled_in_nor_missing(db):
    for _ in range(12):
        entries = {("name", "text"): "A", ("day", "date"): None}
        add_document(db.connection, [page(template=("claim", 1), entries=entries)])
    unreadable = "UPDATE docdb_store.readings SET reason = 'no date' WHERE value IS NULL"
    db.connection.execute(unreadable)
    db.mine()
    assert not [row for row in db.rules() if "day" in row["sentence"]]
    add_document(db.connection, [page(template=("claim", 1), entries={("name", "text"): None})])
    assert len(db.check()) == 1
    db.connection.execute(unreadable)
    assert not db.check()


def test_incomplete_forms_and_duplicate_invoices_need_no_run(db):
    for name, number, total in ("a", "R-17", "9.50"), ("b", "r17", "9.5"), ("c", "R-17", "8"):
        entries = {("number", "text"): number, ("total", "number"): total}
        add_document(db.connection, [page(template=("bill", 1), entries=entries)], name=name)
    add_document(db.connection, filing(1, 2), name="whole")
    half = add_document(db.connection, filing(1), name="half")
    db.connection.execute(
        "UPDATE docdb_store.parts SET is_complete = false, template_id = "
        "(SELECT template_id FROM templates WHERE name = 'claim') WHERE document_id = %s",
        [half],
    )
    assert findings(db.check()) == [
        ("b", "Duplicate invoice: a has the number r17 and the total 9.5 too."),
        ("half", "The “claim” that starts here lacks its page 2."),
    ]
    db.delete(["a"])
    assert db.sql("SELECT kind FROM violations") == [{"kind": "incomplete_part"}]


def test_without_options_every_pinned_collection_is_checked(mined, caplog):
    for _ in range(12):
        add_document(mined.connection, article(), "other")
    mined.mine("other")
    for run, collection in (1, "default"), (2, "other"):
        mined.pin_run(run)
        add_document(mined.connection, article(without=["abstract"]), collection, collection)
    add_document(mined.connection, article(), "drafts")
    caplog.set_level("INFO", "docdb")
    assert sorted(row["name"] for row in mined.check()) == ["default", "other"]
    assert "no run is pinned for them: drafts." in caplog.text


def test_a_failed_assertion_is_a_violation(db):
    for name, total in ("sound", "5"), ("negative", "-5"):
        entries = {("total", "number"): total}
        add_document(db.connection, [page(template=("bill", 1), entries=entries)], name=name)
    db.connection.execute(
        "UPDATE docdb_store.parts SET template_id = (SELECT template_id FROM templates)"
    )
    db.assert_fields("total > 0", template="bill")
    (found,) = db.check()
    assert (found["name"], found["kind"]) == ("negative", "assertion")
    assert "total > 0" in found["sentence"]
