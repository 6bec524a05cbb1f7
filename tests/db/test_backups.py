import json
import lzma
import os
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from psycopg.conninfo import make_conninfo

import docdb
from docdb.db import locks, programs
from docdb.db.connection import address_of, log_in
from docdb.db.logins import reader_role
from docdb.db.queries import column, scalar
from tests.files import pdf_bytes, write
from tests.processes import is_alive, run, start, wait_until
from tests.releases.write_database import FOLDER

EVERYTHING = "SELECT * FROM documents JOIN blocks USING (document_id) ORDER BY block_id"


@pytest.fixture(scope="module")
def backed_up(make_database, tmp_path_factory):
    folder = tmp_path_factory.mktemp("backup")
    with make_database() as db:
        db.ingest(write(folder / "a.pdf", pdf_bytes(pages=2)))
        db.sql("CREATE VIEW mine AS SELECT count(*) AS pages FROM pages", write=True)
        db.reader_sql("SELECT 1")
        db.backup(folder / "docdb.backup")
        yield db, folder / "docdb.backup"


def test_a_restore_gives_back_everything(backed_up, db, tmp_path):
    source, file = backed_up
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    db.restore(file)
    assert db.sql(EVERYTHING) == source.sql(EVERYTHING)
    assert db.reader_sql("TABLE mine") == [{"pages": 2}]
    assert b"".join(db.original(1)) == pdf_bytes(pages=2)
    assert db.ingest(write(tmp_path / "b.pdf", pdf_bytes("Later"))).documents == 1


def test_a_restore_discards_nothing_unasked_and_a_bad_backup_changes_nothing(
    backed_up, db, tmp_path
):
    _, file = backed_up
    db.sql("CREATE TABLE notes AS SELECT 1 AS id", write=True)
    with pytest.raises(docdb.UsageError, match="not empty"):
        db.restore(file)
    for bad in (file.read_bytes()[:-2000], b"not a backup"):
        with pytest.raises(docdb.InputError, match="was not restored"):
            db.restore(write(tmp_path / "bad", bad), replace=True)
        assert db.sql("TABLE notes") == [{"id": 1}]
    db.restore(file, replace=True)
    assert db.sql("TABLE mine") == [{"pages": 2}]


@pytest.fixture
def admin(server, db):
    """A superuser in the test's database, with the roles `analyst` and `clerk`."""
    with log_in(make_conninfo(server.address, dbname=db.connection.info.dbname)) as admin:
        admin.execute("CREATE ROLE analyst; CREATE ROLE clerk")
        yield admin
        for role in column(admin, "SELECT rolname FROM pg_roles WHERE rolname ~ 'analyst|clerk'"):
            admin.execute(f"DROP OWNED BY {role} CASCADE; DROP ROLE {role}")


def back_up_whole(conn, file):
    """As on the embedded server, where a backup holds all schemas."""
    docdb.db.backups.back_up(conn, file, whole_database=True)
    return file


def may_read(conn, role, relation):
    return scalar(conn, "SELECT has_table_privilege(%s, %s, 'SELECT')", [role, relation])


def test_a_backup_never_makes_a_database(blank, tmp_path):
    file = write(tmp_path / "only.backup", b"precious")
    for place in (("--home", tmp_path / "unmounted"), ("--url", address_of(blank))):
        done = run(*place, "backup", file, "--quiet")
        assert (done.returncode, done.stderr.count("\n")) == (3, 1)
    assert file.read_bytes() == b"precious"
    assert not (tmp_path / "unmounted").exists()
    assert not scalar(blank, "SELECT to_regnamespace('docdb')")


