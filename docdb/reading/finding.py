"""Finds the files that docdb reads among paths, to any depth."""

import logging
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from docdb.errors import InputError
from docdb.reading.formats import SUFFIXES, format_of

Paths = str | Path | Iterable[str | Path]

_HIDDEN_STARTS = (".", "~", "@eaDir", "$RECYCLE.BIN", "#recycle", "__MACOSX", "lost+found")
_TEMPORARY_ENDS = ("~", ".tmp", ".temp", ".part", ".partial", ".filepart", ".crdownload", ".swp")

logger = logging.getLogger(__name__)


class Search:
    """Iterates over the files under `paths` in name order, and counts what it passes over.

    A file named outright is always found. Paths come as strings, which are several times
    cheaper than `Path`s when there are 100,000.
    """

    def __init__(self, paths: Paths, *, warns: bool = True) -> None:
        self.roots = [os.fspath(p) for p in ([paths] if isinstance(paths, str | Path) else paths)]
        self.skipped = 0  # hidden, temporary and foreign files
        self.problems: dict[str, str] = {}  # the places that could not be searched, and why
        self.passed_over: dict[str, str] = {}  # links that lead nowhere new, and the like
        self._warns = warns
        self._visited: set[tuple[int, int]] = set()

    def __iter__(self) -> Iterator[str]:
        for root in self.roots:
            if os.path.isfile(root):  # noqa: PTH113 - unlike Path's, it never raises
                yield root
            else:
                yield from self._folder(root, above=frozenset())

    def note_problem(self, path: str, error: OSError) -> None:
        """Record a place that could not be searched."""
        self.problems[printable(path)] = f"{error.strerror}."

    def _pass_over(self, path: str, cause: str) -> None:
        self.passed_over[printable(path)] = cause
        if self._warns:
            logger.warning("%s: %s", printable(path), cause)

    def _folder(self, folder: str, above: frozenset[tuple[int, int]]) -> Iterator[str]:
        try:
            found = Path(folder).stat()
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as error:
            self.note_problem(folder, error)
            return
        identity = found.st_dev, found.st_ino
        if identity in above:
            self._pass_over(folder, "It links back to a folder above it, and is not followed.")
        if identity in self._visited:
            return
        self._visited.add(identity)
        for entry in entries:
            try:
                if entry.name.startswith(_HIDDEN_STARTS):
                    self.skipped += 1
                elif entry.is_dir():
                    yield from self._folder(entry.path, above | {identity})
                elif entry.is_file() and _is_document(entry):
                    yield entry.path
                else:
                    entry.stat()  # which raises for a link that leads nowhere
                    self.skipped += 1
            except OSError as error:
                self._pass_over(entry.path, f"It is skipped: {error.strerror}.")
                self.skipped += 1


def find_files(paths: Paths) -> list[Path]:
    """All the files under `paths`. A place that cannot be searched raises InputError."""
    search = Search(paths)
    files = [Path(path) for path in search]
    for place, cause in search.problems.items():
        raise InputError(f"{place}: {cause}")
    return files


def printable(path: str | Path) -> str:
    """A path as valid text: bytes that are no UTF-8 appear as escapes."""
    return os.fsencode(path).decode(errors="backslashreplace")


def _is_document(entry: os.DirEntry[str]) -> bool:
    name = entry.name.lower()
    if name.endswith(_TEMPORARY_ENDS):
        return False
    if name[name.rfind(".") :] in SUFFIXES:
        return True
    with Path(entry.path).open("rb") as stream:
        return format_of(stream) is not None
