"""The figures of identification that need the generator: IRS blanks filled in, and scale."""

import json
import resource
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.figure import Figure, run_command, scratch_database
from docdb.api import Database
from docdb.children import map_in_children
from docdb.forms.identify.identifier import Identifier
from docdb.reading.files import open_file
from docdb.reading.pdf.fields import widgets
from docdb.sample.forms import Form
from docdb.sample.forms_filling import Field, entries_for
from docdb.sample.scanning import Scanner

FEW, MANY, TEST_PAGES = 20, 1000, 200


def irs_figures(blanks: Path, folder: Path) -> Iterator[Figure]:
    jobs = [(blank, folder, seed) for seed, blank in enumerate(sorted(blanks.glob("*.pdf")))]
    list(map_in_children(_fill_in, jobs))
    with scratch_database() as db:
        db.import_templates(blanks, page=1)
        rows = db.classify(folder)
    right = [row["candidate"] == Path(row["file"]).stem for row in rows]
    accepted = [row["template"] == Path(row["file"]).stem for row in rows]
    yield Figure("irs-blank, filled in and degraded: right form and year", 100 * fmean(right), "%")
    yield Figure("irs-blank: accepted and right", 100 * fmean(accepted), "%")


def _fill_in(job: tuple[Path, Path, int]) -> None:
    """Every sixth page is faxed, and as many are scanned at 100 dpi."""
    blank, folder, seed = job
    scanner = Scanner.worn(seed, turned=True)
    changes = [{"fax": True, "dpi": 200, "noise": 0, "blur": 0}, {"dpi": 100, "blur": 0}]
    scanner = replace(scanner, **changes[seed % 6]) if seed % 6 < 2 else scanner  # type: ignore[arg-type]
    random = Random(seed)
    with open_file(blank) as pages:
        page = pages[0]
        fields = [
            Field(str(number), _kind(widget.kind, widget.box), 1, widget.box)
            for number, widget in enumerate(widgets(page))
            if random.random() < 0.7
        ]
        [entries] = scanner.render(entries_for(fields, [(page.width, page.height)], seed, 0.2).pdf)
        filled = np.minimum(page.grey(max(entries.shape)), entries)
    scanner.save([scanner.degrade(filled)], folder / f"{blank.stem}.jpg")


def _kind(kind: str, box: tuple[float, float, float, float]) -> str:
    return "number" if kind == "text" and box[2] - box[0] < 0.18 else kind


def scale_figures(data: Path, many: int = MANY) -> Iterator[Figure]:
    """The pages are of as many different forms as there are, so that caches help little."""
    with TemporaryDirectory() as scratch, scratch_database() as db:
        folder, seconds = Path(scratch), []
        for start, stop in (0, FEW), (FEW + 1, many):
            blanks = folder / f"blanks_{stop}"
            for seed in range(start, stop):
                _save_blank(seed, blanks)
            db.import_templates(blanks)
            added, _ = run_command(db, "template", "add", str(stop), _save_blank(stop, folder))
            yield Figure(f"template add, to {stop:,} templates", added, "s")
            jobs = [
                (n * stop // TEST_PAGES, n, folder / f"tests_{stop}") for n in range(TEST_PAGES)
            ]
            list(map_in_children(_save_scan, jobs))
            took, output = run_command(db, "classify", jobs[0][2], "--format", "json")
            seconds.append(took)
            right = (
                row["template"] == Path(row["file"]).stem.split("_")[0]
                for row in json.loads(output)
            )
            yield Figure(f"accepted and right, of {stop:,} templates", 100 * fmean(right), "%")
        yield Figure(f"time a page, {many:,} templates against {FEW}", seconds[1] / seconds[0], "x")
        [(_, megabytes)] = map_in_children(_peak_megabytes, [(db.url(), jobs[0][2])])
        yield Figure(f"memory of a process, {many:,} templates", float(megabytes), "MB")  # type: ignore[arg-type]


def _save_blank(seed: int, folder: Path) -> Path:
    folder.mkdir(exist_ok=True)
    path = folder / f"{seed}.pdf"
    path.write_bytes(Form(seed).blank())
    return path


def _save_scan(job: tuple[int, int, Path]) -> None:
    form, seed, folder = job
    scanner = replace(Scanner.worn(seed), dpi=150)
    scanner.scan_to(Form(form).fill(seed).pdf, folder / f"{form}_{seed}.jpg")


def _peak_megabytes(job: tuple[str, Path]) -> float:
    with Database(job[0]) as db:
        identifier = Identifier(db.connection)
        for file in job[1].iterdir():
            with open_file(file) as pages:
                identifier.identify(pages[0])
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
