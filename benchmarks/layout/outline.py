"""How many of a PDF's bookmarks are found as headings, when the bookmarks are hidden from docdb.

The files are the held-out half of all real PDFs with bookmarks. Each is ingested as a copy without
bookmarks or tags. A bookmark counts if its words stand on its page at all, and is found if a
section that starts there or on the next page has them for a title, with or without a number.
"""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pikepdf
import pypdfium2 as pdfium

from benchmarks.figure import Figure, scratch_database
from benchmarks.layout.sets import held_out, words_of

_FOLDERS = ("papers/jose", "papers/juliacon", "papers/icml2014", "layout/docbank", "tables")
_NUMBER = re.compile(r"^((\d+|[a-z]|[ivx]+) )+")


def figures(data: Path) -> Iterator[Figure]:
    files = [file for folder in _FOLDERS for file in held_out((data / folder).glob("*.pdf"))]
    marked = {file: bookmarks for file in files if (bookmarks := list(_bookmarks(file)))}
    found, at_level = [], []
    with scratch_database() as db, tempfile.TemporaryDirectory() as folder:
        db.ingest([_without_structure(file, Path(folder)) for file in marked], ocr=False)
        sections = db.sql("SELECT name, s.* FROM sections AS s JOIN documents USING (document_id)")
    for file, bookmarks in marked.items():
        for title, level, page in bookmarks:
            levels = [
                each["level"]
                for each in sections
                if each["name"] == file.name
                and each["first_page"] in (page, page + 1)
                and _letters(each["title"]) == title
            ]
            found.append(bool(levels))
            at_level += [level in levels] if levels else []
    yield Figure(
        f"Bookmarks found as headings, of {len(found)}", 100 * sum(found) / len(found), "%"
    )
    yield Figure("Of those, at the bookmark's depth", 100 * sum(at_level) / len(at_level), "%")


def _bookmarks(file: Path) -> Iterator[tuple[str, int, int]]:
    """The letters, level and page number of each."""
    with pdfium.PdfDocument(file) as document:
        for bookmark in document.get_toc():
            target, title = bookmark.get_dest(), _letters(bookmark.get_title())
            if title and target and (index := target.get_index()) is not None:
                text = document[index].get_textpage().get_text_range()
                if title in "".join(words_of(text)):
                    yield title, bookmark.level + 1, index + 1


def _without_structure(file: Path, folder: Path) -> Path:
    with pikepdf.open(file) as document:
        for key in {"/Outlines", "/StructTreeRoot"} & set(document.Root.keys()):
            del document.Root[key]
        document.save(folder / file.name)
    return folder / file.name


def _letters(heading: str) -> str:
    return _NUMBER.sub("", " ".join(words_of(heading))).replace(" ", "")