@pytest.mark.parametrize(
    "line",
    [
        *("field values --crops out", "field export bill", "table export -o out"),
        *("labels export out", "delete a.pdf", "search --collection bills total"),
    ],
)
def test_what_needs_stored_documents_never_makes_a_database(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("--home", tmp_path / "unmounted", *line.split()).returncode == 3
    assert not list(tmp_path.iterdir())


def test_a_backup_goes_through_a_link_and_a_pipe_straight_into_a_restore(backed_up, db, tmp_path):
    source, _ = backed_up
    os.mkfifo(pipe := tmp_path / "pipe")
    (link := tmp_path / "link").symlink_to(pipe)
    with ThreadPoolExecutor() as threads:
        writing = threads.submit(source.backup, link)
        db.restore(pipe)
        writing.result()
    assert link.is_symlink()
    assert pipe.is_fifo()
    assert db.sql(EVERYTHING) == source.sql(EVERYTHING)


def test_a_killed_backup_leaves_no_file_and_no_process(db, tmp_path):
    db.sql("CREATE TABLE slow ()", write=True)
    file = write(tmp_path / "docdb.backup", b"older")
    with db.connection.transaction():
        db.connection.execute("LOCK slow")
        backup = start("--url", db.url(), "backup", file)
        waiting = "SELECT true FROM pg_locks WHERE NOT granted"
        wait_until(lambda: scalar(db.connection, waiting))
        [pg_dump] = psutil.Process(backup.pid).children()
        backup.kill()
        backup.communicate()
    wait_until(lambda: not is_alive(pg_dump.pid))
    assert [(each, each.read_bytes()) for each in tmp_path.iterdir()] == [(file, b"older")]


def test_what_users_built_since_stays_and_shows_the_restored_rows(backed_up, db):
    db.sql(
        """
        CREATE SCHEMA "My reports";
        SET search_path = "My reports", docdb;
        CREATE VIEW names WITH (security_barrier) AS SELECT name FROM documents;
        CREATE MATERIALIZED VIEW frozen AS SELECT name FROM documents;
        CREATE UNIQUE INDEX frozen_name ON frozen (name);
        COMMENT ON COLUMN frozen.name IS '100% mine';
        CREATE VIEW on_frozen AS TABLE frozen;
        CREATE FUNCTION all_pages() RETURNS SETOF pages LANGUAGE sql AS 'TABLE docdb.pages';
        CREATE VIEW on_function AS SELECT count(*) FROM all_pages();
        CREATE TABLE notes (id bigint REFERENCES docdb_store.documents);
        CREATE POLICY known ON notes USING (id IN (SELECT document_id FROM documents));
        CREATE TABLE docdb_user.later AS SELECT 1 AS id;
        """,
        write=True,
    )
    token = scalar(backed_up[0].connection, "TABLE docdb_store.identity")
    db.restore(backed_up[1], replace=True)
    assert scalar(db.connection, "TABLE docdb_store.identity") != token
    assert db.sql('TABLE "My reports".names') == [{"name": "a.pdf"}]
    assert db.sql('TABLE "My reports".on_frozen') == [{"name": "a.pdf"}]
    assert db.sql('TABLE "My reports".on_function') == [{"count": 2}]
    assert db.sql("TABLE later") == [{"id": 1}]
    db.sql('REFRESH MATERIALIZED VIEW CONCURRENTLY "My reports".frozen', write=True)
    with pytest.raises(docdb.InputError, match="foreign key"):
        db.sql('INSERT INTO "My reports".notes VALUES (99)', write=True)
    [kept] = db.sql(
        """
        SELECT col_description('"My reports".frozen'::regclass, 1) AS comment,
            (SELECT reloptions FROM pg_class WHERE relname = 'names'),
            (SELECT polname FROM pg_policy),
            (SELECT count(*) FROM pg_namespace WHERE nspname ~ 'replaced')
        """
    )
    assert list(kept.values()) == ["100% mine", ["security_barrier=true"], "known", 0]


def test_what_users_added_to_docdbs_own_schemas_and_tables_stays(backed_up, admin, db, tmp_path):
    def definitions():
        dump = [programs.client("pg_dump", 0), "--schema-only", address_of(admin)]
        lines = subprocess.run(dump, capture_output=True, text=True, check=True).stdout
        return [line for line in lines.splitlines() if "restrict " not in line]

    db.restore(backed_up[1])
    db.sql(
        """
        SET search_path = docdb, docdb_store;
        CREATE TYPE mood AS ENUM ('100%');
        CREATE TABLE seen (id serial PRIMARY KEY, mood mood, name text);
        CREATE INDEX ON seen (name);
        INSERT INTO seen (name) VALUES ('since the backup');
        CREATE VIEW docdb_fields.names AS SELECT name FROM docdb.documents;
        CREATE MATERIALIZED VIEW frozen AS TABLE docdb_fields.names;
        CREATE FUNCTION width_of(docdb.pages) RETURNS real LANGUAGE sql AS 'SELECT $1.width';
        CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN INSERT INTO docdb.seen (name) VALUES (new.name); RETURN new; END';
        SET search_path = docdb_store, docdb;
        CREATE TRIGGER noted AFTER INSERT ON documents FOR EACH ROW EXECUTE FUNCTION note();
        CREATE TRIGGER resting AFTER INSERT ON documents FOR EACH ROW EXECUTE FUNCTION note();
        CREATE UNIQUE INDEX "By name" ON documents (name);
        COMMENT ON INDEX "By name" IS '100% mine';
        CREATE TABLE docdb_user.notes (name text REFERENCES documents (name));
        CREATE STATISTICS docdb_user.related ON name, collection FROM documents;
        CREATE POLICY few ON documents AS RESTRICTIVE FOR SELECT TO analyst, clerk
            USING (name IN (SELECT name FROM seen));
        CREATE POLICY everyone ON documents USING (true) WITH CHECK (name <> '');
        CREATE RULE tell AS ON DELETE TO documents DO ALSO NOTIFY gone;
        ALTER TABLE documents ENABLE ROW LEVEL SECURITY, DISABLE TRIGGER resting,
            ADD CONSTRAINT named CHECK (name <> ''), SET (fillfactor = 80);
        ALTER VIEW docdb.documents SET (security_barrier);
        CREATE PUBLICATION feed FOR TABLE documents (document_id, name) WHERE (document_id > 0);
        GRANT SELECT ON seen TO analyst;
        RESET search_path
        """,
        write=True,
    )
    before = definitions()
    db.backup(holds_them := tmp_path / "backup")
    for file in (backed_up[1], holds_them):
        db.restore(file, replace=True)
        assert definitions() == before
    assert db.sql("TABLE frozen") == db.sql("TABLE names") == [{"name": "a.pdf"}]
    db.ingest(write(tmp_path / "b.pdf", pdf_bytes("Later")))
    assert column(admin, "SELECT name FROM docdb.seen ORDER BY id") == ["since the backup", "b.pdf"]


def test_a_full_backup_is_replaced_only_by_one_of_the_same_database(backed_up, db, tmp_path):
    db.sql("UPDATE docdb_store.identity SET database_id = DEFAULT", write=True)  # it is a clone
    full = backed_up[1].read_bytes()
    file = write(tmp_path / "nightly", full)
    for _ in range(2):  # an empty database may replace its own backup
        db.backup(tmp_path / "empty")
    with pytest.raises(docdb.UsageError, match="this database is empty"):
        db.backup(file)
    db.ingest(write(tmp_path / "b.pdf", pdf_bytes("Dropped while the disk was away")))
    with pytest.raises(docdb.UsageError, match="another database"):
        db.backup(file)
    assert file.read_bytes() == full
    db.restore(file, replace=True)
    db.backup(file)
    assert file.read_bytes() != full


@pytest.mark.parametrize(
    ("sql", "named"),
    [
        ("CREATE TABLE copies (page pages)", "docdb_user.copies"),
        (
            "INSERT INTO docdb_store.field_views (collection, name) VALUES ('newer', 'newer');"
            "CREATE VIEW docdb_collections.newer AS SELECT 1; CREATE VIEW report AS TABLE newer",
            "view docdb_user.report",
        ),
        ("ALTER TABLE docdb_store.pages ADD note text", "column docdb_store.pages.note"),
        ("ALTER TABLE docdb_store.pages ADD CONSTRAINT one CHECK (page_number = 1)", "your .* one"),
    ],
)
def test_what_cannot_be_kept_is_named_and_nothing_changes(backed_up, db, sql, named):
    db.sql(sql, write=True)
    with pytest.raises(docdb.InputError, match=named):
        db.restore(backed_up[1], replace=True)
    assert db.sql("TABLE documents") == []


def test_grants_and_revocations_outlast_a_restore_and_a_new_url(admin, db, tmp_path):
    db.sql("CREATE VIEW mine AS TABLE pages; GRANT SELECT ON pages TO clerk", write=True)
    db.reader_sql("SELECT 1")
    db.backup(file := tmp_path / "backup")
    reader = reader_role(admin)
    admin.execute(
        "GRANT SELECT ON docdb.documents, docdb_user.mine TO analyst;"
        "GRANT SELECT (page_id) ON docdb.blocks TO analyst;"
        f"REVOKE SELECT ON docdb.blocks FROM {reader}; REVOKE SELECT ON docdb.pages FROM clerk"
    )
    db.restore(file, replace=True)
    db.url(tcp=True)
    assert may_read(admin, "analyst", "docdb.documents")
    assert may_read(admin, "analyst", "docdb_user.mine")
    assert scalar(
        admin, "SELECT has_column_privilege('analyst', 'docdb.blocks', 'page_id', 'SELECT')"
    )
    assert may_read(admin, reader, "docdb.pages")
    assert not may_read(admin, reader, "docdb.blocks")
    assert not may_read(admin, "clerk", "docdb.pages")


def test_another_server_gets_what_it_can_hold(admin, db, blank, tmp_path, caplog):
    db.reader_sql("SELECT 1")
    admin.execute(
        f"""
        CREATE SCHEMA mine; SET search_path = mine, public;
        CREATE TABLE notes AS SELECT 1 AS divisor, '[1,2]'::vector AS vector;
        CREATE VIEW near AS SELECT n.vector <-> '[1,3]' AS distance FROM notes AS n, notes AS m;
        CREATE POLICY both_roles ON notes TO analyst, clerk USING (true);
        CREATE POLICY one_role ON notes TO clerk USING (true);
        CREATE MATERIALIZED VIEW fragile AS SELECT 1 / divisor FROM notes;
        UPDATE notes SET divisor = 0;
        GRANT SELECT ON docdb.pages TO analyst, clerk;
        REVOKE SELECT ON docdb.blocks FROM {reader_role(admin)}
        """
    )
    file = back_up_whole(admin, tmp_path / "backup")
    admin.execute("DROP OWNED BY clerk; DROP ROLE clerk")
    blank.execute("CREATE SCHEMA extensions; CREATE EXTENSION vector SCHEMA extensions")
    with docdb.connect(address_of(blank)) as other:
        other.restore(file)
    assert scalar(blank, "TABLE mine.near") == 1
    assert blank.execute("SELECT policyname, roles FROM pg_policies").fetchall() == [
        ("both_roles", ["analyst"])
    ]
    assert may_read(blank, "analyst", "docdb.pages")
    assert may_read(blank, reader_role(blank), "docdb.pages")
    assert not may_read(blank, reader_role(blank), "docdb.blocks")
    assert not may_read(blank, reader_role(admin), "docdb.pages")
    for named in ("mine.fragile", "one_role", "lacks the roles clerk"):
        assert named in caplog.text
    blank.execute("DROP OWNED BY analyst")


def test_a_users_table_is_replaced_only_on_request(db, tmp_path, caplog):
    db.sql(
        """
        CREATE SCHEMA mine; CREATE TYPE mine.mood AS ENUM ('old', 'new');
        CREATE TABLE mine.notes (id serial PRIMARY KEY, mood mine.mood);
        CREATE TABLE mine.lost (id integer REFERENCES mine.notes);
        INSERT INTO mine.notes (mood) VALUES ('old'); INSERT INTO mine.lost VALUES (1)
        """,
        write=True,
    )
    file = back_up_whole(db.connection, tmp_path / "backup")
    db.sql(
        """
        DROP TABLE mine.lost; INSERT INTO mine.notes (mood) VALUES ('new');
        CREATE TABLE mine.gained (id integer REFERENCES mine.notes, mood mine.mood);
        CREATE INDEX by_mood ON mine.notes (mood); ALTER TABLE mine.notes ENABLE ROW LEVEL SECURITY;
        CREATE POLICY only_old ON mine.notes USING (mood = 'old')
        """,
        write=True,
    )
    db.restore(file)
    assert column(db.connection, "SELECT mood FROM mine.notes") == ["old", "new"]
    assert scalar(db.connection, "SELECT nextval('mine.notes_id_seq')") == 3
    assert db.sql("TABLE mine.lost") == [{"id": 1}]
    assert "table mine.notes stays" in caplog.text
    db.restore(file, replace=True)
    assert column(db.connection, "SELECT mood FROM mine.notes") == ["old"]
    assert db.sql("TABLE mine.gained") == []
    assert scalar(db.connection, "SELECT relrowsecurity FROM pg_class WHERE relname = 'notes'")
    assert column(db.connection, "SELECT policyname FROM pg_policies") == ["only_old"]
    assert scalar(db.connection, "SELECT to_regclass('mine.by_mood')")


def test_a_backup_of_the_first_release_is_migrated_under_newer_views(db, blank, tmp_path):
    kept = json.loads(lzma.decompress((FOLDER / "0.1.0.json.xz").read_bytes()))
    blank.execute("CREATE EXTENSION vector")
    psql = [programs.client("psql", 0), "--no-psqlrc", "--quiet", address_of(blank)]
    subprocess.run(psql, input=kept["dump"], text=True, check=True, capture_output=True)
    db.sql("CREATE VIEW newer AS TABLE docdb_store.identity", write=True)
    file = back_up_whole(blank, tmp_path / "backup")
    db.ingest(write(tmp_path / "b.pdf", pdf_bytes("Of another database")))
    with pytest.raises(docdb.UsageError, match="another database"):
        db.backup(file)
    db.restore(file, replace=True)
    db.backup(file)
    assert len(db.sql("TABLE blocks")) == len(kept["rows"]["docdb.blocks"])
    assert len(db.sql("TABLE newer")) == 1
    word = db.sql("SELECT term FROM terms GROUP BY 1 ORDER BY count(*) DESC, 1")[0]["term"]
    assert db.search(word)


def test_an_idle_reader_is_named(backed_up, db, monkeypatch):
    monkeypatch.setattr(locks, "PATIENCE", locks.Patience(for_others=0, between_looks=0.05))
    with log_in(db.url(), program="Metabase") as reader:
        reader.execute("BEGIN; TABLE documents")
        with pytest.raises(docdb.DocdbError, match=rf"{reader.info.backend_pid} .*Metabase"):
            db.restore(backed_up[1])
    db.restore(backed_up[1])


def test_a_watch_goes_on_after_a_restore(db, tmp_path):
    def texts():
        named = "SELECT name, text FROM documents JOIN blocks USING (document_id)"
        return {row["name"]: row["text"] for row in db.sql(named)}

    (inbox := tmp_path / "inbox").mkdir()
    db.backup(file := tmp_path / "backup")
    first = write(inbox / "first.pdf", pdf_bytes("Apples"))
    watch = start("--url", db.url(), "ingest", inbox, "--watch", "--workers=1")
    try:
        wait_until(texts)
        first.unlink()
        db.restore(file, replace=True)
        write(inbox / "second.pdf", pdf_bytes("Pears"))
        wait_until(lambda: texts() or watch.poll() is not None)
    finally:
        watch.terminate()
        complaints = watch.communicate()[1]
    assert "Pears" in texts().get("second.pdf", ""), complaints


def test_a_newer_server_gets_its_own_pg_dump(tmp_path, monkeypatch):
    async def download(packages, prefix, downloads):
        downloads.mkdir()
        prefix.mkdir()
        (prefix / "packages").write_text(*packages)

    monkeypatch.setattr("docdb.db.programs._download", download)
    monkeypatch.setenv("DOCDB_PROGRAMS", str(tmp_path))
    assert (programs.client("pg_dump", 99).parents[1] / "packages").read_text() == "postgresql 99.*"


def test_links_and_passwords_are_as_before_the_restore(db, tmp_path):
    db.sql("CREATE TABLE in_use ()", write=True)
    db.add_user("left")
    db.backup(file := tmp_path / "backup")
    db.remove_user("left")
    db.add_user("joined")
    url = db.url(tcp=True)
    db.restore(file, replace=True)
    assert column(db.connection, "SELECT name FROM docdb_store.users") == ["joined"]
    assert db.url(tcp=True) == url
