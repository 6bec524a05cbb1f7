"""Opens any file that docdb reads as a sequence of pages."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from docdb import reading
from docdb.errors import InputError
from docdb.limits import limits
from docdb.reading.formats import whole_format_of

if TYPE_CHECKING:
    from docdb.reading.page import Page, PagedFile

_DEEPEST = 4  # portfolios within portfolios


class Pages(Sequence["Page"]):
    """A file's pages, each opened when asked for, so that only those in use take memory."""

    def __init__(self, file: PagedFile) -> None:
        self._file = file

    def __len__(self) -> int:
        return self._file.page_count

    def __getitem__(self, index: Any) -> Any:
        numbers = range(1, len(self) + 1)[index]
        if isinstance(numbers, range):
            return [self._file.page(number) for number in numbers]
        return self._file.page(numbers)


@contextmanager
def open_file(
    source: str | Path | BinaryIO, password: str | None = None
) -> Iterator[Sequence[Page]]:
    """The pages of a file, valid within the `with` block. A bad file raises InputError."""
    with ExitStack() as stack:
        stream = (
            stack.enter_context(open_bytes(source)) if isinstance(source, str | Path) else source
        )
        file = stack.enter_context(closing(_open(stream, password)))
        if file.page_count == 0:
            raise InputError("The file has no pages.")
        if file.page_count > (most := limits().pages):
            raise InputError(f"The file has over {most:,} pages, the limit (DOCDB_MAX_PAGES).")
        yield Pages(file)


def open_bytes(path: str | Path) -> BinaryIO:
    """A file opened for reading, unless it cannot be or is too large."""
    try:
        stream = Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        raise InputError(f"The file cannot be read: {error.strerror}.") from error
    if os.fstat(stream.fileno()).st_size > (most := limits().file_megabytes) << 20:
        stream.close()
        raise InputError(f"The file has over {most:,} MB, the limit (DOCDB_MAX_FILE_MEGABYTES).")
    return stream


def _open(stream: BinaryIO, password: str | None, depth: int = 0) -> PagedFile:
    if (name := whole_format_of(stream)) != "PDF":
        return reading.ImageFile(stream, name)
    if depth > _DEEPEST:
        raise InputError(f"Portfolios lie more than {_DEEPEST} deep within each other, the limit.")
    file = reading.PdfFile(stream, password)
    if not file.dictionaries.is_portfolio:
        return file
    return reading.Portfolio(file, partial(_open, password=password, depth=depth + 1))
