"""Lets a page's words decide where its pixels leave doubt."""

from dataclasses import replace
from functools import cache

from docdb.forms.identify.contenders import Knowledge
from docdb.forms.identify.identification import Identification
from docdb.forms.matching.sheet import Sheet
from docdb.forms.matching.wording import letter_runs, read_frame
from docdb.forms.templates.wordings import heading_of
from docdb.forms.tuning import AUTO
from docdb.reading.words import Words


def confirm(known: Knowledge, found: Identification, sheet: Sheet, words: Words) -> Identification:
    """`words` are the page's own. If they do not decide, its first few lines are read."""
    shares = _shares(known, found, sheet, words) if len(words) else []
    if not any(excess >= 0 for excess, *_ in shares):
        shares = _shares(known, found, sheet, Words.of())
    passed = sorted((each for each in shares if each[0] >= 0), key=lambda each: -each[1])
    if not passed:
        return found
    (_, share, answer), *others = passed
    names = known.catalogue.names
    for _, other_share, other in others:
        is_rival = names[other.candidate].template_id != names[answer.candidate].template_id
        if is_rival and other_share > share - AUTO.word_margin:
            return found
    confidence = max(answer.confidence, min(share, AUTO.accept))
    return replace(
        answer,
        confidence=confidence,
        probes=found.probes,
        sighting=found.sighting,
        version=found.version,
    )


def _shares(known, found, sheet, words):
    @cache
    def heading(turn: int, zoom: float, depth: float) -> Words:
        return read_frame(sheet.frame(turn), zoom, known.wordings.reader, depth)

    shares = []
    for answer, least_words in found.doubts:
        page = known.catalogue.page(answer.candidate)
        reference = page.model.references[0]
        if not len(words) and least_words >= AUTO.words_alone and reference.is_till:
            continue
        is_heading = reference.is_till or not len(words)
        wanted = known.wordings.runs(page.template_page_id, is_heading)
        if len(wanted) < AUTO.least_runs:
            continue
        own = (
            words if len(words) else heading(answer.rotation, reference.zoom, heading_of(reference))
        )
        share = len(
            wanted & letter_runs(own, 2 * AUTO.heading_lines + 2 if is_heading else None)
        ) / len(wanted)
        shares.append((share - least_words, share, answer))
    return shares
