"""How well discovery groups the real sets, and how its work grows.

Each set's first pages are ingested with no template and grouped. A group's class is that of most
of its pages; fara's three NSD-5 editions that differ in small print count as one.
"""

import io
import re
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from unittest.mock import patch

from PIL import Image

from benchmarks.figure import Figure, scratch_database
from benchmarks.forms.draws import shops_in
from docdb.api import Database
from docdb.children import map_in_children
from docdb.forms.discovery.run import group_sketches
from docdb.forms.discovery.sketches import Sketches, draw_sketch
from docdb.forms.matching.alignment import Alignment, align
from docdb.forms.matching.features import Features
from docdb.forms.matching.sheet import Sheet
from docdb.reading.files import open_file
from docdb.sample.forms import Form
from docdb.sample.forms_invoices import letter
from docdb.sample.scanning import Scanner

SETS = ("fara", "invoices", "receipts")

_SIDE = 2000  # pixels of a rasterised page
_TWINS = re.compile(r"nsd5_201\d.*")
_COPIES = 8  # of each generated form


def figures(data: Path) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as scratch, scratch_database() as db:
        folder = Path(scratch)
        for name in SETS:
            classes = _first_pages(data / "forms" / name, folder / name)
            db.ingest(folder / name, collection=name, ocr=False)
            yield from _quality(db, name, classes)
        shops = {file.name: shop for file, shop in shops_in(data).items()}
        db.ingest(data / "values" / "receipts", collection="shops", ocr=False)
        yield from _quality(db, "shops", shops)


def scale_figures(_: Path, sizes: tuple[int, int] = (500, 2000)) -> Iterator[Figure]:
    """On generated pages, of which a fifth are one-off letters. Decoding is left out."""
    drawn = [sketch for _, sketch in map_in_children(_generated, range(max(sizes)))]
    few, many = (_costs(drawn[:size]) for size in sizes)
    for name, unit, *costs in zip(("time", "comparisons"), ("ms", ""), many, few, strict=True):
        title = f"Discovery, grouping {sizes[1]:,} pages: {name} a page"
        yield Figure(title, costs[0], unit, f"on {sizes[0]:,} pages", costs[1])


def _costs(drawn: list[bytes]) -> tuple[float, float]:
    """Milliseconds of processor a page, and how often a page is laid over another."""
    sketches, comparisons = Sketches(io.BytesIO()), count()
    for sketch in drawn:
        sketches.add(sketch)

    def counted(reference: Features, page: Features) -> Alignment | None:
        next(comparisons)
        return align(reference, page)

    start = time.thread_time()
    with patch("docdb.forms.matching.reference.align", counted):
        group_sketches(sketches, [False] * len(drawn))
    return 1000 * (time.thread_time() - start) / len(drawn), next(comparisons) / len(drawn)


def _first_pages(source: Path, folder: Path) -> dict[str, str]:
    """Writes them as images, and returns each one's class by its name."""
    folder.mkdir(parents=True)
    classes = {}
    for path in sorted(source.glob("*/*")):
        name = f"{path.name}-{path.parent.name}.jpg"  # in this order, the classes are mixed
        classes[name] = _TWINS.sub("nsd5", path.parent.name)
        with open_file(path) as pages:
            side = pages[0].native_side if pages[0].pdf is None else _SIDE
            Image.fromarray(pages[0].grey(side or _SIDE)).save(folder / name, quality=90)
    return classes


def _quality(db: Database, name: str, classes: dict[str, str]) -> Iterator[Figure]:
    groups: dict[int, Counter[str]] = {}
    for row in (rows := db.discover(name)):
        groups.setdefault(row["group"], Counter())[classes[row["name"]]] += 1
    leading = [group.most_common(1)[0] for group in groups.values()]
    yield Figure(f"Discovery, {name}: purity", 100 * sum(n for _, n in leading) / len(rows), "%")
    yield Figure(f"Discovery, {name}: pages grouped", 100 * len(rows) / len(classes), "%")
    most = max(Counter(form for form, _ in leading).values())
    yield Figure(f"Discovery, {name}: most groups of one form", most)


def _generated(number: int) -> bytes:
    is_letter = number % 5 == 0
    pdf = letter(number) if is_letter else Form(number // (_COPIES * 5 // 4)).fill(number).pdf
    scanner = Scanner(dpi=120, skew=number % 3 - 1)
    return draw_sketch(Sheet(scanner.scan(pdf)[0])) or b""
