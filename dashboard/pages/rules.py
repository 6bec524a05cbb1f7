"""A run's rules: filters, a table tied to a plot, and the hierarchy with its counts."""

from collections.abc import Iterable

from dash import html

from docdb.api import Database
from docdb.api.browsing_rules import RuleFilter, RuleOrder
from docdb.dashboard.controls import button, pager, sorter
from docdb.dashboard.inputs import chooser, filter_by
from docdb.dashboard.mining import mining_dialog
from docdb.dashboard.plot import plot
from docdb.dashboard.visit import Row, here, link, parameters
from docdb.dashboard.widgets import (
    Content,
    View,
    card,
    div,
    empty,
    header,
    meter,
    muted,
    notice,
    table,
)
from docdb.dashboard.wording import counted, moment, spoken, times
from docdb.errors import InputError

_SCREENFUL = 25


def show(
    db: Database,
    wanted: RuleFilter,
    run: int | None = None,
    order: RuleOrder = "rank",
    offset: int = 0,
) -> View:
    runs = {each["run_id"]: each for each in db.describe_runs()}
    start = button("Mine", "play", look="primary", opens="mine")
    if not runs:
        advice = (
            "Mining finds what documents have in common, such as “a figure lies above a caption”."
        )
        nothing = empty("rules", "No rules yet", advice, start)
        return View("Rules", [header("Rules"), nothing, mining_dialog(db, None)])
    run = run or max(runs)
    if run not in runs:
        raise InputError(f"There is no run {run}.")
    listing, cells = db.browse_rules(run, wanted, order, offset, _SCREENFUL)
    top = header(
        "Rules",
        _runs(runs.values(), run),
        button("Violations", "alert", href="/rules/violations"),
        button("CSV", "download", href=here("/downloads/rules.csv", run=run, offset=None)),
        start,
        note=counted(listing.total or 0, "rule"),
    )
    main = html.Div([_table(listing.rows, order), pager(listing, _SCREENFUL)])
    side = div("stack", plot(cells, wanted.box), _hierarchy(db.rule_hierarchy(run), wanted))
    content = [top, _filters(db, run, wanted), _gaps(runs[run]), div("with-side", main, side)]
    return View("Rules", [*content, mining_dialog(db, runs[run])])


def _runs(runs: Iterable[Row], chosen: int) -> Content:
    names = {
        str(each["run_id"]): f"{each['collection']}, {moment(each['started_at'])}" for each in runs
    }
    return chooser("run", names, chosen, to="/rules", className="runs")


def _gaps(run: Row) -> Content:
    stale = "Documents of this run were deleted since, so its counts are too high: mine again."
    text = run["advice"] or (stale if run["is_stale"] else None)
    return text and notice(text)


def _filters(db: Database, run: int, wanted: RuleFilter) -> Content:
    choices = db.rule_choices(run)
    lists = [
        filter_by(name, {str(each): _option(name, each) for each in choices[name]})
        for name in ("target", "level", "modality", "label", "term")
    ]
    cleared = link("/rules", run=parameters().get("run"), order=parameters().get("order"))
    clear = wanted != RuleFilter() and button(
        "Clear the filters", "close", href=cleared, look="bare"
    )
    return div("filters", *lists, clear)


def _option(name: str, value: object) -> str:
    return f"Level {value}" if name == "level" else spoken(str(value))


def _table(rules: list[Row], order: str) -> Content:
    if not rules:
        return empty(
            "search", "No rule matches", "Try fewer filters, or mine with lower thresholds."
        )
    headings = (
        html.A(
            "Rank",
            href=here(order=None, offset=None),
            className="sorted" if order == "rank" else "",
        ),
        "Rule",
        *(
            sorter(name.title(), order, f"-{name}", name)
            for name in ("support", "confidence", "lift")
        ),
    )
    rows = [
        (
            f"{rule['rank']:,}",
            html.A(rule["sentence"], href=f"/rules/{rule['rule_id']}", className="row-link"),
            meter(rule["support"]),
            meter(rule["confidence"]),
            times(rule["lift"]),
        )
        for rule in rules
    ]
    return table(headings, rows, "rules")


def _hierarchy(labels: list[Row], wanted: RuleFilter) -> Content:
    """A target leads to its own rules, and a label above targets to the rules that mention it."""
    lines = []
    for each in labels:
        name = "target" if each["is_target"] else "label"
        is_chosen = getattr(wanted, name) == each["label"]
        counts = [muted(f"{each['objects']:,}"), html.Span(f"{each['rules']:,}")]
        lines.append(
            html.A(
                [html.Span(spoken(each["label"])), *counts],
                href=here(offset=None, **{name: None if is_chosen else each["label"]}),
                className=f"branch {name} {'chosen' if is_chosen else ''}",
                style={"--depth": str(each["depth"] - 1)},
            )
        )
    return card("Hierarchy", *lines, aside=muted("objects, rules"))
