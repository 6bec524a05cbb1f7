"""Discovery, splitting and the reading of fields.

Discovery: each set's first pages are ingested with no template and grouped. A group's class is
that of most of its pages; fara's three NSD-5 editions that differ in small print count as one.

Splitting: a batch is one black-and-white TIFF at 200 dpi. Of fara and invoices, two files a class
are the examples and the rest make the batch; the IRS batch has generated entries, blank backs,
letters as attachments, missing pages and forms that come twice. The figure is the true starts that
are found, over those and all wrong ones. The peer starts a part at each template's first page.

Values: the IRS forms' own fields get generated entries and stamps; of azure, the files with values
in form fields are rasterised, and the first of each class is the example. Both go through a worn
scanner. NIST's three first pages are the examples, with model-labelled zones. A value is exact if
only its white space differs. The peer is Tesseract on the whole page, given the same boxes.

Speed: the IRS scans through `docdb ingest`, against Tesseract on whole pages, each on one core.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.fields import batches, discovery, values
from benchmarks.figure import Figure


def figures(data: Path) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        yield from discovery.figures(data, Path(folder) / "discovery")
        yield from values.figures(data, Path(folder) / "values")


def scale_figures(data: Path) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        yield from batches.figures(data, Path(folder))
        yield from discovery.growth_figures()
