"""Why a page got its template: the reference over or beside it, and the regions that decided."""

from collections.abc import Sequence
from typing import Literal

from dash import html

from docdb.api import Database
from docdb.dashboard.commands.decisions import decide
from docdb.dashboard.ui.controls import button, tabs
from docdb.dashboard.ui.inputs import chooser
from docdb.dashboard.ui.sheets import (
    answer_badge,
    frame,
    layer,
    page_image,
    page_sheet,
    picture,
    ratio_of,
    shading,
    sheet,
)
from docdb.dashboard.ui.widgets import Content, div, facts, meter, muted
from docdb.dashboard.ui.workbench import Bench
from docdb.dashboard.web.request import Row, link

Comparison = Literal["regions", "over", "beside"]

_COMPARISONS = {"regions": "Regions", "over": "Reference over", "beside": "Beside"}
_REGIONS = {
    "found": "Print of the template that is here",
    "missing": "Print that is missing or covered",
    "landmark": "Landmarks that rule out a twin",
    "changed": "Print that differs, as in another edition",
}
_TELLING = ("landmark", "changed")
_SURROUNDINGS = (-0.05, -0.005, 0.03, 0.005)  # of the page; a landmark is about one letter
_DECIDERS = {"auto": "Its pixels", "neighbours": "The pages around it", "person": "A person"}
_VERDICTS = {
    "accepted": "The page shows enough of this template's print, in the right places.",
    "ambiguous": "The page fits near twins, and the print that tells them apart does not decide.",
    "unknown": "The page shows too little of any template's print.",
    "blank": "Nothing is on this page.",
}


def show(db: Database, page: Row, compare: Comparison = "regions") -> Bench:
    evidence = db.evidence(page["page_id"])
    if evidence["template"] is None:
        return Bench([page_sheet(page)], [div("padded", *_answer(page), _corrections(db, page))])
    if compare == "regions":
        shades = [shading(evidence[kind], f"region {kind}") for kind in ("found", "missing")]
        sheets = [page_sheet(page, *shades, *_telling_print(evidence))]
    elif compare == "over":
        sheets = [page_sheet(page, layer("reference", _reference_image(page, evidence)))]
    else:
        sheets = side_by_side(page, evidence)
    comparing = tabs("compare", _COMPARISONS, compare), _legend(evidence, compare)
    panel = *_answer(page), *comparing, _close_up(page, evidence), _corrections(db, page)
    return Bench(sheets, [div("padded", *panel)])


def side_by_side(page: Row, evidence: Row) -> list[Content]:
    """The page and its reference."""
    reference, telling = _reference_image(page, evidence), _telling_print(evidence)
    return [
        page_sheet(page, *telling, title="This page"),
        sheet(reference, ratio_of(page), *telling, title=evidence["template"]),
    ]


def _reference_image(page: Row, evidence: Row, box: Sequence[float] | None = None) -> str:
    """The template's name is in the address, so that a new answer brings a new picture."""
    of = f"{evidence['template']} {evidence['template_page']}"
    return link(f"/images/pages/{page['page_id']}/reference", of=of, box=box)


def _telling_print(evidence: Row) -> list[Content]:
    """The print that tells twins and editions apart."""
    return [frame(box, f"region {kind}") for kind in _TELLING for box in evidence[kind]]


def _close_up(page: Row, evidence: Row) -> Content:
    """The first such print, on the page and on the reference."""
    boxes = [box for kind in _TELLING for box in evidence[kind]]
    if not boxes:
        return None
    box = [round(edge + wider, 4) for edge, wider in zip(boxes[0], _SURROUNDINGS, strict=True)]
    sources = {
        "On this page": page_image(page["page_id"], "reading", box=box),
        "On the template": _reference_image(page, evidence, box),
    }
    figures = [html.Figure([picture(each, "crop"), muted(name)]) for name, each in sources.items()]
    return div("close-up", *figures)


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
