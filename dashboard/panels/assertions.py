"""What must hold among a collection's or a template's values, and the documents that break it."""

from dash import html

from docdb.api import Database
from docdb.dashboard.commands.fields import add_assertion, retract_assertion
from docdb.dashboard.ui.controls import button
from docdb.dashboard.ui.inputs import one_line_form, text_input
from docdb.dashboard.ui.widgets import Content, badge, div, muted
from docdb.dashboard.ui.wording import counted
from docdb.dashboard.web.request import Row, page_link

_MOST_FAILURES = 10  # listed of each
_EXAMPLE = "Such as total >= sum(items.amount)"


def assertions(
    db: Database, *, collection: str | None = None, template: str | None = None
) -> list[Content]:
    advice = (
        "An assertion is an SQL condition over the fields. Where it is false, the values that it "
        "names wait for review."
    )
    field = text_input("condition", placeholder=_EXAMPLE, required=True, className="code")
    adding = one_line_form(add_assertion.at(collection=collection, template=template), field, "Add")
    stated = db.assertions(collection=collection, template=template)
    return [div("stack", html.P(muted(advice)), adding, *(_assertion(db, each) for each in stated))]


def _assertion(db: Database, assertion: Row) -> Content:
    assertion_id, count = assertion["assertion_id"], assertion["failures"]
    failures = db.assertion_failures(assertion_id, _MOST_FAILURES)
    verdict = badge(counted(count, "failure"), "doubt") if count else badge("no failures", "good")
    retracting = retract_assertion.at(assertion_id=assertion_id)
    removing = button("Remove the assertion", "remove", look="bare quiet", action=retracting)
    return div(
        "assertion",
        div(
            "spread", html.Code(assertion["condition"]), div("controls unbroken", verdict, removing)
        ),
        *map(_failure, failures),
        count > len(failures) and muted(f"and {count - len(failures):,} more, in Review"),
    )


def _failure(failure: Row) -> Content:
    parts = [html.Strong(failure["name"]), muted(failure["detail"])]
    return html.A(parts, href=page_link(failure, tab="fields"), className="line")
