"""How well labels are learned from three corrected examples, and what mined rules add."""

import json
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.figure import Figure
from benchmarks.layout_sets import blocks_of, labels_at, macro_f1
from docdb.api import Database
from docdb.sample.letters import make_invoice, make_letter
from docdb.sample.typesetting import LabelledPdf, as_coco

_TAUGHT, _TESTED = 3, 30


def learning_figures(db: Database) -> Iterator[Figure]:
    for kind, make in (("letters", make_letter), ("invoices", make_invoice)):
        for senders, house in (("one sender", 1001), ("all different senders", None)):
            samples = [make(seed, house) for seed in range(1000, 1000 + _TAUGHT + _TESTED)]
            alone, with_rules = _learned(db, samples, collection=f"{kind} of {senders}")
            name = f"{kind.capitalize()} of {senders}, after three examples: macro F1"
            yield Figure(name, with_rules, "", "without mined rules", alone)


def _learned(db: Database, samples: Sequence[LabelledPdf], collection: str) -> tuple[float, float]:
    """The score on the other documents: after training, and after mining and training again."""
    with tempfile.TemporaryDirectory() as folder:
        db.ingest([sample.save(Path(folder)) for sample in samples], collection=collection)
        (coco := Path(folder, "labels.json")).write_text(json.dumps(as_coco(samples[:_TAUGHT])))
        db.import_labels(coco, collection=collection)
    db.train_labels(collection)
    alone = _score(db, samples[_TAUGHT:], collection)
    db.mine(collection=collection)
    db.train_labels(collection)
    return alone, _score(db, samples[_TAUGHT:], collection)


def _score(db: Database, samples: Sequence[LabelledPdf], collection: str) -> float:
    pairs = []
    for sample in samples:
        truth = [(block.page_number, block.box, block.label) for block in sample.blocks]
        found = labels_at(truth, blocks_of(db, sample.name, collection))
        pairs += [
            (block.label, label, 1.0) for block, label in zip(sample.blocks, found, strict=True)
        ]
    return macro_f1(pairs)
