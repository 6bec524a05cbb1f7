"""What tells groups of documents apart, with both groups' shares and documents that show it."""

from dash import html

from docdb.api import Database
from docdb.dashboard.commands.findings import contrast, import_properties
from docdb.dashboard.pages.mining.shared import (
    answer_of,
    collection_chooser,
    example_tiles,
    findings_tabs,
    remarks_on,
)
from docdb.dashboard.ui.controls import button, steps
from docdb.dashboard.ui.inputs import chooser
from docdb.dashboard.ui.widgets import Content, Screen, card, classes, div, empty, header, muted
from docdb.dashboard.ui.wording import chance, moment, percent, spoken
from docdb.dashboard.web.request import Row, here, link

_EXAMPLES = 4  # of each side
_FEW = 12  # different numbers or dates; more are compared as two halves
_ANSWER = dict.fromkeys(("task", "finding"))  # parameters that no other question keeps


def show(
    db: Database,
    by: str | None = None,
    one: str | None = None,
    other: str | None = None,
    collection: str | None = None,
    task: int | None = None,
    finding: int | None = None,
) -> Screen:
    if not task and (answered := _address_of_answer(db, by, one, other, collection)):
        return Screen("Findings", None, moved_to=answered)
    adding = button(
        "Import properties", "upload", upload=import_properties.at(collection=collection)
    )
    top = header("Findings", adding, findings_tabs("Differences"))
    content = None
    if task:
        rows, content = answer_of(db, task, "contrast")
        finding_ids = [row["finding_id"] for row in rows]
    else:  # of a command, which does not store the groups that it was given
        finding_ids = [] if one or other or collection else db.latest_findings(by)
    if findings := db.describe_findings(finding_ids):
        content = _findings(db, findings, finding, (one, other))
    question = _question(db, by, one, other, collection)
    return Screen(
        "Findings",
        [
            top,
            question,
            remarks_on(db, task) if findings else None,
            content or _nothing(task, finding_ids),
        ],
    )


def _address_of_answer(
    db: Database, by: str | None, one: str | None, other: str | None, collection: str | None
) -> str | None:
    """Of the task that last answered this question or, without one, gave the latest findings."""
    values = [one, other] if one or other else None
    question = {"by": by, "values": values, "collection": collection}
    task = db.last_asked("contrast", **(question if any(question.values()) else {}))
    if task is None or not task["result"]:
        return None
    asked, finding_id = task["arguments"], task["result"][0]["finding_id"]
    if finding_id not in db.latest_findings(by):
        return None
    one, other = asked["values"] or (None, None)
    pair = {"one": one, "other": other}
    return here(by=asked["by"], **pair, collection=asked["collection"], task=task["task_id"])


def _question(
    db: Database, by: str | None, one: str | None, other: str | None, collection: str | None
) -> Content:
    groups: dict[str, list[str]] = {
        each["property"]: each["values"]
        if each["kind"] == "text" or each["value_count"] <= _FEW
        else []
        for each in db.imported_properties()
    }
    groups |= {"collection": db.collections(), "template": list(db.template_names().values())}
    groups |= {"folder": [], "page_count": []}

    def choosing(
        name: str, options: list[str], value: str | None, hint: str, **reset: None
    ) -> Content:
        to = here(**_ANSWER, **reset, **{name: None})
        return chooser(name, options, value, to=to, placeholder=hint, clearable=True)

    values = groups.get(by or "", [])
    action = by and contrast.at(by=by, one=one, other=other, collection=collection)
    return div(
        "filters question",
        choosing("by", list(groups), by, "Group by", one=None, other=None),
        bool(values) and choosing("one", values, one, "Each group"),
        bool(values) and muted("against"),
        bool(values) and choosing("other", values, other, "All the others"),
        collection_chooser(db, collection),
        button("Compare", "play", look="primary changes", action=action),
    )


def _nothing(task: int | None, finding_ids: list[int]) -> Content:
    if finding_ids:
        advice = "It was asked again since, or one of its documents was deleted."
        return empty("findings", "This answer is out of date", advice)
    if task:
        advice = "No difference in words, layout, fields or properties beats chance."
        return empty("findings", "Nothing tells these groups apart", advice)
    advice = "Choose what to group by, and see what differs by more than chance would."
    return empty("findings", "What tells your documents apart?", advice)


def _findings(
    db: Database, findings: list[Row], chosen_id: int | None, pair: tuple[str | None, str | None]
) -> Content:
    by_id = {each["finding_id"]: each for each in findings}
    chosen = by_id.get(chosen_id, findings[0])
    by, collections = chosen["property"], ", ".join(chosen["collections"])
    asked = f"By {spoken(by or 'a condition')}" + (
        "" if by == "collection" else f", in {collections}"
    )
    listed = card(
        asked,
        *(_finding(each, each is chosen, _others(each, pair)) for each in findings),
        *steps("finding", list(by_id), chosen["finding_id"]),
        aside=muted(moment(chosen["found_at"])),
    )
    return div("with-side", listed, _examples(db, chosen, _others(chosen, pair)))


def _others(finding: Row, pair: tuple[str | None, str | None]) -> str:
    return next((name for name in pair if name and name != finding["group"]), "the others")


def _finding(finding: Row, is_chosen: bool, others: str) -> Content:
    return html.A(
        [
            div("spread", html.Strong(finding["sentence"]), muted(chance(finding["p_value"]))),
            _bar(finding["group"], finding["documents"], finding["of_documents"], "own"),
            _bar(others, finding["other_documents"], finding["of_other_documents"], "others"),
        ],
        href=here(finding=finding["finding_id"]),
        className=classes("finding", chosen=is_chosen),
    )


def _bar(name: str, count: int, total: int, look: str) -> Content:
    share = count / total
    bar = div("share", style={"--share": f"{share:.3f}"}, title=percent(share))
    return div(f"group {look}", html.Span(name, title=name), bar, muted(f"{count:,} of {total:,}"))


def _examples(db: Database, finding: Row, others: str) -> Content:
    parts: list[Content] = []
    for name, in_group in ((finding["group"], True), (others, False)):
        documents = db.finding_examples(finding["finding_id"], in_group=in_group, limit=_EXAMPLES)
        places = [(each["page_id"], [each["block_id"]]) for each in documents]
        tiles = example_tiles(db, places, lambda _: ("chosen", ""))
        parts += [html.H3(f"Of {name}"), div("tiles pairs", *tiles) if tiles else muted("None.")]
    recount = button("Recount", "sql", href=link("/sql", query=finding["sql"]))
    return card("Where it is true", *parts, aside=recount)
