"""A PDF portfolio as one sequence of pages: its cover, and then those of each file in it."""

import io
from bisect import bisect_left
from collections.abc import Callable
from contextlib import ExitStack, closing
from itertools import accumulate
from typing import BinaryIO

from docdb.errors import InputError
from docdb.reading.formats import format_of
from docdb.reading.page import Page, PagedFile
from docdb.reading.pdf.file import PdfFile


class Portfolio:
    """`opened` opens an enclosed file. One that is no PDF or image leaves the cover unread."""

    def __init__(self, cover: PdfFile, opened: Callable[[BinaryIO], PagedFile]) -> None:
        self._files: list[PagedFile] = [cover]
        self._is_whole = True
        with ExitStack() as stack:
            stack.enter_context(closing(cover))
            for name, data in cover.enclosed_files():
                if format_of(stream := io.BytesIO(data)) is None:
                    self._is_whole = False
                    continue
                try:
                    self._files.append(stack.enter_context(closing(opened(stream))))
                except InputError as error:
                    raise type(error)(f"In the portfolio's {name}: {error}") from error
            self._open = stack.pop_all()
        self._pages_before = [0, *accumulate(file.page_count for file in self._files)]
        self.page_count = self._pages_before[-1]

    def page(self, number: int) -> Page:
        at = bisect_left(self._pages_before, number) - 1
        page = self._files[at].page(number - self._pages_before[at])
        page.number = number
        page.has_unread_files |= number == 1 and not self._is_whole
        return page

    def close(self) -> None:
        self._open.close()
