"""Teaching a collection a field, by pointing at its value on a few documents."""

from dash import html

from docdb.api import Database
from docdb.box import Box
from docdb.dashboard.commands.fields import Examples, teach_field
from docdb.dashboard.ui.controls import back_to, button
from docdb.dashboard.ui.inputs import choice, form, text_input
from docdb.dashboard.ui.sheets import box_of, frame, page_image, page_sheet, shading
from docdb.dashboard.ui.widgets import Content, Screen, data, div, header, muted
from docdb.dashboard.ui.wording import counted
from docdb.dashboard.ui.workbench import Bench, strip, viewer
from docdb.dashboard.web.request import Row, here
from docdb.errors import InputError

_ENOUGH = 5  # examples, from which learning is offered as the next step
_MOST_EXAMPLES = 40  # they stand in the address; more come from a spreadsheet
_STRIP = 20  # thumbnails
_KINDS = {
    "": "Whatever fits",
    "text": "Text",
    "number": "Number",
    "point": "Number like 1,234.50",
    "comma": "Number like 1.234,50",
    "date": "Date",
    "dmy": "Date, day first",
    "mdy": "Date, month first",
}


def show(
    db: Database,
    collection: str,
    known: Examples | None = None,
    after: int = 0,
    page: int = 1,
    box: Box | None = None,
) -> Screen:
    """It shows the first document `after` that id, and past the last one the first again."""
    known = known or Examples()
    document_id = db.document_to_teach(collection, after) or db.document_to_teach(collection, 0)
    if document_id is None:
        raise InputError(f"There is no finished document in a collection “{collection}”.")
    page_ids = dict(enumerate(db.page_ids(document_id), 1))
    shown = db.describe_page(page_ids.get(page, page_ids[1]))
    words = _pointed_at(db.describe_words(shown["page_id"]), box) if box else []
    over = (
        div("surface", **data(draws=here(box=None), clicks="")),
        shading([box_of(word) for word in words], "marks") if words else None,
        box and frame(box, "drawn"),
    )
    text = " ".join(word["text"] for word in words)
    panel = div(
        "padded",
        *_example(shown, known, text if box else None),
        *_examples(db, known),
        _learning(collection, known.changed(document_id, text) if text else known),
    )
    sources = {n: page_image(each) for n, each in page_ids.items() if abs(n - page) <= _STRIP // 2}
    pages = len(page_ids) > 1 and strip(sources, page, box=None)
    top = header("Teach a field", note=f"of {collection}", back=back_to("/values"))
    return Screen(
        "Teach a field", [top, viewer(pages, None, Bench([page_sheet(shown, *over)], [panel]))]
    )


def _pointed_at(words: list[Row], box: Box) -> list[Row]:
    """A click takes the word under it, and a drag the words whose middles it holds."""
    boxes = [Box(*box_of(word)) for word in words]
    return [
        word for word, own in zip(words, boxes, strict=True) if box.holds(own) or own.holds(box)
    ]


def _example(page: Row, known: Examples, text: str | None) -> list[Content]:
    onward = {"after": page["document_id"], "page": None, "box": None}
    parts = [html.H2(page["name"])]
    skip = button("Skip this document", key="ArrowRight", href=here(**onward))
    if len(known) >= _MOST_EXAMPLES:
        return [*parts, html.P(muted("These are enough examples."))]
    if not text:
        advice = (
            "Click the value, or drag over its words."
            if text is None
            else "No word was read there."
        )
        return [*parts, html.P(muted(advice)), div("controls", skip)]
    taking = here(**onward, known=known.changed(page["document_id"], text))
    take = button("That is it", "check", key="Enter", look="primary", href=taking)
    return [*parts, html.P(text, className="sentence"), div("controls", take, skip)]


def _examples(db: Database, known: Examples) -> list[Content]:
    lines = [
        div(
            "spread example",
            div("about", html.Strong(known[each["document_id"]]), muted(each["name"])),
            button(
                "Leave it out",
                "close",
                look="bare quiet",
                href=here(known=known.changed(each["document_id"], None)),
            ),
        )
        for each in db.describe_documents(list(known))
    ]
    return [html.H2(counted(len(lines), "example")), *lines]


def _learning(collection: str, known: Examples) -> Content:
    look = "primary" if len(known) >= _ENOUGH else ""
    learn = button("Learn it", look=look, submits="" if known else None)
    advice = "With more examples, fewer values wait for review. Each correction is one more."
    return form(
        teach_field.at(collection=collection, known=known),
        div(
            "inline",
            text_input("field", label="Name", required=True),
            choice("kind", _KINDS, label="It holds"),
        ),
        html.P(muted(advice)),
        learn,
        look="fields changes",
    )
