"""How well shuffled batches of forms are split, when a third of the forms are unregistered.

A batch is one black-and-white TIFF at 200 dpi. Of the invoices, two files a class are the examples
and the rest make the batch. The filings meet templates from fara, which has none of their short
forms. The IRS batch has generated entries, blank backs, letters as attachments, missing pages and
forms that come twice. The figure is the true starts that are found, over those and all wrong ones.
The peer starts a part at each template's first page.
"""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image

from benchmarks.fields.sets import filled_in, irs_forms
from benchmarks.figure import Figure, scratch_database
from docdb.api import Database
from docdb.reading.files import open_file
from docdb.sample.forms_invoices import letter
from docdb.sample.scanning import Scanner

DPI = 200

_IRS_FORMS, _FILINGS = 10, 30
_EXAMPLES = 2
_SEED = 7
_UNREGISTERED = 3  # one form in so many

_TWICE = 0.3  # share of the forms that are followed by another of the same
_BLANK_BACKS = 0.2  # of the forms
_ATTACHMENTS = 0.2
_MISSING_PAGE = 0.25  # of the forms of several pages


@dataclass
class Batch:
    pages: list[Image.Image] = field(default_factory=list)
    starts: set[int] = field(default_factory=set)  # page numbers

    def add(self, pages: list[np.ndarray]) -> None:
        """As a document scanner does, in black and white."""
        self.starts.add(len(self.pages) + 1)
        self.pages += [Image.fromarray(page > 170) for page in pages]

    def save(self, path: Path) -> Path:
        first, *rest = self.pages
        first.save(path, compression="group4", dpi=(DPI, DPI), save_all=True, append_images=rest)
        return path


def figures(data: Path) -> Iterator[Figure]:
    yield irs_figure(data)
    yield real_figure(data / "forms" / "invoices")
    yield real_figure(data / "forms" / "fara", data / "values" / "filings")


def irs_figure(data: Path) -> Figure:
    with scratch_database() as db:
        blanks = irs_forms(data, _IRS_FORMS, _SEED)
        for blank in blanks[len(blanks) // _UNREGISTERED :]:
            db.add_template(blank.stem, blank)
        return _boundaries(db, "irs-blank", irs_batch(blanks, _FILINGS, _SEED))


def real_figure(classes: Path, others: Path | None = None) -> Figure:
    """The batch has the classes' other files, or every second file of the folder `others`."""
    with scratch_database() as db:
        files = []
        for number, form in enumerate(sorted(classes.iterdir()), 1):
            own = sorted(form.iterdir())
            if number % _UNREGISTERED:
                db.add_template(form.name, own[:_EXAMPLES])
            files += own[_EXAMPLES:]
        files = sorted(others.iterdir())[1::2] if others else files
        return _boundaries(db, (others or classes).name, real_batch(files, _SEED))


def irs_batch(blanks: list[Path], count: int, seed: int) -> Batch:
    """So many filled-in forms, some with blank backs, with an attachment or without a page."""
    random, batch, blank = Random(seed), Batch(), blanks[0]
    for number in range(count):
        blank = blank if random.random() < _TWICE else random.choice(blanks)
        scanner = replace(Scanner.worn(seed + number), dpi=DPI)
        pages = filled_in(blank, seed + number, scanner).pages
        if len(pages) > 1 and random.random() < _MISSING_PAGE:
            del pages[random.randrange(1, len(pages))]
        if random.random() < _ATTACHMENTS:
            pages += scanner.scan(letter(seed + number))
        if random.random() < _BLANK_BACKS:
            back = scanner.degrade(np.full_like(pages[0], 255))
            pages = [side for page in pages for side in (page, back)]
        batch.add(pages)
    return batch


def real_batch(files: list[Path], seed: int) -> Batch:
    """Whole files, rasterised, in a random order."""
    batch = Batch()
    for path in Random(seed).sample(files, len(files)):
        with open_file(path) as pages:
            sides = (min(max(page.width, page.height) * DPI / 72, 2800) for page in pages)
            batch.add([page.grey(round(side)) for page, side in zip(pages, sides, strict=True)])
    return batch


def _boundaries(db: Database, name: str, batch: Batch) -> Figure:
    def right(starts: set[int]) -> float:
        return 100 * len(starts & batch.starts) / len(starts | batch.starts)

    with tempfile.TemporaryDirectory() as folder:
        db.ingest(batch.save(Path(folder, f"{name}.tif")))
    own = {part["first_page"] for part in db.parts()}
    firsts = db.sql("SELECT page_number FROM classifications WHERE template_page = 1")
    peer = {row["page_number"] for row in firsts}
    title = f"Boundaries, {name}: right, of {len(batch.starts)}"
    return Figure(title, right(own), "%", "each first page", right(peer))
