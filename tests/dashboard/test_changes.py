"""The record of people's changes, undoing them, and people's links."""

import getpass
import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from docdb.errors import InputError, UsageError
from tests.dashboard.office import FILING, FORM, TWIN, answer, document_id
from tests.files import write

FIELD = next(field for field in FORM.fields if field.kind == "text")
STATE = """
    SELECT
    (SELECT array_agg((page_id, template, source) ORDER BY page_id)::text FROM classifications),
    (SELECT array_agg((page_id, field, value) ORDER BY page_id, field)::text FROM field_values
     JOIN documents USING (document_id) WHERE name = 'filing.pdf'),
    (SELECT array_agg((block_id, label, label_source) ORDER BY block_id)::text FROM blocks),
    (SELECT array_agg(f ORDER BY field_id)::text FROM fields AS f),
    (SELECT array_agg(r ORDER BY run_id)::text FROM runs AS r),
    (SELECT array_agg(p ORDER BY p)::text FROM document_properties AS p),
    (SELECT array_agg(condition)::text FROM docdb_store.assertions)
"""


def newest(db):
    return db.changes(limit=1)[0]


def test_each_change_says_who_changed_what_from_what(db):
    page_id, doubt = answer(db, "filing.pdf")["page_id"], answer(db, "yearless.png")
    [title] = db.sql("SELECT block_id FROM blocks WHERE label = 'title' AND document_id = 1")
    start = newest(db)["change_id"]
    db.correct_value(page_id, FIELD.name, "Ann Lee")
    db.act_as("Bo")
    db.decide([doubt["page_id"]], None, wait=False)
    db.decide([doubt["page_id"]], TWIN.name, wait=False)
    db.correct_label(title["block_id"], "caption")
    db.rename_template(TWIN.name, "Later")
    sql = "SELECT made_by, kind, document_id, before, after FROM changes WHERE change_id > %s"
    assert [tuple(row.values()) for row in db.sql(f"{sql} ORDER BY change_id", [start])] == [
        (
            getpass.getuser(),
            "value",
            document_id(db, "filing.pdf"),
            FILING.values[FIELD.name],
            "Ann Lee",
        ),
        ("Bo", "decision", doubt["document_id"], "ambiguous", "not a form"),
        ("Bo", "decision", doubt["document_id"], "not a form", TWIN.name),
        ("Bo", "label", 1, "title", "caption"),
        ("Bo", "template_renamed", None, TWIN.name, "Later"),
    ]
    assert [row["kind"] for row in db.changes("filing.pdf")] == ["value"]


def test_what_docdb_does_by_itself_is_no_change(db):
    db.reprocess("filing.pdf", steps=["fields", "labels"], workers=1)
    assert [row["kind"] for row in db.changes()] == ["template_added"] * 2


def test_undoing_any_run_of_changes_brings_back_what_was(db, tmp_path):
    page_id = answer(db, "filing.pdf")["page_id"]
    doubtful = answer(db, "yearless.png")["page_id"]

    def template():
        return answer(db, "filing.pdf")["template"]

    def field():
        return db.describe_values(page_id)[0]["field"]

    def import_desks(number):
        rows = f"file,desk\npaper-0.pdf,{number}\npaper-1.pdf,{'x' * (number % 2)}"
        db.import_properties(write(tmp_path / "desks.csv", rows.encode()))

    steps = {
        "decide": lambda n: db.decide([doubtful], None, wait=False),
        "value": lambda n: db.correct_value(page_id, field(), None),
        "label": lambda n: db.correct_label(2, ("caption", "footnote")[n % 2]),
        "take back": lambda n: db.correct_label(2, None),
        "rename": lambda n: db.rename_template(template(), f"Form {n}"),
        "rename field": lambda n: db.rename_field(template(), field(), f"field {n}"),
        "name run": lambda n: db.name_run(1, f"Run {n}"),
        "pin": lambda n: db.pin_run(1),
        "unpin": lambda n: db.unpin_run(1),
        "import": import_desks,
    }
    start, state = newest(db)["change_id"], db.sql(STATE)

    @settings(max_examples=5)
    @example([*steps, "import", "pin", "import"])
    @given(st.lists(st.sampled_from(list(steps)), min_size=2, max_size=6))
    def comes_back(names):
        for number, name in enumerate(names):
            steps[name](number)
        sql = "SELECT change_id FROM changes WHERE change_id > %s AND undone_at IS NULL"
        db.undo([row["change_id"] for row in db.sql(sql, [start])], wait=False)
        assert db.sql(STATE) == state and db.sql(sql, [start]) == []

    comes_back()


