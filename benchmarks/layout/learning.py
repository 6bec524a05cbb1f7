"""How well labels are learned from three corrected examples."""

import json
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

from benchmarks.figure import Figure
from benchmarks.layout.sets import blocks_of, labels_at, macro_f1
from docdb.api import Database
from docdb.sample.letters import make_invoice, make_letter
from docdb.sample.typesetting import LabelledPdf, as_coco

_TAUGHT, _TESTED = 3, 15
_DRAWS = (1000, 2000, 3000)  # first seeds; which three examples one gets matters


def learning_figures(db: Database) -> Iterator[Figure]:
    for kind, make in (("letters", make_letter), ("invoices", make_invoice)):
        for senders, is_one in (("one sender", True), ("all different senders", False)):
            scores = []
            for first in _DRAWS:
                seeds = range(first, first + _TAUGHT + _TESTED)
                samples = [make(seed, first if is_one else None) for seed in seeds]
                scores.append(_learned(db, samples, collection=f"{kind} of {senders} {first}"))
            name = f"{kind.capitalize()} of {senders}, after three examples: macro F1"
            yield Figure(name, fmean(scores))


def _learned(db: Database, samples: Sequence[LabelledPdf], collection: str) -> float:
    """The score on the other documents, after training."""
    with tempfile.TemporaryDirectory() as folder:
        db.ingest([sample.save(Path(folder)) for sample in samples], collection=collection)
        (coco := Path(folder, "labels.json")).write_text(json.dumps(as_coco(samples[:_TAUGHT])))
        db.import_labels(coco, collection=collection)
    db.train_labels(collection)
    return _score(db, samples, collection)


def _score(db: Database, samples: Sequence[LabelledPdf], collection: str) -> float:
    """Over the labels that the examples show: three letters may all lack a logo."""
    taught = {block.label for sample in samples[:_TAUGHT] for block in sample.blocks}
    pairs = []
    for sample in samples[_TAUGHT:]:
        truth = [(b.page_number, b.box, b.label) for b in sample.blocks if b.label in taught]
        found = labels_at(truth, blocks_of(db, sample.name, collection))
        pairs += [(true, label, 1.0) for (*_, true), label in zip(truth, found, strict=True)]
    return macro_f1(pairs)
