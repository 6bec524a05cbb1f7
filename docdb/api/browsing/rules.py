"""The verbs that list rules and violations a screenful at a time, and look into one rule."""

from dataclasses import asdict, dataclass
from typing import Any, Literal, get_args

from docdb import mining
from docdb.api.browsing.listing import Browsing, Listing
from docdb.box import Box
from docdb.db.queries import column, fetch, query, scalar
from docdb.db.rows import Rows
from docdb.errors import InputError
from docdb.mining.predicates import LABEL_VALUED, MODALITIES

RuleOrder = Literal[
    "rank", "-rank", "support", "-support", "confidence", "-confidence", "lift", "-lift"
]

_ORDERS = {
    order: f"{order.lstrip('-')} {'DESC' if order.startswith('-') else 'ASC'}, rank"
    for order in get_args(RuleOrder)
}

CELLS = 40  # along each side of the plot

_MOST_RELATIVES = 12


@dataclass(frozen=True)
class RuleFilter:
    """A `target` includes the labels under it. `box` is the least support and confidence, then
    the most of each, to the nearest cell of the plot.
    """

    target: str | None = None
    level: int | None = None
    modality: str | None = None
    label: str | None = None
    term: str | None = None
    box: Box | None = None


@dataclass(frozen=True)
class ViolationFilter:
    document_id: int | None = None
    collection: str | None = None
    run: int | None = None
    rule_id: int | None = None


class RuleBrowsing(Browsing):
    def describe_runs(self) -> Rows:
        """The runs, the newest first, with their settings and advice."""
        return fetch(self.connection, "SELECT * FROM docdb.runs ORDER BY run_id DESC")

    def describe_run(self, run: int | None) -> dict[str, Any]:
        """A run, by default the newest, and whether its documents `have_changed` since."""
        for row in fetch(self.connection, query("browsing/run"), {"run": run}):
            return row
        raise InputError(f"There is no run {run}.")

    def name_run(self, run: int, name: str | None) -> None:
        """Give a run a name or, with None, take its name away."""
        if self.describe_run(run)["name"] != name:
            mining.catalogue.require_free_name(self.connection, name)
            mining.catalogue.give_name(self.connection, run, name)

    def browse_rules(
        self,
        run: int,
        wanted: RuleFilter,
        order: RuleOrder = "rank",
        offset: int = 0,
        limit: int | None = None,
    ) -> tuple[Listing, list[dict[str, Any]]]:
        """The rules that pass a filter, and the cells of their plot: x, y, rules, is_chosen."""
        corners = [round(min(max(edge, 0), 1) * CELLS) for edge in wanted.box or (0, 0, 1, 1)]
        values = asdict(wanted) | {"run": run, "offset": offset, "limit": limit, "cells": CELLS}
        values |= zip(("x0", "y0", "x1", "y1"), corners, strict=True)
        sql = query("browsing/rules").format(order=_ORDERS[order])
        [found] = self._fetch_anew(sql, **values, label_predicates=list(LABEL_VALUED))
        rule_ids, cells = found.values()
        total = sum(cell["rules"] for cell in cells if cell["is_chosen"])
        return Listing(self._described(rule_ids), offset, total), cells

    def rule_choices(self, run: int) -> dict[str, list[Any]]:
        """The targets, levels, modalities, labels and terms by which a run can be filtered."""
        values = {"run": run, "label_predicates": list(LABEL_VALUED)}
        [choices] = fetch(self.connection, query("browsing/rule_choices"), values)
        return choices | {"modality": list(MODALITIES)}

    def words_for_terms(self, run: int) -> dict[str, str]:
        """The whole words that a run's sentences show for its stems."""
        sql = "SELECT term, min(word) FROM docdb_store.spellings WHERE run_id = %s GROUP BY term"
        return dict(self.connection.execute(sql, [run]).fetchall())

    def rule_hierarchy(self, run: int) -> Rows:
        """A run's targets under their ancestors, depth first, with objects and rules."""
        return fetch(self.connection, query("browsing/rule_hierarchy"), [run])

    def describe_rule(self, rule_id: int) -> dict[str, Any]:
        """A rule with its `sql`, its `literals`, and its `coarser` and `finer` relatives."""
        conn = self.connection
        for rule in self._described([rule_id]):
            finer = "SELECT rule_id FROM docdb.rules WHERE ancestor_id = %s ORDER BY rank LIMIT %s"
            return rule | {
                "sql": scalar(conn, "SELECT sql FROM docdb.rules WHERE rule_id = %s", [rule_id]),
                "literals": fetch(conn, query("browsing/rule_literals"), [rule_id]),
                "coarser": self._described([rule["ancestor_id"]]),
                "finer": self._described(column(conn, finer, [rule_id, _MOST_RELATIVES])),
            }
        raise InputError(f"There is no rule {rule_id}.")

    def rule_examples(self, rule_id: int, *, holds: bool, offset: int, limit: int) -> Listing:
        """Matches or exceptions: a `page_id`, and the `block_ids` of A, B and so on."""
        rule = self.describe_rule(rule_id)
        matches = rule["support_count"]
        total = matches if holds else rule["antecedent_count"] - matches
        # Unlike rule_matches, this stops at the last object wanted.
        objects = "SELECT docdb.objects_sql(%s, %s)"
        sql = query("browsing/rule_examples").format(
            objects=scalar(self.connection, objects, [rule_id, rule["run_id"]]),
            holds=bool(holds),
            offset=int(offset),
            limit=max(0, min(int(limit), total - offset)),
        )
        return Listing(fetch(self.connection, sql), offset, total)

    def browse_violations(
        self, wanted: ViolationFilter, offset: int = 0, limit: int | None = None
    ) -> Listing:
        """What the checks found, the worst first."""
        sql = query("browsing/violations")
        rows = self._fetch_anew(sql, **asdict(wanted), offset=offset, limit=limit)
        return Listing.counted(rows, offset)

    def count_checks(self, wanted: ViolationFilter) -> dict[str, Any]:
        """Of the finished documents, how many are `checked` and `unchecked`, and the `latest` time.

        With a run, only a check against its rules counts.
        """
        return self._fetch_anew(query("browsing/checks"), **asdict(wanted))[0]

    def _described(self, rule_ids: list[int]) -> Rows:
        return fetch(self.connection, query("browsing/rules_by_id"), [rule_ids])
