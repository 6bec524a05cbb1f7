import json
import os

import pytest
from reportlab.lib.pdfencrypt import StandardEncryption

from docdb import InputError, UsageError
from docdb.db.queries import column, scalar
from tests.files import image_bytes, pdf_bytes, picture, tiff_bytes, write


def documents(db):
    return [
        tuple(row.values())
        for row in db.sql("SELECT name, status, page_count FROM documents ORDER BY document_id")
    ]


def text_of(db):
    return " ".join(row["text"] or "" for row in db.sql("SELECT text FROM blocks"))


def test_a_long_document_arrives_whole_and_a_second_run_does_nothing(db, inbox):
    file = write(inbox / "long.pdf", pdf_bytes(pages=40))
    before = file.stat()
    tally = db.ingest(inbox)
    assert (tally.documents, tally.pages, tally.failed) == (1, 40, 0)
    assert column(db.connection, "SELECT DISTINCT page_number FROM blocks ORDER BY 1") == [
        *range(1, 41)
    ]
    assert b"".join(db.original(1)) == file.read_bytes()
    assert file.stat().st_ctime_ns == before.st_ctime_ns
    tally = db.ingest(inbox)
    assert (tally.pages, tally.unchanged) == (0, 1)


def test_the_same_bytes_are_one_document_a_collection_with_all_its_paths(db, inbox):
    paths = [str(write(inbox / name, pdf_bytes())) for name in ("a.pdf", "b.pdf")]
    assert db.ingest(inbox).duplicates == 1
    assert column(db.connection, "SELECT path FROM document_files ORDER BY 1") == paths
    assert db.ingest(inbox, collection="other").documents == 1
    assert len(documents(db)) == 2
    db.delete(collection="other")
    assert b"".join(db.original(1)) == pdf_bytes()


def test_new_bytes_at_a_known_path_are_a_new_document_unless_they_replace(db, inbox):
    for text in ("First", "Second"):
        write(inbox / "scan.pdf", pdf_bytes(text))
        db.ingest(inbox)
    assert len(documents(db)) == 2
    write(inbox / "scan.pdf", b"nothing that could stand in for them")
    db.ingest(inbox, replace=True)
    assert "First" in text_of(db)
    write(inbox / "scan.pdf", pdf_bytes("Third"))
    db.ingest(inbox, replace=True)
    assert documents(db) == [("scan.pdf", "done", 1)]
    assert "Third" in text_of(db)


def test_bad_files_are_recorded_with_their_causes_and_the_others_go_on(db, cli, inbox):
    causes = {
        "cut.pdf": (pdf_bytes()[:900], "cut short"),
        "empty.png": (b"", "empty"),
        "large.bmp": (image_bytes(picture(size=(1200, 1200)), "BMP"), "DOCDB_MAX_FILE_MEGABYTES"),
        "locked.pdf": (pdf_bytes(encrypt=StandardEncryption("sesame")), "needs a password"),
        "words.pdf": (b"plain words", "not a PDF"),
    }
    for name, (data, _) in causes.items():
        write(inbox / name, data)
    write(inbox / "sound.pdf", pdf_bytes())
    done = cli("ingest", inbox, "--log=json", env={"DOCDB_MAX_FILE_MEGABYTES": "1"})
    assert done.exit_code == 1
    assert json.loads(done.stderr.splitlines()[-1])["failed"] == 5
    failures = {row["name"]: row["error"] for row in db.status() if row["status"] == "failed"}
    assert failures.keys() == causes.keys()
    assert all(cause in failures[name] for name, (_, cause) in causes.items())
    assert ("sound.pdf", "done", 1) in documents(db)

    again = cli("ingest", inbox, "--quiet")
    assert (again.exit_code, again.output) == (0, "")

    (inbox / "locked.pdf").unlink()
    tally = db.retry(password="sesame")
    assert (tally.documents, tally.failed) == (2, 3)
    assert {("locked.pdf", "done", 1), ("large.bmp", "done", 1)} < set(documents(db))


def test_a_password_can_be_given_on_a_later_run(db, inbox):
    write(inbox / "locked.pdf", pdf_bytes("Hidden", encrypt=StandardEncryption("sesame")))
    assert db.ingest(inbox).failed == 1
    assert db.ingest(inbox, password="sesame").documents == 1
    assert documents(db) == [("locked.pdf", "done", 1)]


