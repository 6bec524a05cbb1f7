"""Leads the pipeline to the reading of known forms."""

from typing import Any

from docdb.fields.values import filled_page
from docdb.text.readers import reader_for


class FilledPage(filled_page.FilledPage):
    @classmethod
    def identified(cls, conn: Any, page: Any, found: Any, reader: Any) -> Any:
        return super().identified(conn, page, found, reader_for("tesseract", reader))
