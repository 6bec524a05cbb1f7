"""A page's blocks with their labels, text and relations."""

from dash import html

from docdb.api import Database
from docdb.dashboard.commands.corrections import correct_label, train_labels
from docdb.dashboard.ui.controls import button, steps
from docdb.dashboard.ui.inputs import chooser
from docdb.dashboard.ui.sheets import box_of, frame, label_tag, page_sheet, shading, tint
from docdb.dashboard.ui.widgets import Content, classes, data, div, empty, muted
from docdb.dashboard.ui.wording import percent, shortened, spoken
from docdb.dashboard.ui.workbench import Bench
from docdb.dashboard.web.request import Row, here

_PREVIEW = 160  # characters of a block that is not the chosen one
_SOURCES = {"model": "By the built-in model", "learned": "Learnt from corrections"}


def show(db: Database, page: Row, block: int | None = None, words: str = "") -> Bench:
    blocks = {each["block_id"]: each for each in db.describe_blocks([page["page_id"]], words)}
    neighbours = db.neighbours(block) if block and block in blocks else []
    near = {each["block_id"] for each in neighbours}
    # A form has hundreds of ruled lines, which would bury the rest.
    listed = {
        block_id: each
        for block_id, each in blocks.items()
        if not each["block_type"].endswith("_line") or block_id in {block, *near}
    }
    if not listed:
        return Bench([page_sheet(page)], [empty("documents", "No blocks", "This page is blank.")])
    found = db.searched_words(page["page_id"], words) if words else []
    marks = shading([box_of(word) for word in found], "marks") if found else None
    # A page that has no stored words shows its hits by the block.
    frames = [_frame(each, block, near, each["is_hit"] and not found) for each in listed.values()]
    entries = [
        _opened(db, each, _relations(neighbours, blocks)) if block_id == block else _entry(each)
        for block_id, each in listed.items()
    ]
    is_corrected = any(each["label_source"] != "model" for each in blocks.values())
    panel = [*entries, *steps("block", list(listed), block), is_corrected and _teaching(page)]
    return Bench([page_sheet(page, marks, *frames)], panel)


def _teaching(page: Row) -> Content:
    learning = train_labels.at(collection=page["collection"])
    return div("panel-foot changes", button("Learn from the corrections", action=learning))


def _frame(block: Row, chosen: int | None, near: set[int], is_hit: bool) -> Content:
    block_id, label = block["block_id"], block["label"]
    look = classes(chosen=block_id == chosen, near=block_id in near, hit=is_hit)
    address = here(tab="blocks", block=None if block_id == chosen else block_id)
    return frame(box_of(block), look, spoken(label), address, label)


def _entry(block: Row) -> Content:
    return html.A(
        shortened(block["text"] or "", _PREVIEW),
        href=here(block=block["block_id"]),
        className=classes("entry block", hit=block["is_hit"]),
        style=tint(block["label"]),
        **data(name=spoken(block["label"])),
    )


def _opened(db: Database, block: Row, relations: Content) -> Content:
    label, source = block["label"], _SOURCES.get(block["label_source"])
    action = correct_label.at(block_id=block["block_id"])
    labels = {name: spoken(name) for name in db.label_names()}
    if source:
        confirming = correct_label.at(block_id=block["block_id"], label=label)
        origin = [
            muted(f"{source}, {percent(block['label_confidence'])} sure"),
            button("It is right", key="c", look="quiet", action=confirming),
        ]
    else:
        origin = [muted("Set by a person"), button("Take back", look="quiet", action=action)]
    return div(
        "entry opened chosen",
        div("changes", chooser("label", labels, label, to=action, **data(key="l"))),
        div("reads", label_tag(label)),
        div("spread", *origin),
        html.P(block["text"] or muted(f"{spoken(block['block_type']).capitalize()}, with no text")),
        block["has_cells"] and button("Its cells", "values", href=f"/tables/{block['block_id']}"),
        relations,
        style=tint(label),
    )


def _relations(neighbours: list[Row], blocks: dict[int, Row]) -> Content:
    lines = []
    for each in neighbours:
        alignments = ", ".join(map(spoken, each["relations"][1:]))
        parts = [muted(each["phrase"]), label_tag(blocks[each["block_id"]]["label"])]
        lines.append(html.A([*parts, muted(alignments)], href=here(block=each["block_id"])))
    return div("relations", *lines)
