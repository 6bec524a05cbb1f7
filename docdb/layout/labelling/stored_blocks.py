"""Labels the stored blocks of a document, and stores the outline that follows. No file is read."""

import json
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from psycopg.pq import TransactionStatus

from docdb import progress
from docdb.children import Children
from docdb.db.connection import Connection, address_of, shared_connection
from docdb.db.queries import column, query
from docdb.errors import InputError
from docdb.layout.labelling.hierarchy import label_names, stand_in
from docdb.layout.labelling.learned import Example
from docdb.layout.labelling.stored_models import Models, load_model
from docdb.layout.outline.document import NONE, Document
from docdb.layout.outline.sections import find_continuations, find_sections
from docdb.layout.stored_tables import refresh_tables
from docdb.layout.storing import StoredBlock, as_document, load_blocks, lock_document

_MOST_ALONE = 100  # documents; fewer are labelled before child processes would have started


class Relabelling(NamedTuple):
    """A block's change of label."""

    in_article: bool
    old_label: str
    new_label: str


def label_document(
    conn: Connection, document_id: int, trial: Models | None = None
) -> Counter[Relabelling]:
    """Label all blocks that no person has, as the collection has learnt to or as shipped.

    Returns what changed. With `trial`, returns what those models would change, and stores nothing.
    """
    with conn.transaction():
        collection = lock_document(conn, document_id)
        if collection is None or not (blocks := load_blocks(conn, document_id)):
            return Counter()
        given = np.array([stored.label if stored.is_corrected else "" for stored in blocks])
        example = Example(as_document(blocks), given)
        is_article = example.outline.is_article
        model = load_model(conn, collection, is_article) if trial is None else trial.get(is_article)
        opinion = model.opinion(example) if model else example.shipped
        roles, known = np.where(given != "", given, opinion.choices), set(label_names(conn))
        labels = [stand_in(role, known) for role in roles.tolist()]
        if trial is None:
            source = "learned" if model else "model"
            answers = [
                {"label": label, "source": "person", "confidence": 1}
                if stored.is_corrected
                else {"label": label, "source": source, "confidence": round(confidence, 3)}
                for stored, label, confidence in zip(
                    blocks, labels, opinion.confidences.tolist(), strict=True
                )
            ]
            _store(conn, document_id, blocks, example.document, roles, answers)
            refresh_tables(conn, document_id)
    return Counter(
        Relabelling(is_article, stored.label, label)
        for stored, label in zip(blocks, labels, strict=True)
        if label != stored.label
    )


def relabel(
    conn: Connection, collection: str | None, trial: Models | None = None
) -> Counter[Relabelling]:
    """The same for every finished document, of one collection or of all."""
    documents = column(conn, query("layout/finished_documents"), [collection])
    # Children see only what is committed.
    is_committed = trial is None and conn.info.transaction_status == TransactionStatus.IDLE
    if is_committed and len(documents) > _MOST_ALONE:
        outcomes = _label_in_children(address_of(conn), documents)
    else:
        outcomes = (label_document(conn, document_id, trial) for document_id in documents)
    changes: Counter[Relabelling] = Counter()
    for done, outcome in enumerate(outcomes, 1):
        changes += outcome
        progress.report("Labelling", done, len(documents))
    return changes


def _label_in_children(address: str, documents: list[int]) -> Iterator[Counter[Relabelling]]:
    with Children(is_timed=False) as children:
        for _, outcome in children.map(partial(_label_in_child, address), documents):
            if isinstance(outcome, InputError):
                raise outcome
            yield outcome


def _label_in_child(address: str, document_id: int) -> Counter[Relabelling]:
    return label_document(shared_connection(address), document_id)


def _store(
    conn: Connection,
    document_id: int,
    blocks: list[StoredBlock],
    document: Document,
    roles: np.ndarray,
    answers: list[dict[str, Any]],
) -> None:
    """The outline follows `roles`: the labels before a user's hierarchy has replaced any."""
    ids = {NONE: None} | {at: stored.block_id for at, stored in enumerate(blocks)}
    sections, headings = find_sections(document, roles)
    places = zip(headings.tolist(), find_continuations(document, roles).tolist(), strict=True)
    block_rows = [
        answers[at]
        | {"block_id": ids[at], "section_id": ids[heading], "continues_block_id": ids[last]}
        for at, (heading, last) in enumerate(places)
    ]
    section_rows = [
        vars(each)
        | {"section_id": ids[each.heading], "parent_id": ids[each.parent], "position": at}
        for at, each in enumerate(sections, 1)
    ]
    values = {
        "document_id": document_id,
        "body_size": document.body_size,
        "blocks": json.dumps(block_rows),
        "sections": json.dumps(section_rows),
    }
    conn.execute(query("layout/store_labels"), values)
    conn.execute("DELETE FROM docdb_store.sections WHERE document_id = %s", [document_id])
    conn.execute(query("layout/store_sections"), values)
