"""The cues that the shipped model weighs, and the labels that each speaks for or against.

A cue may count only for the labels listed with it. A model free to use any cue for any label
learns the accidents of generated papers, and then errs wildly on real ones. Cues that
always come together in generated papers exclude each other here, so that each must suffice alone.
"""

import numpy as np

from docdb.layout import wording
from docdb.layout.outline.front_matter import find_front_matter
from docdb.layout.outline.outline import Outline
from docdb.layout.wording import name_share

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
    "subsection_title": (
        "subsection like_subsections like_sections bare_heading minor_heading -front"
    ),
    "caption": "is_caption",
    "figure": "captioned_picture large_picture",
    "formula": "is_formula -front",
    "table": "is_table",
    "footnote": "under_note_rule note_lead at_foot -margin_text -margin_number -front",
    "running_head": "margin_text set_off imprint -title",
    "page_number": "margin_number",
    "undefined": "is_line uncaptioned_picture sideways above_title date remark fragment stray",
}


def find_cues(outline: Outline) -> Cues:
    """For each cue, the blocks that show it."""
    return _of_kinds(outline) | _of_page(outline) | _of_sections(outline) | _of_front(outline)


def _of_kinds(outline: Outline) -> Cues:
    document, measure = outline.document, outline.document.measure
    width, height = (document.boxes[:, 2:] - document.boxes[:, :2]).T
    is_picture, has_caption = measure("is_picture") > 0, measure("has_caption") > 0
    is_large = is_picture & (width > 0.15) & (height > 0.06) & (document.bottom > 0.16)  # no logo
    is_large &= outline.is_article | (measure("letters") < 30)
    is_equation = np.array(["=" in text for text in document.texts])
    is_formula = (measure("is_formula") > 0) & (outline.is_article | is_equation)
    is_loose = document.is_text | (measure("is_formula") > is_formula)
    is_loose &= ~(outline.margins.furniture | outline.back.references | document.is_prose)
    is_heading = outline.headings.sure | _unnumbered_headings(outline)
    return {
        "is_caption": measure("is_caption") > 0,
        "is_table": measure("is_table") > 0,
        "is_line": measure("is_line") > 0,
        "is_formula": is_formula,
        "captioned_picture": is_picture & has_caption,
        "large_picture": is_large & ~has_caption,
        "uncaptioned_picture": is_picture & ~has_caption & ~is_large,
        "sideways": (measure("sideways") > 0.5) & ~is_picture & (measure("is_table") == 0),
        "fragment": is_loose & (measure("letters") < 4) & (measure("plain") == 0),
        "stray": is_loose & ~is_heading & (not outline.is_article),
    }


def _of_page(outline: Outline) -> Cues:
    document, margins, back = outline.document, outline.margins, outline.back
    at_foot = margins.at_foot & ~back.references & ~back.biographies
    at_foot &= (document.measure("mono") < 0.6) | (document.measure("rows") == 1)  # no listing
    is_note = margins.under_note_rule & at_foot
    note_lead = document.having(wording.NOTE_LEAD.match, at_foot)
    is_free = margins.at_edge & ~margins.furniture & (document.sizes < 1.2)
    is_free &= ~(outline.headings.sure | note_lead | is_note | back.references)
    gap = np.where(margins.at_top, document.gaps(document.below), document.gaps(document.above))
    is_body = document.stands_out | (document.is_prose & (document.sizes > 0.95))
    is_low_and_small = (document.top > 0.75) & (document.sizes < 0.93)
    return {
        "margin_number": margins.at_edge & margins.is_number,
        "margin_text": margins.furniture & ~margins.is_number,
        "set_off": document.having(_is_no_sentence, is_free & (gap > 0.8) & ~is_body),
        "imprint": document.having(wording.IMPRINT.search, is_free),
        "at_foot": at_foot & is_low_and_small & ~(document.stands_out | is_note | note_lead),
        "under_note_rule": is_note,
        "note_lead": note_lead & ~is_note,
    }


def _of_sections(outline: Outline) -> Cues:
    document, headings, back = outline.document, outline.headings, outline.back
    unnumbered, models = _unnumbered_headings(outline), headings.model_sections

    def like(others: np.ndarray) -> np.ndarray:
        in_capitals = 2 * document.in_capitals[others].sum() > others.sum()
        return unnumbered & document.set_like(others) & (document.in_capitals == in_capitals)

    like_sections = like(models)
    like_subsections = like(headings.subsections) & ~like_sections
    bare = unnumbered & document.stands_out & ~like_subsections & (not models.any())
    return {
        "section": headings.sections,
        "subsection": headings.subsections,
        "like_sections": like_sections,
        "like_subsections": like_subsections,
        "bare_heading": bare & (outline.is_article or bare.sum() > 2),  # not a letter's subject
        "minor_heading": unnumbered & ~like_sections & ~like_subsections & models.any(),
        "citation": back.entries & ~back.references,
        "in_references": back.references,
        "life": back.biographies & outline.is_article,
    }


def _of_front(outline: Outline) -> Cues:
    document, front = outline.document, find_front_matter(outline)
    byline, addresses = front.byline, front.byline & ~front.names
    is_higher = front.on_page & (document.bottom < document.top[front.title].max(initial=0))
    above_title = is_higher & ~front.title & ~outline.margins.furniture
    is_prose = byline & document.is_prose & ~front.email
    return {
        "title": front.title,
        "above_title": above_title,
        "byline": byline,
        "names": front.names,
        "capitalised": document.having(lambda text: name_share(text) > 0.6, byline),
        "remark": document.having(lambda text: name_share(text) < 0.4, is_prose),
        "institution": addresses & front.institution,
        "email": addresses & front.email,
        "date": byline & front.date & ~front.institution,
        "abstract": front.abstract,
        "index_terms": front.index_terms & outline.is_article,
        "front": front.title | byline | front.abstract | above_title,
    }


def _unnumbered_headings(outline: Outline) -> np.ndarray:
    return outline.headings.leading(outline.document.is_prose | outline.back.references)


def _is_no_sentence(text: str) -> bool:
    return not text[0].islower() and text[-1] not in ".:,"
