"""Identification through `ingest`, over several draws of the examples.

First pages, as 200 dpi images, are ingested once. For each draw a quarter of the classes stay
unregistered, as do all shops with fewer than three receipts, and the others are learnt from one or
two files each, which are not counted. values/receipts adds receipts by their company.
"""

import csv
import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import fmean

import cv2

from benchmarks.figure import Figure, scratch_database
from docdb import forms
from docdb.api import Database
from docdb.reading.files import open_file

SETS = "fara", "invoices", "receipts"
DPI, DRAWS, UNREGISTERED = 200, 6, 0.25

# The shops that go by several names, or that forms/receipts has too.
_SHOPS = {
    "99 SPEED": "99_speed_mart",
    "AEON": "aeon",
    "GARDENIA": "gardenia",
    "GIN KEE": "gin_kee",
    "GOLDEN ARCHES": "mcdonalds",
    "D.I.Y": "mr_diy",
    "UNIHAKKA": "unihakka",
    "YEW CHUAN": "yew_chuan",
}
_ANSWERS = "SELECT name, c.template FROM classifications AS c JOIN documents USING (document_id)"


def figures(data: Path) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as scratch, scratch_database() as db:
        folder = Path(scratch)
        classes = {
            name: [rasterised(file, folder / "pages") for file in files]
            for name, files in _classes(data).items()
        }
        db.ingest(folder / "pages")
        for count in 2, 1:
            trials = [_trial(db, classes, count, seed, folder) for seed in range(DRAWS)]
            right, wrong = zip(*trials, strict=True)
            for name, shares, worst in (
                ("accepted and right", right, min),
                ("wrong accepts", wrong, max),
            ):
                title = f"ingest, {count} example{'s' * (count > 1)} a class: {name}"
                yield Figure(f"{title}, mean", 100 * fmean(shares), "%")
                yield Figure(f"{title}, worst of {DRAWS} draws", 100 * worst(shares), "%")


def shops_in(data: Path) -> dict[Path, str]:
    """The shop of each receipt in values/receipts."""
    with (data / "values" / "receipts.csv").open(encoding="utf-8") as table:
        return {
            data / "values" / "receipts" / row["name"]: next(
                (shop for part, shop in _SHOPS.items() if part in row["company"]),
                re.sub(r"\W+", "_", row["company"]),
            )
            for row in csv.DictReader(table)
        }


def _classes(data: Path) -> dict[str, list[Path]]:
    classes = {k: v for kind in SETS for k, v in forms.classes_in(data / "forms" / kind).items()}
    for file, shop in shops_in(data).items():
        classes.setdefault(shop, []).append(file)
    return classes | {file.name: [file] for file in (data / "forms" / "receipts-unknown").iterdir()}


def _trial(
    db: Database, classes: dict[str, list[Path]], count: int, seed: int, folder: Path
) -> tuple[float, float]:
    """The share of the known pages that are accepted and right, and of all that are wrongly so."""
    random, large = Random(seed), [name for name, files in classes.items() if len(files) > 2]
    registered = random.sample(large, round((1 - UNREGISTERED) * len(large)))
    truth = {
        file.name: name if name in registered else None
        for name, files in classes.items()
        for file in files
    }
    examples = folder / f"examples-{count}-{seed}"
    for name in registered:
        (examples / name).mkdir(parents=True)
        for file in random.sample(classes[name], count):
            shutil.copy(file, examples / name)
            del truth[file.name]
    for template in db.templates():
        forms.remove(db.connection, template["name"])
    db.import_templates(examples)
    found = {row["name"]: row["template"] for row in db.sql(_ANSWERS)}
    return (
        fmean(found[name] == own for name, own in truth.items() if own),
        fmean(found[name] not in (own, None) for name, own in truth.items()),
    )


def rasterised(file: Path, folder: Path) -> Path:
    """An image stays as it is."""
    folder.mkdir(parents=True, exist_ok=True)
    copy = folder / f"{file.parent.name}_{file.name}"
    if file.suffix != ".pdf":
        copy.write_bytes(file.read_bytes())
        return copy
    with open_file(file) as pages:
        page = pages[0]
        grey = page.grey(round(max(page.width, page.height) * DPI / 72))
    cv2.imwrite(str(copy.with_suffix(".png")), grey, [cv2.IMWRITE_PNG_COMPRESSION, 3])
    return copy.with_suffix(".png")
