from concurrent.futures import ThreadPoolExecutor

import pytest

import docdb
from docdb.db import locks
from docdb.errors import Blocked, DocdbError, UsageError


def add(db, name, kind="text", template="bill"):
    db.add_field(template, name, kind, beside="Total", wait=False)


def columns(db, view="bill"):
    return db.sql(f"SELECT * FROM docdb_fields.{view}").columns[6:]


@pytest.fixture
def db(db):
    """With a view of the user's on one of two fields."""
    add(db, "note")
    add(db, "total", "number")
    db.connection.execute("CREATE VIEW docdb_user.sums AS SELECT sum(total) FROM docdb_fields.bill")
    return db


def test_a_user_s_view_outlives_changes_to_other_fields(db):
    add(db, "day", "date")
    add(db, "note", "checkbox")
    db.remove_field("bill", "day")
    add(db, "day")
    assert db.sql("SELECT * FROM sums") == [{"sum": None}]
    assert db.field_table("bill").columns[6:] == ["total", "note", "day"]
    assert db.sql("SELECT pg_typeof(note)::text AS type FROM bill") == [{"type": "boolean"}]


def test_columns_that_had_to_stay_go_once_nothing_needs_the_view(db):
    db.remove_field("bill", "note")
    assert len(columns(db)) == 2
    db.connection.execute("DROP VIEW docdb_user.sums")
    add(db, "day")
    assert columns(db) == ["total", "day"]


def test_what_a_user_s_view_needs_is_not_removed(db):
    for change in (
        lambda: db.remove_field("bill", "total"),
        lambda: add(db, "total", "date"),
        lambda: db.remove_template("bill"),
    ):
        with pytest.raises(UsageError, match="sums"):
            change()
    assert [(row["field"], row["kind"]) for row in db.fields("bill")] == [
        ("note", "text"),
        ("total", "number"),
    ]


def test_it_follows_a_renamed_template_and_field(db):
    db.rename_template("bill", "invoice")
    db.rename_field("invoice", "total", "amount")
    assert columns(db, "invoice") == ["note", "amount"]
    assert db.sql("SELECT * FROM sums") == [{"sum": None}]


def test_a_removed_template_takes_its_view_along(db):
    db.remove_template("claim")
    assert db.sql("SELECT viewname FROM pg_views WHERE schemaname = 'docdb_fields'") == [
        {"viewname": "bill"}
    ]


def test_any_name_stays_a_name(db):
    name = '%s {0} "; DROP VIEW x; --'
    for template, long_name in ("bill", name + "ü" * 60 + "1"), ("claim", name + "ü" * 60 + "2"):
        db.rename_template(template, long_name)
        add(db, name, template=long_name)
        assert db.field_table(long_name).columns[-1] == name
    assert len({row["view_name"] for row in db.sql("SELECT view_name FROM fields")}) == 2


def test_the_reader_login_sees_a_view_that_was_made_anew(db):
    assert db.reader_sql("SELECT count(*) FROM docdb_fields.claim") == [{"count": 3}]
    db.remove_field("claim", db.fields("claim")[0]["field"])
    assert db.reader_sql("SELECT count(*) FROM docdb_fields.claim") == [{"count": 3}]


def test_removing_a_field_keeps_what_was_granted_on_its_view(db):
    granted = "SELECT has_table_privilege('public', 'docdb_fields.claim', 'SELECT') AS may"
    db.connection.execute("GRANT SELECT ON docdb_fields.claim TO PUBLIC")
    db.remove_field("claim", db.fields("claim")[0]["field"])
    assert db.sql(granted) == [{"may": True}]


def test_a_change_gives_up_on_an_idle_reader_and_names_it(db, monkeypatch):
    monkeypatch.setattr(locks, "PATIENCE", locks.Patience(0.1, 0.1, 0.05))
    with db.another() as reader, reader.connection.transaction():
        reader.connection.execute("SELECT * FROM docdb_fields.bill")
        with pytest.raises(Blocked, match=f"process {reader.connection.info.backend_pid}"):
            add(db, "day")
        db.worker(until_empty=True, workers=1)
    assert columns(db) == ["note", "total"]


def test_an_export_beside_a_renaming_has_the_old_columns_or_the_new(db):
    def rename():
        with db.another() as other:
            for old, new in [("note", "remark"), ("remark", "note")] * 5:
                other.rename_field("bill", old, new)

    with ThreadPoolExecutor(1) as pool:
        renaming, seen = pool.submit(rename), {"note"}
        while not renaming.done():
            seen.add(db.field_table("bill").columns[6])
        renaming.result()
    assert seen <= {"note", "remark"}


def test_an_export_makes_no_database(tmp_path):
    with docdb.connect(home=tmp_path / "lost") as lost, pytest.raises(DocdbError):
        lost.export_fields(tmp_path / "out.csv", collection="bills")
    assert not list(tmp_path.iterdir())
