"""Trains label models on people's corrections, and takes trainings and examples back."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from docdb.db.connection import Connection
from docdb.db.queries import Rows, column, query, scalar
from docdb.errors import InputError
from docdb.layout.labelling.learned import Example, Learned
from docdb.layout.labelling.stored_blocks import Relabelling, relabel
from docdb.layout.labelling.stored_models import learn_models, load_examples, lock_learning

_Row = tuple[Any, ...]  # with _COLUMNS
_FOLDS = 5
_KINDS = {True: "articles", False: "other"}
_COLUMNS = [
    "collection", "kind", "documents", "corrections", "shipped_accuracy", "accuracy", "changed",
    "changes",
]  # fmt: skip


def train(conn: Connection, collection: str | None, dry_run: bool) -> Rows:
    """A row for each model: a collection has one for its articles and one for all else."""
    names = column(conn, query("layout/corrected_collections"), [collection])
    if not names:
        raise InputError(
            f"No label has been corrected{_within(collection)}: "
            "use `labels import` or the dashboard."
        )
    training = scalar(conn, "SELECT nextval('docdb_store.label_trainings')")
    rows: list[_Row] = []
    for name in names:
        with conn.transaction(force_rollback=dry_run):
            lock_learning(conn)
            conn.execute(query("layout/add_examples"), {"collection": name, "training": training})
            models, examples = learn_models(conn, name), load_examples(conn, name)
        rows += _report(name, examples, relabel(conn, name, models if dry_run else None))
    return _as_rows(rows)


def undo_training(conn: Connection, collection: str | None, dry_run: bool) -> Rows:
    """Return to the models before the last training. The rows are those of `train`."""
    with conn.transaction(force_rollback=dry_run):
        lock_learning(conn)
        names = column(conn, query("layout/drop_last_training"), {"collection": collection})
        earlier = {name: (learn_models(conn, name), load_examples(conn, name)) for name in names}
    if not names:
        raise InputError(f"There is no training to undo{_within(collection)}.")
    rows: list[_Row] = []
    for name, (models, examples) in earlier.items():
        rows += _report(name, examples, relabel(conn, name, models if dry_run else None))
    return _as_rows(rows)


def forget_documents(conn: Connection, document_ids: Sequence[int]) -> None:
    """Take back what was learnt from documents, first in the transaction that deletes them."""
    _forget(conn, document_ids, [])


def forget_correction(conn: Connection, block_id: int) -> None:
    """Take back what was learnt from a block, in the transaction that takes its label back."""
    for name in _forget(conn, [], [block_id]):
        conn.execute(query("layout/empty_models"), [name])


def _forget(conn: Connection, document_ids: Sequence[int], block_ids: Sequence[int]) -> list[str]:
    """Learn the models that had these as examples again, and relabel. Gives their collections."""
    lock_learning(conn)
    chosen = {"documents": list(document_ids), "blocks": list(block_ids)}
    names = column(conn, query("layout/drop_examples"), chosen)
    for name in names:
        learn_models(conn, name)
        relabel(conn, name)
    return names


def _within(collection: str | None) -> str:
    return f" in the collection {collection!r}" if collection else ""


def _as_rows(values: list[_Row]) -> Rows:
    rows = Rows.of(_COLUMNS, values)
    rows.brief = _COLUMNS[:-1]
    return rows


def _report(
    collection: str, examples: dict[bool, list[Example]], changes: Counter[Relabelling]
) -> Iterator[_Row]:
    for is_article, kind in _KINDS.items():
        alike = examples.get(is_article, [])
        counts = [
            {"old_label": change.old_label, "new_label": change.new_label, "blocks": count}
            for change, count in changes.most_common()
            if change.in_article == is_article
        ]
        if alike or counts:
            shipped = [hit for each in alike for hit in _hits(each, each.shipped.choices)]
            told = ", ".join(
                "{old_label} -> {new_label}: {blocks}".format(**each) for each in counts
            )
            accuracies = _share(shipped), _share(_held_out_hits(alike))
            yield collection, kind, len(alike), len(shipped), *accuracies, told or "nothing", counts


def _held_out_hits(examples: list[Example]) -> list[bool]:
    """For each correction, whether a model learnt from other documents agrees. One leaves none."""
    count, hits = min(_FOLDS, len(examples)), []
    for fold in range(count if count > 1 else 0):
        learned = Learned.of([each for at, each in enumerate(examples) if at % count != fold])
        for each in examples[fold::count]:
            hits += _hits(each, learned.opinion(each).choices)
    return hits


def _hits(example: Example, choices: np.ndarray) -> list[bool]:
    return (choices == example.given)[example.given != ""].tolist()


def _share(hits: list[bool]) -> float | None:
    return round(sum(hits) / len(hits), 3) if hits else None
