"""A labelled document's sections, and the paragraphs that go on in another column or page."""

from dataclasses import dataclass

import numpy as np

from docdb.layout import wording
from docdb.layout.outline.document import NONE, Document
from docdb.layout.outline.levels import heading_levels


@dataclass(frozen=True)
class FlowSettings:
    """Lengths are in font sizes."""

    size_change: float = 0.08  # of the body's size; the pieces of a paragraph differ less
    full_row: float = 1.0  # room after a justified row that is not its paragraph's last
    ragged_row: float = 6.0  # the same with a ragged margin: the room that a long word needs
    indent: float = 0.5  # the least that marks a first row
    indented: float = 0.4  # share of paragraphs with an indent, where the style is to indent


SETTINGS = FlowSettings()
HEADINGS = ("section_title", "subsection_title")
FURNITURE = ("running_head", "page_number")
_BESIDE_THE_TEXT = (*FURNITURE, "footnote", "figure", "table", "caption", "undefined")
_RUNNING_TEXT = ("paragraph", "list_item", "abstract", "biography", "references")


@dataclass
class Section:
    """`heading` and `parent` are the indices of the blocks that open it and the one around it."""

    heading: int
    parent: int
    level: int
    title: str
    first_page: int
    last_page: int


def find_sections(document: Document, labels: np.ndarray) -> tuple[list[Section], np.ndarray]:
    """The sections in order, and for each block the heading of the innermost one that holds it."""
    is_heading = np.isin(labels, HEADINGS) & document.has_text
    is_outermost = labels == "section_title"
    levels = heading_levels(document, is_heading, is_outermost).clip(2 - is_outermost).tolist()
    sections: list[Section] = []
    enclosing: list[Section] = []
    headings = np.full(len(document), NONE)
    for at in np.flatnonzero(~np.isin(labels, FURNITURE)).tolist():
        page, text = int(document.pages[at]), document.texts[at]
        if is_heading[at] and sections and _completes(sections[-1], document.above[at]):
            sections[-1].title += f" {text}"
        elif is_heading[at]:
            enclosing = [section for section in enclosing if section.level < levels[at]]
            parent = enclosing[-1].heading if enclosing else NONE
            sections.append(Section(at, parent, levels[at], text, page, page))
            enclosing.append(sections[-1])
        for section in enclosing if labels[at] != "undefined" else ():
            section.last_page = page
        headings[at] = enclosing[-1].heading if enclosing else NONE
    return sections, headings


def find_continuations(document: Document, labels: np.ndarray) -> np.ndarray:
    """For each block that goes on with a paragraph, the index of that paragraph's last piece."""
    earlier = np.full(len(document), NONE)
    indents = document.measure("indent")[document.is_prose & (labels == "paragraph")]
    is_indenting = (indents > SETTINGS.indent).sum() > SETTINGS.indented * len(indents)
    last = NONE  # the last block of the text itself
    for at in np.flatnonzero(~np.isin(labels, _BESIDE_THE_TEXT) & document.has_text).tolist():
        if last != NONE and labels[last] in _RUNNING_TEXT:
            is_like = labels[at] in (labels[last], "paragraph")
            if is_like and _is_parted(document, last, at):
                may_indent = is_indenting and labels[last] == "paragraph"
                earlier[at] = last if _reads_on(document, last, at, may_indent) else NONE
        last = at
    return earlier


def _completes(section: Section, above: int) -> bool:
    """Whether a heading under that block is the name of a bare "Chapter 3"."""
    return section.heading == above and bool(wording.DIVISION.fullmatch(section.title))


def _is_parted(document: Document, last: int, at: int) -> bool:
    """Whether the end of a column or page, or a float, lies between two blocks of the text."""
    if document.pages[at] != document.pages[last] or document.bottom[at] <= document.bottom[last]:
        return True
    return document.above[at] not in (last, NONE) and document.below[last] != at


def _reads_on(document: Document, last: int, at: int, is_indenting: bool) -> bool:
    before, after = document.blocks[last], document.blocks[at]
    is_resized = abs(document.sizes[at] - document.sizes[last]) > SETTINGS.size_change
    if is_resized or wording.LIST_MARKER.match(after.text) or before.measures.plain < 0.3:
        return False
    has_ended = wording.SENTENCE_END.search(before.text[-4:])
    if after.text[0].islower():
        return not has_ended or before.measures.room < SETTINGS.full_row
    if not document.is_prose[last] or after.measures.indent > SETTINGS.indent:
        return False
    if not has_ended:
        return before.measures.room < SETTINGS.ragged_row and not document.stands_out[at]
    is_plain_start = document.is_prose[at] and not after.measures.has_lead
    return is_indenting and is_plain_start and before.measures.room < SETTINGS.full_row
