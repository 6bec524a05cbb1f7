"""One rule: what it says, how well it holds, its relatives, and the pages behind it."""

from string import ascii_uppercase
from typing import Literal

from dash import html

from docdb.api import Database
from docdb.api.browsing.rules import ViolationFilter
from docdb.dashboard.pages.mining.shared import documents_of, example_tiles, run_notice
from docdb.dashboard.ui.controls import back_to, button, pager, tabs
from docdb.dashboard.ui.deferred import Deferred
from docdb.dashboard.ui.sketch import sketch
from docdb.dashboard.ui.widgets import (
    Content,
    Screen,
    badge,
    card,
    classes,
    div,
    empty,
    header,
    meter,
    muted,
    with_count,
)
from docdb.dashboard.ui.wording import chance, counted, percent, spoken, times
from docdb.dashboard.web.request import Row, link
from docdb.mining.settings import LEVEL

Examples = Literal["matches", "exceptions"]

_SCREENFUL = 8


def show(db: Database, rule_id: int, examples: Examples = "matches") -> Screen:
    rule = db.describe_rule(rule_id)
    violations = db.browse_violations(ViolationFilter(rule_id=rule_id), limit=1).total
    top = header(
        f"Rule {rule['rank']:,}",
        button(
            counted(violations, "violation") if violations else "Its violations",
            "alert",
            href=link("/rules/violations", rule_id=rule_id),
        ),
        note=f"about {spoken(rule['target'])}, at level {rule['level']}",
        back=back_to("/rules"),
    )
    counts = {
        "matches": rule["support_count"],
        "exceptions": rule["antecedent_count"] - rule["support_count"],
    }
    labels = {name: with_count(name.title(), count) for name, count in counts.items()}
    choices = tabs("examples", labels, examples, offset=None)
    pages = html.Section([choices, _examples.placeholder()], className="card full examples")
    cards = div("cards", _statement(rule), pages, _sql(rule), _relatives(rule))
    return Screen(
        f"Rule {rule['rank']:,}", [top, run_notice(db.describe_run(rule["run_id"])), cards]
    )


def _statement(rule: Row) -> Content:
    p_value = rule["p_value"]
    significance = p_value is not None and badge(
        chance(p_value), "good" if p_value <= LEVEL else "doubt"
    )
    text = div(
        "stack",
        html.P(rule["sentence"], className="sentence"),
        html.Code(f"{rule['antecedent']}  →  {rule['consequent']}"),
        div("badges", *map(badge, rule["modalities"]), significance),
        _measures(rule),
    )
    return html.Section([text, sketch(rule["literals"])], className="card full statement")


def _measures(rule: Row) -> Content:
    matches, documents = rule["support_count"], f"{documents_of(rule)} documents"
    notes = {
        "support": f"{matches:,} of all {rule['reference_count']:,}, in {documents}",
        "confidence": f"{matches:,} of the {rule['antecedent_count']:,} that it applies to",
        "lift": f"Simpler rules and other labels reach {percent(rule['baseline'])}",
    }
    values = {name: (times if name == "lift" else percent)(rule[name]) for name in notes}
    figures = [(name.title(), html.Strong(values[name]), muted(notes[name])) for name in notes]
    return div("measures", *(div("measure", *figure) for figure in figures))


@Deferred
def _examples(
    db: Database, rule_id: int, examples: Examples = "matches", offset: int = 0
) -> Content:
    holds = examples == "matches"
    listing = db.rule_examples(rule_id, holds=holds, offset=offset, limit=_SCREENFUL)
    if not listing.total:
        return empty("check", "No exceptions", "None of the documents that were mined breaks it.")
    if not listing.rows:
        return empty("search", f"No more {examples}", "Documents were deleted since the run.")

    def framing(place: int) -> tuple[str, str]:
        return classes("object", examples, other=place > 0), ascii_uppercase[place]

    places = [(each["page_id"], each["block_ids"]) for each in listing.rows]
    return [div("tiles large", *example_tiles(db, places, framing)), pager(listing, _SCREENFUL)]


def _relatives(rule: Row) -> Content:
    def lines(rules: list[Row]) -> list[Content]:
        return [
            html.A(
                [html.Span(each["sentence"]), meter(each["confidence"])],
                href=f"/rules/{each['rule_id']}",
                className="line relative",
            )
            for each in rules
        ]

    if rule["ancestor"]:
        no_coarser = [html.Code(rule["ancestor"]), html.P(muted("The run did not keep that rule."))]
    else:
        no_coarser = [html.P(muted("This is the coarsest level."))]
    return card(
        "Relatives",
        html.H3("With coarser labels"),
        *(lines(rule["coarser"]) or no_coarser),
        html.H3("With finer labels"),
        *(lines(rule["finer"]) or [html.P(muted("The run kept none."))]),
    )


def _sql(rule: Row) -> Content:
    console = button("Run it", "play", href=link("/sql", query=rule["sql"]))
    return card("The query that recounts it", html.Pre(rule["sql"]), aside=console, look="wide")
