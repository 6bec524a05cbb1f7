"""Puts a backup in the place of what a database holds, in one transaction."""

import logging
from contextlib import closing
from pathlib import Path
from typing import IO

from docdb.db import schema
from docdb.db.backups.additions import kept_additions
from docdb.db.backups.archives import entries_of
from docdb.db.backups.loading import Loader
from docdb.db.backups.replacing import Replacement
from docdb.db.connection import Connection, prepare_session
from docdb.db.grants import kept_grants
from docdb.db.locks import lock_all
from docdb.db.migrations import Migrate, migrating
from docdb.db.queries import column, fetch, query, scalar
from docdb.errors import Blocked, DatabaseUnavailable, DocdbError, InputError, UsageError

_OWN_SCHEMAS = [name for name in schema.SCHEMAS if name != "docdb_user"]
_ALL_SCHEMAS = "SELECT nspname FROM pg_namespace WHERE nspname !~ '^(pg_|information_schema$)'"

logger = logging.getLogger(__name__)


def restore(address: str, file: Path, *, replace: bool) -> None:
    """Load a backup and migrate it. A failure leaves the database as it was.

    What users made since stays, bound to the restored tables, and so does who may do what.
    """
    try:
        archive = file.open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from error
    with archive, migrating(address, "The restore") as (conn, migrate):
        _holds_anything(conn, replace)  # a refusal should make nobody wait
        lock_all(conn, column(conn, query("server/restore/relations"), [_OWN_SCHEMAS]))
        try:
            warnings = _restore(conn, migrate, archive, replace, _holds_anything(conn, replace))
        except (Blocked, DatabaseUnavailable):
            raise
        except DocdbError as error:
            raise InputError(f"{file} was not restored, and nothing changed: {error}") from error
    for warning in warnings:
        logger.warning("%s", warning)


def _holds_anything(conn: Connection, replace: bool) -> bool:
    with conn.transaction(force_rollback=True):  # which gives up its locks
        holds_anything = scalar(conn, query("server/restore/holds_anything"))
    if holds_anything and not replace:
        raise UsageError("The database is not empty: restore elsewhere, or give --replace.")
    return holds_anything


def _restore(
    conn: Connection, migrate: Migrate, archive: IO[bytes], replace: bool, was_in_use: bool
) -> list[str]:
    [logins] = fetch(conn, query("server/restore/logins"))
    conn.execute(query("server/restore/prepare"))
    replacement = Replacement(conn)
    loader = Loader(conn, replacement, may_replace=replace)
    schemas = column(conn, _ALL_SCHEMAS)
    user_schemas = [name for name in schemas if name not in _OWN_SCHEMAS]
    with kept_grants(conn, schemas, admits_new_roles=not was_in_use):
        with kept_additions(conn, replacement, _OWN_SCHEMAS, user_schemas):
            for name in _OWN_SCHEMAS:
                replacement.empty(name)
            with closing(entries_of(conn, archive)) as entries:
                loader.load(entries)
            if not was_in_use:
                loader.grant("\n".join(loader.default_grants))
            if schema.revision_of(conn) not in schema.revisions():
                raise InputError("a newer docdb wrote it, so upgrade docdb.")
            prepare_session(conn)
            if schema.revision_of(conn) != schema.revisions()[-1]:
                migrate()
            conn.execute(query("server/restore/prepare"))
        emptied = replacement.finish()
        prepare_session(conn)
    if was_in_use:  # a link that was withdrawn must not come back
        conn.execute("DELETE FROM docdb_store.users")
    conn.execute(query("server/restore/keep_logins"), logins)
    conn.execute("UPDATE docdb_store.identity SET token = DEFAULT")
    restored = column(conn, query("server/restore/relations"), [list(schema.SCHEMAS)])
    conn.execute(f"ANALYZE {', '.join(restored)}")
    again = [(name, f"REFRESH MATERIALIZED VIEW {name}") for name in emptied]
    for name, refresh in loader.refreshes + again:
        loader.attempt(refresh, f"The materialized view {name} is empty until you refresh it")
    if roles := ", ".join(sorted(loader.missing_roles)):
        loader.warnings.append(
            f"This server lacks the roles {roles}, so their rights and policies were left out: "
            "create the roles before a restore to have those."
        )
    return loader.warnings
