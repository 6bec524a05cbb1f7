"""What the examples of templates say. They are read when first needed, and their words are kept."""

from functools import cache

import numpy as np

from docdb.children import heartbeat
from docdb.db.queries import query
from docdb.forms.matching.correlation import Patches
from docdb.forms.matching.edition_names import (
    edition_marks,
    edition_phrases,
    is_invoice_heading,
    is_prose,
)
from docdb.forms.matching.entries import Entries
from docdb.forms.matching.packing import pack, unpack
from docdb.forms.matching.page_model import overlays
from docdb.forms.matching.reference import Framing
from docdb.forms.matching.sheet import Sheet
from docdb.forms.matching.wording import (
    Excerpt,
    letter_runs,
    read_frame,
    sender_numbers,
    shared_runs,
)
from docdb.forms.templates.catalogue import Catalogue, TemplatePage, decode_image
from docdb.forms.tuning import AUTO
from docdb.reading.words import Words
from docdb.text.readers import reader_for


class Wordings:
    """Of one state of the templates, as read in one language."""

    def __init__(self, catalogue: Catalogue, language: str = "eng") -> None:
        self._catalogue, self.reader = catalogue, reader_for(language=language)
        self.runs, self.edition_marks = cache(self._runs), cache(self._edition_marks)
        self.entries, self.numbers = cache(self._entries), cache(self._numbers)

    def is_preprinted(self, page: TemplatePage) -> bool:
        """Whether it is a form of mostly prose, which has editions with much the same words."""
        return len(page.model.marks) > 0 or is_prose(self._words(page, "all"))

    def is_invoice(self, page: TemplatePage) -> bool:
        """Whether its heading alone shows that it is not preprinted."""
        return not len(page.model.marks) and is_invoice_heading(self._words(page, "heading"))

    def _runs(self, template_page_id: int, is_heading: bool) -> dict[str, float]:
        """The runs of letters that its examples share, in their headings or anywhere."""
        if not (page := self._catalogue.page(template_page_id)):
            return {}
        # Where there are several, other lines above the name drop out, and so there is room.
        lines = AUTO.heading_lines + 2 * (not page.model.is_lone) if is_heading else None
        examples = self._words(page, "heading" if is_heading else "all")
        return shared_runs([letter_runs(words, lines) for words in examples])

    def _numbers(self, template_page_id: int) -> set[str]:
        """The sender's, from the headings of its examples."""
        page = self._catalogue.page(template_page_id)
        return set().union(*map(sender_numbers, self._words(page, "heading") if page else ()))

    def _edition_marks(self, template_page_id: int) -> list[Patches]:
        """The print that names the edition of a lone example."""
        page = self._catalogue.page(template_page_id)
        if not page or not page.model.is_lone or page.model.references[0].is_till:
            return []
        phrases = [each for words in self._words(page, "edges") for each in edition_phrases(words)]
        images = self._catalogue.images(template_page_id, 1) if phrases else []
        framings = [Framing.of(Sheet(image).frame()) for _, image in images]
        examples = overlays(page.model.references[0], framings)
        return edition_marks(examples[0], phrases) if examples else []

    def _entries(self, template_page_id: int) -> Entries:
        """Those at the head and the foot of its first example."""
        page = self._catalogue.page(template_page_id)
        examples = self._words(page, "edges", 1) if page else []
        return Entries.among(examples[0] if examples else Words.of())

    def _words(
        self, page: TemplatePage, excerpt: Excerpt, limit: int = AUTO.witnesses
    ) -> list[Words]:
        """Of each of its first references."""
        key = {"language": self.reader.language, "excerpt": excerpt}
        chosen = key | {"template_page_id": page.template_page_id, "limit": limit}
        rows = self._catalogue.run(query("forms/reference_words"), chosen).fetchall()
        examples = []
        for (reference_id, texts, numbers, png), reference in zip(
            rows, page.model.references, strict=False
        ):
            if png is not None:
                frame = Sheet(decode_image(png)).frame()
                words = read_frame(frame, reference.zoom, self.reader, excerpt)
                texts, numbers = words.texts, pack(words.numbers)
                read = {"reference_id": reference_id, "texts": texts, "numbers": numbers}
                self._catalogue.run(query("forms/add_reference_words"), key | read)
                heartbeat()
            examples.append(Words.of(texts, unpack(np.ndarray, numbers)))
        return examples
