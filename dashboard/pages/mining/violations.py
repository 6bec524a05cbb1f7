"""What the checks found, the worst first, and how much has not been checked."""

from dataclasses import replace

from dash import html

from docdb.api import Database
from docdb.api.browsing.rules import ViolationFilter
from docdb.dashboard.commands.mining import check
from docdb.dashboard.ui.controls import back_to, button, pager, unfiltered
from docdb.dashboard.ui.inputs import choice, filter_by, form_dialog
from docdb.dashboard.ui.widgets import (
    Content,
    Screen,
    div,
    empty,
    header,
    meter,
    muted,
    notice,
    table,
)
from docdb.dashboard.ui.wording import counted, moment, run_title
from docdb.dashboard.web.request import Row, place_of

_SCREENFUL = 30


def show(db: Database, wanted: ViolationFilter, offset: int = 0) -> Screen:
    if wanted.rule_id:
        wanted = replace(wanted, run=db.describe_rule(wanted.rule_id)["run_id"])
    listing, checks = db.browse_violations(wanted, offset, _SCREENFUL), db.count_checks(wanted)
    runs = db.describe_runs()
    titles = {str(run["run_id"]): run_title(run) for run in runs}
    count = counted(listing.total or 0, "violation") + (" of one rule" if wanted.rule_id else "")
    top = header(
        "Violations",
        button("Check documents", "play", look="primary", opens="check"),
        note=count if checks["checked"] else "",
        back=back_to("/rules"),
    )
    filters = div(
        "filters",
        filter_by("collection", db.collections()),
        filter_by("run", titles),
        wanted != ViolationFilter() and unfiltered("/rules/violations"),
    )
    scope = " with this run" if wanted.run else ""
    unchecked = f"Not checked{scope}: {counted(checks['unchecked'], 'document')}."
    gap = notice(unchecked) if checks["checked"] and checks["unchecked"] else None
    content = _table(listing.rows) if listing.rows else _nothing(checks, wanted)
    likely = wanted.collection or next((run["collection"] for run in runs), None)
    asking = _checking(db, likely, titles, wanted.run)
    return Screen("Violations", [top, filters, gap, content, pager(listing, _SCREENFUL), asking])


def _nothing(checks: Row, wanted: ViolationFilter) -> Content:
    if not checks["checked"]:
        advice = "A check applies a run's surest rules to documents, and lists what breaks them."
        return empty("alert", "Not checked yet", advice)
    done = f"Checked: {counted(checks['checked'], 'document')}, last on {moment(checks['latest'])}."
    if wanted.rule_id:
        advice = (
            f"{done} A check applies only the surest rules, and this one may not be among them."
        )
        return empty("search", "Nothing is listed under this rule", advice)
    return empty("check", "No violations", done)


def _table(violations: list[Row]) -> Content:
    rows = [
        (
            html.A(each["name"], href=place_of(each), className="row-link"),
            muted(f"Page {each['page_number']}" if each["page_number"] else "As a whole"),
            each["sentence"],
            meter(each["severity"]),
            _ground(each),
        )
        for each in violations
    ]
    return table(("Document", "Where", "What is wrong", "Severity", ""), rows, "violations stacked")


def _ground(violation: Row) -> Content:
    if rule_id := violation["rule_id"]:
        return html.A("Rule", href=f"/rules/{rule_id}", className="above")
    other = violation["other_document_id"]
    return other and html.A("The other", href=f"/documents/{other}", className="above")


def _checking(
    db: Database, collection: str | None, runs: dict[str, str], run: int | None
) -> Content:
    fields = (
        choice("collection", db.collections(), collection, label="Collection"),
        choice("run", {"": "Its pinned run, or else its newest"} | runs, run, label="Rules"),
    )
    return form_dialog("check", "Check documents", check.at(), "Check", *fields)
