import stat

import pytest

import docdb
from tests.files import pdf_bytes, write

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
