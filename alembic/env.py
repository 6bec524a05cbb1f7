"""Runs the migrations on the connection that docdb.db.schema hands over."""

from alembic import context

context.configure(
    connection=context.config.attributes["connection"], version_table_schema="docdb_store"
)
context.run_migrations()
