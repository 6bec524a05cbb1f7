"""The cues that the shipped model weighs, and the labels that each speaks for or against.

A cue may count only for the labels listed with it. A model free to use any cue for any label
learns the accidents of generated papers, and then errs wildly on real ones. Cues that
always come together in generated papers exclude each other here, so that each must suffice alone.
"""

from dataclasses import dataclass

import numpy as np

from docdb.layout import wording
from docdb.layout.outline.document import Document, of_neighbours
from docdb.layout.outline.front_matter import FrontMatter, find_front_matter
from docdb.layout.outline.levels import heading_levels
from docdb.layout.outline.outline import Outline
from docdb.layout.outline.title import plain_title, subtitle
from docdb.layout.wording import name_share


@dataclass(frozen=True)
class CueSettings:
    """Lengths are shares of the page, and sizes are against the body's."""

    least_figure: tuple[float, float] = (0.15, 0.06)  # width and height, without a caption
    lowest_logo: float = 0.16
    figure_letters: int = 30  # in a picture outside an article; a letterhead or a form has more
    fragment_letters: int = 4
    line_words: int = 5  # that make a single line a paragraph, where little else is one
    form_blocks: int = 15  # with text, on a page without prose that is a form
    typed: float = 0.6  # share of a block's letters in typewriter type that makes it no footnote
    largest_head: float = 1.2
    head_gap: float = 0.8  # lines, between a running head and the text
    body: float = 0.95  # from which size prose is the text itself
    low_note: tuple[float, float] = (0.75, 0.93)  # an unmarked footnote's highest top, largest size
    capitalised: tuple[float, float] = (0.4, 0.6)  # words: most in a remark, least in names


SETTINGS = CueSettings()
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
    "section_title": "section like_sections -front",
    "subsection_title": "subsection minor_heading -front",
    "list_item": "item",
    "code": "listing",
    "toc_entry": "entry",
    "caption": "is_caption",
    "figure": "captioned_picture large_picture",
    "formula": "is_formula -front",
    "table": "is_table",
    "footnote": "under_note_rule note_lead at_foot -margin_text -margin_number -front",
    "running_head": "margin_text set_off imprint -title",
    "page_number": "margin_number",
    "undefined": (
        "is_line uncaptioned_picture sideways above_title date remark fragment stray sidebar "
        "address"
    ),
}


# A block with one of these is no list item, code or stray text, however it looks.
_DECISIVE = [
    "front", "index_terms", "address", "margin_number", "margin_text", "set_off", "imprint",
    "under_note_rule", "note_lead", "in_references", "citation",
    "section", "subsection", "like_sections", "minor_heading",
]  # fmt: skip


def find_cues(outline: Outline) -> Cues:
    """For each cue, the blocks that show it."""
    front = find_front_matter(outline)
    title = front.title if front.title.any() else plain_title(outline)
    cues = _of_front(outline, front, title) | _of_page(outline)
    cues |= _of_sections(outline, cues["front"])
    is_spoken_for = np.any([cues[name] for name in _DECISIVE], axis=0)
    cues |= _of_kinds(outline, is_spoken_for)
    is_entry = outline.lists.entries
    return {name: shown & ~is_entry for name, shown in cues.items()} | {"entry": is_entry}


def _of_kinds(outline: Outline, is_spoken_for: np.ndarray) -> Cues:
    document, measure, lists = outline.document, outline.document.measure, outline.lists
    is_picture, has_caption = measure("is_picture") > 0, measure("has_caption") > 0
    is_large = (document.boxes[:, 2:] - document.boxes[:, :2] > SETTINGS.least_figure).all(axis=1)
    is_large &= is_picture & (document.bottom > SETTINGS.lowest_logo)
    has_prose = np.isin(document.pages, document.pages[document.is_prose])
    is_large &= outline.is_article | has_prose | (measure("letters") < SETTINGS.figure_letters)
    is_equation = np.array(["=" in text for text in document.texts])
    is_formula = (measure("is_formula") > 0) & (outline.is_article | is_equation)
    is_free = ~is_spoken_for & ~outline.margins.sidebar
    is_loose = document.is_text | (measure("is_formula") > is_formula)
    is_loose &= is_free & ~(document.is_prose | lists.items | lists.code)
    return {
        "is_caption": measure("is_caption") > 0,
        "is_table": measure("is_table") > 0,
        "is_line": measure("is_line") > 0,
        "is_formula": is_formula,
        "captioned_picture": is_picture & has_caption,
        "large_picture": is_large & ~has_caption,
        "uncaptioned_picture": is_picture & ~has_caption & ~is_large,
        "sideways": (measure("sideways") > 0.5) & ~is_picture & (measure("is_table") == 0),
        "item": lists.items & is_free,
        "listing": lists.code & is_free,
        "sidebar": outline.margins.sidebar & ~is_spoken_for,
        "fragment": is_loose
        & (measure("letters") < SETTINGS.fragment_letters)
        & (measure("plain") == 0),
        "stray": is_loose & ~_lines_of_text(document) & (not outline.is_article),
    }


