"""The tables that other libraries find. pymupdf4llm is under the AGPL, and is used only here."""

import json
import logging
from collections.abc import Callable, Iterable
from pathlib import Path

import camelot
import pdfplumber
import pymupdf4llm
from pdfminer.high_level import extract_pages

from benchmarks.tables.scoring import Place

logging.getLogger("pdfminer").setLevel(logging.ERROR)


def lay_out_with_pdfminer(path: Path) -> None:
    """It finds no tables, and is a peer in speed alone."""
    list(extract_pages(path))


def _pymupdf4llm(path: Path) -> list[list[Place]]:
    pages = json.loads(pymupdf4llm.to_json(path, use_ocr=False))["pages"]
    boxes = (box for page in pages for box in page["boxes"])
    return [_places(box["table"]["extract"]) for box in boxes if box.get("table")]


def _camelot(path: Path) -> list[list[Place]]:
    tables = camelot.read_pdf(str(path), pages="all", flavor="hybrid", suppress_stdout=True)
    return [_places(table.data) for table in tables]


def _pdfplumber(path: Path) -> list[list[Place]]:
    with pdfplumber.open(path) as pdf:
        return [_places(grid) for page in pdf.pages for grid in page.extract_tables()]


def _places(grid: Iterable[Iterable[str | None]]) -> list[Place]:
    return [
        Place(row, column, 1, 1, text)
        for row, texts in enumerate(grid)
        for column, text in enumerate(texts)
        if text
    ]


PEERS: dict[str, Callable[[Path], list[list[Place]]]] = {
    "pymupdf4llm": _pymupdf4llm,
    "Camelot hybrid": _camelot,
    "pdfplumber": _pdfplumber,
}