def test_half_written_files_wait_until_they_are_whole(db, inbox):
    whole = pdf_bytes(pages=3)
    write(inbox / "closed.pdf", whole[:1500], age=0)
    with (inbox / "open.tif").open("wb") as scanner:
        scanner.write(tiff_bytes(1))
        scanner.flush()
        tally = db.ingest(inbox)
    assert (tally.waiting, tally.failed, documents(db)) == (2, 0, [])
    write(inbox / "closed.pdf", whole, age=0)
    write(inbox / "open.tif", tiff_bytes(2))
    db.ingest(inbox, ocr=False)
    assert sorted(documents(db)) == [("closed.pdf", "done", 3), ("open.tif", "done", 2)]


def test_what_was_taken_during_a_writers_long_pause_gives_way_to_the_whole(db, inbox):
    write(inbox / "a.pdf", pdf_bytes(pages=3)[:1500])
    write(inbox / "b.tif", tiff_bytes(1))
    db.ingest(inbox, ocr=False)
    write(inbox / "a.pdf", pdf_bytes(pages=3))
    write(inbox / "b.tif", tiff_bytes(2))
    db.ingest(inbox, ocr=False)
    assert sorted(documents(db)) == [("a.pdf", "done", 3), ("b.tif", "done", 2)]


def test_any_file_name_works(db, inbox):
    names = ["-rf 'x'; %s \"é\"\n.pdf", os.fsdecode(b"latin\xe9.pdf"), "長" * 80 + ".pdf"]
    for number, name in enumerate(names):
        write(inbox / name, pdf_bytes(f"File {number}"))
    assert db.ingest(inbox).documents == 3
    assert {name for name, *_ in documents(db)} == {names[0], "latin\\xe9.pdf", names[2]}
    assert db.ingest(inbox).unchanged == 3


def test_a_missing_path_fails_the_command_but_not_the_other_paths(db, cli, inbox):
    done = cli("ingest", inbox / "nowhere", write(inbox / "a.pdf", pdf_bytes()))
    assert done.exit_code == 1
    assert "nowhere: No such file" in done.stderr
    assert documents(db) == [("a.pdf", "done", 1)]


def test_reprocess_reads_the_text_from_the_stored_original_and_keeps_ids(db, inbox):
    file = write(inbox / "scan.png", image_bytes(picture(), "PNG"))
    db.ingest(inbox, ocr=False)
    pages = db.sql("SELECT page_id FROM pages")
    assert "Harbour" not in text_of(db)
    file.unlink()
    assert db.reprocess("scan.png").documents == 1
    assert "Harbour records" in text_of(db)
    assert db.sql("SELECT page_id FROM pages") == pages
    with pytest.raises(UsageError, match="Did you mean 'layout'"):
        db.reprocess(steps=["layuot"])


def test_delete_leaves_nothing_of_the_document(db, inbox):
    write(inbox / "x" / "a.pdf", pdf_bytes("One"))
    second = write(inbox / "y" / "a.pdf", pdf_bytes("Two"))
    db.ingest(inbox)
    with pytest.raises(UsageError, match="give an id"):
        db.delete("a.pdf")
    with pytest.raises(InputError, match="No document"):
        db.delete([second, "b.pdf"])
    db.delete(second)
    assert "Two" not in text_of(db)
    db.delete("a.pdf")
    tables = column(
        db.connection,
        "SELECT table_name FROM information_schema.columns"
        " WHERE table_schema = 'docdb_store' AND column_name IN ('document_id', 'sha256')",
    )
    assert {"blocks", "originals"} < set(tables)
    kept = [t for t in tables if scalar(db.connection, f"SELECT count(*) FROM docdb_store.{t}")]
    assert kept == ["changes"]
    assert {(row["document_id"], row["subject"], row["before"]) for row in db.changes()} == {
        (None, "default", "1 document")
    }


def test_every_table_that_derives_from_a_document_carries_its_id(conn):
    lacking = column(
        conn,
        """
        WITH RECURSIVE derived AS (
            SELECT 'docdb_store.documents'::regclass::oid AS relation
            UNION
            SELECT conrelid FROM pg_constraint JOIN derived ON confrelid = relation
        )
        SELECT relation::regclass::text FROM derived
        WHERE NOT EXISTS (
            SELECT FROM pg_attribute WHERE attrelid = relation AND attname = 'document_id'
        )
        """,
    )
    assert lacking == []
