"""How exactly fields in boxes are read, and how fast a known form is ingested.

Values: the IRS forms' own fields get generated entries and stamps; of azure, the files with values
in form fields are rasterised, and the first of each class is the example. Both go through a worn
scanner. NIST's three first pages are the examples, with model-labelled zones. A value is exact if
only its white space differs. The peer is Tesseract on the whole page, given the same boxes.

Speed: the IRS scans through `docdb ingest`, against Tesseract on whole pages, each on one core.
"""

import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import tesserocr
from PIL import Image

from benchmarks.fields.nist import nist_values, nist_zones
from benchmarks.fields.sets import Scan, azure_forms, filled_in, irs_forms
from benchmarks.figure import Figure, run_command, scratch_database
from docdb.api import Database
from docdb.errors import UsageError
from docdb.originals import upright_image
from docdb.reading.files import open_file
from docdb.sample.scanning import Scanner
from docdb.text.languages import folder_with
from docdb.text.readers import READERS

_IRS_FORMS, _COPIES = 6, 3
_SEED = 7
_NIST_EXAMPLES = 3
_PEER_PAGES = 4  # of each set: Tesseract takes seconds for one


@dataclass(frozen=True)
class _Result:
    truth: str | bool
    row: dict[str, Any] | None  # of field_values; None if the page was not known

    @property
    def is_exact(self) -> bool:
        return bool(self.row and not self.row["reason"]) and _is_same(self.value, self.truth)

    @property
    def value(self) -> str:
        return (self.row and self.row["value"]) or ""


def figures(data: Path) -> Iterator[Figure]:
    with scratch_database() as db, tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        blanks = irs_forms(data, _IRS_FORMS, _SEED)
        for blank in blanks:
            db.add_template(blank.stem, blank)
        scans = [filled_in(each, n, Scanner.worn(n)) for n, each in enumerate(blanks * _COPIES)]
        seconds, results = _read(db, "irs-blank", scans, folder)
        yield from _exactness(db, "irs-blank", results)
        yield _speed(sorted((folder / "irs-blank").iterdir()), seconds)

        scans = list(azure_forms(data, folder / "examples"))
        db.import_templates(folder / "examples", page=1)
        yield from _exactness(db, "azure", _read(db, "azure", scans, folder)[1])
        for reader in READERS:
            with suppress(UsageError):  # its models are not at hand
                yield from _exactness(db, f"nist-sd2, {reader}", _read_nist(db, data, reader))


def _read(db: Database, name: str, scans: list[Scan], folder: Path) -> tuple[float, list[_Result]]:
    files = [scan.save(folder / name / f"{number:03}.pdf") for number, scan in enumerate(scans)]
    seconds, _ = run_command(db, "ingest", folder / name, "--collection", name, "--workers", "1")
    rows = {(r["name"], r["template"], r["field"]): r for r in db.field_values(collection=name)}
    results = []
    for file, scan in zip(files, scans, strict=True):
        fields: dict[int, list[str]] = {}
        for field in db.fields(scan.template):
            fields.setdefault(field["template_page"], []).append(field["field"])
        on_page = dict(zip(sorted({page for page, _ in scan.values}), fields.values(), strict=True))
        results += [
            _Result(truth, rows.get((file.name, scan.template, on_page[page][place])))
            for (page, place), truth in scan.values.items()
        ]
    return seconds, results


def _read_nist(db: Database, data: Path, reader: str) -> list[_Result]:
    images = sorted((data / "forms" / "nist-sd2" / "1040_1").glob("*.png"))
    if reader == READERS[0]:
        db.add_template("nist", images[:_NIST_EXAMPLES])
        for name, kind, box in nist_zones():
            db.add_field("nist", name, kind, box=box)
    db.ingest(images[_NIST_EXAMPLES:], collection=reader, reader=reader)
    rows = {(row["name"], row["field"]): row for row in db.field_values("nist", collection=reader)}
    return [
        _Result(values[name], rows.get((image.name, name)))
        for image in images[_NIST_EXAMPLES:]
        for values in [nist_values(image)]
        for name, _, _ in nist_zones()
    ]


def _exactness(db: Database, name: str, results: list[_Result]) -> Iterator[Figure]:
    ticks = [each for each in results if isinstance(each.truth, bool)]
    values = [each for each in results if isinstance(each.truth, str) and each.truth]
    empty = [each for each in results if each.truth == ""]
    wrong = [bool(each.value) and not each.is_exact for each in values]
    peer = f"Tesseract, on {_PEER_PAGES} pages", _peer_share(db, values)
    yield Figure(f"Values, {name}: exact, of {len(values)}", _share(values), "%", *peer)
    yield Figure(f"Values, {name}: wrong rather than null", 100 * float(np.mean(wrong)), "%")
    yield Figure(f"Values, {name}: empty fields right, of {len(empty)}", _share(empty), "%")
    yield Figure(f"Values, {name}: check boxes right, of {len(ticks)}", _share(ticks), "%")


def _peer_share(db: Database, values: list[_Result]) -> float:
    by_page: dict[int, list[tuple[dict[str, Any], str | bool]]] = {}
    for each in values:
        if each.row and each.row["x0"] is not None:
            by_page.setdefault(each.row["page_id"], []).append((each.row, each.truth))
    exact = []
    for page_id in sorted(by_page)[:: max(1, len(by_page) // _PEER_PAGES)][:_PEER_PAGES]:
        image = upright_image(db.connection, page_id, 2750)
        texts, boxes = _tesseract(image, dpi=250)
        centres = (boxes[:, :2] + boxes[:, 2:]) / 2 / image.shape[::-1]
        for row, truth in by_page[page_id]:
            inside = (centres >= (row["x0"], row["y0"])) & (centres <= (row["x1"], row["y1"]))
            text = "".join(np.array(texts, str)[inside.all(axis=1)])
            exact.append(_is_same(text.strip("|_[]"), truth))
    return 100 * float(np.mean(exact))


def _speed(files: list[Path], seconds: float) -> Figure:
    """Tesseract reads one copy of each form; docdb has also had to learn their print."""
    page_counts, start = [], time.perf_counter()
    for file in files[:_IRS_FORMS]:
        with open_file(file) as pages:
            page_counts.append(len(pages))
            for page in pages:
                side = page.native_side or 2200
                _tesseract(page.grey(side), dpi=72 * side / max(page.width, page.height))
    peer = sum(page_counts) / (time.perf_counter() - start)
    own = _COPIES * sum(page_counts) / seconds
    return Figure("Ingest of known forms with their fields", own, "pages/s", "Tesseract", peer)


def _tesseract(grey: np.ndarray, dpi: float) -> tuple[list[str], np.ndarray]:
    """The words of a whole page and their boxes, by Tesseract as it comes."""
    with tesserocr.PyTessBaseAPI(path=str(folder_with("eng"))) as engine:
        engine.SetImage(Image.fromarray(grey))
        engine.SetSourceResolution(round(dpi))
        engine.Recognize()
        rows = [row.split("\t") for row in engine.GetTSVText(0).splitlines() if row[0] == "5"]
    boxes = np.array([row[6:10] for row in rows], float).reshape(-1, 4)
    boxes[:, 2:] += boxes[:, :2]
    return [row[-1] for row in rows], boxes


def _share(results: list[_Result]) -> float:
    return 100 * float(np.mean([each.is_exact for each in results]))


def _is_same(text: str, truth: str | bool) -> bool:
    wanted = str(truth).lower() if isinstance(truth, bool) else truth
    return "".join(text.split()) == "".join(wanted.split())
