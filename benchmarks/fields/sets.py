"""Scans of filled-in forms with their true values, made from the real documents."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from docdb.reading.files import open_file
from docdb.reading.pdf.fields import Widget, widgets
from docdb.sample.forms_filling import Field, entries_for
from docdb.sample.scanning import Scanner

Place = tuple[int, int]  # a page's number, and a widget's place among those of that page

_SAME_PLACE = 0.01  # of the page
_FILLED = 0.5  # share of a blank form's text fields that get a value
_AMOUNT_WIDTH = 0.17  # of the page: a narrower field gets a number


@dataclass(frozen=True)
class Scan:
    """`values` has text or a tick for each of the form's own fields; '' if it is empty."""

    template: str
    pages: list[np.ndarray]
    scanner: Scanner
    values: dict[Place, str | bool]

    def save(self, path: Path) -> Path:
        return self.scanner.save(self.pages, path)


def irs_forms(data: Path, count: int, seed: int) -> list[Path]:
    """One edition each of so many of the blank forms."""
    random = Random(seed)
    editions: dict[str, list[Path]] = {}
    for path in sorted((data / "forms" / "irs-blank").glob("*.pdf")):
        editions.setdefault(path.stem.rpartition("_")[0], []).append(path)
    return [random.choice(editions[name]) for name in random.sample(sorted(editions), count)]


def filled_in(blank: Path, seed: int, scanner: Scanner) -> Scan:
    """A blank form with typed values, ticks and on some pages a stamp."""
    random, fields = Random(seed), []
    with open_file(blank) as pages:
        sizes = [(page.width, page.height) for page in pages]
    own = {place: widget for place, widget in widgets_of(blank) if not widget.value}
    for place, widget in own.items():
        is_narrow = widget.box[2] - widget.box[0] < _AMOUNT_WIDTH
        kind = "number" if is_narrow else random.choice(["text", "text", "date"])
        if widget.kind == "checkbox" or (widget.kind == "text" and random.random() < _FILLED):
            kind = "checkbox" if widget.kind == "checkbox" else kind
            fields.append(Field(str(place), kind, place[0], widget.box))
    entries = entries_for(fields, sizes, seed)
    layers = zip(scanner.render(blank.read_bytes()), scanner.render(entries.pdf), strict=True)
    images = [scanner.degrade(np.minimum(*pair)) for pair in layers]
    values = {
        place: entries.values.get(str(place), "") for place in own if own[place].kind != "signature"
    }
    return Scan(blank.stem, images, scanner, values)


def azure_forms(data: Path, examples: Path) -> Iterator[Scan]:
    """The first pages of the files that hold their values in form fields.

    The first of each class is copied into `examples` instead.
    """
    examples.mkdir(parents=True, exist_ok=True)
    for seed, path in enumerate(sorted((data / "forms" / "azure").glob("*/*.pdf"))):
        own = [widget for place, widget in widgets_of(path) if place[0] == 1]
        example = examples / f"{path.parent.name}.pdf"
        if own and not example.exists():
            shutil.copy(path, example)
        elif own:
            # A form's copies for different recipients name their fields differently.
            values = {
                place: bool(widget.value) if widget.kind == "checkbox" else widget.value
                for place, zone in widgets_of(example)
                for widget in own
                if place[0] == 1
                and widget.kind == zone.kind != "signature"
                and np.allclose(widget.box, zone.box, atol=_SAME_PLACE)
            }
            scanner = Scanner.worn(seed)
            image = scanner.degrade(scanner.render(path.read_bytes())[0])
            yield Scan(path.parent.name, [image], scanner, values)


def widgets_of(path: Path) -> Iterator[tuple[Place, Widget]]:
    with open_file(path) as pages:
        for page in pages:
            for number, widget in enumerate(widgets(page)):
                yield (page.number, number), widget
