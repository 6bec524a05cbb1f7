"""Writes parts as PDFs, into a folder for each template."""

import re
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from docdb.db.connection import shared_connection
from docdb.db.queries import query
from docdb.originals import open_document
from docdb.reading.pdf.writing import as_pdf

NO_TEMPLATE = "unknown"

_LONGEST_STEM = 150  # bytes, which leaves room for page numbers in a name of 255
_PAGES = re.compile(r"_p\d+-\d+\.pdf$")
# On any system that shares the folder.
_UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]|^[. ]|[. ]$')


class PageRange(NamedTuple):
    first_page: int
    last_page: int | None  # None for the document's
    file: Path | None = None


@dataclass(frozen=True)
class Extracts:
    """Ranges of pages of one document, to be written in a child process."""

    address: str
    document_id: int
    ranges: list[PageRange]

    def write(self) -> list[bytes]:
        """Returns the PDFs of the ranges that have no file."""
        conn, returned = shared_connection(self.address), []
        turns: dict[int, int] = dict(
            conn.execute(query("parts/page_turns"), [self.document_id]).fetchall()
        )
        with open_document(conn, self.document_id) as pages:
            for first, last, path in self.ranges:
                numbers = range(first, (last or len(pages)) + 1)
                pdf = as_pdf((pages[number - 1], turns.get(number, 0)) for number in numbers)
                if path is None:
                    returned.append(pdf)
                else:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(pdf)
        return returned


def file_of(folder: Path, part: dict[str, Any]) -> Path:
    """Named for its document and its pages, so that another export writes the same file."""
    pages = f"p{part['first_page']:04}-{part['last_page']:04}"
    name = f"{_safe(Path(part['name']).stem)}_{part['document_id']}_{pages}.pdf"
    return folder / _safe(part["template"] or NO_TEMPLATE) / name


def outdated_files(folder: Path, parts: list[dict[str, Any]]) -> list[Path]:
    """Files in the folder that are named for these parts' documents, but for none of the parts."""
    current = {file_of(folder, part) for part in parts}
    documents = {_PAGES.sub("", file.name) for file in current}
    return sorted(
        file
        for file in folder.glob("*/*.pdf")
        if file not in current and _PAGES.sub("", file.name) in documents
    )


def extracts_of(address: str, parts: list[dict[str, Any]]) -> list[Extracts]:
    """For parts in the order of their documents, each with its `file`."""
    return [
        Extracts(
            address,
            document_id,
            [PageRange(p["first_page"], p["last_page"], Path(p["file"])) for p in own],
        )
        for document_id, own in groupby(parts, lambda part: part["document_id"])
    ]


def _safe(name: str) -> str:
    return _UNSAFE.sub("_", name.encode()[:_LONGEST_STEM].decode(errors="ignore"))
