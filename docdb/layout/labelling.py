"""Labels the stored blocks of a document. No file is read."""

import json

from docdb.db.connection import Connection
from docdb.db.queries import query
from docdb.layout.outline import Outline
from docdb.layout.shipped import shipped_opinion
from docdb.layout.storing import as_document, load_blocks


def label_document(conn: Connection, document_id: int) -> None:
    """Label all blocks that no person has."""
    if not (blocks := load_blocks(conn, document_id)):
        return
    outline = Outline(as_document(blocks))
    opinion = shipped_opinion(outline)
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
            "source": "model",
            "body_size": outline.document.body_size,
        },
    )
