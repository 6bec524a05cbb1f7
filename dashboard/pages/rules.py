"""A run's rules: filters, a table tied to a plot, and the hierarchy with its counts."""

from dash import html

from docdb.api import Database
from docdb.api.browsing.rules import RuleFilter, RuleOrder
from docdb.dashboard.commands.mining import mining_dialog
from docdb.dashboard.ui.controls import button, pager, sorter, unfiltered
from docdb.dashboard.ui.inputs import chooser, filter_by
from docdb.dashboard.ui.plot import plot
from docdb.dashboard.ui.widgets import (
    Content,
    Screen,
    card,
    classes,
    div,
    empty,
    header,
    meter,
    muted,
    notice,
    table,
)
from docdb.dashboard.ui.wording import counted, moment, spoken, times
from docdb.dashboard.web.request import Row, here, parameters
from docdb.errors import InputError

_SCREENFUL = 25
_MEASURES = ("support", "confidence", "lift")


def show(
    db: Database,
    wanted: RuleFilter,
    run: int | None = None,
    order: RuleOrder = "rank",
    offset: int = 0,
) -> Screen:
    runs = {each["run_id"]: each for each in db.describe_runs()}
    start = button("Mine", "play", look="primary", opens="mine")
    if not runs:
        advice = "Mining finds what documents have in common: “a figure lies above a caption”."
        nothing = empty("rules", "No rules yet", advice, start)
        return Screen("Rules", [header("Rules"), nothing, mining_dialog(db, None)])
    run = run or max(runs)
    if run not in runs:
        raise InputError(f"There is no run {run}.")
    parameters()["run"] = str(run)  # so that the address still means this run after the next
    listing, cells = db.browse_rules(run, wanted, order, offset, _SCREENFUL)
    top = header(
        "Rules",
        _runs(runs, run),
        button("Violations", "alert", href="/rules/violations"),
        button("CSV", "download", href=here("/downloads/rules.csv", run=run, offset=None)),
        start,
        note=counted(listing.total or 0, "rule"),
    )
    main = html.Div([_table(listing.rows, order), pager(listing, _SCREENFUL)])
    branches = [_branch(label, wanted.target) for label in db.rule_hierarchy(run)]
    hierarchy = card("Hierarchy", *branches, aside=muted("objects, rules"))
    side = div("stack", plot(cells, wanted.box), hierarchy)
    content = [top, _filters(db, run, wanted), _gaps(runs[run]), div("with-side", main, side)]
    return Screen("Rules", [*content, mining_dialog(db, runs[run])])


def _runs(runs: dict[int, Row], chosen: int) -> Content:
    names = {
        str(run_id): f"{run_id}: {run['collection']}, {moment(run['started_at'])}"
        for run_id, run in runs.items()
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
    return div("filters", *lists, wanted != RuleFilter() and unfiltered("/rules", "run", "order"))


def _option(name: str, value: object) -> str:
    return f"Level {value}" if name == "level" else spoken(str(value))


def _table(rules: list[Row], order: str) -> Content:
    if not rules:
        return empty("search", "No rule matches", "Try fewer filters, or lower thresholds.")
    measures = [sorter(name.title(), order, f"-{name}", name) for name in _MEASURES]
    headings = sorter("Rank", order, "rank", "-rank"), "Rule", *measures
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


def _branch(label: Row, chosen: str | None) -> Content:
    """A line of the hierarchy. It leads to the rules about the label and those under it."""
    name = label["label"]
    return html.A(
        [html.Span(spoken(name)), muted(f"{label['objects']:,}"), html.Span(f"{label['rules']:,}")],
        href=here(offset=None, target=None if name == chosen else name),
        className=classes("branch", inner=not label["is_target"], chosen=name == chosen),
        style={"--depth": str(label["depth"] - 1)},
    )
