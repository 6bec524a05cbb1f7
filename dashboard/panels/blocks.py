"""A page's blocks with their labels, text and relations."""

from dash import html

from docdb.api import Database
from docdb.dashboard.actions import Action, Outcome
from docdb.dashboard.controls import button, chooser, steps
from docdb.dashboard.sheets import box_of, frame, label_tag, sharper, sheet, tint
from docdb.dashboard.visit import Row, here
from docdb.dashboard.widgets import Content, data, div, empty, muted
from docdb.dashboard.wording import percent, shortened, spoken

_PREVIEW = 160  # characters of a block that is not the chosen one
_SOURCES = {"model": "By the built-in model", "learned": "Learnt from corrections"}


def show(
    db: Database, page: Row, block: int | None = None, words: str = ""
) -> tuple[list[Content], list[Content]]:
    found = db.describe_blocks([page["page_id"]], words)
    blocks = {
        each["block_id"]: each
        for each in found
        if not each["block_type"].endswith("line") or each["block_id"] == block
    }
    neighbours = db.neighbours(block) if block in blocks else []
    near = {each["block_id"] for each in neighbours}
    frames = [
        frame(
            box_of(each),
            _classes(each, chosen=block_id == block, near=block_id in near),
            spoken(each["label"]),
            here(tab="blocks", block=None if block_id == block else block_id),
            each["label"],
        )
        for block_id, each in blocks.items()
    ]
    entries = [
        _opened(db, each, neighbours, {row["block_id"]: row for row in found})
        if block_id == block
        else _entry(each)
        for block_id, each in blocks.items()
    ]
    nothing = empty("documents", "No blocks", "Nothing was found on this page.")
    panel = [*entries, *steps("block", list(blocks), block)] if blocks else [nothing]
    return [sheet(page, sharper(page["page_id"]), *frames)], panel


@Action
def correct_label(
    db: Database, block_id: int, label: str | None = None, before: str | None = None
) -> Outcome:
    """`before` is the label that a person had given it, if one had."""
    db.correct_label(block_id, label)
    message = f"Labelled as {spoken(label)}." if label else "The correction is taken back."
    return Outcome(message, undo=correct_label.at(block_id=block_id, label=before, before=label))


def _classes(block: Row, **states: bool) -> str:
    return " ".join(name for name, holds in (states | {"hit": block["is_hit"]}).items() if holds)


def _entry(block: Row) -> Content:
    return html.A(
        shortened(block["text"] or "", _PREVIEW),
        href=here(block=block["block_id"]),
        className=f"entry block {_classes(block)}",
        style=tint(block["label"]),
        **data(name=spoken(block["label"])),
    )


def _opened(db: Database, block: Row, neighbours: list[Row], blocks: dict[int, Row]) -> Content:
    label, is_corrected = block["label"], block["label_source"] == "person"
    action = correct_label.at(block_id=block["block_id"], before=label if is_corrected else None)
    labels = {name: spoken(name) for name in db.label_names()}
    choice = chooser("label", labels, label, to=action, **data(key="l"), **{"aria-label": "Label"})
    source = _SOURCES.get(block["label_source"])
    origin = f"{source}, {percent(block['label_confidence'])} sure" if source else "Set by a person"
    relations = [
        html.A(
            [muted(each["phrase"]), label_tag(blocks[each["block_id"]]["label"]), _aligned(each)],
            href=here(block=each["block_id"]),
        )
        for each in neighbours
    ]
    return div(
        "entry opened chosen",
        div("changes", choice),
        div("reads", label_tag(label)),
        div(
            "spread",
            muted(origin),
            is_corrected and button("Take back", look="quiet", action=action),
        ),
        html.P(
            block["text"] or muted(f"No text: it is of the type {spoken(block['block_type'])}.")
        ),
        div("relations", *relations),
        style=tint(label),
    )


def _aligned(neighbour: Row) -> Content:
    return muted(", ".join(map(spoken, neighbour["relations"][1:])))
