"""The cues that the shipped model weighs, and the labels that each speaks for or against.

A cue may count only for the labels listed with it. A model free to use any cue for any label
learns the accidents of generated papers, and then errs wildly on real ones.
"""

import numpy as np

from docdb.layout import wording
from docdb.layout.document import of_neighbours
from docdb.layout.front_matter import find_front_matter
from docdb.layout.outline import Outline

Cues = dict[str, np.ndarray]

# A block without cues is a paragraph. A minus sign marks a cue that speaks against its label.
BEARINGS = {
    "paragraph": "",
    "title": "title",
    "author": "names byline capitalised -institution -email -date",
    "affiliation": "byline institution email -names -date -remark",
    "abstract": "abstract",
    "index_term": "index_terms",
    "biography": "life",
    "references": "in_references citation -section",
    "section_title": "section like_sections bare_heading -front",
    "subsection_title": "subsection like_subsections minor_heading -front -section",
    "caption": "is_caption",
    "figure": "captioned_picture large_picture",
    "formula": "is_formula -front",
    "table": "is_table",
    "footnote": "under_note_rule note_lead at_foot -margin_text -margin_number -front",
    "running_head": "margin_text repeated set_off imprint -title",
    "page_number": "margin_number",
    "undefined": "is_line uncaptioned_picture sideways above_title date remark fragment stray",
}


def find_cues(outline: Outline) -> Cues:
    """For each cue, the blocks that show it."""
    return _of_kinds(outline) | _of_page(outline) | _of_sections(outline) | _of_front(outline)


def _of_kinds(outline: Outline) -> Cues:
    document, measure = outline.document, outline.document.measure
    x0, y0, x1, y1 = document.boxes.T
    is_picture, has_caption = measure("is_picture") > 0, measure("has_caption") > 0
    is_large = (
        is_picture
        & (x1 - x0 > 0.15)
        & (y1 - y0 > 0.06)
        & (y1 > 0.16)
        & (outline.is_article | (measure("letters") < 30))
    )
    is_equation = np.array(["=" in text for text in document.texts])
    is_plain = (
        (document.is_text | (measure("is_formula") > 0) & ~is_equation)
        & ~outline.furniture
        & ~outline.references
    )
    return {name: measure(name) > 0 for name in ("is_caption", "is_table", "is_line")} | {
        "is_formula": (measure("is_formula") > 0) & (outline.is_article | is_equation),
        "captioned_picture": is_picture & has_caption,
        "large_picture": is_large,
        "uncaptioned_picture": is_picture & ~has_caption & ~is_large,
        "sideways": (measure("sideways") > 0.5) & ~is_picture & (measure("is_table") == 0),
        "fragment": is_plain & (measure("letters") < 4) & (measure("plain") == 0),
        "stray": is_plain & ~document.is_prose & (not outline.is_article) & ~_leads_text(outline),
    }


def _of_page(outline: Outline) -> Cues:
    document = outline.document
    at_edge = outline.at_top | outline.at_bottom
    inner_gap = np.where(outline.at_top, outline.gaps(document.below), outline.gaps(document.above))
    is_wording = at_edge & ~outline.is_number & (document.sizes < 1.2)
    at_foot = outline.at_foot & ~outline.references & ~outline.life
    is_note = outline.under_note_rule & at_foot
    note_lead = outline.having(wording.NOTE_LEAD.match, at_foot)
    is_free = is_wording & ~outline.headings & ~note_lead
    return {
        "margin_number": at_edge & outline.is_number,
        "margin_text": outline.furniture & ~outline.is_number,
        "repeated": is_wording & outline.repeated,
        "set_off": is_free
        & (inner_gap > 0.8)
        & ~(document.is_prose & (document.sizes > 0.95))
        & ~is_note
        & ~outline.references
        & ~outline.stands_out
        & outline.having(lambda text: not text[0].islower() and text[-1] not in ".:,"),
        "imprint": outline.having(wording.IMPRINT.search, is_free & ~is_note & ~outline.references),
        "at_foot": at_foot
        & (document.sizes < 0.93)
        & (document.boxes[:, 1] > 0.75)
        & ~outline.stands_out,
        "under_note_rule": is_note,
        "note_lead": note_lead,
    }


def _leads_text(outline: Outline) -> np.ndarray:
    """Short blocks that stand out, or are in italics, above prose or a heading."""
    document = outline.document
    leads = of_neighbours(document.is_prose | outline.headings | outline.references, document.below)
    is_italic = (
        outline.is_short & (document.measure("italic") > 0.8) & (document.measure("rows") == 1)
    )
    is_apart = outline.gaps(document.above) > 0.45
    able = (outline.stands_out | is_italic) & leads & is_apart & (document.measure("math") < 0.15)
    return outline.having(_is_worded_as_heading, able & ~outline.furniture & (document.sizes > 0.8))


def _is_worded_as_heading(text: str) -> bool:
    is_statement = wording.THEOREM.match(text) or wording.ALGORITHM.match(text)
    return text[0].isalnum() and not (text[0].islower() or text[-1] in ".,;:" or is_statement)


def _of_sections(outline: Outline) -> Cues:
    headings, depth = outline.headings, outline.depth
    is_numbered = (headings & (depth == 1)).any()
    sections = headings & (depth < 2)
    models = (
        sections & (depth == 1)
        if is_numbered
        else sections & ~outline.having(wording.ABSTRACT.match, sections)
    )
    unnumbered = _leads_text(outline) & ~headings
    like_sections = unnumbered & outline.set_like(models)
    like_subsections = unnumbered & outline.set_like(headings & (depth == 2)) & ~like_sections
    bare = unnumbered & outline.stands_out & ~like_sections & ~like_subsections
    return {
        "section": sections,
        "subsection": headings & (depth == 2),
        "like_sections": like_sections,
        "like_subsections": like_subsections,
        "bare_heading": bare & (not models.any()),
        "minor_heading": unnumbered & ~like_sections & models.any(),
        "citation": outline.citation > 0.7,
        "in_references": outline.references,
        "life": outline.life & outline.is_article,
    }


def _of_front(outline: Outline) -> Cues:
    front, boxes = find_front_matter(outline), outline.document.boxes
    byline = front.byline
    is_higher = boxes[:, 3] < boxes[front.title, 1].max(initial=0)
    above_title = front.on_page & is_higher & ~front.title & ~outline.furniture
    return {
        "title": front.title,
        "above_title": above_title,
        "byline": byline,
        "names": front.names,
        "capitalised": outline.having(lambda text: wording.name_share(text) > 0.6, byline),
        "institution": front.institution & byline & ~front.names,
        "remark": outline.having(
            lambda text: wording.name_share(text) < 0.4,
            byline & ~front.email & outline.document.is_prose,
        ),
        "email": front.email & byline & ~front.names,
        "date": front.date & byline & ~front.institution,
        "abstract": front.abstract,
        "index_terms": front.index_terms & outline.is_article,
        "front": front.title | byline | front.abstract | above_title,
    }
