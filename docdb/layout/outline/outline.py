"""The outline of a document, as far as wording, type and place give it away."""

from functools import cached_property

from docdb.layout import wording
from docdb.layout.outline.back_matter import BackMatter
from docdb.layout.outline.document import Document
from docdb.layout.outline.headings import Headings
from docdb.layout.outline.margins import Margins

_SOME_PROSE = 250  # letters: a short paragraph
_DENSE_PAGE = 2000  # letters of prose a page, which forms and most letters lack


class Outline:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.margins = Margins(document)
        self.headings = Headings(document, self.margins)
        self.back = BackMatter(document, self.margins, self.headings)

    @cached_property
    def is_article(self) -> bool:
        """Whether it is a scholarly text or a part of one: by one strong sign or two weak ones."""
        document, having = self.document, self.document.having
        prose = document.measure("letters")[document.is_prose].sum()
        formulas = [block.text for block in document.blocks if block.measures.is_formula]
        formulas *= any("=" in text for text in formulas)
        strong = [
            prose > _SOME_PROSE and having(wording.ABSTRACT_PROPER.match).any(),
            self.back.density[self.back.references].sum() > 1.5,
            sum(bool(wording.EQUATION_NUMBER.search(text)) for text in formulas) > 1,
        ]
        weak = [
            prose > _DENSE_PAGE * document.page_count,
            len(formulas) > 1,
            self.headings.named.any(),
            document.measure("has_caption").any(),
            having(wording.INTRODUCTION.match, document.is_short).any(),
            having(wording.INDEX_TERMS.match).any(),
            having(wording.THEOREM.match).any(),
            having(wording.CITED.search, document.is_prose).any(),
            having(wording.SCHOLARLY.search, document.pages == document.pages[0]).any(),
        ]
        signs = 2 * sum(map(bool, strong)) + (prose > _SOME_PROSE) * sum(map(bool, weak))
        is_business = having(wording.SALUTATION.match, document.pages == 1).any()
        return bool(signs >= (4 if is_business else 2))
