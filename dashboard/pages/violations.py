"""What breaks the rules, the worst first."""

from dash import html

from docdb.api import Database
from docdb.dashboard.commands.mining import check
from docdb.dashboard.ui.controls import back_to, button, pager
from docdb.dashboard.ui.inputs import choice, form_dialog
from docdb.dashboard.ui.widgets import Content, Screen, empty, header, meter, muted, table
from docdb.dashboard.ui.wording import counted
from docdb.dashboard.web.request import Row, place_of

_SCREENFUL = 30


def show(db: Database, rule_id: int | None = None, offset: int = 0) -> Screen:
    listing = db.browse_violations(rule_id=rule_id, offset=offset, limit=_SCREENFUL)
    start = button("Check documents", "play", look="primary", opens="check")
    top = header(
        "Violations",
        rule_id and button("Of all rules", href="/rules/violations"),
        start,
        note=counted(listing.total or 0, "violation") + (" of one rule" if rule_id else ""),
        back=back_to("/rules"),
    )
    advice = "A check applies the surest rules to documents, and lists what breaks them here."
    content = _table(listing.rows) if listing.rows else empty("check", "No violations", advice)
    return Screen("Violations", [top, content, pager(listing, _SCREENFUL), _checking(db)])


def _table(violations: list[Row]) -> Content:
    rows = [
        (
            html.A(each["name"], href=place_of(each), className="row-link"),
            each["page_number"] or muted("all"),
            each["sentence"],
            meter(each["severity"]),
            html.A("Rule", href=f"/rules/{each['rule_id']}", className="above"),
        )
        for each in violations
    ]
    return table(("Document", "Page", "What was expected", "Severity", ""), rows, "violations")


def _checking(db: Database) -> Content:
    newest = next((run["collection"] for run in db.describe_runs()), None)
    collection = choice("collection", db.collections(), newest, label="Collection")
    note = html.P(muted("The rules are those of its newest run, or else of the newest of all."))
    return form_dialog("check", "Check documents", check.at(), "Check", collection, note)
