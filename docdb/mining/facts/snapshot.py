"""One consistent view of some documents, with their facts read and ready for counting."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np
import psycopg

from docdb import progress
from docdb.db.connection import Connection, is_outage
from docdb.db.queries import column, query, scalar
from docdb.errors import InputError, UsageError
from docdb.mining.catalogue import StoredRun, find_run
from docdb.mining.configuration import require_known, require_levels
from docdb.mining.facts.chunks import Chunk, store_chunk, write_pair_table
from docdb.mining.facts.writing import write_facts
from docdb.mining.language.hierarchy import Hierarchy, read_hierarchy
from docdb.mining.language.vocabulary import Language
from docdb.mining.settings import Settings
from docdb.mining.tuning import TUNING


@dataclass(eq=False)
class Snapshot:
    conn: Connection
    run_id: int
    documents: list[int]
    language: Language
    chunks: list[Chunk]

    def __post_init__(self) -> None:
        self.references = cache(self._references)
        self.prepare_joins = cache(lambda: write_pair_table(self.conn, self.chunks))

    def store(self) -> None:
        """Put the facts where a rule's query reads them. Counting does not need that."""
        with self.storing():
            pass

    @contextmanager
    def storing(self) -> Iterator[None]:
        """Like `store`, while the caller goes on."""
        language = self.language
        names = {
            "relations": [each.name for each in language.relations],
            "predicates": [predicate.name for predicate, _ in language.properties],
            "values": [value for _, value in language.properties],
        }
        self.conn.execute(query("mining/store_language"), names | {"run": self.run_id})
        thread = ThreadPoolExecutor(1)
        stored = [thread.submit(store_chunk, self.conn, self.run_id, each) for each in self.chunks]
        try:
            yield
            for each in stored:
                each.result()
        except psycopg.errors.InFailedSqlTransaction:
            for each in stored:
                each.result()  # raises what made the transaction fail
            raise
        finally:
            thread.shutdown(cancel_futures=True)

    def names(self, documents: list[int]) -> dict[int, str]:
        naming = "SELECT document_id, name FROM docdb_store.documents WHERE document_id = ANY (%s)"
        return dict(self.conn.execute(naming, [documents]).fetchall())

    def reference_count(self, label: str) -> int:
        return sum(map(len, self.references(label))) if label in self.language.labels else 0

    def _references(self, label: str) -> list[np.ndarray]:
        """Each chunk's objects with the label."""
        return [chunk.having(self.language.labels[label]) for chunk in self.chunks]


class Selection(NamedTuple):
    """The documents of a run whose transaction has begun."""

    conn: Connection
    run_id: int
    documents: list[int]
    hierarchy: Hierarchy
    settings: Settings
    like: int | None

    def read_facts(self) -> Snapshot:
        conn, run_id, documents, hierarchy, settings, like = self
        facts = write_facts(conn, run_id, documents, settings, hierarchy, like)
        return Snapshot(conn, run_id, documents, *facts)


@contextmanager
def begin_run(
    conn: Connection,
    collections: Sequence[str],
    settings: Settings,
    like: int | None,
    *,
    keep: bool,
) -> Iterator[Selection]:
    """A run's row and facts, in one transaction: nobody sees them before it ends well.

    Unless they are to be kept, it is rolled back even then. `like` is the run whose dictionaries
    to use.
    """
    progress.report("Reading facts", 0, None)
    try:
        with conn.transaction(force_rollback=not keep):
            conn.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            conn.execute(query("mining/prepare_run"), [TUNING.work_mem])
            documents = require_documents(conn, collections, settings.where)
            if like is not None:
                find_run(conn, like)  # it may have been deleted since the caller found it
            run_id = scalar(conn, query("mining/add_run"), [keep, list(collections)])
            if keep:
                conn.execute(query("mining/add_documents"), {"run": run_id, "documents": documents})
            hierarchy = read_hierarchy(conn, settings.template_groups)
            require_known("targets", settings.targets, hierarchy.parents, "label or template")
            require_levels(settings, hierarchy.depth)
            yield Selection(conn, run_id, documents, hierarchy, settings, like)
    except psycopg.errors.SerializationFailure as error:
        raise InputError("A document was deleted just as the run began: start it again.") from error


@contextmanager
def take_snapshot_like(
    conn: Connection, run: StoredRun, collections: Sequence[str], where: str | None
) -> Iterator[Snapshot]:
    """Other documents in the language of a run, for trying its rules on them."""
    settings = replace(run.settings, where=where)
    with begin_run(conn, collections, settings, run.run_id, keep=False) as selection:
        yield selection.read_facts()


def require_documents(conn: Connection, collections: Sequence[str], where: str | None) -> list[int]:
    if documents := choose_documents(conn, collections, where):
        return documents
    chosen = f" where {where}" if where else ""
    raise InputError(
        f"The collection {' + '.join(collections)!r} has no finished documents{chosen}."
    )


def choose_documents(conn: Connection, collections: Sequence[str], where: str | None) -> list[int]:
    """The finished documents of some collections that meet a user's condition."""
    condition = (where or "true").replace("%", "%%")
    try:
        with conn.transaction(force_rollback=True):
            conn.execute("SET LOCAL transaction_read_only = on")
            statement = query("mining/documents").format(condition=condition)
            documents = column(conn, statement, [list(collections)])
    except psycopg.Error as error:
        if is_outage(error):
            raise
        cause = error.diag.message_primary or error
        hint = error.diag.message_hint or (
            "It is a condition on the view documents; properties are in document_properties."
        )
        raise UsageError(f"where: {cause}. {hint}") from error
    return documents
