"""Tells by its words which print names an edition, where examples alone cannot."""

import numpy as np

from docdb.forms.matching.correlation import Patches
from docdb.forms.matching.editions import is_replaced
from docdb.forms.matching.entries import names_edition
from docdb.forms.matching.reference import Match
from docdb.forms.matching.wording import Phrase, lines_of
from docdb.forms.tuning import AUTO
from docdb.reading.words import Words


def is_prose(examples: list[Words]) -> bool:
    """Whether pages are mostly prose, as a preprinted form is and an invoice is not."""
    words, figures = _counts(examples)
    return words >= AUTO.preprinted_words and figures <= AUTO.preprinted_figures * words


def is_invoice_heading(examples: list[Words]) -> bool:
    """Whether headings have so many figures that no preprinted form follows."""
    words, figures = _counts(examples)
    return figures >= max(AUTO.invoice_figures, AUTO.preprinted_figures * words)


def _counts(examples: list[Words]) -> tuple[float, float]:
    """How many words an example has on average, and how many of them with digits."""
    texts, count = [text for words in examples for text in words.texts], max(len(examples), 1)
    return len(texts) / count, sum(any(map(str.isdigit, text)) for text in texts) / count


def edition_phrases(words: Words) -> list[Phrase]:
    """Such as "Revised 03/11" at a page's head or foot."""
    if not len(words):
        return []
    top, bottom = words.baselines.min(), words.baselines.max()
    edge = AUTO.edition_edge * (bottom - top)
    return [
        phrase
        for line in lines_of(words)
        for phrase in line
        if not top + edge < phrase.baseline < bottom - edge
        and len(phrase.text.split()) <= AUTO.edition_words
        and names_edition(phrase)
    ]


def edition_marks(example: Match, phrases: list[Phrase]) -> list[Patches]:
    """The small print of each phrase, in patches that overlap by half."""
    (width, height), zoom = AUTO.landmark_size, 2 * example.reference.zoom
    marks = []
    for phrase in phrases:
        across = np.arange(phrase.left * zoom, phrase.right * zoom - width / 2, width / 2)
        down = np.full_like(across, (phrase.baseline - phrase.size / 3) * zoom - height / 2)
        marks.append(example.cut(np.column_stack([across, down]).astype(int)))
    return [patches for patches in marks if len(patches)]


def changed_edition(marks: list[Patches], match: Match) -> np.ndarray:
    """The boxes, in the reference's frame, that show the page to be another edition."""
    if not marks or match.overlay.sheet.is_photo:
        return np.empty((0, 4))
    if match.has_slipped.sum() >= max(AUTO.slipped_tiles, AUTO.slipped_share * match.found.sum()):
        return match.boxes[match.has_slipped]
    changed = [patches[_has_other_words(patches, match)].boxes for patches in marks]
    return np.vstack(changed) / (2 * match.reference.zoom)


def _has_other_words(phrase: Patches, match: Match) -> np.ndarray:
    """For each patch, if some of the phrase is in its place and several patches are replaced."""
    correlations = match.look_for(phrase, AUTO.edge_reach)
    is_shown = correlations > AUTO.landmark_match
    if is_shown.sum() < AUTO.changed_run:
        return np.zeros(len(phrase), bool)
    ink = match.cut(phrase.corners).contrast / phrase.contrast.clip(0.1)
    ink /= np.median(ink[is_shown])
    # Another date in the same type is a little like this one all along.
    is_unlike = is_replaced(correlations, ink, AUTO.date_change * np.median(correlations[is_shown]))
    if np.convolve(is_unlike, np.ones(AUTO.date_length)).max() >= AUTO.date_marks:
        return is_unlike
    is_changed = is_replaced(correlations, ink)
    return is_changed & (is_changed.sum() >= AUTO.changed_run)
