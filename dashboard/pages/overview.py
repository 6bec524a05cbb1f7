"""What came in, what it was, and what needs someone."""

from dash import html

from docdb.api import Database
from docdb.api.browsing.document_filter import DocumentFilter
from docdb.dashboard.commands.documents import add_files, retry, retry_controls
from docdb.dashboard.pages.documents import document_tile
from docdb.dashboard.ui.controls import button
from docdb.dashboard.ui.deferred import Deferred
from docdb.dashboard.ui.icons import icon
from docdb.dashboard.ui.widgets import Content, Screen, card, div, header, muted, notice
from docdb.dashboard.ui.wording import counted, day
from docdb.dashboard.web.problems import without_commands
from docdb.dashboard.web.request import Row, link

_DAYS = 30
_MOST_LINES = 6  # in a card


def show(db: Database) -> Screen:
    totals = db.totals()
    top = header("Overview", add_files(), note=_backlog(totals["queued"]))
    if not (totals["documents"] or totals["queued"] or totals["failed"]):
        return Screen("Overview", [top, _first_steps()])
    cards = div(
        "cards",
        _arrivals(db),
        card("Waiting for review", _waiting.placeholder()),
        _latest(db),
        card("Templates", _templates.placeholder(), aside=html.A("All", href="/templates")),
        _failures(db) if totals["failed"] else None,
    )
    return Screen(
        "Overview", [top, _figures(totals), _unread(totals["partly_unread_pages"]), cards]
    )


def _backlog(queued: int) -> Content:
    hint = html.Span("Drop files anywhere here", className="changes")
    return f"{counted(queued, 'document')} in the queue" if queued else hint


def _unread(pages: int) -> Content:
    text = f"Some print could not be read on {counted(pages, 'page')}."
    return notice(html.A(text, href="/documents?status=unread")) if pages else None


def _first_steps() -> Content:
    steps = (
        (
            "Add documents",
            "Drop scans and PDFs on this page. Each page is turned "
            "upright, read and cut into labelled blocks.",
            add_files(),
        ),
        (
            "Teach it your forms",
            "One example of a form makes a template, blank or filled in. Or let docdb find the "
            "forms that recur among your scans.",
            button("Templates", "templates", href="/templates"),
        ),
        (
            "Find the rules",
            "Mining finds what your documents have in common, in plain sentences, and then the "
            "documents that break those rules.",
            button("Rules", "rules", href="/rules"),
        ),
    )
    items = [
        html.Li([html.H2(title), html.P(text), way], className="card") for title, text, way in steps
    ]
    return html.Ol(items, className="steps")


def _figures(totals: Row) -> Content:
    figures = (
        ("documents", totals["documents"], "document", "/documents?status=done"),
        ("groups", totals["pages"], "page", "/documents?view=table&order=longest"),
        ("templates", totals["templates"], "template", "/templates"),
        ("rules", totals["rules"] or 0, "rule", "/rules"),
        ("alert", totals["violations"], "violation", "/rules/violations"),
    )
    is_unchecked = not (totals["was_checked"] or totals["violations"])
    links = []
    for symbol, count, noun, href in figures:
        number, word = counted(count, noun).split()
        if noun == "violation" and is_unchecked:
            number, word = "\N{EN DASH}", "not checked"
        links.append(html.A([icon(symbol), html.Strong(number), muted(word)], href=href))
    return div("figures", *links)


def _arrivals(db: Database) -> Content:
    days = db.arrivals(_DAYS)
    most = max(max(each["pages"] for each in days), 1)
    bars = [
        html.A(
            href=link("/documents", since=each["day"], until=each["day"]),
            title=f"{day(each['day'])}: {counted(each['documents'], 'document')}, "
            f"{counted(each['pages'], 'page')}",
            style={"--share": f"{each['pages'] / most:.3f}"},
        )
        for each in days
    ]
    axis = div("axis", muted(day(days[0]["day"])), muted(day(days[-1]["day"])))
    peak = muted(f"At most {counted(most, 'page')} a day")
    return card("What came in", div("columns", *bars), axis, aside=peak, look="wide")


def _latest(db: Database) -> Content:
    documents = db.browse_documents(DocumentFilter(status="done"), limit=_MOST_LINES).rows
    tiles = div("tiles one-row", *map(document_tile, documents))
    content = tiles if documents else muted("No document has been read yet.")
    return card("Latest documents", content, aside=html.A("All", href="/documents"), look="wide")


@Deferred
def _waiting(db: Database) -> Content:
    counts = db.review_counts()
    if not any(counts.values()):
        return div("all-clear", icon("check"), "Nothing waits for review.")
    names = {
        "ambiguous": "Pages that fit two templates",
        "unknown": "Pages that fit no template",
        "values": "Values that could not be read",
        "parts": "Pages that may begin a form",
    }
    return [
        _line(names[queue], count, link("/review", queue=queue)) for queue, count in counts.items()
    ]


@Deferred
def _templates(db: Database) -> Content:
    templates = sorted(db.templates(), key=lambda each: -each["pages_found"])[:_MOST_LINES]
    if not templates:
        return muted("There are none yet. One example of a form is enough to make one.")
    most = max(templates[0]["pages_found"], 1)
    return [
        _line(each["name"], each["pages_found"], link("/documents", template=each["name"]), most)
        for each in templates
    ]


def _line(name: str, count: int, href: str, most: int | None = None) -> Content:
    style = {"--share": f"{count / most:.3f}"} if most else {}
    parts = [html.Span(name, title=name), html.Strong(f"{count:,}")]
    return html.A(parts, href=href, className="line bar" if most else "line", style=style)


def _failures(db: Database) -> Content:
    failed = db.browse_documents(DocumentFilter(status="failed"), limit=_MOST_LINES)
    lines = [
        div(
            "failure",
            html.A(document["name"], href=f"/documents/{document['document_id']}"),
            muted(without_commands(document["error"])),
            *retry_controls(document),
        )
        for document in failed.rows
    ]
    everything = html.A(f"All {failed.total:,}", href="/documents?status=failed&view=table")
    aside = div("controls", everything, button("Retry all", "retry", action=retry.at()))
    return card("Failures", *lines, aside=aside, look="full")
