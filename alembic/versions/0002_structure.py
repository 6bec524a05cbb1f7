"""The format of 0.2.0: the files in the folder 0002, in the order of their names."""

from pathlib import Path

from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    run = op.get_bind().execution_options(no_parameters=True).exec_driver_sql
    for path in sorted(Path(__file__).with_name(revision).glob("*.sql")):
        run(path.read_text(encoding="utf-8"))
