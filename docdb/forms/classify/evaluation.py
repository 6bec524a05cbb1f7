"""A leave-out trial of the methods on labelled files, apart from the user's templates."""

import logging
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

from docdb import progress
from docdb.children import heartbeat
from docdb.db.connection import connect
from docdb.db.queries import query
from docdb.errors import InputError, UsageError
from docdb.forms.classify.methods import trained
from docdb.forms.classify.scores import Score
from docdb.forms.learning.sources import PoseFinder, example_files
from docdb.forms.learning.teaching import learn
from docdb.forms.matching.decoding import page_of, sheet_of
from docdb.forms.paper.tuning import PaperTuning
from docdb.forms.templates.catalogue import Catalogue
from docdb.reading.files import open_file
from docdb.reading.finding import printable

_SCRATCH = "pg_temp"

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Trial:
    references: dict[str, list[Path]]
    tests: dict[Path, str | None]  # each with its class, if that is registered
    page: int

    @classmethod
    def drawn(
        cls,
        classes: dict[str, list[Path]],
        unknown: list[Path],
        references: int,
        unregistered: float,
        seed: int,
        page: int,
    ) -> "Trial":
        if references < 1 or not 0 <= unregistered < 1:
            raise UsageError(
                "A trial needs a reference a class, and some class that is registered."
            )
        random = Random(seed)
        shuffled = {name: random.sample(files, len(files)) for name, files in classes.items()}
        left_out = random.sample(list(classes), round(unregistered * len(classes)))
        kept = {name: files for name, files in shuffled.items() if name not in left_out}
        tests: dict[Path, str | None] = {
            file: name for name, files in kept.items() for file in sorted(files[references:])
        }
        if not tests:
            raise InputError("Every file is needed as a reference, so none is left to test.")
        tests |= dict.fromkeys([*(file for name in left_out for file in classes[name]), *unknown])
        return cls({name: files[:references] for name, files in kept.items()}, tests, page)


def run_trial(
    address: str, methods: list[str], tuning: PaperTuning, pose_of: PoseFinder, trial: Trial
) -> list[Score]:
    """With a connection of its own, in whose temporary tables the trial's templates live."""
    with connect(address) as conn:
        conn.execute(query("forms/scratch_tables"))
        for done, (name, files) in enumerate(trial.references.items(), 1):
            try:
                examples = [each.read() for each in example_files(files, pose_of, trial.page)]
                learn(conn, name, examples, _SCRATCH)
            except InputError as error:
                logger.error("%s", error)
            progress.report("Learning templates", done, len(trial.references))
        catalogue = Catalogue(conn, _SCRATCH)
        return [score for method in methods for score in _scores(catalogue, trial, method, tuning)]


def _scores(
    catalogue: Catalogue, trial: Trial, method: str, tuning: PaperTuning
) -> Iterator[Score]:
    identify = trained(method, catalogue, tuning)
    names: dict[int | None, str] = {page: name.template for page, name in catalogue.names.items()}
    for done, (file, truth) in enumerate(trial.tests.items(), 1):
        start = time.perf_counter()
        try:
            with open_file(file) as pages:
                found = identify(sheet_of(page_of(pages, trial.page)))
        except InputError as error:
            logger.error("%s: %s", printable(file), error)
            continue
        candidate, runner_up = names.get(found.candidate), names.get(found.runner_up)
        answer = found.status, candidate, round(float(found.confidence), 4), runner_up
        yield Score(method, printable(file), truth, *answer, round(time.perf_counter() - start, 4))
        heartbeat()
        progress.report(f"Testing {method}", done, len(trial.tests))