def test_a_removed_field_comes_back_with_its_corrections(db):
    db.correct_value(answer(db, "filing.pdf")["page_id"], FIELD.name, "Ann Lee")
    state = db.sql(STATE)
    db.remove_field(FORM.name, FIELD.name)
    db.undo(newest(db)["change_id"])
    assert db.sql(STATE) == state


def test_a_removed_template_comes_back_with_all_that_people_gave_it(db):
    page_id, doubtful = (answer(db, name)["page_id"] for name in ("filing.pdf", "yearless.png"))
    db.correct_value(page_id, FIELD.name, "Ann Lee")
    db.decide([doubtful], FORM.name)
    decided = newest(db)["change_id"]
    db.assert_fields(f"\"{FIELD.name}\" <> ''", template=FORM.name)
    state, table = db.sql(STATE), db.field_table(FORM.name)
    db.remove_template(FORM.name)
    removed = newest(db)["change_id"]
    assert answer(db, "filing.pdf")["template"] != FORM.name
    with pytest.raises(UsageError, match=f"first undo change {removed}"):
        db.undo(decided)
    db.rename_template(TWIN.name, FORM.name)
    with pytest.raises(UsageError, match="another template"):
        db.undo(removed)
    db.undo([removed, newest(db)["change_id"]])
    assert db.sql(STATE) == state and db.field_table(FORM.name) == table
    db.undo(decided, wait=False)
    assert answer(db, "yearless.png")["status"] == "ambiguous"  # so it has its twin again


def test_a_removed_run_property_and_assertion_come_back_until_they_are_purged(db, cli, tmp_path):
    db.import_properties(write(tmp_path / "desks.csv", b"file,desk\npaper-0.pdf,north"))
    [stated] = db.assert_fields(f'"{FIELD.name}" IS NULL', template=FORM.name)
    asserted = newest(db)["change_id"]
    db.pin_run(1)
    state, rules, facts = db.sql(STATE), db.rules(), sorted(db.facts())
    db.delete_runs(1)
    db.remove_properties("desk")
    db.retract_assertion(stated["assertion_id"])
    removals = db.changes(limit=3)
    assert [row["kind"] for row in removals] == [
        f"{thing}_removed" for thing in ("assertion", "property", "run")
    ]
    db.undo(row["change_id"] for row in removals)
    assert (db.sql(STATE), db.rules(), sorted(db.facts())) == (state, rules, facts)
    db.undo(asserted)
    assert db.assertions() == []

    db.delete_runs(1)
    assert cli("purge").exit_code == 0
    with pytest.raises(UsageError, match="no longer kept"):
        db.undo(newest(db)["change_id"])


def test_the_learning_of_labels_is_a_change_and_a_runs_first_name_is_none(db):
    db.correct_label(2, "caption")
    state = db.sql(STATE)
    db.train_labels(dry_run=True)
    db.train_labels()
    trained, corrected = db.changes(limit=2)
    assert (trained["kind"], corrected["kind"]) == ("labels_trained", "label")
    assert db.sql(STATE) != state
    db.undo(trained["change_id"])
    assert db.sql(STATE) == state
    db.mine("papers", name="Second", max_literals=1, max_objects=1)
    assert newest(db)["change_id"] == trained["change_id"]


