"""Lets a page's words decide where its pixels leave doubt."""

from dataclasses import replace
from functools import cache

from docdb.forms.identify.contenders import Knowledge
from docdb.forms.identify.identification import Doubt, Identification
from docdb.forms.matching.sheet import Sheet
from docdb.forms.matching.wording import letter_runs, read_frame, sender_numbers
from docdb.forms.templates.catalogue import TemplatePage
from docdb.forms.tuning import AUTO
from docdb.reading.words import Words


def confirm(known: Knowledge, found: Identification, sheet: Sheet, words: Words) -> Identification:
    """`words` are the page's own. Without any, its first few lines are read."""
    page, names = _PageWords(known, sheet, words), known.catalogue.names
    passed = [
        (share, names[doubt.answer.candidate or 0].template_id, doubt.answer)
        for doubt in found.doubts
        if doubt.answer.candidate in names and (share := page.share(doubt))
    ]
    if not passed:
        return found
    best, template_id, answer = max(passed, key=lambda each: each[0])
    if any(other != template_id and share > best - AUTO.word_margin for share, other, _ in passed):
        return found
    answer = replace(answer, confidence=max(answer.confidence, min(best, AUTO.accept)))
    return replace(answer, probes=found.probes, sighting=found.sighting, version=found.version)


class _PageWords:
    def __init__(self, known: Knowledge, sheet: Sheet, words: Words) -> None:
        self._known, self._sheet, self._words = known, sheet, words
        self._heading = cache(self._read_heading)

    def share(self, doubt: Doubt) -> float:
        """Of the words that the examples share, if that removes the doubt; else 0.

        For a till, or a page that is unread, only the heading counts.
        """
        page = self._known.catalogue.page(doubt.answer.candidate or 0)
        if page is None:
            return 0.0
        reference, is_unread = page.model.references[0], not len(self._words)
        # A preprinted form's other editions have its words too, so there they prove nothing.
        if not reference.is_till and self._may_be_preprinted(page):
            return 0.0
        share = 0 if is_unread else self._share_in(self._words, page, is_heading=reference.is_till)
        # A faded till receipt is often read better this way than as a whole.
        if (
            share < doubt.least_words
            and (is_unread or reference.is_till)
            and doubt.is_worth_reading
        ):
            heading = self._heading(doubt.answer.rotation, reference.zoom)
            share = self._share_in(heading, page, is_heading=True)
        return share if share >= doubt.least_words else 0.0

    def _may_be_preprinted(self, page: TemplatePage) -> bool:
        """For a page that is unread, no more than the headings of the examples are read either."""
        wordings, is_unread = self._known.wordings, not len(self._words)
        return not wordings.is_invoice(page) and (is_unread or wordings.is_preprinted(page))

    def _share_in(self, words: Words, page: TemplatePage, *, is_heading: bool) -> float:
        wanted = self._known.wordings.runs(page.template_page_id, is_heading)
        if len(wanted) < AUTO.least_runs:
            return 0.0
        shown = letter_runs(words, AUTO.searched_lines if is_heading else None)
        share = sum(wanted[run] for run in wanted.keys() & shown) / sum(wanted.values())
        # Another branch has another address, and a scribble may pass for the example's first line.
        if page.model.references[0].is_till and share >= AUTO.numbered_words:
            numbers = self._known.wordings.numbers(page.template_page_id)
            return max(share, AUTO.words_alone) if numbers & sender_numbers(words) else share
        return share

    def _read_heading(self, turn: int, zoom: float) -> Words:
        return read_frame(self._sheet.frame(turn), zoom, self._known.wordings.reader, "heading")
