"""Finds, lists and deletes stored runs and their rules."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import psycopg

from docdb.db.connection import Connection
from docdb.db.queries import Rows, column, fetch, query, scalar
from docdb.errors import InputError, UsageError
from docdb.mining.configuration import changed, require_known
from docdb.mining.predicates import LABEL_VALUED, MODALITIES
from docdb.mining.settings import Settings

logger = logging.getLogger(__name__)


Run = int | str  # a run's number or name

_BRIEF = ["rank", "rule_id", "sentence", "documents", "confidence", "baseline", "p_value"]


@dataclass(frozen=True)
class StoredRun:
    run_id: int
    collections: list[str]
    settings: Settings  # without its `where`, so that they fit other documents
    advice: str | None
    is_stale: bool


def find_run(conn: Connection, run: Run | None, collection: str | None = None) -> StoredRun:
    """The given run, or else the collection's newest, or else the newest of all."""
    if found := _first_run(conn, run, collection, pinned_first=False):
        return found
    where = f" in the collection {collection!r}" if collection else ""
    raise InputError(f"Nothing has been mined{where} yet: run `docdb mine`.")


def run_for_checking(conn: Connection, run: Run | None, collection: str | None) -> StoredRun | None:
    """Like `find_run`, with a pinned run first. A collection of new arrivals, which has no run and
    no fields of its own, is checked with another's."""
    found = _first_run(conn, run, collection, pinned_first=True)
    if found or not collection or scalar(conn, query("mining/check/has_fields"), [collection]):
        return found
    return _first_run(conn, None, None, pinned_first=True)


def _first_run(
    conn: Connection, run: Run | None, collection: str | None, *, pinned_first: bool
) -> StoredRun | None:
    chosen = {
        "run": run if run is None else str(run),
        "collection": collection,
        "pins": pinned_first,
    }
    if row := conn.execute(query("mining/find_run"), chosen).fetchone():
        return StoredRun(row[0], row[1], changed(Settings(), row[2] | {"where": None}), *row[3:])
    if run is not None:
        shown = run if str(run).isdecimal() else repr(run)
        raise UsageError(f"There is no run {shown}: `docdb runs` lists them.")
    return None


def require_free_name(conn: Connection, name: str | None) -> None:
    if name is None:
        return
    if not name.strip() or name.isdecimal() or not name.isprintable() or len(name) > 200:
        raise UsageError(f"A run's name must be a short text and no number, not {name!r}.")
    if taken := scalar(conn, "SELECT run_id FROM docdb_store.runs WHERE name = %s", [name]):
        raise UsageError(
            f"Run {taken} is called {name!r} already: delete it, or take another name."
        )


def give_name(conn: Connection, run_id: int, name: str | None) -> None:
    try:
        conn.execute("UPDATE docdb_store.runs SET name = %s WHERE run_id = %s", [name, run_id])
    except psycopg.errors.UniqueViolation:
        raise UsageError(f"Another run has just been called {name!r}.") from None


def pin(conn: Connection, run: Run) -> None:
    """In place of the run that was pinned for each of its collections."""
    conn.execute(query("mining/pin"), [find_run(conn, run).run_id])


def unpin(conn: Connection, run: Run) -> None:
    conn.execute("DELETE FROM docdb_store.pins WHERE run_id = %s", [find_run(conn, run).run_id])


def warn_of_gaps(run: StoredRun) -> None:
    if run.advice:
        logger.warning("Run %d is incomplete. %s", run.run_id, run.advice)
    if run.is_stale:
        logger.warning("Run %d counted documents that were deleted since: mine again.", run.run_id)


def choose_collections(
    conn: Connection, given: Sequence[str], *, or_all: bool = False
) -> list[str]:
    """Without names: all if `or_all`; else the only collection, or the default one."""
    names = column(conn, "SELECT DISTINCT collection FROM docdb_store.documents ORDER BY 1")
    if not names:
        raise InputError("There are no documents to mine: run `docdb ingest` first.")
    require_known("collection", given, names, "collection")
    if given or or_all or len(names) == 1:
        return sorted(set(given)) or names
    if "default" not in names:
        raise UsageError(f"Choose a collection with --collection: {', '.join(names)}.")
    return ["default"]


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
    rows.brief = _BRIEF
    return rows


def delete_runs(conn: Connection, runs: Sequence[Run]) -> None:
    """With their facts, patterns, rules and violations; all of them, or none."""
    with conn.transaction():
        run_ids = [find_run(conn, each).run_id for each in runs]
        conn.execute("DELETE FROM docdb_store.runs WHERE run_id = ANY (%s)", [run_ids])
