"""The pace of a whole `docdb ingest`, beside pdfminer.six and bare Tesseract on the same cores."""

import logging
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
import tesserocr
from pdfminer.high_level import extract_pages
from PIL import Image
from pypdfium2 import PdfDocument

from benchmarks.figure import Figure, run_command
from benchmarks.layout.sets import blocks_of, words_of
from docdb.api import Database
from docdb.sample.papers import make_paper
from docdb.sample.scanning import Scanner
from docdb.text.languages import language_folder
from docdb.text.spelling import joined

_TRANSCRIBED = ("ocrmypdf__linn.png", "tesseract__8071_093.3B.tif", "tesseract__8087_054.3B.tif")
_GENERATED_PAGES = 21


def digital_figures(db: Database, folder: Path) -> Iterator[Figure]:
    seconds, _ = run_command(db, "ingest", folder, "--collection", "digital")
    peer_seconds, counts = _on_all_cores(_pdfminer_pages, sorted(folder.glob("*.pdf")))
    pages = sum(counts)
    yield Figure(
        "Born-digital pages a second", pages / seconds, "", "pdfminer.six", pages / peer_seconds
    )


def scanned_figures(
    db: Database, formats: Path, generated: int = _GENERATED_PAGES
) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        truth = dict(_generated_scans(Path(folder), generated))
        for name in _TRANSCRIBED:
            truth[formats / name] = (
                (formats / name).with_suffix(".txt").read_text("utf-8", "replace")
            )
        seconds, _ = run_command(db, "ingest", *truth, "--collection", "scanned")
        peer_seconds, peer_texts = _on_all_cores(tesseract_text, list(truth))
    texts = [
        " ".join(block["text"] for block in blocks_of(db, path.name, "scanned")) for path in truth
    ]
    yield Figure(
        "Scanned pages a second", len(truth) / seconds, "", "Tesseract", len(truth) / peer_seconds
    )
    ours, peers = (_word_error_rate(each, list(truth.values())) for each in (texts, peer_texts))
    yield Figure("Word error rate on those scans", 100 * ours, "%", "Tesseract", 100 * peers)


def _generated_scans(folder: Path, count: int) -> Iterator[tuple[Path, str]]:
    """First pages of papers from a worn scanner, with their text."""
    for seed in range(1000, 1000 + count):
        paper, scanner = make_paper(seed), Scanner.worn(seed)
        path = scanner.save([scanner.degrade(scanner.render(paper.pdf)[0])], folder / f"{seed}.png")
        yield path, PdfDocument(paper.pdf)[0].get_textpage().get_text_range()


def _on_all_cores(work: Callable[[Path], object], paths: Sequence[Path]) -> tuple[float, list]:
    os.environ["OMP_THREAD_LIMIT"] = "1"  # as in docdb's workers, and Tesseract's fastest
    with ProcessPoolExecutor(mp_context=get_context("fork")) as pool:
        start = perf_counter()
        results = list(pool.map(work, paths))
        return perf_counter() - start, results


def _pdfminer_pages(path: Path) -> int:
    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    return sum(1 for _ in extract_pages(path))


@cache
def _tesseract() -> Any:
    return tesserocr.PyTessBaseAPI(path=str(language_folder()))


def tesseract_text(path: Path) -> str:
    _tesseract().SetImage(Image.open(path))
    return _tesseract().GetUTF8Text()


def _word_error_rate(texts: Sequence[str], truths: Sequence[str]) -> float:
    """Insertions, deletions and substitutions over true words. Hyphenation is resolved for all."""
    pairs = [
        [words_of(joined(text.splitlines())) for text in pair]
        for pair in zip(texts, truths, strict=True)
    ]
    return sum(_edits(found, true) for found, true in pairs) / sum(len(true) for _, true in pairs)


def _edits(found: list[str], true: list[str]) -> int:
    steps = np.arange(len(true) + 1)
    row, wanted = steps, np.array(true)
    for count, word in enumerate(found, 1):
        row = np.append(count, np.minimum(row[1:] + 1, row[:-1] + (wanted != word)))
        row = np.minimum.accumulate(row - steps) + steps
    return int(row[-1])
