"""Reads examples of forms in child processes, from files or from stored pages."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from docdb.children import Children
from docdb.db.connection import Connection, address_of, shared_connection
from docdb.db.queries import query
from docdb.errors import InputError, UsageError
from docdb.forms.learning.examples import Example, example_pages
from docdb.forms.matching.decoding import page_of
from docdb.originals import open_document
from docdb.reading.files import open_bytes, open_file
from docdb.reading.finding import find_files, printable
from docdb.reading.page import Page
from docdb.reading.pose import Pose

# How a page lies, by layout analysis: from its words in that language or, with None, unread.
PoseFinder = Callable[[Page, str | None], Pose]

_LARGEST_ORIGINAL = 32 << 20  # bytes: a fillable form is far smaller


@dataclass(frozen=True)
class ExampleFile:
    path: Path
    pose_of: PoseFinder
    page: int | None = None
    password: str | None = None
    # Reading says best which way is up, but later examples are mostly turned like the first.
    is_first: bool = True

    def read(self) -> Example:
        try:
            return self._read()
        except InputError as error:
            raise InputError(f"{printable(self.path)}: {error}") from error

    def _read(self) -> Example:
        with open_bytes(self.path) as stream:
            sha256 = hashlib.file_digest(stream, "sha256").hexdigest()  # type: ignore[call-overload]
            is_small = stream.tell() <= _LARGEST_ORIGINAL
        with open_file(self.path, self.password) as pages:
            kept = example_pages([page_of(pages, self.page)] if self.page else pages, self._pose_of)
            is_kept = is_small and pages[0].pdf is not None and self.password is None
        original = self.path.read_bytes() if is_kept else None
        return Example(printable(self.path.name), sha256, kept, self.page is not None, original)

    def _pose_of(self, page: Page) -> Pose:
        return self.pose_of(page, "eng" if self.is_first else None)


def example_files(
    paths: list[Path], pose_of: PoseFinder, page: int | None, password: str | None = None
) -> list[ExampleFile]:
    return [ExampleFile(path, pose_of, page, password, path is paths[0]) for path in paths]


@dataclass(frozen=True)
class StoredExample:
    address: str
    document_id: int
    name: str
    sha256: str
    poses: dict[int, Pose]  # by page number

    def read(self) -> Example:
        with open_document(shared_connection(self.address), self.document_id) as pages:
            chosen = (pages[number - 1] for number in self.poses)
            kept = example_pages(chosen, lambda page: self.poses[page.number])
        return Example(self.name, self.sha256, kept, is_chosen=True)


def stored_examples(conn: Connection, page_ids: list[int]) -> list[StoredExample]:
    """An example for each document that the pages are from."""
    rows = conn.execute(query("forms/stored_examples"), {"page_ids": page_ids}).fetchall()
    if not rows or sum(len(row[3]) for row in rows) < len(set(page_ids)):
        raise InputError("Some of these pages are not stored." if page_ids else "No page is given.")
    return [
        StoredExample(
            address_of(conn),
            document_id,
            name,
            sha256,
            {number: Pose(*pose) for number, *pose in pages},
        )
        for document_id, name, sha256, pages in rows
    ]


def classes_in(folder: str | Path) -> dict[str, list[Path]]:
    """The files of each subfolder by its name, and each file directly inside by its stem."""
    if not Path(folder).is_dir():
        raise UsageError(f"{printable(folder)} is not a folder.")
    classes: dict[str, list[Path]] = {}
    for path in find_files(folder):
        top, *below = path.relative_to(folder).parts
        classes.setdefault(printable(top if below else path.stem), []).append(path)
    if not classes:
        raise InputError(f"{printable(folder)} holds no PDF or image.")
    return classes


def read_all(
    children: Children, sources: Sequence[ExampleFile | StoredExample]
) -> Iterator[Example | InputError]:
    return (example for _, example in children.map(_read, sources))


def _read(source: ExampleFile | StoredExample) -> Example:
    return source.read()
