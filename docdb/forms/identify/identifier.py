"""Identifies pages against the templates as they are now."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from docdb.db.connection import Connection
from docdb.db.queries import scalar
from docdb.errors import InputError
from docdb.forms.identify.identification import Identification
from docdb.forms.identify.methods import Method, trained
from docdb.forms.matching.sheet import Sheet
from docdb.forms.templates.catalogue import Catalogue
from docdb.forms.tuning import AUTO
from docdb.reading.page import Page


class Identifier:
    """Cheap to make, so make one for each batch of pages. Without templates it decodes nothing."""

    def __init__(self, conn: Connection, method: str = "auto") -> None:
        self._version = scalar(conn, "SELECT version FROM docdb_store.template_set")
        self._identify = _method_at(conn, self._version, method)

    def identify(self, page: Page) -> Identification:
        found = self._identify(sheet_of(page)) if self._identify else Identification("unknown")
        return replace(found, version=self._version)


@lru_cache(maxsize=1)
def _method_at(conn: Connection, version: int, method: str) -> Method | None:
    """The same one, with all that it has loaded, for as long as the templates stay the same."""
    has_templates = scalar(conn, "SELECT EXISTS (SELECT FROM docdb_store.templates)")
    return trained(method, Catalogue(conn)) if has_templates else None


def page_of(pages: Sequence[Page], number: int) -> Page:
    if number > len(pages):
        raise InputError(f"There is no page {number}: the file has {len(pages)}.")
    return pages[number - 1]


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
