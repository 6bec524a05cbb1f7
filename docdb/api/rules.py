"""The verbs that mine rules, read them, and try them on other documents."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from docdb import mining
from docdb.api.session import Session
from docdb.db.queries import column, fetch, query
from docdb.db.rows import Rows
from docdb.errors import UsageError
from docdb.reading.toml_file import read_toml

logger = logging.getLogger(__name__)

Names = str | Sequence[str] | None
Run = int | str  # a run's number or name


class RuleVerbs(Session):
    def mine(
        self,
        collection: Names = None,
        *,
        name: str | None = None,
        target: Names = None,
        config: str | Path | None = None,
        like: Run | None = None,
        **settings: Any,
    ) -> Rows:
        """Mine one or more collections and store the run. Returns its counts by target and level.

        `settings` are the keys of the TOML file `config`, and override it: `where`, `min_support`,
        `min_confidence`, `max_objects`, `max_literals`, `all_rules` and more. `target` is its
        `targets`. `like` is a run whose settings, bins and dictionaries to start from.
        """
        conn, chosen, earlier = self.connection, mining.Settings(), None
        if like is not None:
            earlier = mining.catalogue.find_run(conn, like)
            collection, chosen = collection or earlier.collections, earlier.settings
        if config is not None:
            chosen = mining.configuration.changed(chosen, read_toml(config))
        chosen = mining.configuration.changed(chosen, _with_targets(settings, target))
        collections = mining.catalogue.choose_collections(conn, as_list(collection))
        run_id = mining.mine(conn, collections, chosen, earlier.run_id if earlier else None, name)
        return mining.catalogue.count_table(conn, run_id)

    def rules(
        self,
        run: Run | None = None,
        *,
        collection: str | None = None,
        target: Names = None,
        level: int | Sequence[int] | None = None,
        modality: Names = None,
        label: Names = None,
        term: Names = None,
        limit: int | None = None,
    ) -> Rows:
        """The rules of a run (default: the newest), the most worth reading first.

        A rule must have one of the given targets and levels, and all the given modalities,
        labels and terms.
        """
        found = mining.catalogue.find_run(self.connection, run, collection)
        mining.catalogue.warn_of_gaps(found)
        return mining.catalogue.list_rules(
            self.connection,
            found,
            targets=as_list(target),
            levels=as_list(level),
            modalities=as_list(modality),
            labels=as_list(label),
            terms=as_list(term),
            limit=limit,
        )

    def runs(self) -> Rows:
        """The stored runs, the newest first."""
        return fetch(self.connection, query("mining/runs"))

    def pin_run(self, run: Run) -> None:
        """Have `check` use this run for its collections, whatever is mined later."""
        mining.catalogue.pin(self.connection, run)

    def unpin_run(self, run: Run) -> None:
        """Have `check` use the newest run again."""
        mining.catalogue.unpin(self.connection, run)

    def delete_runs(self, runs: Run | Sequence[Run]) -> None:
        """Remove runs with their facts, patterns, rules and violations."""
        mining.catalogue.delete_runs(self.connection, as_list(runs))

    def facts(self, run: Run | None = None) -> Iterator[str]:
        """The lines of a Prolog file with the facts that a run saw (default: the newest)."""
        self._require_database()
        found = mining.catalogue.find_run(self.connection, run)
        mining.catalogue.warn_of_gaps(found)
        return mining.fact_lines(self._address, found.run_id)

    def compare(
        self, run: Run | None = None, *, collection: Names = None, where: str | None = None
    ) -> Rows:
        """Recount a run's rules on other documents, the largest changes of confidence first.

        The documents are those of `collection` (default: the run's) that meet `where`.
        """
        conn = self.connection
        found = mining.catalogue.find_run(conn, run)
        collections = mining.catalogue.choose_collections(
            conn, as_list(collection) or found.collections
        )
        return mining.compare(conn, found, collections, where)

    def check(
        self,
        run: Run | None = None,
        *,
        collection: str | None = None,
        where: str | None = None,
        min_confidence: float | None = None,
    ) -> Rows:
        """Find what is wrong in documents, store it in `violations`, and return it.

        That is what breaks a run's surest rules, forms that lack a page, duplicate invoices and
        failed assertions. The documents are those of `collection` (default: the run's) that meet
        `where`. The run is by default the collection's pinned one, or else its newest. With
        `min_confidence`, every rule that is so confident is applied. If no documents or run are
        chosen, every other collection with a pinned run or with fields of its own is checked too.
        """
        conn, catalogue = self.connection, mining.catalogue
        found = catalogue.run_for_checking(conn, run, collection)
        given = as_list(collection) or (found.collections if found else [])
        collections = catalogue.choose_collections(conn, given, or_all=True)
        rows = mining.check(conn, found, collections, where, min_confidence)
        if run is None and collection is None and where is None:
            others = column(conn, query("mining/check/other_collections"), [collections])
            for other in others:
                rows.extend(self.check(collection=other, min_confidence=min_confidence))
            every = column(conn, "SELECT DISTINCT collection FROM docdb_store.documents")
            if left := sorted({*every} - {*collections, *others}):
                logger.info("Not checked, because no run is pinned for them: %s.", ", ".join(left))
            rows.sort(key=lambda row: -row["severity"])
        return rows


def as_list(values: Run | Sequence[Run] | None) -> list[Any]:
    """One value stands for a list of one."""
    return [values] if isinstance(values, str | int) else list(values or ())


def _with_targets(settings: dict[str, Any], target: Names) -> dict[str, Any]:
    if target and settings.get("targets"):
        raise UsageError("Give `target` or `targets`, not both.")
    return settings | {"targets": as_list(target)} if target else settings
