"""Runs docdb's migrations, then procrastinate's, on the connection that docdb.db hands over."""

from pathlib import Path

from alembic import context
from procrastinate.schema import SchemaManager
from sqlalchemy import Connection, text


def upgrade_queue(connection: Connection, *, is_new: bool) -> None:
    """A new database has the whole schema from 0001. An older one gets what it lacks."""
    run = connection.execution_options(no_parameters=True).exec_driver_sql
    migrations = sorted(Path(SchemaManager.get_migrations_path()).glob("*.sql"))
    applied = run("SELECT migration FROM docdb_store.queue_schema").scalar_one()
    set_path = text("SELECT set_config('search_path', :path, true)")
    search_path = run("SHOW search_path").scalar_one()
    connection.execute(set_path, {"path": "docdb_queue"})  # they name no schema
    for path in migrations:
        if path.name > applied and not is_new:
            run(path.read_text(encoding="utf-8"))
    connection.execute(set_path, {"path": search_path})
    record = text("UPDATE docdb_store.queue_schema SET migration = :name")
    connection.execute(record, {"name": migrations[-1].name})


connection = context.config.attributes["connection"]
context.configure(connection=connection, version_table_schema="docdb_store")
is_new = context.get_context().get_current_revision() is None
context.run_migrations()
upgrade_queue(connection, is_new=is_new)
