"""Identifies pages against the templates as they are now."""

from dataclasses import replace

import numpy as np

from docdb.db.connection import Connection
from docdb.forms import auto
from docdb.forms.catalogue import catalogue_at
from docdb.forms.identification import Identification
from docdb.forms.sheet import Sheet
from docdb.forms.tuning import AUTO
from docdb.reading.page import Page


class Identifier:
    """Cheap to make, so make one for each batch of pages. Without templates it decodes nothing."""

    def __init__(self, conn: Connection, method: str = "auto") -> None:
        [(self._version, has_templates)] = conn.execute(
            "SELECT version, EXISTS (SELECT FROM docdb_store.templates) FROM docdb_store.template_set"
        )
        self._catalogue = catalogue_at(conn, self._version) if has_templates else None

    def identify(self, page: Page) -> Identification:
        if self._catalogue is None:
            return Identification("unknown", version=self._version)
        return replace(auto.identify(self._catalogue, sheet_of(page)), version=self._version)


def sheet_of(page: Page) -> Sheet:
    """The page, decoded finely enough for its print, however little of the page that covers."""
    side = _side(page, AUTO.page_side)
    sheet = Sheet(page.grey(side))
    if not sheet.is_blank and sheet.print_width < AUTO.page_side / 3:
        finer = _side(page, 2 * AUTO.page_side)
        return Sheet(page.grey(finer)) if finer > side else sheet
    return sheet


def _side(page: Page, least: int) -> int:
    """A scan is halved as often as can be, which is both quicker and sharper than other factors."""
    if page.native_side is None:
        return least
    return page.native_side >> max(0, int(np.log2(page.native_side / least)))
