"""Identifies pages against the templates as they are now."""

from dataclasses import replace

from docdb.db.connection import Connection
from docdb.forms.identify import auto
from docdb.forms.identify.identification import Identification
from docdb.forms.matching.decoding import sheet_of
from docdb.forms.templates.catalogue import current_catalogue
from docdb.reading.page import Page
from docdb.reading.words import Words


class Identifier:
    """Cheap to make, so make one for each batch of pages. Without templates it decodes nothing."""

    def __init__(self, conn: Connection) -> None:
        self._catalogue = current_catalogue(conn)

    def identify(self, page: Page) -> Identification:
        """What the pixels say."""
        catalogue = self._catalogue
        if not catalogue.has_templates:
            return Identification("unknown", version=catalogue.version)
        return replace(auto.identify(catalogue, sheet_of(page)), version=catalogue.version)

    def confirm(self, found: Identification, page: Page, words: Words) -> Identification:
        """The answer once the page's own words have been heard too."""
        return found
