"""The outline of a document, as far as wording, type and place give it away."""

from dataclasses import dataclass
from functools import cached_property

from docdb.layout import wording
from docdb.layout.outline.back_matter import BackMatter
from docdb.layout.outline.document import Document
from docdb.layout.outline.headings import Headings
from docdb.layout.outline.lists import Lists
from docdb.layout.outline.margins import Margins


@dataclass(frozen=True)
class ArticleSettings:
    some_prose: int = 250  # letters: a short paragraph
    dense_page: int = 2000  # letters of prose a page, which forms and most letters lack
    references: float = 1.5  # blocks that read wholly like a bibliography's, or more that do less
    signs: int = 2  # that make an article; a strong one counts twice
    signs_against: int = 4  # the same where the first page calls it something else


SETTINGS = ArticleSettings()


class Outline:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.margins = Margins(document)
        self.lists = Lists(document)
        self.headings = Headings(document, self.margins, self.lists)
        self.back = BackMatter(document, self.margins, self.headings)

    @cached_property
    def is_article(self) -> bool:
        """Whether it is a scholarly text or a piece of one: by one strong sign or two weak ones."""
        document, having = self.document, self.document.having
        prose = document.measure("letters")[document.is_prose].sum()
        has_prose, on_first_page = prose > SETTINGS.some_prose, document.pages == document.pages[0]
        formulas = [block.text for block in document.blocks if block.measures.is_formula]
        formulas *= any(map(wording.RELATION.search, formulas))
        strong = [
            has_prose and having(wording.ABSTRACT_PROPER.match).any(),
            self.back.density[self.back.references].sum() > SETTINGS.references,
            sum(bool(wording.EQUATION_NUMBER.search(text)) for text in formulas) > 1,
        ]
        is_running_text = document.is_prose & (document.measure("letters") > SETTINGS.some_prose)
        is_running_text &= document.sizes >= 1
        scholarly = [
            len(formulas) > 1,
            having(wording.INDEX_TERMS.match).any(),
            having(wording.STATEMENT.match).any(),
            having(wording.CITED.search, document.is_prose).any(),
            having(wording.SCHOLARLY.search, on_first_page & ~is_running_text).any(),
        ]
        shared_with_reports = [
            prose > SETTINGS.dense_page * document.page_count,
            self.headings.named.any(),
            document.measure("has_caption").any(),
            having(wording.INTRODUCTION.match, document.is_short).any(),
        ]
        weak = [*scholarly, *shared_with_reports] if has_prose and any(strong + scholarly) else []
        is_other = (
            having(wording.SALUTATION.match, on_first_page).any()
            or having(wording.BUSINESS.search, on_first_page & document.stands_out).any()
        )
        signs = 2 * sum(map(bool, strong)) + sum(map(bool, weak))
        return signs >= (SETTINGS.signs_against if is_other else SETTINGS.signs)
