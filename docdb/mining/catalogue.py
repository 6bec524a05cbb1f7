"""Finds, lists and deletes stored runs and their rules."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from docdb.db.connection import Connection
from docdb.db.queries import Rows, column, fetch, query
from docdb.errors import InputError, UsageError
from docdb.mining.configuration import changed, require_known
from docdb.mining.predicates import LABEL_VALUED, MODALITIES
from docdb.mining.settings import Settings

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class StoredRun:
    run_id: int
    collection: str
    settings: Settings  # without its `where`, so that they fit other documents
    advice: str | None
    is_stale: bool


def find_run(
    conn: Connection, run_id: int | None, collection: str | None = None, *, or_any: bool = False
) -> StoredRun:
    """The given run, or else the collection's newest; with `or_any`, failing that, any newest."""
    found = conn.execute(query("mining/find_run"), {"run": run_id, "collection": collection})
    if row := found.fetchone():
        settings = changed(Settings(), row[2] | {"where": None})
        return StoredRun(row[0], row[1], settings, *row[3:])
    if run_id is not None:
        raise UsageError(f"There is no run {run_id}: `docdb runs` lists them.")
    if collection and or_any:
        return find_run(conn, None)
    where = f" in the collection {collection!r}" if collection else ""
    raise InputError(f"Nothing has been mined{where} yet: run `docdb mine`.")


def warn_of_gaps(run: StoredRun) -> None:
    if run.advice:
        logger.warning("Run %d is incomplete. %s", run.run_id, run.advice)
    if run.is_stale:
        logger.warning("Run %d counted documents that were deleted since: mine again.", run.run_id)


def choose_collection(conn: Connection, name: str | None) -> str:
    """Without a name: the only collection, or else the default one."""
    names = column(conn, "SELECT DISTINCT collection FROM docdb_store.documents ORDER BY 1")
    if not names:
        raise InputError("There are no documents to mine: run `docdb ingest` first.")
    if name is not None:
        require_known("collection", [name], names, "collection")
        return name
    if len(names) > 1 and "default" not in names:
        raise UsageError(f"Choose a collection with --collection: {', '.join(names)}.")
    return names[0] if len(names) == 1 else "default"


def count_table(conn: Connection, run_id: int) -> Rows:
    """A row a target, with its rules at each level."""
    rows = fetch(conn, query("mining/count_table"), [run_id])
    for row in rows:
        row |= {f"level_{level}": n for level, n in enumerate(row.pop("levels"), 1)}
    return Rows(rows)


def list_rules(
    conn: Connection,
    run: StoredRun,
    *,
    targets: Sequence[str],
    levels: Sequence[int],
    modalities: Sequence[str],
    labels: Sequence[str],
    terms: Sequence[str],
    limit: int | None,
) -> Rows:
    """By rank. A rule must have one of the targets and levels, and all of the rest."""
    mined = column(conn, "SELECT target FROM docdb.run_counts WHERE run_id = %s", [run.run_id])
    require_known("target", targets, mined, "mined target")
    require_known("modality", modalities, MODALITIES, "modality")
    if labels:
        known = column(conn, query("mining/known_labels"), [run.run_id])
        require_known("label", labels, known, "label")
    filters = {"targets": targets, "levels": levels, "modalities": modalities}
    filters |= {"labels": labels, "terms": terms, "label_valued": LABEL_VALUED}
    parameters = {key: list(each) for key, each in filters.items()}
    rows = fetch(conn, query("mining/list_rules"), parameters | {"run": run.run_id, "limit": limit})
    rows.brief = rows.columns[:6]
    return rows


def delete_runs(conn: Connection, run_ids: Sequence[int]) -> None:
    """With their facts, patterns, rules and violations; all of them, or none."""
    with conn.transaction():
        for run_id in run_ids:
            find_run(conn, run_id)
        conn.execute("DELETE FROM docdb_store.runs WHERE run_id = ANY (%s)", [list(run_ids)])
