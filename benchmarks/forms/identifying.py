"""Form identification on real scans, beside ORB + RANSAC (peer.py).

Only pixels count: each file's first page is first saved as a 200 dpi image. Two files a class,
drawn by a seed, are the references; all sets are registered in one database, and the rest of the
files go through one `docdb classify` command, whose wall time, start-up included, gives the speed.
Its first run also reads the words of the examples that it needs, which later runs find stored.
A page is right if its candidate is. The peer does the same in one command of its own.

For the reject figures a third of the classes are removed, three times over so that each is once,
and `receipts-unknown` is added. The peer accepts from the fewest inliers that keep its wrong
accepts on these very pages within 0.5%, which flatters it. "Twins merged"
counts the three FARA editions that differ in small print alone as one class.

The IRS blanks are all registered as they are; each one's first page is then filled in by the
generator, scanned badly and turned. The scale figures use generated forms.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from statistics import fmean

from benchmarks.figure import Figure, run_command, scratch_database
from benchmarks.forms import draws, generated, peer
from docdb.api import Database
from docdb.forms.learning.sources import classes_in

SETS = "fara", "invoices", "receipts", "azure", "photos"
REFERENCES, SEED = 2, 0
PEER, WRONG_ACCEPTS = "ORB + RANSAC", 0.005


@dataclass(frozen=True)
class Answer:
    truth: str | None
    is_registered: bool
    candidate: str | None
    is_accepted: bool
    inliers: int = 0


def figures(data: Path) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with scratch_database() as db:
            yield from real_figures(db, data / "forms", folder)
            yield from _paper_figures(db, data / "forms")


def scale_figures(data: Path) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        yield from generated.irs_figures(data / "forms" / "irs-blank", Path(scratch))
    yield from generated.scale_figures(data)


def real_figures(db: Database, forms: Path, folder: Path) -> Iterator[Figure]:
    references, tests = _split(forms, folder)
    seconds_to_learn = run_command(db, "template", "import", folder / "references")[0]
    yield Figure(
        f"template import of {REFERENCES * len(references)} examples", seconds_to_learn, "s"
    )
    ours, theirs, (first, peer) = _both(db, references, tests, folder)
    again = run_command(db, "classify", "--format", "json", *tests)[0]
    for run, seconds in ("first run", first), ("second run", again):
        title = f"classify, whole command, {run}"
        yield Figure(title, len(tests) / seconds, "pages/s", PEER, len(tests) / peer)
    for name, merge in [("fara", True), *((name, False) for name in SETS)]:
        own = [file for file in tests if file.parent.name == name]
        shares = [fmean(_is_right(each[file], merge) for file in own) for each in (ours, theirs)]
        title = f"{name}{', twins merged' * merge}: right"
        yield Figure(title, 100 * shares[0], "%", PEER, 100 * shares[1])
    cold = min(run_command(db, "classify", next(iter(tests)))[0] for _ in range(3))
    yield Figure("classify one page from a cold command", cold, "s")
    strangers = [
        draws.rasterised(file, folder / "unknown")
        for file in (forms / "receipts-unknown").iterdir()
    ]
    yield from _reject_figures(db, references, tests | dict.fromkeys(strangers), folder)


def _split(forms: Path, folder: Path) -> tuple[dict[str, list[Path]], dict[Path, str | None]]:
    random, references = Random(SEED), {}
    tests: dict[Path, str | None] = {}
    for kind in SETS:
        for name, files in classes_in(forms / kind).items():
            random.shuffle(files)
            references[name] = [
                draws.rasterised(f, folder / "references" / name) for f in files[:REFERENCES]
            ]
            tests |= {draws.rasterised(file, folder / kind): name for file in files[REFERENCES:]}
    return references, tests


def _both(
    db: Database, references: dict[str, list[Path]], tests: dict[Path, str | None], folder: Path
) -> tuple[dict[Path, Answer], dict[Path, Answer], tuple[float, float]]:
    """docdb's answers, the peer's, and the seconds of each."""
    truths = [(truth, truth in references) for truth in tests.values()]
    seconds, output = run_command(db, "classify", "--format", "json", *tests)
    ours = [
        Answer(*truth, row["candidate"], row["status"] == "accepted")
        for truth, row in zip(truths, json.loads(output), strict=True)
    ]
    peer.train(references, folder / "peer")
    start = time.perf_counter()
    line = [sys.executable, "-m", peer.__name__, folder / "peer", *tests]
    found = json.loads(subprocess.check_output(line, cwd=Path(__file__).parents[2]))
    peer_seconds = time.perf_counter() - start
    theirs = [Answer(*truth, name, True, n) for truth, (name, n) in zip(truths, found, strict=True)]
    return (
        dict(zip(tests, ours, strict=True)),
        dict(zip(tests, theirs, strict=True)),
        (seconds, peer_seconds),
    )


def _reject_figures(
    db: Database, references: dict[str, list[Path]], tests: dict[Path, str | None], folder: Path
) -> Iterator[Figure]:
    names = Random(SEED).sample(list(references), len(references))
    ours: list[Answer] = []
    theirs: list[Answer] = []
    for third in range(3):
        for name in names[third::3]:
            db.remove_template(name)
        kept = {name: files for name, files in references.items() if name not in names[third::3]}
        answers = _both(db, kept, tests, folder)
        ours += answers[0].values()
        theirs += answers[1].values()
        if third < 2:
            db.import_templates(folder / "references")
    wrong = sorted((each.inliers for each in theirs if not _is_right(each)), reverse=True)
    least = wrong[int(WRONG_ACCEPTS * len(theirs))] + 1
    theirs = [replace(each, is_accepted=each.inliers >= least) for each in theirs]
    right = [
        fmean(a.is_accepted and _is_right(a) for a in each if a.is_registered)
        for each in (ours, theirs)
    ]
    yield Figure("known pages accepted and right", 100 * right[0], "%", PEER, 100 * right[1])
    for merge in False, True:
        errors = [
            fmean(a.is_accepted and not _is_right(a, merge) for a in each)
            for each in (ours, theirs)
        ]
        title = f"wrong accepts among all pages{', twins merged' * merge}"
        yield Figure(title, 100 * errors[0], "%", PEER, 100 * errors[1])


def _is_right(answer: Answer, merge_twins: bool = False) -> bool:
    names = [answer.truth, answer.candidate]
    if merge_twins and all(name and "nsd5_201" in name for name in names):
        return True
    return answer.truth is not None and answer.truth == answer.candidate


def _paper_figures(db: Database, forms: Path) -> Iterator[Figure]:
    """One reference a class, because one of the two classes has only two pages."""
    for row in db.evaluate_templates(forms / "nist-sd2", references=1):
        yield Figure(f"nist-sd2 by {row['method']}: right", 100 * row["accuracy"], "%")
