"""Identifies pages against the templates as they are now."""

from dataclasses import replace
from functools import cache, lru_cache, partial

from docdb.db.connection import Connection
from docdb.forms.identify import auto, second_evidence
from docdb.forms.identify.contenders import Knowledge
from docdb.forms.identify.identification import Identification
from docdb.forms.identify.masks import mask_of
from docdb.forms.matching.decoding import sheet_of
from docdb.forms.templates.catalogue import Catalogue, current_catalogue
from docdb.forms.templates.lookup import STORE
from docdb.forms.templates.wordings import Wordings
from docdb.reading.page import Page
from docdb.reading.words import Words

_wordings = lru_cache(maxsize=2)(Wordings)


class Identifier:
    """Cheap to make, so make one for each batch of pages. Without templates it decodes nothing."""

    def __init__(self, conn: Connection, language: str = "eng") -> None:
        self._known = knowledge_of(current_catalogue(conn), language)

    def identify(self, page: Page) -> Identification:
        """What the pixels say."""
        catalogue = self._known.catalogue
        if not catalogue.has_templates:
            return Identification("unknown", version=catalogue.version)
        return replace(auto.identify(self._known, sheet_of(page)), version=catalogue.version)

    def confirm(self, found: Identification, page: Page, words: Words) -> Identification:
        """The answer by the page's own words too, if it has `doubts`. They may be none."""
        if not found.doubts:
            return found
        return second_evidence.confirm(self._known, found, sheet_of(page), words)


def knowledge_of(catalogue: Catalogue, language: str = "eng") -> Knowledge:
    """With the masks as they are now. An evaluation's templates have no stored pages, so none."""
    wordings = _wordings(catalogue, language)
    if catalogue.schema != STORE:
        return Knowledge(catalogue, wordings)
    return Knowledge(catalogue, wordings, cache(partial(mask_of, catalogue.conn)))
