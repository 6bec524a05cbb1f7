"""The reading of fields.

Values: the IRS forms' own fields get generated entries and stamps; of azure, the files with values
in form fields are rasterised, and the first of each class is the example. Both go through a worn
scanner. NIST's three first pages are the examples, with model-labelled zones. A value is exact if
only its white space differs. The peer is Tesseract on the whole page, given the same boxes.

Speed: the IRS scans through `docdb ingest`, against Tesseract on whole pages, each on one core.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.fields import values
from benchmarks.figure import Figure


def figures(data: Path) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        yield from values.figures(data, Path(folder) / "values")