def _of_page(outline: Outline) -> Cues:
    document, margins, back = outline.document, outline.margins, outline.back
    at_foot = margins.at_foot & ~back.references & ~back.biographies & ~outline.lists.bulleted
    is_listing = (document.measure("mono") >= SETTINGS.typed) & (document.measure("rows") != 1)
    at_foot &= ~is_listing
    is_note = margins.under_note_rule & at_foot
    note_lead = document.having(wording.NOTE_LEAD.match, at_foot)
    note_lead |= at_foot & of_neighbours(note_lead, document.above)
    is_free = margins.at_edge & ~margins.furniture & (document.sizes < SETTINGS.largest_head)
    is_free &= ~(outline.headings.sure | note_lead | is_note | back.references)
    is_free &= ~(
        outline.lists.bulleted | outline.lists.in_a_row | outline.lists.code | margins.is_heading
    )
    gap = np.where(margins.at_top, document.gaps(document.below), document.gaps(document.above))
    is_body = document.stands_out | (document.is_prose & (document.sizes > SETTINGS.body))
    highest, largest = SETTINGS.low_note
    is_low_and_small = (document.top > highest) & (document.sizes < largest)
    return {
        "margin_number": margins.at_edge & margins.is_number,
        "margin_text": margins.furniture & ~margins.is_number,
        "set_off": document.having(_is_no_sentence, is_free & (gap > SETTINGS.head_gap) & ~is_body),
        "imprint": document.having(wording.IMPRINT.search, is_free),
        "at_foot": at_foot & is_low_and_small & ~(document.stands_out | is_note | note_lead),
        "under_note_rule": is_note,
        "note_lead": note_lead & ~is_note,
    }


def _of_sections(outline: Outline, is_front: np.ndarray) -> Cues:
    document, headings, back = outline.document, outline.headings, outline.back
    texts = back.references.copy()
    if not outline.is_article:
        texts |= (_lines_of_text(document) & document.is_wordy & ~document.stands_out) | (
            document.measure("is_table") > 0
        )
    sure = headings.sure & ~is_front
    unnumbered = headings.unnumbered(texts, outline.is_article) & ~is_front
    is_outer = heading_levels(document, sure | unnumbered, document.marking([])) == 1
    if outline.is_article and (models := headings.model_sections & sure).any():
        is_alike = np.isin(document.styles, document.styles[models]) | document.set_like(models)
        is_alike &= np.isin(document.in_capitals, document.in_capitals[models])
        by_type = np.where(headings.depth > 0, (headings.depth == 1) & is_alike, is_alike)
        is_outer = np.where(headings.declared, is_outer, by_type | (headings.named & is_outer))
        is_outer |= document.having(wording.HEADING_ALONE.fullmatch, sure)
    return {
        "section": sure & is_outer,
        "subsection": sure & ~is_outer,
        "like_sections": unnumbered & is_outer,
        "minor_heading": unnumbered & ~is_outer,
        "citation": back.entries & ~back.references & ~outline.lists.bulleted,
        "in_references": back.references,
        "life": back.biographies & outline.is_article,
    }


def _of_front(outline: Outline, front: FrontMatter, title: np.ndarray) -> Cues:
    document = outline.document
    is_address = document.having(wording.ADDRESSES_ALONE.fullmatch, front.byline & front.email)
    byline = front.byline & ~is_address
    addresses, is_prose = byline & ~front.names, byline & document.is_prose & ~front.email
    is_higher = np.isin(document.pages, document.pages[title])
    is_higher &= document.bottom < document.top[title].max(initial=0)
    above_title = is_higher & ~title & ~outline.margins.furniture
    remark, names = SETTINGS.capitalised
    return {
        "title": title,
        "above_title": above_title & front.title.any(),
        "byline": byline,
        "names": front.names & byline,
        "capitalised": document.having(lambda text: name_share(text) > names, byline),
        "remark": document.having(lambda text: name_share(text) < remark, is_prose),
        "institution": addresses & front.institution,
        "email": addresses & front.email,
        "address": is_address,
        "date": byline & front.date & ~front.institution,
        "abstract": front.abstract,
        "index_terms": front.index_terms & outline.is_article,
        "front": title | byline | front.abstract | above_title | subtitle(outline, title),
    }


def _lines_of_text(document: Document) -> np.ndarray:
    """Words that are read as text, and are not the captions and entries of a form."""
    has_prose = np.isin(document.pages, document.pages[document.is_prose])
    is_sparse = np.bincount(document.pages, document.is_text)[document.pages] < SETTINGS.form_blocks
    is_long = document.word_counts >= SETTINGS.line_words
    return document.is_text & (document.measure("plain") > 0) & (has_prose | is_sparse | is_long)


def _is_no_sentence(text: str) -> bool:
    return not text[0].islower() and text[-1] not in ".:,"
