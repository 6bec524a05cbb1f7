"""Decodes a page at the size that matching needs."""

from collections.abc import Sequence

import numpy as np

from docdb.errors import InputError
from docdb.forms.matching.sheet import Sheet
from docdb.forms.tuning import AUTO
from docdb.reading.page import Page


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
