"""A run's rules: filters, a table tied to a plot, and the hierarchy with its counts."""

from dash import html

from docdb.api import Database
from docdb.api.browsing.rules import RuleFilter, RuleOrder
from docdb.dashboard.commands.mining import mining_dialog
from docdb.dashboard.pages.mining.shared import documents_of, run_notice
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
    table,
)
from docdb.dashboard.ui.wording import counted, run_title, spoken, times
from docdb.dashboard.web.request import Row, here, link, parameters

_SCREENFUL = 25
_MEASURES = ("support", "confidence", "lift")


def show(
    db: Database,
    wanted: RuleFilter,
    run: int | None = None,
    order: RuleOrder = "rank",
    offset: int = 0,
) -> Screen:
    runs = {str(each["run_id"]): run_title(each) for each in db.describe_runs()}
    start = button("Mine", "play", look="primary", opens="mine")
    if not runs:
        advice = "Mining finds what documents have in common: “a figure lies above a caption”."
        title = "Mining" if db.is_under_way("mine") else "No rules yet"
        nothing = empty("rules", title, advice, start)
        return Screen("Rules", [header("Rules"), nothing, mining_dialog(db, None)])
    shown = db.describe_run(run)
    run = shown["run_id"]
    parameters()["run"] = str(run)  # so that the address still means this run after the next
    listing, cells = db.browse_rules(run, wanted, order, offset, _SCREENFUL)
    top = header(
        "Rules",
        chooser("run", runs, run, to="/rules", className="runs"),
        button("Runs", "list", href="/rules/runs"),
        button("Violations", "alert", href=link("/rules/violations", run=run)),
        button("CSV", "download", href=here("/downloads/rules.csv", run=run, offset=None)),
        start,
        note=counted(listing.total or 0, "rule"),
    )
    main = html.Div([_table(listing.rows, order), pager(listing, _SCREENFUL)])
    branches = [_branch(label, wanted.target) for label in db.rule_hierarchy(run)]
    hierarchy = card("Hierarchy", *branches, aside=muted("objects, rules"))
    side = div("stack", plot(cells, wanted.box), hierarchy)
    content = [top, _filters(db, run, wanted), run_notice(shown), div("with-side", main, side)]
    return Screen("Rules", [*content, mining_dialog(db, shown)])


def _filters(db: Database, run: int, wanted: RuleFilter) -> Content:
    choices = db.rule_choices(run)
    words = db.words_for_terms(run)
    options = {name: {str(each): spoken(str(each)) for each in choices[name]} for name in choices}
    options["level"] = {str(each): f"Level {each}" for each in choices["level"]}
    options["term"] = {each: words.get(each, each) for each in choices["term"]}
    lists = [
        filter_by(name, options[name]) for name in ("target", "level", "modality", "label", "term")
    ]
    return div("filters", *lists, wanted != RuleFilter() and unfiltered("/rules", "run", "order"))


def _table(rules: list[Row], order: str) -> Content:
    if not rules:
        return empty("search", "No rule matches", "Try fewer filters, or lower thresholds.")
    measures = [
        sorter(name.title(), order, name, f"-{name}", down_first=True) for name in _MEASURES
    ]
    headings = sorter("Rank", order, "rank", "-rank"), "Rule", "Documents", *measures
    rows = [
        (
            f"{rule['rank']:,}",
            html.A(rule["sentence"], href=f"/rules/{rule['rule_id']}", className="row-link"),
            documents_of(rule),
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
