"""The queue, and the tables in the folder 0001."""

from pathlib import Path

from alembic import op
from procrastinate.schema import SchemaManager

revision = "0001"
down_revision = None


def upgrade() -> None:
    run = op.get_bind().execution_options(no_parameters=True).exec_driver_sql
    for schema in ("docdb", "docdb_queue", "docdb_fields", "docdb_user"):
        run(f"CREATE SCHEMA IF NOT EXISTS {schema}")

    search_path = run("SHOW search_path").scalar_one()
    run("SET LOCAL search_path = docdb_queue")
    run(SchemaManager.get_schema())
    run(f"SET LOCAL search_path = {search_path}")

    for path in sorted(Path(__file__).with_name(revision).glob("*.sql")):
        run(path.read_text(encoding="utf-8"))
