import shutil

from procrastinate.schema import SchemaManager

from docdb.db.migrations import migrating
from docdb.db.queries import scalar


def test_a_later_migration_of_procrastinate_is_applied_once(db, tmp_path, monkeypatch):
    folder = shutil.copytree(SchemaManager.get_migrations_path(), tmp_path / "migrations")
    (folder / "99.00.00_01_pre.sql").write_text("ALTER TABLE procrastinate_jobs ADD later int")
    monkeypatch.setattr(SchemaManager, "get_migrations_path", lambda: str(folder))
    for _ in range(2):
        with migrating(db.url(), "The upgrade") as (_, migrate):
            migrate()
    assert scalar(db.connection, "SELECT count(later) FROM docdb_queue.procrastinate_jobs") == 0
