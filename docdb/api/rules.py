"""The verbs that mine rules, read them, and try them on other documents."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from docdb.api.session import Session
from docdb.db.queries import fetch, query
from docdb.db.rows import Rows

Value = TypeVar("Value", str, int)


class RuleVerbs(Session):
    def mine(
        self,
        collection: str | None = None,
        *,
        config: str | Path | None = None,
        like: int | None = None,
        **settings: Any,
    ) -> Rows:
        """Mine a collection and store the run. Returns its counts by target and level.

        `settings` are the keys of the TOML file `config`, and override it: `targets`, `where`,
        `min_support`, `min_confidence`, `max_objects`, `max_literals`, `all_rules` and more.
        `like` is a run whose settings, bins and dictionaries to start from.
        """
        from docdb.mining import catalogue, configuration
        from docdb.mining.run import mine
        from docdb.mining.settings import Settings
        from docdb.reading.toml_file import read_toml

        conn, chosen = self.connection, Settings()
        if like is not None:
            earlier = catalogue.find_run(conn, like)
            collection, chosen = collection or earlier.collection, earlier.settings
        if config is not None:
            chosen = configuration.changed(chosen, read_toml(config))
        chosen = configuration.changed(chosen, settings)
        run_id = mine(conn, catalogue.choose_collection(conn, collection), chosen, like)
        return catalogue.count_table(conn, run_id)

    def rules(
        self,
        run: int | None = None,
        *,
        collection: str | None = None,
        target: str | Sequence[str] | None = None,
        level: int | Sequence[int] | None = None,
        modality: str | Sequence[str] | None = None,
        label: str | Sequence[str] | None = None,
        term: str | Sequence[str] | None = None,
        limit: int | None = None,
    ) -> Rows:
        """The rules of a run (default: the newest), the most worth reading first.

        A rule must have one of the given targets and levels, and all the given modalities,
        labels and terms.
        """
        from docdb.mining import catalogue

        found = catalogue.find_run(self.connection, run, collection)
        catalogue.warn_of_gaps(found)
        return catalogue.list_rules(
            self.connection,
            found,
            targets=_listed(target),
            levels=_listed(level),
            modalities=_listed(modality),
            labels=_listed(label),
            terms=_listed(term),
            limit=limit,
        )

    def runs(self) -> Rows:
        """The stored runs, the newest first."""
        return fetch(self.connection, query("mining/runs"))

    def delete_runs(self, runs: int | Sequence[int]) -> None:
        """Remove runs with their facts, patterns, rules and violations."""
        from docdb.mining import catalogue

        catalogue.delete_runs(self.connection, _listed(runs))

    def facts(self, run: int | None = None) -> Iterator[str]:
        """The lines of a Prolog file with the facts that a run saw (default: the newest)."""
        from docdb.mining import catalogue
        from docdb.mining.language.prolog import fact_lines

        found = catalogue.find_run(self.connection, run)
        catalogue.warn_of_gaps(found)
        return fact_lines(self._address, found.run_id)

    def compare(
        self, run: int | None = None, *, collection: str | None = None, where: str | None = None
    ) -> Rows:
        """Recount a run's rules on other documents, the largest changes of confidence first.

        The documents are those of `collection` (default: the run's) that meet `where`.
        """
        from docdb.mining import catalogue
        from docdb.mining.applying.comparing import compare

        found = catalogue.find_run(self.connection, run)
        collection = catalogue.choose_collection(self.connection, collection or found.collection)
        return compare(self.connection, found, collection, where)

    def check(
        self,
        run: int | None = None,
        *,
        collection: str | None = None,
        where: str | None = None,
        min_confidence: float | None = None,
    ) -> Rows:
        """Find what breaks a run's surest rules, store it in `violations`, and return it.

        The documents are those of `collection` (default: the run's) that meet `where`. The run
        is by default that collection's newest, or else the newest of all. With `min_confidence`,
        every rule that is so confident is applied.
        """
        from docdb.mining import catalogue
        from docdb.mining.applying.checking import check

        found = catalogue.find_run(self.connection, run, collection, or_any=True)
        collection = catalogue.choose_collection(self.connection, collection or found.collection)
        return check(self.connection, found, collection, where, min_confidence)


def _listed(values: Value | Sequence[Value] | None) -> list[Value]:
    return [values] if isinstance(values, str | int) else list(values or ())
