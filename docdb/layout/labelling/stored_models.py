"""A collection's learnt models in the database. They follow from its recorded examples alone."""

from collections.abc import Iterator, Sequence

import numpy as np

from docdb.db.connection import Connection
from docdb.db.queries import query
from docdb.layout.labelling.learned import Example, Learned
from docdb.layout.storing import as_document, load_blocks

Models = dict[bool, Learned]  # for articles, and for other documents


def lock_learning(conn: Connection) -> None:
    """Wait for others who change models or label several documents. Take it before any document.

    Ingestion never takes it: a job locks one document only, and so cannot deadlock with these.
    """
    conn.execute("SELECT pg_advisory_xact_lock(hashtext('docdb label models'))")


def load_examples(conn: Connection, collection: str) -> dict[bool, list[Example]]:
    """The corrected documents of a collection's last training: its articles, and the others."""
    examples: dict[bool, list[Example]] = {}
    for example in _examples(conn, conn.execute(query("layout/examples"), [collection]).fetchall()):
        examples.setdefault(example.outline.is_article, []).append(example)
    return examples


def learn_models(conn: Connection, collection: str) -> Models:
    """Learn a collection's models from its examples, and store them in place of the earlier."""
    models = {kind: Learned.of(alike) for kind, alike in load_examples(conn, collection).items()}
    conn.execute("DELETE FROM docdb_store.label_models WHERE collection = %s", [collection])
    conn.cursor().executemany(
        "INSERT INTO docdb_store.label_models VALUES (%s, %s, %s, %s)",
        [(collection, kind, model.features, model.to_bytes()) for kind, model in models.items()],
    )
    return models


def load_model(conn: Connection, collection: str, for_articles: bool) -> Learned | None:
    """The model for that kind of document, if one was trained. One that is due is learnt now."""
    key = {"collection": collection, "for_articles": for_articles}
    row = conn.execute(query("layout/model"), key, binary=True).fetchone()
    if row is None:
        return None
    if row[0] is not None:
        return Learned.from_bytes(*row) if row[0] else None  # no features: it had no examples
    examples = load_examples(conn, collection).get(for_articles)
    model = Learned.of(examples) if examples else None
    content = {
        "features": model.features if model else [],
        "arrays": model.to_bytes() if model else b"",
    }
    conn.execute(query("layout/store_due_model"), key | content)
    return model


def _examples(
    conn: Connection, rows: Sequence[tuple[int, list[int], list[str]]]
) -> Iterator[Example]:
    for document_id, block_ids, labels in rows:
        blocks, given = load_blocks(conn, document_id), dict(zip(block_ids, labels, strict=True))
        if any(stored.block_id in given for stored in blocks):
            labelled = np.array([given.get(stored.block_id, "") for stored in blocks])
            yield Example(as_document(blocks), labelled)
