"""What docdb refuses to take in. Each limit lies above real use and can be moved."""

import os
from dataclasses import dataclass, fields

from docdb.errors import UsageError


@dataclass(frozen=True)
class Limits:
    """`DOCDB_MAX_PAGES` sets `pages`, and so on."""

    file_megabytes: int = 2048  # 2,000 colour scans take about 1,000
    pages: int = 20_000  # in one file
    megapixels: int = 200  # in one page; A0 at 300 dpi has 140
    page_seconds: int = 300  # OCR of a dense newspaper sheet takes about 30
    worker_megabytes: int = 4096  # holds a few copies of the largest page in colour


def limits() -> Limits:
    """The limits in force."""
    chosen = {}
    for field in fields(Limits):
        variable = f"DOCDB_MAX_{field.name.upper()}"
        if text := os.environ.get(variable, "").strip():
            if not text.isdecimal() or int(text) == 0:
                raise UsageError(f"{variable} must be a whole number above 0, not {text!r}.")
            chosen[field.name] = int(text)
    return Limits(**chosen)