def test_an_undo_that_would_take_later_work_with_it_is_refused_and_can_be_tried_again(db):
    added = db.changes(template=FORM.name)[0]["change_id"]
    db.correct_value(answer(db, "filing.pdf")["page_id"], FIELD.name, "Ann Lee")
    corrected = newest(db)["change_id"]
    with pytest.raises(UsageError, match=f"first undo change {corrected}"):
        db.undo(added)
    assert FORM.name in db.template_names().values()
    db.decide([answer(db, "yearless.png")["page_id"]], FORM.name, wait=False)
    db.undo([added, corrected])
    assert FORM.name not in db.template_names().values() and newest(db)["undone_at"]
    with pytest.raises(UsageError, match="undone already"):
        db.undo(added)
    with pytest.raises(InputError, match="no change 999"):
        db.undo(999)


def test_a_later_example_is_taken_out_again(db):
    db.add_template_from_pages(FORM.name, [answer(db, "handwritten.png")["page_id"]])
    assert newest(db)["kind"] == "example_added"
    db.undo(newest(db)["change_id"], wait=False)
    assert [row["example_count"] for row in db.templates()] == [1, 1]


def test_a_deleted_document_leaves_nothing_in_the_changes_or_in_what_is_kept(db, tmp_path):
    page_id = answer(db, "filing.pdf")["page_id"]
    db.import_properties(write(tmp_path / "desks.csv", b"file,desk\nfiling.pdf,Quillfeather"))
    db.remove_properties("desk")
    db.correct_value(page_id, FIELD.name, "Quillfeather")
    db.add_template_from_pages(FORM.name, [page_id])
    db.remove_field(FORM.name, FIELD.name)
    db.remove_template(FORM.name)
    db.remove_template(TWIN.name)
    db.delete_runs(1)
    db.decide([page_id], None, wait=False)
    db.delete("filing.pdf")
    [(changes,)] = db.connection.execute(
        "SELECT string_agg(c::text, '') FROM docdb_store.changes AS c"
    )
    assert not any(
        each in changes for each in ("Quillfeather", FILING.values[FIELD.name], "filing")
    )
    assert db.sql("SELECT FROM changes WHERE page_id IS NOT NULL") == []
    keepers = "SELECT DISTINCT subject FROM docdb_store.kept_rows JOIN changes USING (change_id)"
    assert db.sql(keepers) == [{"subject": TWIN.name}]
    deletion = newest(db)
    assert (deletion["kind"], deletion["before"]) == ("documents_deleted", "1 document")
    with pytest.raises(UsageError, match="cannot be undone"):
        db.undo(deletion["change_id"])


def test_the_commands_list_and_undo(db, cli):
    db.decide([answer(db, "yearless.png")["page_id"]], None, wait=False)
    [change] = json.loads(cli("changes", "yearless.png", "--format", "json").stdout)
    assert cli("undo", change["change_id"]).exit_code == 0
    assert answer(db, "yearless.png")["status"] == "ambiguous" and newest(db)["undone_at"]
    assert cli("changes", "--template", "typo").exit_code == 2


def test_a_person_has_a_link_until_it_is_withdrawn(db, cli):
    db.note_dashboard_address("https://docs.example.org")
    address, _, token = cli("user", "add", "Zoë", "--read-only").stdout.strip().partition("?token=")
    assert address == "https://docs.example.org/"
    assert (db.user_of(token).name, db.user_of(token).right) == ("Zoë", "read")
    assert cli("user", "add", "Zoë").exit_code == cli("user", "add", " ").exit_code == 2
    listed = cli("user", "list", "--format", "csv").stdout
    assert "Zoë,true" in listed and token not in listed
    assert cli("user", "remove", "Zoë").exit_code == 0 and db.user_of(token) is None
    assert cli("user", "remove", "Zoë").exit_code == 1
