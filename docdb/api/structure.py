"""The verbs that export and draw documents with their structure."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from docdb.api.choosing import DocumentChoice, Documents
from docdb.db.queries import column, query
from docdb.db.rows import Rows
from docdb.errors import InputError, UsageError
from docdb.layout import exchange

if TYPE_CHECKING:
    from PIL.Image import Image

_DPI = range(20, 1201)


class StructureVerbs(DocumentChoice):
    def export(
        self,
        documents: Documents | None,
        output: str | Path,
        *,
        file_type: str | None = None,
        collection: str | None = None,
    ) -> Rows:
        """Write one document to a file, or several into a folder. Gives each with its `file`.

        `file_type` is markdown, json or pdf; by default that of the file's name, else markdown.
        With None for `documents`, all that are finished.
        """
        chosen = self._exported(documents, collection)
        return exchange.export_files(self.connection, chosen, Path(output), file_type)

    def export_texts(
        self, documents: Documents | None, file_type: str, *, collection: str | None = None
    ) -> Iterator[bytes]:
        """The bytes of each document's export, one after another."""
        chosen = self._exported(documents, collection)
        return (exchange.export_document(self.connection, each, file_type) for each in chosen)

    def export_document(self, document: int | str | Path, file_type: str = "markdown") -> bytes:
        """One document as markdown, json or a searchable pdf."""
        return exchange.export_document(self.connection, self._one(document), file_type)

    def markdown(self, document: int | str | Path) -> str:
        """A document's headings, text, lists and tables in reading order, without running heads."""
        return self.export_document(document).decode()

    def structure(self, document: int | str | Path) -> dict[str, Any]:
        """A document's `title`, `pages`, `sections` and `blocks`, as the JSON export has them."""
        return exchange.load_structure(self.connection, self._one(document))

    def draw_page(self, document: int | str | Path, page: int = 1, *, dpi: int = 100) -> Image:
        """A page with its blocks and their labels, as a Pillow image, which a notebook shows."""
        return exchange.draw_page(self.connection, self._one(document), page, _checked(dpi))

    def crop(self, block_id: int, *, dpi: int = 150) -> Image:
        """A block as it looks on its page, as a Pillow image."""
        return exchange.crop_block(self.connection, block_id, _checked(dpi))

    def _one(self, document: int | str | Path) -> int:
        return self._chosen(document, None, one_each=True)[0]

    def _exported(self, documents: Documents | None, collection: str | None) -> list[int]:
        self._require_database()
        chosen = self._chosen(documents, collection)
        if documents is None:
            chosen = column(self.connection, query("layout/finished_documents"), [collection])
        if not chosen:
            raise InputError("There is no finished document to export.")
        return chosen


def _checked(dpi: int) -> int:
    if dpi not in _DPI:
        raise UsageError(f"The resolution must be a whole number from {_DPI[0]} to {_DPI[-1]} dpi.")
    return dpi
