"""Why a page got its template: the reference over or beside it, and the regions that decided."""

from collections.abc import Sequence
from typing import Literal

from dash import html

from docdb.api import Database
from docdb.dashboard.controls import button, chooser, tabs
from docdb.dashboard.deciding import decide
from docdb.dashboard.sheets import answer_badge, frame, sharper, sheet
from docdb.dashboard.visit import Row, link
from docdb.dashboard.widgets import Content, div, facts, meter, muted

Comparison = Literal["regions", "over", "beside"]

_COMPARISONS = {"regions": "Regions", "over": "Reference over", "beside": "Beside"}
_REGIONS = {
    "found": "Print of the template that is here",
    "missing": "Print that is missing or covered",
    "landmark": "Landmarks that rule out a twin",
    "changed": "Print that differs, as in another edition",
}
_DECIDERS = {"auto": "Its pixels", "neighbours": "The pages around it", "person": "A person"}
_VERDICTS = {
    "accepted": "The page shows enough of this template's print, in the right places.",
    "ambiguous": "The page fits near twins, and the print that tells them apart does not decide.",
    "unknown": "The page shows too little of any template's print.",
    "blank": "Nothing is on this page.",
}


def show(
    db: Database, page: Row, compare: Comparison = "regions"
) -> tuple[list[Content], list[Content]]:
    evidence = db.evidence(page["page_id"])
    sharp, has_reference = sharper(page["page_id"]), evidence["template"] is not None
    if not has_reference or compare == "regions":
        sheets = [sheet(page, sharp, *regions(evidence, list(_REGIONS)))]
    elif compare == "over":
        picture = {"backgroundImage": f"url({reference_image(page, evidence)})"}
        sheets = [sheet(page, sharp, div("reference", style=picture))]
    else:
        sheets = side_by_side(page, evidence)
    comparing = [tabs("compare", _COMPARISONS, compare), _legend(evidence, compare)]
    panel = [*_answer(page), *(comparing if has_reference else []), _corrections(db, page)]
    return sheets, [div("padded", *panel)]


def side_by_side(page: Row, evidence: Row) -> list[Content]:
    """The page and its reference, both with the print that tells twins and editions apart."""
    telling = ("landmark", "changed")
    reference = reference_image(page, evidence)
    return [
        sheet(page, sharper(page["page_id"]), *regions(evidence, telling), title="This page"),
        sheet(page, *regions(evidence, telling), source=reference, title=evidence["template"]),
    ]


def reference_image(page: Row, evidence: Row) -> str:
    """The template's name is in the address, so that a new answer brings a new picture."""
    of = f"{evidence['template']} {evidence['template_page']}"
    return link(f"/images/pages/{page['page_id']}/reference", of=of)


def regions(evidence: Row, kinds: Sequence[str]) -> list[Content]:
    return [frame(box, f"region {kind}") for kind in kinds for box in evidence[kind]]


def _answer(page: Row) -> list[Content]:
    is_by_pixels = page["source"] == "auto"
    template = page["template"] and html.A(
        answer_badge(page),
        href=link(f"/templates/{page['template_id']}", page=page["template_page"]),
    )
    known = {
        "Answer": template or answer_badge(page),
        "Page of the form": page["template_page"],
        "Best guess": None if page["template"] else page["candidate"],
        "Confidence": page["candidate"] and meter(page["confidence"]),
        "Runner-up": page["runner_up"],
        "Decided by": _DECIDERS.get(page["source"]),
    }
    return [facts(known), is_by_pixels and html.P(muted(_VERDICTS[page["status"]]))]


def _legend(evidence: Row, compare: Comparison) -> Content:
    if evidence["alignment"] is None:
        return html.P(muted("The reference could not be aligned with this page."))
    if compare == "over":
        return html.P(muted("Print that both have is dark. Red is on the reference alone."))
    return div(
        "legend",
        *(
            div(f"region {kind}", html.Span(meaning), muted(len(evidence[kind])))
            for kind, meaning in _REGIONS.items()
            if evidence[kind]
        ),
    )


def _corrections(db: Database, page: Row) -> Content:
    action = decide.at(page_ids=page["page_id"])
    names = db.template_names().values()
    choice = chooser("template", names, to=action, placeholder="Choose a template")
    controls = div("inline", choice if names else None, button("Not a form", action=action))
    return div("changes", html.H2("Is it something else?"), controls)
