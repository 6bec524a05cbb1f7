"""Labels the stored blocks of a document. No file is read."""

import json
from dataclasses import replace

import numpy as np

from docdb import progress
from docdb.db.connection import Connection
from docdb.db.queries import column, query
from docdb.layout.labelling.learned import Example, Learned
from docdb.layout.storing import StoredBlock, as_document, load_blocks


def label_document(conn: Connection, document_id: int) -> None:
    """Label all blocks that no person has: as the collection has learned to, or as shipped."""
    if not (blocks := load_blocks(conn, document_id)):
        return
    example = as_example(blocks)
    learned = Learned.load(conn, document_id, example.outline.is_article)
    if learned and learned.rule_set:
        example = with_terms(conn, example, blocks)
    opinion = learned.opinion(example) if learned else example.shipped
    chosen = zip(
        blocks, opinion.choices.tolist(), opinion.confidences.round(3).tolist(), strict=True
    )
    labels = [
        {"block_id": b.block_id, "label": label, "confidence": sure} for b, label, sure in chosen
    ]
    conn.execute(
        query("layout/store_labels"),
        {
            "document_id": document_id,
            "labels": json.dumps(labels),
            "source": "learned" if learned else "model",
            "body_size": example.document.body_size,
        },
    )


def relabel(conn: Connection, collection: str | None) -> None:
    """Label every finished document again, of one collection or of all."""
    documents = column(conn, query("layout/finished_documents"), [collection])
    for done, document_id in enumerate(documents, 1):
        label_document(conn, document_id)
        progress.report("Labelling", done, len(documents))


def as_example(blocks: list[StoredBlock]) -> Example:
    given = np.array([stored.label if stored.is_corrected else "" for stored in blocks])
    return Example(as_document(blocks), given, terms=[])


def with_terms(conn: Connection, example: Example, blocks: list[StoredBlock]) -> Example:
    """The example with its blocks' terms, which only mined rules ask for."""
    ids = [stored.block_id for stored in blocks]
    return replace(example, terms=column(conn, query("layout/terms_of_blocks"), [ids]))
