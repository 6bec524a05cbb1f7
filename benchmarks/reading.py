"""Both readers on real receipts, beside bare Tesseract and RapidOCR, in one process on one thread.

The receipts come with their company, date and total, but with no transcript. So words are scored
against RapidOCR's, whose own errors count against the others. docdb's time is that of its whole
reading: decoding, clean-up, orientation and marks. RapidOCR must be installed, apart from docdb.
"""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import mean
from time import process_time

import cv2
from rapidocr import RapidOCR
from threadpoolctl import threadpool_limits

from benchmarks.figure import Figure
from benchmarks.layout.sets import held_out
from benchmarks.layout.speed import tesseract_text
from docdb.layout.scan.page_text import read_page_text
from docdb.reading.files import open_file
from docdb.text.readers import reader_for

_PEERS = {"tesseract": "Tesseract", "paddle": "RapidOCR"}
_FACTS = ("company", "date", "total")


def figures(data: Path, count: int = 25) -> Iterator[Figure]:
    cv2.setNumThreads(1)
    threadpool_limits(1)  # as in a worker: an idle thread of NumPy's spins, and its time counts
    files = held_out((data / "values/receipts").glob("*.jpg"))
    files = files[:: max(1, len(files) // count)]
    with (data / "values/receipts.csv").open(encoding="utf-8") as table:
        truth = {row["name"]: row for row in csv.DictReader(table)}
    readers = {name: partial(_own_text, name) for name in _PEERS}
    texts, seconds = _timed(readers | {"Tesseract": tesseract_text, "RapidOCR": _rapid()}, files)

    def found(name: str) -> float:
        pairs = zip(files, texts[name], strict=True)
        return 100 * mean(
            _says(text, truth[file.name][fact]) for file, text in pairs for fact in _FACTS
        )

    def agreement(name: str) -> float:
        return mean(map(_f1, texts[name], texts["RapidOCR"]))

    for name, peer in _PEERS.items():
        ours, theirs = (len(files) / seconds[each] for each in (name, peer))
        yield Figure(f"Receipts, {name}: pages a processor second", ours, "", peer, theirs)
        title = f"Receipts, {name}: company, date and total stand in the text"
        yield Figure(title, found(name), "%", peer, found(peer))
        title = f"Receipts, {name}: F1 of words against RapidOCR's"
        yield Figure(title, agreement(name), "", "Tesseract", agreement("Tesseract"))


def _timed(
    readers: dict[str, Callable[[Path], str]], files: list[Path]
) -> tuple[dict[str, list[str]], dict[str, float]]:
    """The readers take turns at each file, so that the machine's load falls on all alike."""
    texts: dict[str, list[str]] = {name: [] for name in readers}
    seconds = dict.fromkeys(readers, 0.0)
    for read in readers.values():
        read(files[0])  # which loads its models
    for file in files:
        for name, read in readers.items():
            start = process_time()
            texts[name].append(read(file))
            seconds[name] += process_time() - start
    return texts, seconds


def _own_text(reader: str, file: Path) -> str:
    with open_file(file) as pages:
        return " ".join(read_page_text(pages[0], reader_for(reader)).words.texts)


def _rapid() -> Callable[[Path], str]:
    settings = {"EngineConfig.onnxruntime.intra_op_num_threads": 1, "Global.log_level": "error"}
    engine = RapidOCR(params=settings)
    return lambda file: " ".join(engine(str(file)).txts or ())


def _says(text: str, fact: str) -> bool:
    """Spaces, case and a currency do not count."""
    return re.sub(r"\s|^(RM|\$)", "", fact.upper()) in "".join(text.upper().split())


def _f1(text: str, reference: str) -> float:
    found, true = (
        Counter(re.findall(r"[A-Z0-9]+(?:\.[0-9]+)*", each.upper())) for each in (text, reference)
    )
    return 2 * (found & true).total() / max(1, found.total() + true.total())
