"""What several of these pages show."""

from collections.abc import Callable, Sequence

from dash import html

from docdb.api import Database
from docdb.dashboard.ui.inputs import chooser
from docdb.dashboard.ui.sheets import box_of, frame, page_image, ratio_of, sheet, tile
from docdb.dashboard.ui.widgets import Content, classes, empty, muted, notice
from docdb.dashboard.web.problems import without_commands
from docdb.dashboard.web.request import Row, here, link, page_link, parameters
from docdb.errors import InputError

_TABS = {
    "Differences": "/findings",
    "Predictions": "/findings/predictions",
    "Outliers": "/findings/outliers",
    "Properties": "/findings/properties",
}


def run_notice(run: Row) -> Content:
    """Why a run's counts may not be the whole truth."""
    if run["advice"]:
        return notice(without_commands(run["advice"]))
    if run["is_stale"]:
        return notice(
            "Documents were deleted since this run, so its counts are too high: mine again."
        )
    changed = "Documents were added or corrected since this run. Its counts are of before that."
    return notice(changed, "plain") if run["have_changed"] else None


def documents_of(rule: Row) -> str:
    """Those that follow a rule, of those that it applies to. Runs of 0.1.0 know only the former."""
    counts = (rule["document_count"], rule["antecedent_document_count"])
    return " of ".join(f"{count:,}" for count in counts if count is not None)


def example_tiles(
    db: Database,
    places: Sequence[tuple[int, Sequence[int | None]]],
    framing: Callable[[int], tuple[str, str]],
) -> list[Content]:
    """Pages with some of their blocks framed, each in the look and under the name for its place.

    A block is None where the object is a page or a document. A tile leads to its first.
    """
    page_ids = [page_id for page_id, _ in places]
    pages = {page["page_id"]: page for page in db.describe_pages(page_ids)}
    boxes = {block["block_id"]: box_of(block) for block in db.describe_blocks(page_ids)}

    def example(page: Row, block_ids: Sequence[int | None]) -> Content:
        frames = [
            frame(boxes[each], *framing(n)) for n, each in enumerate(block_ids) if each in boxes
        ]
        picture = sheet(page_image(page["page_id"], "preview"), ratio_of(page), *frames)
        address = page_link(page, block=block_ids[0] if block_ids[0] in boxes else None)
        return tile(address, picture, page["name"], muted(f"Page {page['page_number']}"))

    return [example(pages[page_id], block_ids) for page_id, block_ids in places if page_id in pages]


def findings_tabs(chosen: str) -> Content:
    collection = parameters().get("collection")
    links = [
        html.A(
            title, href=link(path, collection=collection), className=classes(chosen=title == chosen)
        )
        for title, path in _TABS.items()
    ]
    return html.Nav(links, className="tabs")


def collection_chooser(db: Database, collection: str | None) -> Content:
    to = here(collection=None, task=None, finding=None, offset=None)
    props = {"placeholder": "In all collections", "clearable": True}
    return chooser("collection", db.collections(), collection, to=to, **props)


def remarks_on(db: Database, task_id: int | None) -> Content:
    """What a task has said of its answer, such as what it left out."""
    said = (
        [without_commands(text) for task in db.tasks(task_id) for _, text in task["remarks"]]
        if task_id
        else []
    )
    return notice(" ".join(said), "plain") if said else None


def answer_of(db: Database, task_id: int, verb: str) -> tuple[list[Row], Content]:
    """The rows that a task has found or else, in their place, why there are none to show."""
    for task in db.tasks(task_id):
        if task["verb"] != verb:
            raise InputError(f"Task {task_id} answers another question.")
        if task["status"] == "done":
            return task["result"], None
        if task["ended_at"]:
            return [], notice(without_commands(task["error"] or "It was cancelled."), "bad")
        return [], empty(
            "search", task["title"], "The answer appears here. You need not wait for it."
        )
    return [], notice("This answer is no longer kept: ask again.", "plain")
