"""Learns from corrections, says how well, and labels the stored blocks again."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from docdb.db.connection import Connection
from docdb.db.queries import Rows, query
from docdb.errors import InputError
from docdb.layout.labelling.associative import RuleSet
from docdb.layout.labelling.learned import Example, Learned
from docdb.layout.labelling.stored_blocks import as_example, relabel, with_terms
from docdb.layout.storing import load_blocks

_FOLDS = 5
_COLUMNS = [
    "collection", "kind", "documents", "corrections", "shipped_accuracy", "accuracy",
    "rules", "accuracy_with_rules",
]  # fmt: skip


def train(conn: Connection, collection: str | None) -> Rows:
    """A row for each model: a collection has one for its articles and one for all else."""
    corrected = conn.execute(
        query("layout/corrected_documents"), {"collection": collection}
    ).fetchall()
    if not corrected:
        where = f" in the collection {collection!r}" if collection else ""
        raise InputError(
            f"No label has been corrected{where}: use `labels import` or the dashboard."
        )
    rows = []
    for name, documents in corrected:
        examples = [_example(conn, document_id) for document_id in documents]
        rule_set = RuleSet.latest(conn, name)
        with conn.transaction():
            conn.execute("DELETE FROM docdb_store.label_models WHERE collection = %s", [name])
            for is_article, kind in ((True, "articles"), (False, "other")):
                if alike := [each for each in examples if each.outline.is_article == is_article]:
                    learned, figures = _learn(alike, rule_set)
                    learned.store(conn, name, is_article)
                    rows.append((name, kind, len(alike), *figures))
        relabel(conn, name)
    return Rows.of(_COLUMNS, rows)


def _example(conn: Connection, document_id: int) -> Example:
    blocks = load_blocks(conn, document_id)
    return with_terms(conn, as_example(blocks), blocks)


def _learn(examples: list[Example], rule_set: RuleSet) -> tuple[Learned, tuple[float | None, ...]]:
    """The model, with the rules if they help on held-out corrections, and its figures."""
    shipped = np.concatenate(
        [(each.shipped.choices == each.given)[each.given != ""] for each in examples]
    )
    alone, with_rules = [], []
    for taught, tested in _folds(examples):
        learned = Learned.of(taught)
        for each in tested:
            opinion, asked = learned.opinion(each), each.given != ""
            alone += (opinion.choices == each.given)[asked].tolist()
            if rule_set.rules:
                weighed = rule_set.weighed(opinion, each.document, each.terms)
                with_rules += (weighed.choices == each.given)[asked].tolist()
    changes = [after - before for before, after in zip(alone, with_rules, strict=False)]
    rules_help = sum(changes) > math.sqrt(sum(map(abs, changes)))  # by more than chance would
    learned = replace(Learned.of(examples), rule_set=rule_set if rules_help else None)
    return learned, (
        len(shipped),
        _share(shipped.tolist()),
        _share(alone),
        len(rule_set.rules),
        _share(with_rules),
    )


def _folds(examples: list[Example]) -> Iterator[tuple[list[Example], list[Example]]]:
    """Documents to learn from and to test on. A single document leaves none to test on."""
    count = min(_FOLDS, len(examples))
    for fold in range(count if count > 1 else 0):
        yield (
            [each for at, each in enumerate(examples) if at % count != fold],
            examples[fold::count],
        )


def _share(hits: list[bool]) -> float | None:
    return round(sum(hits) / len(hits), 3) if hits else None
