"""What the shipped model sees of each block. Nothing in it depends on a page's size or language."""

import numpy as np

from docdb.layout import wording
from docdb.layout.blocks import KIND_MEASURES
from docdb.layout.document import of_neighbours
from docdb.layout.front_matter import FrontMatter, name_share
from docdb.layout.outline import Outline

Features = dict[str, np.ndarray]


def block_features(outline: Outline) -> Features:
    return _own(outline) | _of_page(outline) | _of_sections(outline) | _of_front(outline)


def as_matrix(features: Features) -> np.ndarray:
    return np.column_stack(list(features.values())).astype(np.float32)


def _own(outline: Outline) -> Features:
    document, measure = outline.document, outline.document.measure
    x0, y0, x1, y1 = document.boxes.T
    return {name: measure(name) for name in KIND_MEASURES} | {
        "size": np.digitize(document.sizes, [0.01, 0.7, 0.96, 1.06, 1.14]),
        "rows": np.digitize(measure("rows"), [1, 2, 4]),
        "letters": np.digitize(measure("letters"), [4, 60, 130]),
        "bold": measure("bold") > 0.6,
        "italic": measure("italic") > 0.6,
        "mono": measure("mono") > 0.6,
        "sideways": measure("sideways") > 0.5,
        "wordy": measure("plain") > 0.4,
        "is_prose": document.is_prose,
        "is_large": (x1 - x0 > 0.18) & (y1 - y0 > 0.06),
        "capitals": outline.capitals,
        "opens_small": outline.having(lambda text: text[:1].islower()),
        "ends_in_stop": np.array([text[-1:] in ".,;:" for text in document.texts]),
        "is_article": np.full(len(document), outline.is_article),
        "page_has_prose": np.isin(document.pages, document.pages[document.is_prose]),
    }


def _of_page(outline: Outline) -> Features:
    document = outline.document
    above, below = outline.gaps(document.above), outline.gaps(document.below)
    at_edge = outline.at_top | outline.at_bottom
    inner_gap = np.where(outline.at_top, below, above)
    return {
        "at_top": outline.at_top,
        "at_bottom": outline.at_bottom,
        "in_margin": (document.boxes[:, 3] < 0.08) | (document.boxes[:, 1] > 0.92),
        "set_off_at_edge": at_edge & (inner_gap > 0.9),
        "repeated": outline.repeated & at_edge,
        "furniture": outline.furniture,
        "is_number": outline.is_number,
        "at_foot": outline.at_foot & ~outline.references,
        "under_note_rule": outline.under_note_rule & ~outline.references,
        "note_lead": outline.having(wording.NOTE_LEAD.match, outline.at_foot & ~outline.references),
        "imprint": outline.having(wording.IMPRINT.search, at_edge | outline.at_foot),
        "space_above": above > 0.55,
    }


def _of_sections(outline: Outline) -> Features:
    document, headings, depth = outline.document, outline.headings, outline.depth
    is_abstract = outline.having(wording.ABSTRACT.match, outline.is_named)
    sections = headings & ((depth == 1) | (outline.is_named & (depth == 0) & ~is_abstract))
    leads_on = of_neighbours(document.is_prose | headings, document.below)
    return {
        "heading": headings,
        "depth": depth * headings,
        "is_named": outline.is_named,
        "stands_out": outline.stands_out,
        "leads_text": leads_on & outline.is_short,
        "set_like_sections": outline.set_like(sections),
        "set_like_subsections": outline.set_like(headings & (depth == 2)),
        "has_sections": np.full(len(document), sections.any()),
        "theorem": outline.having(wording.THEOREM.match) | outline.having(wording.ALGORITHM.match),
        "citation": outline.citation > 0.7,
        "in_references": outline.references,
        "life": outline.life & outline.is_article,
    }


def _of_front(outline: Outline) -> Features:
    front = FrontMatter(outline)
    has_title = front.title.any()
    return {
        "title": front.title,
        "above_title": front.on_page
        & (outline.document.boxes[:, 3] < outline.document.boxes[front.title, 1].max(initial=0))
        & ~front.title,
        "byline": front.byline,
        "names": front.names,
        "capitalised": outline.having(lambda text: name_share(text) > 0.6, front.byline),
        "institution": front.institution & front.byline,
        "email": front.email & front.byline,
        "date": front.date & front.byline,
        "address_at_foot": front.institution & outline.at_foot & has_title,
        "abstract": front.abstract,
        "index_terms": front.index_terms & outline.is_article,
    }
